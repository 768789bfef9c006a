// A program in a tmux server of its own.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { eventually } from "../../support/sandbox.js";

let opened = 0;

export class Terminal {
  static async open(sandbox, command, env) {
    const terminal = Object.assign(new Terminal(), { sandbox, env, socket: join(sandbox.root, `tmux${++opened}`) });
    const size = ["-x", "120", "-y", "50"];
    const pane = await terminal.tmux("-f", "/dev/null", "new-session", "-dPF#{pane_pid}", ...size, ...command);
    terminal.pid = Number(pane);
    sandbox.defer(() => terminal.close());
    return terminal;
  }

  async tmux(...args) {
    const { code, stdout, stderr } = await this.sandbox.run(["-S", this.socket, ...args], {
      program: "tmux",
      env: this.env,
    });
    assert.equal(code, 0, stderr);
    return stdout;
  }

  /** With `styled`, it keeps the escape sequences of colours and attributes. */
  screen({ styled = false } = {}) {
    return this.tmux("capture-pane", styled ? "-pe" : "-p");
  }

  title() {
    return this.tmux("display", "-p", "#{pane_title}");
  }

  /** As `eventually`, and a failure shows the screen. */
  async until(check, limit) {
    try {
      return await eventually(check, limit);
    } catch (cause) {
      throw new Error(`${cause.message.slice(0, 600)}\n${await this.screen().catch(() => "(closed)")}`, { cause });
    }
  }

  shows(pattern, limit) {
    return this.until(async () => assert.ok(pattern.test(await this.screen()), `${pattern} is not shown`), limit);
  }

  lacks(pattern, limit) {
    return this.until(async () => assert.ok(!pattern.test(await this.screen()), `${pattern} is still shown`), limit);
  }

  press(...keys) {
    return this.tmux("send-keys", ...keys);
  }

  /** Hosts discard keys that come right after a dialog opens, so these are sent until they take effect. */
  pressUntil(pattern, ...keys) {
    return this.until(async () => {
      if (!pattern.test(await this.screen())) await this.press(...keys);
      await this.shows(pattern, 2000);
    });
  }

  /** As `pressUntil`, for a key that closes the dialog. */
  answer(dialog, key) {
    return this.until(async () => {
      if (dialog.test(await this.screen())) await this.press(key);
      await this.lacks(dialog, 2000);
    });
  }

  async type(text) {
    const count = async () => (await this.screen()).split(text.trim()).length;
    const before = await count();
    await this.press("-l", "--", text);
    await this.until(async () => assert.ok((await count()) > before, `"${text}" was not typed`));
  }

  async enter(text) {
    await this.type(text);
    // Hosts take an Enter that comes right after other keys for part of a paste.
    await sleep(300);
    await this.press("Enter");
  }

  resize(columns) {
    return this.tmux("resize-window", "-x", String(columns));
  }

  /** Hangs up, as closing a terminal does, and waits for the program to go. */
  async close() {
    await this.tmux("kill-server").catch(() => {});
    const gone = () => assert.ok(!existsSync(`/proc/${this.pid}/cwd`));
    await eventually(gone, 5000).catch(() => process.kill(-this.pid, "SIGKILL"));
  }
}
