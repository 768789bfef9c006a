// The scratch folders and processes of one part of the benchmark.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";

export const repository = resolve(import.meta.dirname, "../..");
const programs = process.env.TODOJO_TEST_BIN ?? join(repository, "target/release");
export const release = (name) => join(programs, name);
/** Not the system's temporary folder: that is often in memory, where a sync costs nothing. */
export const workFolder = join(repository, "target/bench");

// Each part leaves one handler to remove its folder.
process.setMaxListeners(20);

export class Bench {
  #cleanups = [];
  #stopwatch;

  constructor() {
    mkdirSync(workFolder, { recursive: true });
    this.root = mkdtempSync(join(workFolder, "run-"));
    process.on("exit", () => rmSync(this.root, { recursive: true, force: true, maxRetries: 5 }));
  }

  /** Runs when the part ends, the latest first. */
  after(cleanup) {
    this.#cleanups.push(cleanup);
  }

  async close() {
    for (const cleanup of this.#cleanups.reverse()) await cleanup();
    rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }

  /** An empty home and project, and an environment that leads to them alone. */
  place(within = this.root) {
    const home = mkdtempSync(join(within, "home-"));
    const cwd = join(home, "project");
    mkdirSync(cwd);
    const env = { HOME: home, PATH: "/usr/bin:/bin", LANG: "C.UTF-8" };
    return { home, cwd, env, database: join(home, ".todojo/todojo.sqlite") };
  }

  /** Starts a process that is stopped when the part ends. `stop()` stops it sooner. */
  start({ program, args = [], env, cwd }, stdio = ["pipe", "pipe", "ignore"]) {
    const child = spawn(program, args, { env, cwd, stdio });
    const exited = once(child, "exit");
    const stop = async () => {
      child.stdin?.end();
      child.kill();
      await exited;
    };
    this.after(stop);
    return Object.assign(child, { stop });
  }

  /** Runs a process under the stopwatch. Resolves to `{ms, stdout}`, unless it fails or complains. */
  async time({ program, args = [], env, cwd, input, turns }) {
    if (!this.#stopwatch) {
      const child = this.start({ program: release("stopwatch") });
      this.#stopwatch = { child, answers: createInterface(child.stdout)[Symbol.asyncIterator]() };
    }
    this.#stopwatch.child.stdin.write(`${JSON.stringify({ program, args, env, cwd, input, turns })}\n`);
    const answer = JSON.parse((await this.#stopwatch.answers.next()).value);
    if (!answer.ok || answer.stderr) throw new Error(`${program} ${args.join(" ")} failed: ${answer.stderr}`);
    return answer;
  }
}

export const todojo = (place, ...args) => ({ ...place, program: release("todojo"), args });
