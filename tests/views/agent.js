// One session of a host on a stage, played through real hook processes and a real sidecar.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Session } from "../hooks/session.js";

const HOOKS = {
  prompt: (session) => session.prompt("Go on"),
  permission: (session) => session.permission({ command: "make" }),
  question: (session) => session.toolStart("request_user_input"),
  answered: (session) => session.toolEnd("request_user_input"),
  stop: (session) => session.stop("That is all for now."),
  end: (session) => session.end(),
};

export class Agent {
  #stage;
  #session;
  /** The stage as this session's host sees it, from its own folder. */
  #sandbox;

  /** With `tmuxPane`, its hooks run as in that pane. */
  constructor(stage, id, { host = "codex", folder = id, branch, tmuxPane, parent }) {
    this.id = { host, id };
    this.#stage = stage;
    this.#sandbox = {
      run: (args, options) => stage.run(args, { ...options, cwd: this.folder }),
      agent: (options) => stage.agent({ ...options, cwd: this.folder }),
    };
    const env = tmuxPane && { TMUX: `${join(stage.root, "tmux")},1,0`, TMUX_PANE: tmuxPane };
    this.#session = new Session(this.#sandbox, host, id, { parent: parent && parent.#session, env });
    this.moveTo(folder, branch);
  }

  get folder() {
    return this.#sandbox.project;
  }

  /** Later hooks report this folder. The sidecar stays where it was started. */
  moveTo(name, branch) {
    this.#sandbox.project = join(this.#stage.root, "work", name);
    mkdirSync(branch ? join(this.folder, ".git") : this.folder, { recursive: true });
    if (branch) writeFileSync(join(this.folder, ".git/HEAD"), `ref: refs/heads/${branch}\n`);
  }

  /** Resolves to what the agent is told. With keep going on, "stop" lasts until its countdown is over. */
  async hook(event) {
    const told = await HOOKS[event](this.#session);
    await this.#stage.caughtUp();
    return told;
  }

  async call(name, args) {
    const reply = await this.#session.call(name, args);
    await this.#stage.caughtUp();
    return reply;
  }

  advance(task) {
    return this.call("advance_task", { complete_task_id: `T${task}` });
  }

  /** Resolves to the new plan's id. */
  async plan(title, tasks = ["First", "Second", "Third"]) {
    const listed = tasks.map((task) => (typeof task === "string" ? { title: task } : task));
    return /^Plan (\w+)/.exec(await this.call("create_task_plan", { title, tasks: listed }))[1];
  }

  /** Has the sidecar run its timers after the clock has moved. The first ping wakes it, and the second waits for it. */
  async wake() {
    await this.#session.server?.client.ping();
    await this.#session.server?.client.ping();
  }
}
