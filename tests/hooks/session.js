// Stands in for a host: sends its payloads to the real hook, and its calls to a real server.
import assert from "node:assert/strict";

const claudeLike = {
  start: (source = "startup") => ({ hook_event_name: "SessionStart", source }),
  prompt: (prompt) => ({ hook_event_name: "UserPromptSubmit", prompt }),
  toolStart: (tool_name, tool_input) => ({ hook_event_name: "PreToolUse", tool_name, tool_input }),
  toolEnd: (tool_name, tool_input, tool_response) => ({
    hook_event_name: "PostToolUse",
    tool_name,
    tool_input,
    tool_response,
  }),
  permission: (tool_input) => ({ hook_event_name: "PermissionRequest", tool_name: "Bash", tool_input }),
  stop: (text) => ({ hook_event_name: "Stop", last_assistant_message: text }),
  end: () => ({ hook_event_name: "SessionEnd" }),
};

const batch = (...events) => ({ events: events.map(([type, properties]) => ({ type, properties })) });

const payloads = {
  "claude-code": claudeLike,
  codex: claudeLike,
  gemini: {
    ...claudeLike,
    prompt: (prompt) => ({ hook_event_name: "BeforeAgent", prompt }),
    toolStart: (...call) => ({ ...claudeLike.toolStart(...call), hook_event_name: "BeforeTool" }),
    toolEnd: (...call) => ({ ...claudeLike.toolEnd(...call), hook_event_name: "AfterTool" }),
    permission: (details) => ({ hook_event_name: "Notification", notification_type: "ToolPermission", details }),
    stop: (text) => ({ hook_event_name: "AfterAgent", prompt_response: text }),
  },
  opencode: {
    prompt: (text) => batch(["chat.message", { message: { id: "msg_1" }, parts: [{ type: "text", text }] }]),
    toolStart: (tool) => batch(["tool.execute.before", { tool }]),
    toolEnd: (tool, args) => batch(["tool.execute.after", { tool, args }]),
    permission: (metadata) => batch(["permission.asked", { id: "per_1", metadata }]),
    stop: (text) =>
      batch(
        ["session.status", { status: { type: "busy" } }],
        ["message.updated", { info: { id: "msg_2", role: "assistant" } }],
        ["message.part.updated", { part: { type: "text", messageID: "msg_2", text } }],
        ["session.idle"],
      ),
    end: () => batch(["session.deleted"]),
  },
  pi: {
    prompt: (text) => ({ event: "before_agent_start", text }),
    toolStart: () => ({ event: "tool_execution_start" }),
    toolEnd: () => ({ event: "tool_result" }),
    permission: () => ({ event: "ui_prompt_start", kind: "confirm" }),
    stop: (text) => ({ event: "agent_before_settle", outcome: "completed", text }),
    end: () => ({ event: "session_shutdown", reason: "quit" }),
  },
};

export const hosts = Object.keys(payloads);

export class Session {
  /** What a plugin hands back to the next hook. */
  #pluginState;

  /** With `parent`, it is a subagent of that session. `args` and `env` are the hook's. */
  constructor(sandbox, host, id = "s1", { parent, args = [], env } = {}) {
    Object.assign(this, { sandbox, host, id, parent, args, env });
    for (const [verb, payload] of Object.entries(payloads[host])) {
      this[verb] = async (...given) => textOf(await this.send(payload(...given)));
    }
  }

  payload(event) {
    const { id, parent } = this;
    const names =
      event.event || event.events
        ? { session: id, parent: parent?.id, state: this.#pluginState }
        : { session_id: parent?.id ?? id, ...(parent && { agent_id: id, agent_type: "explore" }) };
    return JSON.stringify({ ...names, cwd: this.sandbox.project, ...event });
  }

  /** Resolves to the hook's answer, which is its last line. */
  async send(event) {
    const options = { input: this.payload(event), env: this.env };
    const { code, stdout, stderr } = await this.sandbox.run(["hook", this.host, ...this.args], options);
    assert.deepEqual([code, stderr], [0, ""]);
    const lines = stdout.trim().split("\n").map(JSON.parse);
    this.#pluginState = lines[0].state;
    return lines.at(-1);
  }

  /** Calls one of our tools, named as this host names its session. */
  async call(tool, args = {}) {
    const { host, id, parent } = this;
    const owner = parent ?? this;
    const env = host === "pi" ? { TODOJO_SESSION: id } : {};
    owner.server ??= await this.sandbox.agent({ args: ["--host", host], env });
    if (host === "claude-code") {
      args = (await this.send(claudeLike.toolStart(`mcp__todojo__${tool}`, args))).hookSpecificOutput.updatedInput;
    } else if (host === "opencode") {
      args = { ...args, _session: `opencode:${id}`, _parent: parent && `opencode:${parent.id}` };
    }
    return owner.server.call(tool, args, host === "codex" ? { sessionId: owner.id, threadId: id } : undefined);
  }

  async plan(...titles) {
    const reply = await this.call("create_task_plan", { tasks: titles.map((title) => ({ title })) });
    return (this.planId = /^Plan (\w+)/.exec(reply)[1]);
  }

  show() {
    return this.sandbox.json("show", this.planId);
  }

  async state() {
    return (await this.show()).session.state;
  }
}

function textOf(answer) {
  return answer.hookSpecificOutput?.additionalContext ?? answer.reason ?? answer.text;
}

export async function events(sandbox) {
  return (await sandbox.todojo("events", "--json")).split("\n").filter(Boolean).map(JSON.parse);
}
