// The installed OpenCode plugin with the real hook, under more events than a scripted model would cause.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import typescript from "typescript";
import { Sandbox, todojoProgram } from "../support/sandbox.js";
import { events, Session } from "./session.js";

/** Runs `scenario` in a process of its own, as OpenCode would run the plugin. Resolves to how many hooks ran. */
async function drive(sandbox, scenario) {
  await sandbox.todojo("connect", "opencode");
  const [plugin, runs, counter] = ["plugin.mjs", "runs", "counter"].map((name) => join(sandbox.root, name));
  writeFileSync(counter, `#!/bin/sh\necho >> '${runs}'\nexec '${todojoProgram}' "$@"\n`, { mode: 0o755 });
  const source = readFileSync(join(sandbox.home, ".config/opencode/plugins/todojo.ts"), "utf8");
  const counted = source.replace(join(sandbox.data, "bin/todojo"), counter);
  const main = `
    const plugin = await ToDoJo({ client: {}, directory: process.cwd() });
    const emit = (type, properties) => plugin.event({ event: { type, properties: { sessionID: "s1", ...properties } } });
    const prompt = (text) => plugin["chat.message"]({ sessionID: "s1" }, { message: { id: "m" }, parts: [{ text }] });
    await (${scenario})(emit, prompt);
    await plugin.dispose();`;
  writeFileSync(plugin, typescript.transpile(counted, { target: "es2022", module: "es2022" }) + main);
  const { code, stderr } = await sandbox.run([plugin], { program: process.execPath });
  assert.equal(code, 0, stderr);
  return readFileSync(runs, "utf8").length;
}

test("a streamed message starts no hook, and its last words still count", async (t) => {
  const sandbox = new Sandbox(t);
  await sandbox.todojo("keep-going", "on");
  await new Session(sandbox, "opencode").plan("A");
  const hooks = await drive(sandbox, async (emit, prompt) => {
    await prompt("Go");
    emit("session.status", { status: { type: "busy" } });
    for (const text of [...Array(5000).fill("It is fixed."), "Shall I push?"]) {
      emit("message.updated", { info: { id: "a", role: "assistant" } });
      emit("message.part.delta", { delta: "token" });
      emit("message.part.updated", { part: { id: "p", type: "text", messageID: "a", text } });
    }
    emit("session.idle");
  });
  assert.equal(hooks, 2);
  assert.equal((await events(sandbox)).findLast((event) => event.reason).reason, "waiting_for_user");
});

test("a fork gets its plan, however much history follows the last of our calls", async (t) => {
  const sandbox = new Sandbox(t);
  await new Session(sandbox, "opencode", "original").plan("A");
  const hooks = await drive(sandbox, async (emit, prompt) => {
    const inputs = [{ _session: "opencode:original" }, ...Array(1000).fill({ command: "ls" })];
    inputs.forEach((input, id) => emit("message.part.updated", { part: { id, type: "tool", state: { input } } }));
    await prompt("Go on");
  });
  assert.equal(hooks, 10);
  assert.equal((await sandbox.json("list")).length, 2);
});
