// A scratch home in which the real programs run, with nothing of the user's environment.
import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

export const repository = resolve(import.meta.dirname, "../..");
const programs = process.env.TODOJO_TEST_BIN ?? join(repository, "target/debug");
const suffix = process.platform === "win32" ? ".exe" : "";
export const todojoProgram = join(programs, `todojo${suffix}`);
export const appProgram = join(programs, `todojo-app${suffix}`);

export class Sandbox {
  #cleanups = [];

  /** `t` is the running test. When it ends, all that was started here is stopped and removed. */
  constructor(t, env = {}) {
    this.root = realpathSync(mkdtempSync(join(tmpdir(), "todojo-")));
    this.home = join(this.root, "home");
    this.project = join(this.root, "project");
    this.data = env.TODOJO_HOME ?? join(this.home, ".todojo");
    this.database = join(this.data, "todojo.sqlite");
    mkdirSync(this.home);
    mkdirSync(this.project);
    this.env = { HOME: this.home, USERPROFILE: this.home, PATH: "/usr/bin:/bin", LANG: "C.UTF-8", ...env };
    t.after(async () => {
      for (const cleanup of this.#cleanups.reverse()) await cleanup();
      rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
    });
  }

  /** Runs before the folders are removed, the latest first. */
  defer(cleanup) {
    this.#cleanups.push(cleanup);
  }

  /** Runs `todojo`, and resolves to its exit code and output whatever they are. */
  run(args, { input = "", env = {}, cwd = this.project, program = todojoProgram } = {}) {
    return new Promise((done) => {
      const options = { cwd, env: { ...this.env, ...env }, maxBuffer: 1 << 28 };
      const child = execFile(program, args, options, (error, stdout, stderr) =>
        done({ code: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
      );
      child.stdin.on("error", () => {});
      child.stdin.end(input);
    });
  }

  /** The output of a command that must succeed. */
  async todojo(...args) {
    const { code, stdout, stderr } = await this.run(args);
    if (code !== 0) throw new Error(`todojo ${args.join(" ")} exited with ${code}: ${stderr}`);
    return stdout;
  }

  async json(...args) {
    return JSON.parse(await this.todojo(...args, "--json"));
  }

  /** A real sidecar behind the official client. With `session`, it calls as that Codex thread. */
  async agent({ args = [], env = {}, cwd = this.project, name = "test-client", session, options } = {}) {
    const transport = new StdioClientTransport({
      command: todojoProgram,
      args: ["mcp", ...args],
      env: { ...this.env, ...env },
      cwd,
      stderr: "ignore",
    });
    const client = new Client({ name: session ? "codex-mcp-client" : name, version: "1.0.0" }, options);
    await client.connect(transport);
    this.defer(() => client.close());
    return new Agent(client, transport.pid, session && { sessionId: session, threadId: session });
  }
}

class Agent {
  constructor(client, pid, meta) {
    Object.assign(this, { client, pid, meta });
  }

  attempt(name, args = {}, meta = this.meta) {
    return this.client.callTool({ name, arguments: args, _meta: meta });
  }

  /** The text of a reply that must succeed. */
  async call(name, args, meta) {
    const { isError, content } = await this.attempt(name, args, meta);
    if (isError) throw new Error(`${name} was refused: ${content[0].text}`);
    return content[0].text;
  }

  /** The text of a reply that must be a refusal. */
  async refusal(name, args, meta) {
    const { isError, content } = await this.attempt(name, args, meta);
    if (!isError) throw new Error(`${name} was not refused: ${content[0].text}`);
    return content[0].text;
  }

  /** Creates a plan of these titles, and resolves to its id. */
  async plan(titles, more = {}) {
    const reply = await this.call("create_task_plan", { tasks: titles.map((title) => ({ title })), ...more });
    return /^Plan (\w+)/.exec(reply)[1];
  }
}

/** Retries `check` until it stops throwing. The limit only keeps a failing test from hanging. */
export async function eventually(check, limit = 30_000) {
  const deadline = Date.now() + limit;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(50);
    }
  }
}
