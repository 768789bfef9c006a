import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { eventually, Sandbox } from "../support/sandbox.js";
import { events, hosts, Session } from "./session.js";

async function midPlan(t, host, countdown = 0) {
  const sandbox = new Sandbox(t);
  mkdirSync(sandbox.data);
  const settings = `[keep_going]\nenabled = true\ncooldown_seconds = 0\ncountdown_seconds = ${countdown}\n`;
  writeFileSync(join(sandbox.data, "config.toml"), settings);
  const session = new Session(sandbox, host);
  await session.prompt("Go");
  await session.plan("Read", "Fix");
  return session;
}

const lastReason = async ({ sandbox }) => (await events(sandbox)).findLast((event) => event.reason)?.reason;

for (const host of hosts) {
  test(`${host}: five nudges without progress, and its echo of a nudge is no prompt`, async (t) => {
    const session = await midPlan(t, host);
    for (let nudges = 0; nudges < 5; nudges++) {
      const nudge = await session.stop("It is read.");
      assert.match(nudge, /Next is T1 "Read".*grants no permission/);
      await session.prompt(nudge);
    }
    assert.equal(await session.stop("It is read."), undefined);
    assert.equal(await lastReason(session), "no_progress");
  });
}

// The countdown is far longer than the test may take, so each of these must end it early.
const cancellations = {
  "a prompt": (session) => session.prompt("Wait"),
  "a tool": (session) => session.toolStart("Bash"),
  "an interrupt": (session) => session.send({ hook_event_name: "Interrupt" }),
  "switching off the session": ({ sandbox, id }) => sandbox.todojo("keep-going", "off", "--session", id),
  "switching off all": ({ sandbox }) => sandbox.todojo("keep-going", "off"),
  "clearing the plan": ({ sandbox, planId }) => sandbox.todojo("plan", "clear", planId),
};
for (const [what, cancel] of Object.entries(cancellations)) {
  test(`${what} ends a countdown without a nudge`, { timeout: 60_000 }, async (t) => {
    const session = await midPlan(t, "codex", 200);
    const stopping = session.stop("It is read.");
    await eventually(async () => assert.equal((await events(session.sandbox)).at(-1).kind, "countdown"));
    await cancel(session);
    assert.equal(await stopping, undefined);
    assert.equal((await events(session.sandbox)).findLast((event) => event.reason).kind, "no_nudge");
  });
}

test("a countdown outlasts the hook's own limit of a second, but never the host's", async (t) => {
  assert.match(await (await midPlan(t, "codex", 1.2)).stop("It is read."), /Next is T1/);
  const patient = await midPlan(t, "codex", 300);
  assert.equal(await patient.stop("It is read."), undefined);
  assert.equal(await lastReason(patient), "hook_timeout");
});

test("a permission prompt whose tool never ran counts as refused", async (t) => {
  const session = await midPlan(t, "codex");
  await session.permission();
  assert.equal(await session.stop("It is not committed."), undefined);
  assert.equal(await lastReason(session), "permission_refused");
});

test("a background task's notification does not reset the bounds", async (t) => {
  const session = await midPlan(t, "claude-code");
  await session.permission();
  await session.stop("It is not committed.");
  await session.prompt("<task-notification>\n<task-id>a1</task-id>");
  await session.call("advance_task", { complete_task_id: "T1" });
  assert.equal(await session.stop("It is read."), undefined);
  assert.equal(await lastReason(session), "permission_refused");
});

test("/stop-continuation outlives the session's end, until the user switches it on", async (t) => {
  const session = await midPlan(t, "claude-code");
  await session.prompt("/stop-continuation");
  await session.end();
  await session.start("resume");
  await session.prompt("Go on");
  await session.call("advance_task", { complete_task_id: "T1" });
  assert.equal(await session.stop("It is read."), undefined);
  await session.sandbox.todojo("keep-going", "on", "--session", session.id);
  assert.match(await session.stop("It is read."), /Next is T2/);
});
