// What the sample plan costs a model, in `o200k_base` tokens.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { sampleCalls, samplePlan } from "../../tests/support/sample-plan.js";
import { definitionTokens, tokens } from "../../tests/support/tokens.js";
import { repository, todojo } from "../support/bench.js";
import { payload } from "../support/hook-events.js";
import { Server } from "../support/mcp.js";
import { backlog, taskGraph } from "../support/peers.js";
import { table, targets } from "../support/report.js";

/** Half of the 2,898 that Codex's own `update_plan` needs for the same steps, titles only. */
const BUDGET = 1449;

/** The sample plan for a peer that has one call to create a task and one to set its status. */
function callsFor({ create, set, active, blocked, done }) {
  return samplePlan.steps.flatMap(({ op, task, start, complete, title, description, reason }) => {
    if (op === "create") return [...samplePlan.tasks.map((each, index) => create(index + 1, each)), set(start, active)];
    if (op === "advance") return [set(complete, done), set(start, active)];
    if (op === "add") return [create(task, { title, description })];
    if (op === "block") return [set(task, ...blocked(reason))];
    return [set(task, op === "complete" ? done : active)];
  });
}

const PEER_CALLS = new Map([
  [
    taskGraph,
    callsFor({
      create: (number, task) => ["create", { id: `T${number}`, ...task }],
      set: (number, status, more) => ["update", { worker_id: "bench", task: `T${number}`, status, ...more }],
      active: "working",
      blocked: (reason) => ["pending", { reason }],
      done: "completed",
    }),
  ],
  [
    backlog,
    callsFor({
      create: (_, task) => ["task_create", task],
      set: (number, status, more) => ["task_edit", { id: `TASK-${number}`, status, ...more }],
      active: "In Progress",
      blocked: (reason) => ["To Do", { notesAppend: [reason] }],
      done: "Done",
    }),
  ],
]);

async function cost(server, calls) {
  const definitions = definitionTokens(server.tools);
  let [sent, received] = [0, 0];
  for (const [name, args] of calls) {
    sent += tokens(args);
    received += tokens((await server.call(name, args)).text);
  }
  return [definitions, sent, received, definitions + sent + received];
}

/** The reply to an advance, and the context that each kind of hook adds, on a plan of this length. */
async function onPlanOf(bench, length) {
  const place = bench.place();
  const server = await Server.start(bench, todojo(place, "mcp"), "bench");
  const context = async (event, fields) => {
    const input = payload(place, "bench", event, fields);
    const { stdout } = await bench.time({ ...todojo(place, "hook", "codex"), input });
    return tokens(JSON.parse(stdout || "{}").hookSpecificOutput?.additionalContext ?? "");
  };
  const tasks = Array.from({ length }, (_, index) => samplePlan.tasks[index % samplePlan.tasks.length]);
  const atStart = await context("SessionStart", { source: "startup" });
  await server.call("create_task_plan", { title: samplePlan.title, tasks });
  return {
    "The reply to `advance_task`": tokens((await server.call("advance_task", { complete_task_id: "T1" })).text),
    "Hook context when a session starts": atStart,
    "Hook context at a prompt": await context("UserPromptSubmit", { turn_id: "1", prompt: "Go on" }),
    "Hook context after a tool": await context("PostToolUse", { turn_id: "1", tool_name: "Bash", tool_use_id: "1" }),
    "Hook context after compaction": await context("SessionStart", { source: "compact" }),
  };
}

export async function measure(bench) {
  const ours = await Server.start(bench, todojo(bench.place(), "mcp"), "bench");
  const rows = [["ToDoJo", ...(await cost(ours, sampleCalls)), tokens(ours.instructions)]];
  for (const [peer, calls] of PEER_CALLS) {
    const server = await Server.start(bench, peer.command(bench.place()));
    await peer.greet?.(server);
    rows.push([peer.name, ...(await cost(server, calls)), tokens(server.instructions)]);
  }

  const [short, long] = [await onPlanOf(bench, 12), await onPlanOf(bench, 900)];
  const skill = tokens(readFileSync(join(repository, "plugin/skills/todojo/SKILL.md"), "utf8"));
  const [reply] = Object.keys(short);
  return [
    "### Tokens",
    table(["Sample plan", "Definitions", "Arguments", "Replies", "Total", "Instructions, apart"], rows),
    table(
      ["Tokens", "12 tasks", "900 tasks"],
      [...Object.keys(short).map((name) => [name, short[name], long[name]]), ["The skill, once read", skill, skill]],
    ),
    targets([
      ["Tokens for the sample plan", rows[0][4], BUDGET],
      ["Growth of a reply with the plan, tokens", long[reply] - short[reply], 0],
    ]),
  ];
}
