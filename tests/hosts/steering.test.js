// What the model is told on each real host, and what a plan update costs it.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Sandbox } from "../support/sandbox.js";
import { claudeCode, codex, gemini, opencode, pi } from "./support/hosts.js";
import { advance, code, hang, ours, plan, say, together, use } from "./support/model.js";
import { Workplace } from "./support/workplace.js";

const habits = [
  "call create_task_plan first, with a title",
  "send each update together with your next action",
  "Before you end a turn, leave the plan true",
];
const count = (request, text) => request.split(text).length - 1;
const todos = (...statuses) =>
  use("todowrite", {
    todos: statuses.map((status, at) => ({ content: ["Port it", "Ship it"][at], status, priority: "high" })),
  });
const advanceInCode = 'await tools.mcp__todojo__advance_task({ complete_task_id: "T1" })';

// A pair completes T1 and reads a file. A crossing makes a plan, and then completes its first task.
// The reason for the block is told once, unless a number follows.
const cases = [
  {
    host: codex,
    config: 'approval_policy = "on-request"',
    pairs: {
      "parallel calls": (path) => together(advance("T1"), use("exec_command", { cmd: `cat ${path}` })),
      "one script": (path) => code(`text(${advanceInCode}); text(await tools.exec_command({ cmd: "cat ${path}" }));`),
    },
    crossings: {
      "a script that prints nothing": [plan("Port it", "Ship it"), code(advanceInCode)],
      // Nothing shows whether a script printed the reply, so the hook tells it as well.
      "a direct call": [plan("Port it", "Ship it"), advance("T1"), 2],
    },
  },
  { host: claudeCode, pairs: { "parallel calls": (file_path) => together(advance("T1"), use("Read", { file_path })) } },
  {
    host: opencode,
    pairs: { "parallel calls": (filePath) => together(advance("T1"), use("read", { filePath })) },
    crossings: { "its own list": [todos("in_progress", "pending"), todos("completed", "in_progress")] },
  },
  {
    host: gemini,
    pairs: { "parallel calls": (file_path) => together(advance("T1"), use("read_file", { file_path })) },
  },
  { host: pi, pairs: { "parallel calls": (path) => together(advance("T1"), use("read", { path })) } },
];

for (const { host, config, pairs, crossings = {} } of cases) {
  test(`${host.name}: is steered in its own interface`, async (t) => {
    const sandbox = new Sandbox(t);
    const place = await Workplace.start(sandbox, host, { config });
    const { requests } = place.model;
    const terminal = await place.open();
    const turn = async (prompt, ...steps) => {
      await place.enter(prompt, ...steps, say("Is that all?"));
      await place.reaches("stopped");
    };
    const edit = async (verb, ...words) => sandbox.todojo("task", verb, (await place.plan()).plan_id, ...words);

    for (const [way, [begin, complete, times = 1]] of Object.entries(crossings)) {
      await t.test(`a block holds against a completion by ${way}, and its reason is told`, async () => {
        const reason = `Legal must agree to ${way}`;
        await turn("Port the parser", begin, async () => {
          await edit("block", "T1", reason);
          return complete;
        });
        const [task] = (await place.plan()).tasks;
        assert.deepEqual([task.status, task.reason], ["blocked", reason]);
        assert.match(requests.at(-1), new RegExp(`From ToDoJo: The user marked [^.]*Port it\\W+ blocked\\W+${reason}`));
        assert.equal(count(requests.at(-1), reason), times);
      });
    }

    await t.test("a block holds against a later call of the response in which it is told", async () => {
      await turn("Port the lexer", plan("Port it", "Ship it"), async () => {
        await edit("block", "T1", "Wait for the licence");
        return together(ours("add_task", { title: "Announce it" }), advance("T1"));
      });
      const [task] = (await place.plan()).tasks;
      assert.deepEqual([task.status, task.reason], ["blocked", "Wait for the licence"]);
      assert.match(requests.at(-1), /Wait for the licence/);
    });

    // Nobody answers a dialog here, so a call that needed approval would keep the last request from coming.
    for (const [way, pair] of Object.entries(pairs)) {
      await t.test(`an update and the next action run from one request as ${way}, with no approval`, async () => {
        const file = join(sandbox.project, "notes.txt");
        writeFileSync(file, `These notes were read by ${way}\n`);
        const before = requests.length;
        await turn("Fix the race", plan("Look", `Use ${way}`), pair(file));
        assert.equal(requests.length - before, 3, "one each for the plan, the pair and the last words");
        assert.equal(count(requests.at(-1), `1/2 done. Now T2: Use ${way}`), 1);
        assert.equal(count(requests.at(-1), `These notes were read by ${way}`), 1);
        assert.equal(await place.statuses(), "completed active");
      });
    }

    await t.test("the first request has the instructions", () => {
      for (const habit of habits) assert.ok(requests[0].includes(habit), `"${habit}" is missing`);
    });

    if (host !== claudeCode) return;
    await t.test("an answer outlasts Esc before the model replies", async () => {
      const answer = "Use the Frankfurt replica";
      await turn("Migrate", plan("Copy", "Check"), ours("block_task", { task_id: "T1", reason: "Which database?" }));
      await edit("answer", "T1", answer);
      await place.enter("Go on", hang());
      assert.equal(count(requests.at(-1), answer), 1);
      await terminal.press("Escape");
      await place.reaches("stopped");
      // Claude Code takes the prompt out of the conversation, with the hook's context, and puts it back in the editor.
      await turn(" and take care");
      assert.equal(count(requests.at(-1), "Go on"), 1);
      assert.equal(count(requests.at(-1), "Go on and take care"), 1);
      assert.equal(count(requests.at(-1), answer), 1);
    });
  });
}
