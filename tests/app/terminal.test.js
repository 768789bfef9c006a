import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { Desktop } from "../support/desktop.js";
import { todojoProgram } from "../support/sandbox.js";
import { becomes } from "./support.js";

/** The command of a process that reports a prompt as a host does, and then keeps running. */
function host(desktop, id) {
  const script = join(desktop.root, `${id}.cjs`);
  const input = JSON.stringify({
    hook_event_name: "UserPromptSubmit",
    session_id: id,
    cwd: desktop.project,
    prompt: "Go",
  });
  const hook = [todojoProgram, ["hook", "claude-code"], { input }];
  writeFileSync(script, `require("node:child_process").spawnSync(...${JSON.stringify(hook)}); process.stdin.resume();`);
  return [process.execPath, script];
}

/** Goes to the session's terminal, once the app knows that it has one. */
async function visit(app, id) {
  const rows = async () => (await app.compact.invoke("snapshot")).board.rows;
  await becomes(async () => (await rows()).find((row) => row.session.id.id === id)?.session.has_terminal, true);
  return app.compact.invoke("go_to_terminal", { session: { host: "claude-code", id } });
}

test("it goes to the agent's X11 window, and never to one that the agent only names", async (t) => {
  const desktop = await Desktop.start(t);
  const app = await desktop.launch();
  const own = await desktop.terminal("agent", host(desktop, "inside"));
  const other = await desktop.terminal("other");
  assert.equal(await visit(app, "inside"), true);
  await becomes(() => desktop.focused(), own);

  // As in an editor that was started from that terminal, and so has inherited its variable.
  const [program, script] = host(desktop, "outside");
  desktop.spawn(program, [script], { env: { WINDOWID: other }, stdio: "pipe" });
  assert.equal(await visit(app, "outside"), false);
  assert.equal(await desktop.focused(), own);
  assert.equal(await app.compact.invoke("go_to_terminal", { session: { host: "codex", id: "unknown" } }), false);
});

test("it goes to the agent's tmux pane, and raises the window that shows it", async (t) => {
  const desktop = await Desktop.start(t);
  const app = await desktop.launch();
  const server = ["-f", "/dev/null", "-S", join(desktop.root, "tmux")];
  const tmux = (...args) => desktop.tool("tmux", ...server, ...args);
  const pane = await tmux("new-session", "-d", "-P", "-F", "#{pane_id}", ...host(desktop, "inside"));
  desktop.defer(() => tmux("kill-server"));
  await tmux("split-window", "cat");
  const otherPane = await tmux("new-window", "-P", "-F", "#{pane_id}", "cat");
  const currentPane = () => tmux("list-clients", "-F", "#{pane_id}");
  assert.equal(await visit(app, "inside"), false, "nobody is attached");

  const attached = await desktop.terminal("attached", ["tmux", ...server, "attach"]);
  await becomes(currentPane, otherPane);
  await desktop.terminal("other");
  assert.equal(await visit(app, "inside"), true);
  await becomes(currentPane, pane);
  await becomes(() => desktop.focused(), attached);

  const [program, script] = host(desktop, "outside");
  desktop.spawn(program, [script], { env: { TMUX: `${server[3]},1,0`, TMUX_PANE: otherPane }, stdio: "pipe" });
  assert.equal(await visit(app, "outside"), false);
  assert.equal(await currentPane(), pane);
});
