// An edit outlasts a lost answer, and a plan stays with the session that is using it.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import { eventually, Sandbox, todojoProgram } from "../support/sandbox.js";
import { Session } from "./session.js";

const told = 'From ToDoJo: The user added T2 "Ship" after T1 "Read".';

/** A session whose hook took the user's edit and committed, but found its standard output closed. */
async function afterLostAnswer(t) {
  const sandbox = new Sandbox(t);
  const session = new Session(sandbox, "codex");
  await session.prompt("Go");
  await sandbox.todojo("task", "add", await session.plan("Read"), "Ship");
  await session.permission();
  assert.equal(await session.state(), "needs_you");

  const hook = spawn(todojoProgram, ["hook", "codex"], { cwd: sandbox.project, env: sandbox.env });
  await once(hook.stdout.destroy(), "close");
  hook.stdin.end(session.payload({ hook_event_name: "PostToolUse", tool_name: "Bash" }));
  assert.deepEqual(await once(hook, "exit"), [0, null]);
  assert.equal(await session.state(), "working", "the hook has committed");
  return session;
}

test("what a hook could not write is told after a later tool, once", async (t) => {
  const session = await afterLostAnswer(t);
  // No hook repeats a message in the second for which the first may still write it.
  await eventually(async () => {
    await session.toolStart("Bash");
    assert.equal(await session.toolEnd("Bash"), told);
  });
  await session.toolStart("Bash");
  assert.equal(await session.toolEnd("Bash"), undefined);
});

test("what a hook could not write is told with the next prompt", async (t) => {
  const session = await afterLostAnswer(t);
  await session.stop("Shall I go on?");
  assert.equal(await session.prompt("Yes"), told);
});

test("a plan is listed with its folder, and cannot be taken while its session works or waits", async (t) => {
  const sandbox = new Sandbox(t);
  const [owner, other] = ["owner", "other"].map((id) => new Session(sandbox, "codex", id));
  await owner.prompt("Go");
  const plan_id = await owner.plan("Read", "Write");
  const listed = async (session) => (await session.call("list_task_plans")).split(" ago, ")[1];
  const take = () => other.call("advance_task", { plan_id, complete_task_id: "T1" });

  assert.equal(await listed(owner), `in ${sandbox.project}, yours: Read`);
  for (const state of ["working", "needs_you"]) {
    if (state === "needs_you") await owner.permission();
    assert.equal(await listed(other), `in ${sandbox.project}, in use by another session: Read`);
    await assert.rejects(take(), /in use by another session/);
    const { session, tasks } = await owner.show();
    assert.deepEqual([session.id, session.state, tasks[0].status], ["owner", state, "active"]);
  }

  await owner.end();
  assert.equal(await listed(other), `in ${sandbox.project}: Read`);
  assert.equal(await take(), "1/2 done. Now T2: Write");
  assert.equal((await owner.show()).session.id, "other");
});
