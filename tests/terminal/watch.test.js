// `todojo watch` in a real terminal: tmux, on a socket of the test's own.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import test from "node:test";
import { Sandbox, eventually, todojoProgram } from "../support/sandbox.js";

function watch(sandbox, env = {}) {
  const options = { env: { ...sandbox.env, TERM: "xterm-256color", ...env }, encoding: "utf8" };
  const tmux = (...args) =>
    execFileSync("tmux", ["-u", "-S", join(sandbox.root, "tmux"), "-f", "/dev/null", ...args], options);
  const script = 'echo before; "$0" watch; echo "exit $?"; read line';
  tmux("new-session", "-d", "-x", "80", "-y", "20", "sh", "-c", script, todojoProgram);
  sandbox.defer(() => tmux("kill-server"));
  const shows = (pattern, ...flags) => eventually(() => assert.match(tmux("capture-pane", "-p", ...flags), pattern));
  return { tmux, shows };
}

test("it follows plans live, survives any size, and q restores the terminal", async (t) => {
  const sandbox = new Sandbox(t);
  const { tmux, shows } = watch(sandbox);
  await shows(/No agent has a live plan/);
  const agent = await sandbox.agent({ session: "a" });
  await agent.plan([
    "Read",
    "設定を書く \u001b]2;hijacked\u0007",
    ...Array.from({ length: 60 }, (_, index) => `Step ${index + 3}`),
  ]);
  await shows(/● T1 Read +0:0[1-9] +0\/62\n +Active · project · Codex/);
  await agent.call("advance_task", { complete_task_id: 1 });
  await shows(/● T2 設定を書く.*1\/62[^]*✓ T1 +Read/);
  assert.doesNotMatch(tmux("display-message", "-p", "#{pane_title}"), /hijacked/);
  await shows(/\[(34|38;5;4)m/, "-e");
  tmux("send-keys", ...Array(7).fill("PageDown"));
  await shows(/Step 62/);

  const other = await sandbox.agent({ session: "b" });
  await other.plan(["Other's first", "Other's second"]);
  await shows(/Other's first/);
  tmux("send-keys", "Down");
  await shows(/○ T2 +Other's second/);
  for (const [width, height, pattern] of [
    [2, 2, /./],
    [24, 4, /● T1 Other's first/],
    [120, 30, /Other's first {80}/],
  ]) {
    tmux("resize-window", "-x", `${width}`, "-y", `${height}`);
    await shows(pattern);
  }
  tmux("send-keys", "q");
  await shows(/exit 0/);
  assert.equal(tmux("display-message", "-p", "#{alternate_on}").trim(), "0");
});

test("NO_COLOR removes every colour, and Esc closes it", async (t) => {
  const sandbox = new Sandbox(t);
  await (await sandbox.agent({ session: "a" })).plan(["Read", "Write"]);
  const { tmux, shows } = watch(sandbox, { NO_COLOR: "1" });
  await shows(/○ T2 +Write/);
  assert.doesNotMatch(tmux("capture-pane", "-p", "-e"), /\[(\d+;)*(3[0-8]|9[0-7])[;m]/);
  tmux("send-keys", "Escape");
  await shows(/exit 0/);
});
