import assert from "node:assert/strict";
import { statSync } from "node:fs";
import test from "node:test";
import { Desktop } from "../support/desktop.js";
import { RawAgent } from "../support/raw-agent.js";
import { Sandbox, eventually } from "../support/sandbox.js";
import { OLD_FORMATS, backups, oldDatabase, size, sql, times } from "./support.js";

test("sidecars and hooks write at once to shared and separate plans, and nothing is lost", async (t) => {
  const [sidecars, hooks, writes] = [24, 8, size(960, 10_000)];
  const each = Math.ceil(writes / (sidecars + hooks));
  const sandbox = await Desktop.start(t);
  const app = await sandbox.launch();
  const agents = await Promise.all(times(sidecars, (n) => RawAgent.start(sandbox, { session: `s${n}` })));
  const own = await Promise.all(agents.map((agent) => agent.plan(["First"])));
  const acknowledged = new Map(own.map((plan) => [plan, new Map([["T1", "First"]])]));
  let [slowest, largestWal] = [0, 0];
  const timed = async (work) => {
    const began = performance.now();
    const result = await work();
    slowest = Math.max(slowest, performance.now() - began);
    largestWal = Math.max(largestWal, statSync(`${sandbox.database}-wal`).size);
    return result;
  };

  const calling = agents.map(async (agent, n) => {
    for (let step = 0; step < each; step++) {
      // Each plan takes every other write from its own agent, and the rest from all the others.
      const [plan_id, title] = [own[step % 2 ? n : (n + step / 2) % sidecars], `From ${n} at ${step}`];
      const [, number] = /^Added (T\d+)/.exec(await timed(() => agent.call("add_task", { plan_id, title })));
      assert.ok(!acknowledged.get(plan_id).has(number), `${number} was given out twice`);
      acknowledged.get(plan_id).set(number, title);
    }
  });
  const hooking = times(hooks, async (n) => {
    for (let step = 1; step <= each; step++) {
      const [tool_input, tool_response] = [
        { subject: `Hooked ${step}` },
        { task: { id: `${step}`, subject: `Hooked ${step}` } },
      ];
      const event = {
        session_id: `h${n}`,
        hook_event_name: "PostToolUse",
        tool_name: "TaskCreate",
        tool_input,
        tool_response,
      };
      const { code, stderr } = await timed(() =>
        sandbox.run(["hook", "claude-code"], { input: JSON.stringify(event) }),
      );
      assert.deepEqual([code, stderr], [0, ""]);
    }
  });
  await Promise.all([...calling, ...hooking]);
  t.diagnostic(
    `${each * (sidecars + hooks)} writes; slowest ${slowest.toFixed(0)} ms; largest WAL ${(largestWal / 2 ** 20).toFixed(1)} MiB`,
  );

  const plans = await sandbox.json("list", "--limit", "99");
  assert.equal(plans.length, sidecars + hooks);
  for (const { plan_id } of plans) {
    const { tasks } = await sandbox.json("show", plan_id);
    const expected = acknowledged.get(plan_id) ?? new Map(times(each, (n) => [`T${n + 1}`, `Hooked ${n + 1}`]));
    assert.deepEqual(new Map(tasks.map((task) => [task.task_id, task.title])), expected);
  }
  assert.ok(largestWal < 16 * 2 ** 20, `the WAL grew to ${largestWal} bytes`);
  assert.equal(sql(sandbox.database, "PRAGMA integrity_check"), "ok");
  const counter = Number(sql(sandbox.database, "SELECT max(change) FROM revisions"));
  await eventually(async () => assert.ok((await app.compact.invoke("snapshot")).change >= counter));
});

for (const format of [undefined, ...Object.keys(OLD_FORMATS)]) {
  const [before, backupCount] = format ? [OLD_FORMATS[format].plans, 1] : [0, 0];
  test(`16 processes open a ${format ? `format ${format}` : "missing"} database at once`, async (t) => {
    for (let round = 0; round < size(3, 30); round++) {
      const sandbox = new Sandbox(t);
      if (format) oldDatabase(sandbox, format);
      const agents = await Promise.all(times(16, () => RawAgent.start(sandbox)));
      await Promise.all(agents.map((agent) => agent.plan(["A"])));
      assert.equal((await sandbox.json("list")).length, before + 16);
      assert.equal(backups(sandbox).length, backupCount);
      await Promise.all(agents.map((agent) => agent.kill()));
    }
  });
}

test("of two agents that start different tasks at once, exactly one wins", async (t) => {
  const sandbox = new Sandbox(t);
  const agents = await Promise.all(times(2, (n) => RawAgent.start(sandbox, { session: `s${n}` })));
  for (let round = 0; round < 20; round++) {
    const [, plan_id] = /^Plan (\w+)/.exec(
      await agents[0].call("create_task_plan", { tasks: ["A", "B"], start_first: false }),
    );
    const replies = await Promise.all(
      agents.map((agent, n) => agent.attempt("start_task", { plan_id, task_id: n + 1 })),
    );
    assert.equal(replies.filter(({ ok }) => ok).length, 1);
  }
});
