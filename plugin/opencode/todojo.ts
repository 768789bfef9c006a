// ToDoJo for OpenCode: registers the server, and forwards events to `todojo hook opencode`, which decides
// what they mean. It is one file without dependencies, as OpenCode loads it just as it is.
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

type Setup = { command: string; args: string[]; env: Record<string, string> };
const setup: Setup = { command: "todojo", args: [], env: {} };

// The parts of OpenCode's plugin interface that are used here.
type Part = {
  id?: string;
  type: string;
  sessionID?: string;
  messageID?: string;
  text?: string;
  synthetic?: boolean;
  state?: { input?: { _session?: unknown } };
};
type Message = { id: string; role: string; agent?: string; model?: object; variant?: string };
type Properties = {
  sessionID?: string;
  id?: string;
  requestID?: string;
  reply?: string;
  info?: Message & { parentID?: string };
  part?: Part;
  status?: { type: string };
  error?: { name: string };
};
type Config = {
  skills?: { paths?: string[] };
  mcp?: Record<string, object>;
  permission?: string | Record<string, unknown>;
};
type Call = { tool: string; sessionID: string; args?: { todos?: unknown } };
type Client = { session: { promptAsync(request: { path: { id: string }; body: object }): Promise<unknown> } };

/** What OpenCode tells once, and a later event needs. */
type Session = {
  parent?: string;
  /** The stamp on the last of our calls in its history. */
  inherited?: unknown;
  prompt?: Message;
  /** Requests that the user has not answered, by their ids. */
  open: Map<string, string>;
  turn: { message?: string; agent?: string; text?: string; status?: string; error?: string };
  /** The plan after a compaction in mid-turn, until a tool's result can carry it. */
  restored?: string;
};

const installed = join(homedir(), ".todojo", "bin", process.platform === "win32" ? "todojo.exe" : "todojo");
const command = setup.command === "todojo" && existsSync(installed) ? installed : setup.command;
const stamp = (id: string) => `opencode:${id}`;

/** Runs one hook after another. A hook that counts down says so, and lets the next one go ahead. */
function hooks() {
  let queue = Promise.resolve();
  const send = (payload: object) =>
    new Promise<string | undefined>((answer) => {
      const run = (next: () => void) => {
        const env = { ...process.env, ...setup.env };
        const hook = spawn(command, ["hook", "opencode"], {
          env,
          stdio: ["pipe", "pipe", "ignore"],
          windowsHide: true,
        });
        const finish = (text?: string) => {
          answer(text);
          next();
        };
        hook.on("error", () => finish()).on("close", () => finish());
        hook.stdin.on("error", () => {}).end(JSON.stringify(payload));
        createInterface({ input: hook.stdout }).on("line", (line) => {
          const reply = parse(line);
          if (reply.countdown === undefined) finish(reply.text);
          else next();
        });
      };
      queue = queue.then(() => new Promise<void>(run)).catch(() => answer(undefined));
    });
  return { send, drained: () => queue };
}

function parse(line: string): { text?: string; countdown?: number } {
  try {
    return { ...(JSON.parse(line) as object) };
  } catch {
    return {};
  }
}

export const ToDoJo = ({ client, directory }: { client: Client; directory: string }) => {
  const { send, drained } = hooks();
  const sessions = new Map<string, Session>();
  const session = (id: string) => {
    const known = sessions.get(id) ?? { open: new Map<string, string>(), turn: {} };
    sessions.set(id, known);
    return known;
  };
  const forward = (event: string, id: string, more: object = {}) =>
    send({ event, session: id, parent: session(id).parent, cwd: directory, ...more });

  async function idle(id: string, known: Session) {
    const { turn, prompt } = known;
    Object.assign(known, { turn: {}, restored: undefined, open: new Map() });
    const text = await forward("session.idle", id, { ...turn, headless: process.argv.includes("run") });
    // A prompt that came while the answer was on its way has the last word.
    if (!text || known.prompt !== prompt) return;
    const { agent, model, variant } = prompt ?? {};
    const parts = [{ type: "text", text, synthetic: true }];
    await client.session.promptAsync({ path: { id }, body: { agent, model, variant, parts } });
  }

  async function follow(type: string, properties: Properties) {
    const { sessionID: id, info, part } = properties;
    if (!id) return;
    const known = session(id);
    switch (type) {
      case "session.created":
      case "session.updated":
        known.parent = info?.parentID;
        break;
      case "session.status":
        if (properties.status?.type !== "idle") known.turn.status = properties.status?.type;
        break;
      case "session.error":
        known.turn.error = properties.error?.name ?? "UnknownError";
        break;
      case "message.updated":
        // A new message means that the turn got past any error, as when it compacts after an overflow.
        if (info?.role === "assistant" && info.id !== known.turn.message && known.turn.status) {
          known.turn = { message: info.id, agent: info.agent, status: known.turn.status };
        }
        break;
      case "message.part.updated":
        if (part?.type === "text" && part.messageID === known.turn.message) known.turn.text = part.text;
        known.inherited = part?.state?.input?._session ?? known.inherited;
        break;
      case "permission.asked":
      case "question.asked":
        known.open.set(properties.id ?? "", type.replace(".asked", ""));
        await forward(type, id);
        break;
      case "permission.replied":
      case "question.replied":
      case "question.rejected":
        known.open.delete(properties.requestID ?? "");
        await forward(type, id, { reply: properties.reply, open: [...known.open.values()] });
        break;
      case "session.compacted":
        await forward(type, id);
        break;
      case "session.idle":
        await idle(id, known);
        break;
      case "session.deleted":
        await forward(type, id);
        sessions.delete(id);
    }
  }

  return Promise.resolve({
    config(config: Config) {
      const server = [command, "mcp", "--host", "opencode", ...setup.args];
      config.mcp = { todojo: { type: "local", command: server, environment: setup.env }, ...config.mcp };
      // The last rule that matches decides, so this one goes behind the user's own.
      const rules = typeof config.permission === "string" ? { "*": config.permission } : config.permission;
      config.permission = { ...rules, "todojo_*": rules?.["todojo_*"] ?? "allow" };
      // `todojo connect` installs the skill. OpenCode's own plugin command leaves it beside this folder.
      if (setup.command === "todojo") {
        const skills = fileURLToPath(new URL("../skills", import.meta.url));
        config.skills = { ...config.skills, paths: [...(config.skills?.paths ?? []), skills] };
      }
    },

    event({ event }: { event: { type: string; properties?: Properties } }) {
      follow(event.type, event.properties ?? {}).catch(() => {});
    },

    async "chat.message"({ sessionID }: { sessionID: string }, output: { message: Message; parts: Part[] }) {
      const { message, parts } = output;
      const known = session(sessionID);
      const first = !known.prompt;
      known.prompt = message;
      const typed = parts.filter((part) => !part.synthetic);
      const text = await forward("chat.message", sessionID, {
        first,
        agent: message.agent,
        inherited: typeof known.inherited === "string" ? known.inherited : undefined,
        synthetic: typed.length === 0,
        text: typed.map((part) => part.text ?? "").join("\n"),
      });
      // Parts are ordered by their ids.
      const id = `${parts.at(-1)?.id ?? `prt_${message.id}`}t`;
      if (text) parts.push({ id, type: "text", sessionID, messageID: message.id, text, synthetic: true });
    },

    async "tool.execute.before"({ tool, sessionID }: Call, { args }: { args: Record<string, unknown> }) {
      if (tool.startsWith("todojo_")) {
        // The model sees earlier stamps in its history and may copy them, so they are always overwritten.
        const { parent } = session(sessionID);
        args._session = stamp(sessionID);
        if (parent) args._parent = stamp(parent);
        else delete args._parent;
      }
      await forward("tool.execute.before", sessionID);
    },

    async "tool.execute.after"({ tool, sessionID, args }: Call, result?: { output?: string; content?: Part[] }) {
      session(sessionID).restored = undefined;
      const todos = tool === "todowrite" ? args?.todos : undefined;
      const text = await forward("tool.execute.after", sessionID, { todos });
      if (!text || !result) return;
      if (Array.isArray(result.content)) result.content.push({ type: "text", text });
      else result.output = `${result.output ?? ""}\n\n${text}`;
    },

    async "experimental.compaction.autocontinue"({ sessionID }: { sessionID: string }) {
      session(sessionID).restored = await forward("experimental.compaction.autocontinue", sessionID);
    },

    "experimental.chat.system.transform"({ sessionID }: { sessionID?: string }, { system }: { system: string[] }) {
      const restored = sessions.get(sessionID ?? "")?.restored;
      if (restored) system.push(restored);
    },

    dispose: drained,
  });
};
