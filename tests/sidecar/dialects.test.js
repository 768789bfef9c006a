import assert from "node:assert/strict";
import test from "node:test";
import { Sandbox } from "../support/sandbox.js";

async function dialect(t, name, tool) {
  const sandbox = new Sandbox(t);
  const agent = await sandbox.agent({ args: ["--tools", name], session: "a" });
  const { tools } = await agent.client.listTools();
  assert.deepEqual(
    tools.map(({ name }) => name),
    [tool],
  );
  assert.ok(agent.client.getInstructions().includes(tool));
  const newest = async () => sandbox.json("show", (await sandbox.json("list"))[0].plan_id);
  const outline = async () => (await newest()).tasks.map((task) => `${task.task_id} ${task.status}`).join(", ");
  return { sandbox, agent, newest, outline, call: (args) => agent.call(tool, args) };
}

test("copilot: a rewritten list keeps numbers and timers, and cannot undo the user", async (t) => {
  const { sandbox, call, newest, outline } = await dialect(t, "copilot", "manage_todo_list");
  const write = (...items) =>
    call({ operation: "write", todoList: items.map(([title, status], index) => ({ id: index + 1, title, status })) });
  assert.match(await write(["Read the code", "in-progress"], ["Fix the race", "not-started"]), /may not need a list/);
  const before = await newest();
  await sandbox.todojo("task", "add", before.plan_id, "Check logout");

  const reply = await write(["Ship", "not-started"], ["Test", "in-progress"], ["Read all the code", "in-progress"]);
  assert.equal(reply, '0/4 done. Now #2: Test. From ToDoJo: The user added "Check logout" after "Fix the race".');
  assert.equal(await outline(), "T4 queued, T5 active, T1 active, T2 skipped, T3 queued");
  assert.deepEqual((await newest()).tasks[2].intervals, before.tasks[0].intervals);
  assert.match(await call({ operation: "read" }), /#3 in-progress: Read all the code\n#4 not-started: Check logout$/);
});

test("pi-todo: own ids, positions, and all or nothing", async (t) => {
  const { agent, call, outline, newest } = await dialect(t, "pi-todo", "pi_todo");
  await call({ action: "set", items: [{ id: "read", text: "Read", status: "in_progress" }, { text: "Write" }] });
  await call({ action: "append", items: [{ id: "test", text: "Test" }] });
  const finish = { id: "read", status: "done" };
  assert.match(
    await agent.refusal("pi_todo", { action: "update", items: [finish, { id: "9", status: "done" }] }),
    /"9"/,
  );
  assert.equal(await outline(), "T1 active, T2 queued, T3 queued");
  assert.equal(
    await call({ action: "update", items: [finish, { id: "2", status: "in_progress" }] }),
    "1/3 done. Now #2: Write",
  );
  await call({ action: "update", id: "test", status: "blocked", note: "No device" });
  assert.match(await call({ action: "list" }), /#test blocked: Test \| note: No device$/);
  await call({ action: "clear" });
  assert.deepEqual([(await newest()).status, await outline()], ["abandoned", "T1 completed, T2 active, T3 blocked"]);
});

test("todo: adding after everything is complete starts a new plan at 1", async (t) => {
  const { sandbox, call } = await dialect(t, "todo", "todo");
  await call({ action: "add", text: "A" });
  assert.equal(await call({ action: "toggle", id: 1 }), "1/1 done. Plan complete.");
  assert.equal(await call({ action: "add", text: "B" }), "Added #1. 0/1 done. Next #1: B");
  assert.equal((await sandbox.json("list")).length, 2);
  assert.match((await sandbox.run(["mcp", "--tools", "other"])).stderr, /Choose from todojo, copilot, pi-todo, todo/);
});
