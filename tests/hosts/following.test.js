// What each host does in its own way: prompts, Esc, its own list, compaction and forks.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Sandbox } from "../support/sandbox.js";
import { claudeCode, codex, gemini, opencode, pi } from "./support/hosts.js";
import { advance, fail, hang, plan, say, use } from "./support/model.js";
import { Workplace } from "./support/workplace.js";

const settings = "[keep_going]\nenabled = true\ncountdown_seconds = 0.1\nafter_interrupt_seconds = 0\n";
const done = () => say("Is that all?");
const item = (name, title, status) => ({ [name]: title, status, activeForm: title, priority: "high" });
const list = (name, ...statuses) => statuses.map((status, at) => item(name, ["Read it", "Mend it"][at], status));
const plain = (items, name) => items.map((item) => ({ [name]: item[name], status: item.status }));

const cases = [
  {
    host: codex,
    config: 'model_auto_compact_token_limit = 100000\napproval_policy = "on-request"\ntools.update_plan.enabled = true',
    guarded: (cmd) => use("exec_command", { cmd, sandbox_permissions: "require_escalated", justification: "Why" }),
    dialog: /Yes, proceed/,
    reportsEscape: true,
    ownList: (...statuses) => [use("update_plan", { plan: plain(list("step", ...statuses), "step") })],
    fullContext: 150_000,
    fork: "/fork",
    forkDialog: /Where should the forked/,
  },
  {
    host: claudeCode,
    env: { CLAUDE_CODE_ENABLE_TODO_TOOLS: "1", CLAUDE_CODE_ENABLE_TASKS: "0", CLAUDE_CODE_MAX_RETRIES: "0" },
    guarded: (command) => use("Bash", { command }),
    dialog: /Do you want to proceed/,
    reportsAnswer: true,
    reportsEscape: true,
    ownList: (...statuses) => [
      use("TodoWrite", { todos: list("content", ...statuses).map(({ priority: _, ...todo }) => todo) }),
    ],
    fullContext: 990_000,
    reportsFailure: true,
    fork: "/branch",
  },
  {
    host: opencode,
    config: { permission: { "*": "ask", todowrite: "allow" } },
    guarded: (command) => use("bash", { command, description: "Touch" }),
    dialog: /Permission required/,
    reportsAnswer: true,
    reportsEscape: true,
    ownList: (...statuses) => [use("todowrite", { todos: list("content", ...statuses) })],
    fullContext: 199_000,
    reportsFailure: true,
    fork: "/fork",
    forkDialog: /Full session/,
  },
  {
    host: gemini,
    config: { tools: { allowed: ["write_todos", "enter_plan_mode"] } },
    guarded: (command) => use("run_shell_command", { command }),
    dialog: /Allow execution/,
    ownList: (...statuses) => [use("write_todos", { todos: plain(list("description", ...statuses), "description") })],
    fullContext: 900_000,
    reportsFailure: true,
  },
  {
    host: pi,
    reportsEscape: true,
    fullContext: 199_000,
    config: { compaction: { keepRecentTokens: 10 } },
    reportsFailure: true,
  },
];

for (const { host, config, env, ...has } of cases) {
  test(`${host.name}: is followed in its own interface`, async (t) => {
    const sandbox = new Sandbox(t);
    const place = await Workplace.start(sandbox, host, { config, env, settings });
    const terminal = await place.open();
    const turn = async (prompt, ...steps) => {
      await place.enter(prompt, ...steps, done());
      await place.reaches("stopped");
    };
    const step = (name, applies, run) => applies && t.test(name, run);

    await step("its own list is mirrored", has.ownList, async () => {
      await turn("Use your list", ...has.ownList("in_progress", "pending"), ...has.ownList("completed", "in_progress"));
      const { tasks } = await place.plan();
      assert.deepEqual(
        tasks.map(({ task_id, title, status }) => `${task_id} ${title} ${status}`),
        ["T1 Read it completed", "T2 Mend it active"],
      );
      assert.ok(tasks[0].work_ms > 0);
    });

    await step("a permission prompt needs the user until it is answered", has.guarded, async () => {
      await place.enter(
        "Touch a file",
        plan("Touch", "Check"),
        has.guarded("touch asked && sh -c 'until [ -e released ]; do sleep 0.1; done'"),
      );
      await terminal.shows(has.dialog);
      await place.reaches("needs_you");
      place.model.script(done());
      await terminal.until(async () => {
        if (has.dialog.test(await terminal.screen())) await terminal.press("Enter");
        assert.equal((await sandbox.run(["-e", "asked"], { program: "test" })).code, 0);
      });
      await place.reaches(has.reportsAnswer ? "working" : "needs_you");
      await sandbox.run(["released"], { program: "touch" });
      await place.reaches("stopped");
    });

    await step("a refused permission brings no nudge", has.guarded, async () => {
      await place.enter("Commit it", plan("Commit", "Push"), has.guarded("touch refused"));
      await terminal.shows(has.dialog);
      await place.reaches("needs_you");
      await terminal.answer(has.dialog, "Escape");
      // Gemini CLI says nothing until the next prompt.
      await place.reaches(host === gemini ? "needs_you" : "stopped");
    });

    await step("a refusal that the agent is told to work around brings no nudge", host === claudeCode, async () => {
      await place.enter("Commit it now", plan("Commit", "Push"), has.guarded("touch refused"));
      await terminal.shows(has.dialog);
      await terminal.pressUntil(/❯ \d\. No/, "Up");
      await terminal.pressUntil(/No, and tell/, "Tab");
      await place.enter("leave it out", async () => {
        await place.reaches("working");
        return say("It is left out.");
      });
      await terminal.until(async () => assert.equal((await place.decisions()).at(-1), "no_nudge: permission_refused"));
    });

    await step("Esc stops the timer, and brings no nudge", has.reportsEscape, async () => {
      await place.enter("Think hard", plan("Think", "Write"), hang());
      await place.reaches("working");
      await terminal.press("Escape");
      if (host === opencode) {
        await terminal.shows(/again to interrupt/);
        await terminal.press("Escape");
      }
      await place.reaches("stopped");
      assert.ok((await place.plan()).tasks[0].intervals.every((interval) => interval.ended_at));
      assert.match(await sandbox.todojo("status"), /Interrupted/);
    });

    await step("the plan comes back after a compaction", true, async () => {
      const restored = async (request) => {
        assert.match(request, new RegExp(`From ToDoJo: For reference, Plan ${(await place.plan()).plan_id}`));
        return advance("T3");
      };
      await turn(
        "Fill the context",
        plan("A", "B", "C", "D"),
        advance("T1", { tokens: has.fullContext }),
        advance("T2"),
        restored,
      );
    });

    await step("a failed API brings no nudge", has.reportsFailure, async () => {
      await place.enter("Try it", { ...plan("Try", "Fail"), text: "I will plan this." }, fail());
      await terminal.until(async () => assert.match(await sandbox.todojo("status"), /API error/));
    });

    await step("a fork gets its own copy", has.fork, async () => {
      await turn("One more plan", plan("Left", "Right"));
      const source = await place.plan();
      await terminal.enter(has.fork);
      if (has.forkDialog) {
        await terminal.shows(has.forkDialog);
        await terminal.answer(has.forkDialog, "Enter");
      }
      await terminal.until(async () =>
        assert.match((await terminal.title()) + (await terminal.screen()), /Fork created|Branched|fork #1/),
      );
      await turn("Go on in the fork", advance("T1"));
      assert.notEqual((await place.plan()).session.id, source.session.id);
      assert.deepEqual(
        [await place.statuses(), await place.statuses(source.plan_id)],
        ["completed active", "active queued"],
      );
    });
    await step("plan mode brings no nudge", host === gemini, async () => {
      await place.enter("Plan first", plan("Think", "Do"), use("enter_plan_mode"), say("It is thought through."));
      await terminal.until(async () => assert.equal((await place.decisions()).at(-1), "no_nudge: planning_mode"));
    });
    assert.ok(!(await place.decisions()).includes("nudge"));
  });
}

test("claude-code: TaskCreate and TaskUpdate are mirrored", async (t) => {
  const place = await Workplace.start(new Sandbox(t), claudeCode, { env: { CLAUDE_CODE_ENABLE_TODO_TOOLS: "1" } });
  const create = (subject) => use("TaskCreate", { subject, description: "In detail" });
  const start = use("TaskUpdate", { taskId: "2", status: "in_progress" });
  await place.prompt("Use your list", create("Read it"), create("Mend it"), start, done());
  assert.equal(await place.statuses(), "queued active");
});
