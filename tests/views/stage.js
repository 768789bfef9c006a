// The windows' built pages over a real store. Only what the desktop does is recorded instead of done.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { repository, Sandbox, todojoProgram } from "../support/sandbox.js";
import { openPage } from "./browser.js";

const pages = process.env.TODOJO_UI_OUT ?? join(repository, "ui/dist/app");
const { csp } = JSON.parse(readFileSync(join(repository, "src-tauri/tauri.conf.json"), "utf8")).app.security;
const policy = Object.entries(csp)
  .map((rule) => rule.join(" "))
  .join("; ");

/** In seconds, and within the lease. */
const RENEWAL = 14;
const STORE_COMMANDS = ["detail", "events", "search", "act", "export_text", "set_setting"];

export class Stage extends Sandbox {
  /** What the desktop would answer, by command. */
  replies = { found_hosts: [], agents: [], full_place: { page: "start" } };
  /** The parts of a snapshot that the app adds. */
  desktop = { compact_visible: true };
  #asked = [];
  #pages = [];
  #waiting = [];
  #backEnd;
  #heldAt = null;
  #sessions = [];

  constructor(t) {
    super(t);
    this.test = t;
    const program = join(dirname(todojoProgram), "examples/view-back-end");
    this.#backEnd = spawn(program, { env: this.env, stdio: ["pipe", "pipe", "inherit"] });
    createInterface(this.#backEnd.stdout).on("line", (line) => this.#waiting.shift()(JSON.parse(line)));
    const exited = once(this.#backEnd, "exit");
    this.#backEnd.stdin.on("error", () => {});
    this.defer(() => this.#backEnd.stdin.end() && exited);
    const renewing = setInterval(() => this.#renew(), 2000);
    this.defer(() => clearInterval(renewing));
  }

  #send(command, args) {
    this.#backEnd.stdin.write(`${JSON.stringify({ command, ...args })}\n`);
    return new Promise((done) => this.#waiting.push(done));
  }

  async ask(command, args) {
    const { Ok, Err } = await this.#send(command, args);
    if (Err) throw new Error(`${command} was refused: ${Err.message}`);
    return Ok;
  }

  /** Holds the store's clock in the past, so that durations are exact however slow the machine is. */
  rewind(seconds) {
    return this.#hold(Date.now() - seconds * 1000);
  }

  /** Moves the held clock on, with sidecars vouching for the time. */
  async pass(seconds) {
    for (let left = seconds; left > 0; left -= RENEWAL) {
      await this.#hold(this.#heldAt + Math.min(left, RENEWAL) * 1000);
      await this.#renew();
    }
  }

  /** Brings the held clock to the present, and lets it run. */
  async catchUp() {
    while (Date.now() - this.#heldAt > 1000)
      await this.pass(Math.min(RENEWAL, Math.floor((Date.now() - this.#heldAt) / 1000)));
    await this.#hold(null);
  }

  #hold(instant) {
    return this.ask("clock", { held_at: (this.#heldAt = instant) });
  }

  #renew() {
    return this.#send("renew", { sessions: this.#sessions });
  }

  /** A session that has just been given a prompt. */
  async session(id, { host = "codex", folder = id, parent, ...facts } = {}) {
    const session = new Session(this, { host, id }, parent?.id, { cwd: `/work/${folder}`, ...facts });
    this.#sessions.push(session.id);
    await session.hook("prompt");
    return session;
  }

  async set(key, value) {
    await this.ask("set_setting", { key, value });
    await this.publish();
  }

  /** The arguments of each time that a page has sent this command. */
  asked(command) {
    return this.#asked.filter(([name]) => name === command).map(([, args]) => args);
  }

  async #snapshot() {
    return { ...(await this.ask("snapshot")), ...this.desktop };
  }

  async publish() {
    if (this.#pages.length > 0) await this.emit("snapshot", await this.#snapshot());
  }

  async emit(event, payload) {
    const tell = ([event, payload]) => void window.listeners[event]?.({ payload });
    for (const page of this.#pages) await page.evaluate(tell, [event, payload]);
  }

  async #invoke(command, args) {
    this.#asked.push([command, args]);
    if (command === "snapshot") return { Ok: await this.#snapshot() };
    if (!STORE_COMMANDS.includes(command)) return { Ok: this.replies[command] ?? null };
    const reply = await this.#send(command, args);
    if (command === "act" || command === "set_setting") await this.publish();
    return reply;
  }

  async #open(name, viewport, { prepare, ...options }) {
    const serve = ({ pathname }) =>
      pathname === "/favicon.ico"
        ? { status: 204 }
        : { path: join(pages, pathname), headers: { "content-security-policy": policy } };
    const page = await openPage(this.test, serve, { viewport, ...options });
    await page.exposeFunction("backEnd", (command, args) => this.#invoke(command, args));
    await page.addInitScript(standInForTauri);
    await prepare?.(page);
    await page.goto(`http://tauri.localhost/${name}.html`);
    this.#pages.push(page);
    await page.locator("[aria-live]").waitFor({ state: "attached" });
    return page;
  }

  compact({ width = 440, height = 600, ...options } = {}) {
    return this.#open("compact", { width, height }, options);
  }

  full({ width = 1040, height = 700, place, ...options } = {}) {
    if (place) this.replies.full_place = place;
    return this.#open("full", { width, height }, options);
  }
}

function standInForTauri() {
  window.listeners = {};
  window.__TAURI_EVENT_PLUGIN_INTERNALS__ = { unregisterListener: (event) => delete window.listeners[event] };
  window.__TAURI_INTERNALS__ = {
    transformCallback: (callback) => callback,
    async invoke(command, args) {
      if (command === "plugin:event|listen") return (window.listeners[args.event] = args.handler) && 1;
      const { Ok, Err } = await window.backEnd(command, args);
      if (Err) throw Err;
      return Ok;
    },
  };
}

class Session {
  constructor(stage, id, parent, facts) {
    Object.assign(this, { stage, id, parent, facts });
  }

  async #play(command, args) {
    const reply = await this.stage.ask(command, { session: this.id, ...args });
    await this.stage.publish();
    return reply;
  }

  /** Resolves to what the agent is told. */
  hook(event) {
    return this.#play("hook", { event, parent: this.parent, facts: this.facts });
  }

  call(name, args = {}) {
    return this.#play("tool", { name, arguments: args });
  }

  advance(task) {
    return this.call("advance_task", { complete_task_id: `T${task}` });
  }

  /** Resolves to the new plan's id. */
  async plan(title, tasks = ["First", "Second", "Third"]) {
    const listed = tasks.map((task) => (typeof task === "string" ? { title: task } : task));
    return /^Plan (\w+)/.exec(await this.call("create_task_plan", { title, tasks: listed }))[1];
  }
}
