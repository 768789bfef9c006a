import assert from "node:assert/strict";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { RawAgent } from "../support/raw-agent.js";
import { Sandbox } from "../support/sandbox.js";
import { times } from "./support.js";

const MIB = 2 ** 20;

test("input past a limit is refused by name under a memory cap, and the server lives on", async (t) => {
  const sandbox = new Sandbox(t);
  const agent = await RawAgent.start(sandbox, { session: "a", through: ["prlimit", `--data=${96 * MIB}`] });
  const plan = await agent.plan(["A"]);
  const cases = [
    ["add_task", { title: "x".repeat(100 * MIB) }, /8 MiB/],
    ["add_task", { title: "x".repeat(7 * MIB) }, /500 characters/],
    ["add_task", { title: "A", description: "é".repeat(3 * MIB) }, /4000 characters/],
    ["create_task_plan", { tasks: Array(1001).fill("A") }, /1000 tasks/],
    ["create_task_plan", { tasks: Array(3 * MIB).fill(0) }, /1000 tasks/],
    ["create_task_plan", { tasks: Array(2 * MIB).fill({}) }, /1000 tasks/],
    ["create_task_plan", { tasks: JSON.stringify(Array(3 * MIB).fill(0)) }, /1000 tasks/],
    [
      "create_task_plan",
      { tasks: Array(900).fill(JSON.stringify({ title: Array(4000).fill(0) })) },
      /title must be text/,
    ],
    ["create_task_plan", { tasks: `${"[".repeat(MIB)}'a'` }, /nested too deeply/],
    ["reorder_tasks", { ordered_task_ids: "1,".repeat(3 * MIB) }, /1000 tasks/],
    ["start_task", { task_id: "9".repeat(7 * MIB) }, /not one task id/],
    ["get_task_plan", { plan_id: "x".repeat(7 * MIB) }, /no plan/],
  ];
  for (const [tool, args, cause] of cases) {
    const reply = await agent.attempt(tool, args);
    assert.ok(reply, `the server died on ${cause}: ${agent.stderr}`);
    assert.ok(!reply.ok && reply.text.length < 400);
    assert.match(reply.text, cause);
  }
  // The official client sends the id last.
  agent.send({
    method: "tools/call",
    params: { name: "add_task", arguments: { title: "x".repeat(17 * MIB) } },
    id: "z",
  });
  assert.match((await agent.answer("z")).result.content[0].text, /8 MiB/);
  agent.child.stdin.write(`{"params": [${"0,".repeat(3 * MIB)}\n`);
  assert.equal((await agent.answer(null))?.error.code, -32700);
  assert.equal((await sandbox.json("show", plan)).version, 1);
  const largest = Array(1000).fill({ title: "t".repeat(500), description: "d".repeat(4000) });
  assert.match(await agent.call("create_task_plan", { tasks: largest }), /0\/1000 done/);
});

test("a client that reads late still gets every reply after the end of its input", async (t) => {
  const agent = await RawAgent.start(new Sandbox(t));
  agent.child.stdout.pause();
  const replies = times(300, () => agent.request("tools/list"));
  agent.child.stdin.end();
  // Longer than rmcp waits for replies to go out once it has read the end of input.
  await sleep(6000);
  agent.child.stdout.resume();
  assert.equal((await Promise.all(replies)).filter(Boolean).length, 300);
  assert.equal(await agent.exit, 0);
});
