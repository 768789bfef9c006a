// The windows' built pages over a real `todojo serve`. Only what the desktop would do is recorded instead of done.
import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { eventually, repository, Sandbox } from "../support/sandbox.js";
import { Agent } from "./agent.js";
import { openPage } from "./browser.js";
import { FakeClock } from "./clock.js";
import { Serve } from "./serve.js";

const pages = process.env.TODOJO_UI_OUT ?? join(repository, "ui/dist/app");
const { csp } = JSON.parse(readFileSync(join(repository, "src-tauri/tauri.conf.json"), "utf8")).app.security;
const policy = Object.entries(csp)
  .map((rule) => rule.join(" "))
  .join("; ");

/** The longest step of a held clock, in seconds. It is within a sidecar's lease of 15. */
const STEP = 14;

/** Stands in for the app's type of the same name: a value that pages follow by asking for its next change. */
class Published {
  serial = 0;
  #changes = new EventEmitter();

  set(value) {
    Object.assign(this, { value, serial: this.serial + 1 });
    this.#changes.emit("change");
  }

  async next(after = 0) {
    if (after === this.serial) await once(this.#changes, "change");
    return { ...this.value, serial: this.serial };
  }
}

export class Stage extends Sandbox {
  /** What the desktop would answer, by command. */
  replies = { found_hosts: [], agents: [] };
  /** If set, it is awaited before each of a page's requests goes on, and may answer in the server's place. */
  beforeRequest;
  /** The parts of a snapshot that the app adds. */
  #desktop = { warnings: [], start_at_login: false, compact_visible: true };
  #published = { snapshot: new Published(), route: new Published() };
  #overview;
  #serve;
  #clock;
  #asked = [];
  #pages = [];
  #agents = [];

  /** With `fakeClock` the test may `rewind`. */
  constructor(t, { fakeClock = false } = {}) {
    // In memory, as a long scene makes hundreds of commits.
    const memory = mkdtempSync("/dev/shm/todojo-");
    super(t, { TODOJO_HOME: join(memory, "data") });
    this.defer(() => rmSync(memory, { recursive: true, force: true, maxRetries: 5 }));
    this.test = t;
    if (fakeClock) this.#clock = new FakeClock(this);
    this.navigate({ page: "start" });
  }

  /** The server starts when it is first needed, so that a test can prepare the data folder. */
  #server() {
    return (this.#serve ??= new Serve(this, (overview) => {
      this.#overview = overview;
      this.#publish();
    }));
  }

  #publish() {
    if (this.#overview) this.#published.snapshot.set({ ...this.#overview, ...this.#desktop });
  }

  /** Resolves to the value of the response to a request that must succeed. */
  async ask(type, fields) {
    const { response, error } = await this.#server().send({ type, ...fields });
    if (error) throw new Error(`${type} was refused: ${error.message}`);
    return response.value;
  }

  /** Waits until the server has pushed all that is stored, and each open page has taken it. */
  async caughtUp() {
    if (this.#pages.length === 0) return;
    const { change, settings } = await this.ask("overview");
    await eventually(() => {
      assert.ok(this.#overview.change >= change, "the server has pushed the change");
      assert.deepEqual(this.#overview.settings, settings);
      for (const { after } of this.#pages) assert.equal(after, this.#published.snapshot.serial);
    });
  }

  async set(key, value) {
    await this.ask("set_setting", { key, value });
    await this.caughtUp();
  }

  /** Changes what the app adds to a snapshot. */
  async setDesktop(fields) {
    Object.assign(this.#desktop, fields);
    this.#publish();
    await this.caughtUp();
  }

  /** Sends the full window to a page, as the tray or a row's menu does. */
  navigate(route) {
    this.#published.route.set(route);
  }

  /** Holds the programs' clock in the past, so that durations are exact however slow the machine is. */
  rewind(seconds) {
    this.#clock.hold((Math.floor(Date.now() / 1000) - seconds) * 1000);
  }

  /** Moves the held clock on, while the sidecars renew their leases. */
  async pass(seconds) {
    for (let left = seconds; left > 0; left -= STEP) {
      this.#clock.hold(this.#clock.heldAt + Math.min(left, STEP) * 1000);
      await Promise.all(this.#agents.map((agent) => agent.wake()));
    }
  }

  /** Brings the held clock to the present, and lets it run. */
  async catchUp() {
    const behind = () => Math.floor((Date.now() - this.#clock.heldAt) / 1000);
    while (behind() > 0) await this.pass(behind());
    this.#clock.release();
  }

  /** A session that has just been given a prompt. */
  async session(id, options = {}) {
    const agent = new Agent(this, id, options);
    this.#agents.push(agent);
    await agent.hook("prompt");
    return agent;
  }

  /** The arguments of each time that a page has sent this command, or a request of this type. */
  asked(name) {
    return this.#asked.filter(([asked]) => asked === name).map(([, args]) => args);
  }

  /** Sends one of Tauri's own events to the pages. */
  async emit(event) {
    for (const { page } of this.#pages) await page.evaluate((event) => void window.listeners[event]?.({}), event);
  }

  async #invoke(follower, command, args) {
    this.#asked.push(command === "request" ? [args.request.type, args.request] : [command, args]);
    if (command === "request") return (await this.beforeRequest?.(args.request)) || this.#server().send(args.request);
    if (command === "snapshot") follower.after = args.after;
    return { response: await (this.#published[command]?.next(args.after) ?? this.replies[command] ?? null) };
  }

  async #open(name, viewport, { prepare, ...options }) {
    const serve = ({ pathname }) =>
      pathname === "/favicon.ico"
        ? { status: 204 }
        : { path: join(pages, pathname), headers: { "content-security-policy": policy } };
    const page = await openPage(this.test, serve, { viewport, ...options });
    this.#server();
    const follower = { page };
    this.#pages.push(follower);
    await page.exposeFunction("backEnd", (command, args) => this.#invoke(follower, command, args));
    await page.addInitScript(standInForTauri);
    await prepare?.(page);
    await page.goto(`http://tauri.localhost/${name}.html`);
    await page.locator("[aria-live]").waitFor({ state: "attached" });
    return page;
  }

  compact({ width = 440, height = 600, ...options } = {}) {
    return this.#open("compact", { width, height }, options);
  }

  full({ width = 1040, height = 700, route, ...options } = {}) {
    if (route) this.navigate(route);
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
      const { response, error } = await window.backEnd(command, args);
      if (error) throw error;
      return response;
    },
  };
}
