// The least client that speaks MCP. The official one spends more on a call than a fast server does.
import { createInterface } from "node:readline";

const line = (message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`;
const hello = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "bench", version: "1.0.0" } };
const initialized = line({ method: "notifications/initialized" });

/** What a host sends before it can use a server, as turns for the stopwatch. */
export const handshake = [
  line({ id: 1, method: "initialize", params: hello }),
  initialized + line({ id: 2, method: "tools/list", params: {} }),
];

export class Server {
  #waiting = new Map();
  #lastId = 0;

  /** With `session`, calls come from that Codex thread. */
  static async start(bench, command, session, capabilities = {}) {
    const server = new Server(bench.start(command), session);
    server.instructions = (await server.request("initialize", { ...hello, capabilities })).result.instructions ?? "";
    server.child.stdin.write(initialized);
    server.tools = (await server.request("tools/list", {})).result.tools;
    return server;
  }

  constructor(child, session) {
    Object.assign(this, { child, session });
    createInterface(child.stdout).on("line", (text) => {
      const at = performance.now();
      const message = JSON.parse(text);
      this.#waiting.get(message.id)?.({ ...message, at });
      this.#waiting.delete(message.id);
    });
    child.on("exit", () => this.#waiting.forEach((answer) => answer({ error: { message: "the server exited" } })));
  }

  async request(method, params) {
    const id = ++this.#lastId;
    const text = line({ id, method, params });
    const answered = new Promise((answer) => this.#waiting.set(id, answer));
    const sent = performance.now();
    this.child.stdin.write(text);
    const { result, error, at } = await answered;
    if (error) throw new Error(`${method} failed: ${error.message}`);
    return { result, at, ms: at - sent };
  }

  /** Resolves to `{text, ms, at}`. A refusal throws, so that none is ever timed as work. */
  async call(name, args = {}, session = this.session) {
    const _meta = session && { sessionId: session, threadId: session };
    const { result, ms, at } = await this.request("tools/call", { name, arguments: args, _meta });
    const text = result.content.map((part) => part.text).join("\n");
    if (result.isError) throw new Error(`${name} was refused: ${text}`);
    return { text, ms, at };
  }
}
