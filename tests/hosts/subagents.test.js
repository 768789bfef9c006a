import assert from "node:assert/strict";
import { test } from "node:test";
import { sql } from "../faults/support.js";
import { Sandbox } from "../support/sandbox.js";
import { claudeCode, codex, gemini, opencode } from "./support/hosts.js";
import { advance, plan, say, use } from "./support/model.js";
import { Workplace } from "./support/workplace.js";

const PROMPT = "Hand this job on";
const job = { description: "Look", prompt: "Look around" };
const collaboration = { namespace: "collaboration" };

const cases = [
  {
    host: codex,
    delegate: [
      use("spawn_agent", { task_name: "look", message: job.prompt, fork_turns: "none" }, collaboration),
      use("wait_agent", { timeout_ms: 120_000 }, collaboration),
    ],
  },
  {
    host: claudeCode,
    delegate: [use("Agent", { ...job, subagent_type: "general-purpose", run_in_background: false })],
  },
  { host: opencode, delegate: [use("task", { ...job, subagent_type: "general" })] },
  {
    host: gemini,
    config: { tools: { allowed: ["invoke_agent"] } },
    delegate: [use("invoke_agent", { agent_name: "generalist", prompt: job.prompt })],
    finish: use("complete_task", { result: { response: "Looked." } }),
  },
];

for (const { host, config, delegate, finish = say("Looked.") } of cases) {
  test(`${host.name}: a subagent has its own plan, and its stop is not its parent's`, async (t) => {
    const sandbox = new Sandbox(t);
    const place = await Workplace.start(sandbox, host, { config });
    const whenStates = (expected, step) => async () => {
      const [child, parent] = await sandbox.json("list");
      assert.deepEqual([child.session.state, parent.session.state], expected);
      const nested = sql(
        sandbox.database,
        "SELECT state ->> '$.parent.id' FROM sessions WHERE state ->> '$.parent.id' NOTNULL",
      );
      assert.equal(nested, parent.session.id);
      return step;
    };
    const isChild = (request) => !request.includes(PROMPT);
    place.model.scriptSubagent(isChild, plan("Look", "Report"), whenStates(["working", "working"], finish));
    await place.prompt(
      PROMPT,
      plan("Delegate", "Sum up"),
      ...delegate,
      whenStates(["ended", "working"], advance("T1")),
      say("It is handed on."),
    );
    const [child, parent] = await sandbox.json("list");
    assert.equal(await place.statuses(child.plan_id), "active queued");
    assert.equal(await place.statuses(parent.plan_id), "completed active");
  });
}
