// A real host in a scratch home, connected to ToDoJo and to a scripted model.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { eventually } from "../../support/sandbox.js";
import { nodeFolder } from "./hosts.js";
import { Model } from "./model.js";
import { privateNetwork } from "./network.js";
import { Terminal } from "./terminal.js";

/** Only keeps a failing test from hanging. */
const LIMIT_SECONDS = 150;

export class Workplace {
  /** `config` is added to the host's own configuration, and `settings` is ToDoJo's. */
  static async start(sandbox, host, { config, env, settings, connect = [] } = {}) {
    const { listener, enter } = await privateNetwork(sandbox);
    const model = new Model(listener, host);
    sandbox.defer(() => model.server.close().closeAllConnections());
    for (const [name, content] of Object.entries(host.files(model.url, sandbox.project, config))) {
      write(join(sandbox.home, name), content);
    }
    if (settings) write(join(sandbox.data, "config.toml"), settings);
    execFileSync("git", ["init", "--quiet", "--initial-branch=trunk", sandbox.project], { env: sandbox.env });
    // Codex warns about a home inside the temporary folder.
    const TMPDIR = join(sandbox.root, "tmp");
    mkdirSync(TMPDIR);
    const place = Object.assign(new Workplace(), { sandbox, host, model, command: [...enter, ...host.command] });
    place.env = { ...host.env(model.url), PATH: `${nodeFolder}:${sandbox.env.PATH}`, TMPDIR, ...env };
    if (connect) await sandbox.todojo("connect", host.name, ...connect);
    return place;
  }

  /** Runs the host to its end, during which the model must be asked for exactly these steps. */
  async run(args, ...steps) {
    this.model.script(...steps);
    const limited = ["--kill-after=5", String(LIMIT_SECONDS), ...this.command, ...args];
    const result = await this.sandbox.run(limited, { program: "timeout", env: this.env });
    assert.equal(result.code, 0, result.stdout + result.stderr);
    this.model.verify();
    return result;
  }

  prompt(text, ...steps) {
    return this.run(this.host.headless(text), ...steps);
  }

  resume(text, ...steps) {
    return this.run(this.host.resume(text), ...steps);
  }

  /** Starts the host's own interface in a real terminal. */
  async open(args = [], ready = this.host.ready) {
    const command = [...this.command, ...this.host.interactive, ...args];
    this.terminal = await Terminal.open(this.sandbox, command, this.env);
    await this.terminal.shows(ready, LIMIT_SECONDS * 1000);
    return this.terminal;
  }

  /** Starts Codex, and trusts our hooks as its user would. */
  async openTrusting() {
    const terminal = await this.open([], /Hooks need review/);
    await terminal.pressUntil(/› 2\. Trust all/, "Home", "Down");
    await terminal.answer(/Hooks need review/, "Enter");
    await terminal.shows(this.host.ready);
    return terminal;
  }

  /** Types a prompt, and waits until the model has been asked for these steps. */
  async enter(text, ...steps) {
    this.model.script(...steps);
    await this.terminal.enter(text);
    await this.terminal.until(() => this.model.verify(), LIMIT_SECONDS * 500);
  }

  /** The newest plan, in full. */
  async plan() {
    const [newest] = await this.sandbox.json("list");
    assert.ok(newest, "there is no plan");
    return this.sandbox.json("show", newest.plan_id);
  }

  async statuses(id) {
    const plan = await (id ? this.sandbox.json("show", id) : this.plan());
    return plan.tasks.map((task) => task.status).join(" ");
  }

  /** Waits for the newest plan's session to be in this state. */
  reaches(state) {
    return eventually(async () => assert.equal((await this.plan()).session.state, state));
  }

  /** The decisions about keeping going, such as `nudge` or `no_nudge: refused`. */
  async decisions() {
    const events = (await this.sandbox.todojo("events", "--json")).split("\n").filter(Boolean).map(JSON.parse);
    const decided = events.filter((event) => ["nudge", "no_nudge", "gave_up"].includes(event.kind));
    return decided.map(({ kind, reason }) => (kind === "nudge" ? kind : `${kind}: ${reason}`));
  }
}

function write(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}
