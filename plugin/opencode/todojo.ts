// ToDoJo for OpenCode: registers the server, and forwards events to `todojo hook opencode`, which decides
// what they mean. OpenCode loads it without a build step or packages, and calls every export as a plugin.
import { fileURLToPath } from "node:url";
import { command, hookRunner, setup } from "../hook.ts";

// The parts of OpenCode's plugin interface that are used here.
type MessagePart = {
  id?: string;
  type: string;
  sessionID?: string;
  messageID?: string;
  text?: string;
  synthetic?: boolean;
};
type Message = { id: string; agent?: string; model?: object; variant?: string };
type BusEvent = {
  type: string;
  properties?: { sessionID?: string; info?: { id: string; parentID?: string }; part?: MessagePart };
};
type Config = {
  skills?: { paths?: string[] };
  mcp?: Record<string, object>;
  permission?: string | Record<string, unknown>;
};
type Call = { tool: string; sessionID: string };
type Client = { session: { promptAsync(request: { path: { id: string }; body: object }): Promise<unknown> } };

type Session = {
  parent?: string;
  /** Events that have not been forwarded yet. An update of a message or part replaces the one before it. */
  batch: Map<unknown, object>;
  /** What the hook remembers between runs. It is handed back unread. */
  state?: unknown;
  /** The latest prompt. A nudge uses its agent and model. */
  prompt?: Message;
  /** The plan after a compaction in mid-turn, until a tool's result can carry it. */
  restored?: string;
};

/** Events that are forwarded at once. */
const URGENT = /^(session\.(idle|compacted|deleted)|(permission|question)\.(asked|replied|rejected))$/;
/** Events that are too frequent for a process each. They go with the next forwarded one, or when the batch is full. */
const BATCHED = /^(session\.(status|error)|message(\.part)?\.updated)$/;
const MAX_BATCH = 100;

const stamp = (id: string) => `opencode:${id}`;

export const ToDoJo = ({ client, directory }: { client: Client; directory: string }) => {
  const { send, drained } = hookRunner<{ text: string; state: unknown }>("opencode");
  const sessions = new Map<string, Session>();
  const session = (id: string) => {
    const known = sessions.get(id) ?? { batch: new Map<unknown, object>() };
    sessions.set(id, known);
    return known;
  };

  /** Resolves to any text for the agent. */
  async function forward(id: string, type: string, properties?: object) {
    const known = session(id);
    const events = [...known.batch.values(), { type, properties }];
    known.batch.clear();
    const about = { session: id, parent: known.parent, cwd: directory, headless: process.argv.includes("run") };
    const { text } = await send(
      () => ({ ...about, state: known.state, events }),
      ({ state }) => (known.state = state ?? known.state),
    );
    return text;
  }

  async function follow(event: BusEvent) {
    const { type, properties } = event;
    const { sessionID: id, info, part } = properties ?? {};
    if (!id) return;
    const known = session(id);
    if (type === "session.created" || type === "session.updated") known.parent = info?.parentID;
    if (type === "session.idle") known.restored = undefined;
    if (BATCHED.test(type) && known.batch.size < MAX_BATCH) {
      known.batch.set((part ?? info)?.id ?? event, event);
    } else if (BATCHED.test(type) || URGENT.test(type)) {
      const { prompt } = known;
      const nudge = await forward(id, type, properties);
      if (type === "session.deleted") sessions.delete(id);
      // A prompt that came while the hook ran makes the nudge needless.
      if (!nudge || known.prompt !== prompt) return;
      const { agent, model, variant } = prompt ?? {};
      const parts = [{ type: "text", text: nudge, synthetic: true }];
      await client.session.promptAsync({ path: { id }, body: { agent, model, variant, parts } });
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

    event({ event }: { event: BusEvent }) {
      follow(event).catch(() => {});
    },

    async "chat.message"({ sessionID }: { sessionID: string }, output: { message: Message; parts: MessagePart[] }) {
      const { message, parts } = output;
      session(sessionID).prompt = message;
      const text = await forward(sessionID, "chat.message", output);
      // Parts are ordered by their ids, so this id sorts just after the last one.
      const id = `${parts.at(-1)?.id ?? `prt_${message.id}`}t`;
      if (text) parts.push({ id, type: "text", sessionID, messageID: message.id, text, synthetic: true });
    },

    async "tool.execute.before"(call: Call, { args }: { args: Record<string, unknown> }) {
      const { tool, sessionID } = call;
      if (tool.startsWith("todojo_")) {
        // The model sees earlier stamps in its history and may copy them, so they are always overwritten.
        const { parent } = session(sessionID);
        args._session = stamp(sessionID);
        if (parent) args._parent = stamp(parent);
        else delete args._parent;
      }
      await forward(sessionID, "tool.execute.before", call);
    },

    async "tool.execute.after"(call: Call, result?: { output?: string; content?: MessagePart[] }) {
      session(call.sessionID).restored = undefined;
      const text = await forward(call.sessionID, "tool.execute.after", call);
      if (!text || !result) return;
      if (Array.isArray(result.content)) result.content.push({ type: "text", text });
      else result.output = `${result.output ?? ""}\n\n${text}`;
    },

    async "experimental.compaction.autocontinue"({ sessionID }: { sessionID: string }) {
      session(sessionID).restored = await forward(sessionID, "experimental.compaction.autocontinue");
    },

    "experimental.chat.system.transform"({ sessionID }: { sessionID?: string }, { system }: { system: string[] }) {
      const restored = sessions.get(sessionID ?? "")?.restored;
      if (restored) system.push(restored);
    },

    dispose: drained,
  });
};
