// What an agent's replies tell it of the user's edits, and of other sessions' plans.
import assert from "node:assert/strict";
import test from "node:test";
import { RawAgent } from "../support/raw-agent.js";
import { Sandbox } from "../support/sandbox.js";

async function planned(t) {
  const sandbox = new Sandbox(t);
  const agent = await sandbox.agent({ session: "a" });
  return { sandbox, agent, plan: await agent.plan(["Read", "Write"], { title: "Fix the race" }) };
}

test("the message in a cancelled call's reply is sent again", async (t) => {
  const sandbox = new Sandbox(t);
  const agent = await RawAgent.start(sandbox, { session: "a" });
  await sandbox.todojo("task", "add", await agent.plan(["Read"]), "Ship");
  const call = () => agent.call("start_task", { task_id: "T1" });
  const told = '0/2 done. Now T1: Read. From ToDoJo: The user added T2 "Ship" after T1 "Read".';
  assert.equal(await call(), told);
  // The client gave up while the reply was on its way.
  agent.send({ method: "notifications/cancelled", params: { requestId: JSON.parse(agent.lines.at(-1)).id } });
  assert.equal(await call(), told);
  assert.equal(await call(), "0/2 done. Now T1: Read");
});

test("a refusal carries the message, once", async (t) => {
  const { sandbox, agent, plan } = await planned(t);
  await sandbox.todojo("task", "add", plan, "Ship");
  const refusal = () => agent.refusal("complete_task", { task_id: "T9" });
  assert.match(await refusal(), /has no T9.* From ToDoJo: The user added T3 "Ship" after T2 "Write"\.$/);
  assert.doesNotMatch(await refusal(), /From ToDoJo/);
});

test("an answer is kept apart from the note, and both are repeated when their task starts", async (t) => {
  const { sandbox, agent, plan } = await planned(t);
  await agent.call("block_task", { task_id: "T2", reason: "Which database?" });
  await sandbox.todojo("task", "answer", plan, "T2", "The replica");
  const { note, answers } = (await sandbox.json("task", "note", plan, "T2", "Read only")).tasks[1];
  assert.deepEqual([note, answers], ["Read only", [{ question: "Which database?", text: "The replica" }]]);
  assert.match(await agent.call("start_task", { task_id: "T1" }), /From ToDoJo: .*"The replica".*"Read only"/);
  assert.match(
    await agent.call("advance_task", { complete_task_id: "T1" }),
    /For T2 "Write".*"The replica".*"Read only"/,
  );
});

test("a note that the agent has replaced is still shown as the user's note", async (t) => {
  const { sandbox, agent, plan } = await planned(t);
  await sandbox.todojo("task", "note", plan, "T2", "Read only");
  await agent.call("get_task_plan", {});
  await agent.call("update_tasks", { tasks: [{ task_id: "T2", note: "Found the cause" }] });
  for (const command of ["show", "export"]) {
    assert.match(await sandbox.todojo(command, plan), /Note: Found the cause\n.*Your note: Read only/);
  }
});

test("a cleared plan stays cleared until `plan restore`, and its agent hears of both", async (t) => {
  const { sandbox, agent, plan } = await planned(t);
  const advance = ["advance_task", { complete_task_id: "T1" }];
  assert.equal(await sandbox.todojo("plan", "restore", plan), `Plan ${plan} was not cleared or abandoned.\n`);
  await sandbox.todojo("plan", "clear", plan);
  assert.match(await agent.refusal(...advance), /user cleared/);
  assert.equal((await sandbox.json("show", plan)).status, "abandoned");
  assert.equal(await sandbox.todojo("plan", "restore", plan), `Plan ${plan} is restored.\n`);
  assert.equal(await agent.call(...advance), "1/2 done. Now T2: Write. From ToDoJo: The user restored this plan.");
});

test("a new plan's reply names the one that it abandoned, which can be restored", async (t) => {
  const { sandbox, agent, plan } = await planned(t);
  assert.match(
    await agent.call("create_task_plan", { tasks: [{ title: "Other work" }] }),
    new RegExp(`From ToDoJo: Your call abandoned plan ${plan} "Fix the race", with 2 left\\.$`),
  );
  assert.equal((await sandbox.json("plan", "restore", plan)).status, "active");
});
