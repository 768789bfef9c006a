// A bare MCP client, for tests that send what the official one would not, or that kill the server.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { todojoProgram } from "./sandbox.js";

export class RawAgent {
  #waiting = new Map();
  #lastId = 0;
  lines = [];
  stderr = "";

  /** `through` is a command that the server is started under, such as `prlimit`. */
  constructor(sandbox, { session, args = [], env = {}, through = [] } = {}) {
    const [command, ...words] = [...through, todojoProgram, "mcp", ...args];
    this.meta = session ? { sessionId: session, threadId: session } : {};
    this.child = spawn(command, words, { cwd: sandbox.project, env: { ...sandbox.env, ...env } });
    this.child.stdin.on("error", () => {});
    this.child.stderr.on("data", (text) => (this.stderr += text));
    createInterface({ input: this.child.stdout }).on("line", (line) => {
      this.lines.push(line);
      const message = JSON.parse(line);
      this.#waiting.get(message.id ?? null)?.(message);
    });
    /** Resolves to the exit code, or the signal that ended it. */
    this.exit = once(this.child, "close").then(([code, signal]) => code ?? signal);
    sandbox.defer(() => this.kill());
  }

  static async start(sandbox, options) {
    const agent = new RawAgent(sandbox, options);
    await agent.initialize();
    return agent;
  }

  async initialize() {
    const clientInfo = { name: "raw-client", version: "1" };
    await this.request("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo });
    this.send({ method: "notifications/initialized" });
  }

  send(message) {
    this.child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  }

  /** Resolves to the message that answers `id`, or to nothing if the server ends first. */
  answer(id) {
    return new Promise((resolve) => {
      this.#waiting.set(id, resolve);
      this.exit.then(() => resolve(undefined));
    });
  }

  request(method, params) {
    const id = ++this.#lastId;
    this.send({ id, method, params });
    return this.answer(id);
  }

  /** Resolves to `{ ok, text }`, or to nothing if the server ends first. */
  async attempt(name, args = {}) {
    const message = await this.request("tools/call", { name, arguments: args, _meta: this.meta });
    if (!message) return undefined;
    return {
      ok: !message.error && !message.result.isError,
      text: message.error?.message ?? message.result.content[0].text,
    };
  }

  async call(name, args) {
    const reply = await this.attempt(name, args);
    if (!reply?.ok) throw new Error(`${name} failed: ${reply?.text ?? this.stderr}`);
    return reply.text;
  }

  async plan(titles) {
    return /^Plan (\w+)/.exec(await this.call("create_task_plan", { tasks: titles }))[1];
  }

  kill(signal = "SIGKILL") {
    this.child.kill(signal);
    return this.exit;
  }
}
