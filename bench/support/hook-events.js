// One turn of each host that reports through `todojo hook`, with every event that ToDoJo subscribes to.
import { phrase, textOf } from "./text.js";

const LARGE_OUTPUT = textOf(50_000).repeat(20);

function codexOrClaude(turn, { turnField, extra }) {
  const inTurn = { [turnField]: `turn-${turn}` };
  const tool = (id) => ({
    ...inTurn,
    tool_name: "Bash",
    tool_input: { command: phrase(8) },
    tool_use_id: `${turn}-${id}`,
  });
  const child = { ...inTurn, agent_id: `child-${turn}`, agent_type: "worker" };
  const last = { stop_hook_active: false, last_assistant_message: `${phrase(60)}.` };
  const next = { [turnField]: `turn-${turn}-next` };
  const asked = tool(1);
  return [
    ["SessionStart", { source: "resume" }],
    ["UserPromptSubmit", { ...inTurn, prompt: phrase(40) }],
    ["PreToolUse", asked],
    ["PermissionRequest", { ...asked, tool_use_id: undefined }],
    ["PostToolUse", { ...asked, tool_response: phrase(200) }],
    ["PreToolUse", tool(2), null],
    ["PostToolUse", { ...tool(2), tool_response: LARGE_OUTPUT }, "1 MB"],
    ...extra.inTurn(tool),
    ["SubagentStart", child],
    ["SubagentStop", { ...child, ...last }],
    ["Stop", { ...inTurn, ...last }],
    ["UserPromptSubmit", { ...next, prompt: phrase(40) }, null],
    [extra.cutShort, next],
    ["SessionEnd", { reason: "other" }],
  ];
}

const claudeOnly = (tool) => [
  ["PreToolUse", tool(3), null],
  ["PermissionDenied", tool(3)],
  ["PreToolUse", tool(4), null],
  ["Notification", { notification_type: "elicitation_dialog", message: phrase(8) }],
  ["PostToolUseFailure", { ...tool(4), error: phrase(20) }],
];

function gemini() {
  const tool = { tool_name: "run_shell_command", tool_input: { command: phrase(8) } };
  return [
    ["SessionStart", { source: "resume" }],
    ["BeforeAgent", { prompt: phrase(40) }],
    ["BeforeTool", tool],
    ["Notification", { notification_type: "ToolPermission", message: phrase(8), details: { type: "exec" } }],
    ["AfterTool", { ...tool, tool_response: { llmContent: phrase(200) } }],
    ["AfterAgent", { prompt: phrase(40), prompt_response: `${phrase(60)}.`, stop_hook_active: false }],
    ["PreCompress", { trigger: "manual" }],
    ["SessionEnd", { reason: "exit" }],
  ];
}

/** Each gives `[event, fields, variant]` for a turn's number. A null variant only prepares the next event. */
export const TURNS = {
  codex: (turn) => codexOrClaude(turn, { turnField: "turn_id", extra: { inTurn: () => [], cutShort: "Interrupt" } }),
  "claude-code": (turn) =>
    codexOrClaude(turn, { turnField: "prompt_id", extra: { inTurn: claudeOnly, cutShort: "StopFailure" } }),
  gemini,
};

export const payload = ({ cwd }, session_id, hook_event_name, fields) =>
  JSON.stringify({ session_id, cwd, hook_event_name, timestamp: new Date().toISOString(), ...fields });
