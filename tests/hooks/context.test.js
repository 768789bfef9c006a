// What the agent is told through its hooks.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Sandbox } from "../support/sandbox.js";
import { tokens } from "../support/tokens.js";
import { hosts, Session } from "./session.js";

const noise = (from, span) => (n) =>
  Array.from({ length: 160 }, (_, at) => String.fromCodePoint(from + ((n * 7919 + at * at * 104_729) % span))).join("");
const scripts = {
  English: (n) => `Verify the login flow of tenant ${n} against the staging server`,
  symbols: noise(0x21, 94),
  Chinese: noise(0x4e00, 20_000),
  "rare Chinese": noise(0x20000, 40_000),
  Ethiopic: noise(0x1200, 72),
  emoji: noise(0x1f300, 700),
};

for (const [script, title] of Object.entries(scripts)) {
  test(`a plan of 1,000 tasks in ${script} comes back in at most 500 tokens, once`, async (t) => {
    const session = new Session(new Sandbox(t), "codex");
    const tasks = Array.from({ length: 1000 }, (_, n) => ({ title: title(n) }));
    await session.call("create_task_plan", { title: title(0), tasks });
    await session.call("block_task", { task_id: "T2", reason: title(1) });
    await session.stop("Shall I go on?");
    const restored = await session.start("compact");
    assert.match(restored, /0\/1000 done[^]*\nT1 active/);
    assert.ok(tokens(restored) <= 500, `${tokens(restored)} tokens`);
    assert.doesNotMatch(restored, /continue|carry on|resume|keep going|paused/i);
    assert.equal(await session.prompt("Hello"), undefined);
  });
}

for (const host of hosts) {
  test(`${host}: the user's edit is told once`, async (t) => {
    const session = new Session(new Sandbox(t), host);
    await session.prompt("Go");
    await session.sandbox.todojo("task", "add", await session.plan("A"), "Update the manual");
    assert.equal(await session.toolStart("Bash"), undefined, "this reply cannot carry it");
    assert.match(await session.toolEnd("Bash"), /Update the manual/);
    assert.equal(await session.toolEnd("Bash"), undefined);
    assert.doesNotMatch(await session.call("start_task", { task_id: "T1" }), /Update the manual/);
  });
}

test("long work gets one reminder without a plan and one with a stale plan, and a short job none", async (t) => {
  const session = new Session(new Sandbox(t), "claude-code");
  const work = async (calls) => {
    const told = [];
    while (calls-- > 0) told.push(await session.toolEnd("Edit"));
    return told.filter(Boolean).join("\n");
  };
  await session.prompt("Three edits");
  assert.equal(await work(3), "");
  await session.prompt("A long job");
  assert.match(await work(42), /^[^\n]*no plan[^\n]*$/);
  await session.plan("Port the parser");
  assert.match(await work(42), /^[^\n]*T1 "Port the parser"[^\n]*$/);
});
