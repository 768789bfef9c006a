// The round trip of every tool and dialect, on small and large plans and stores.
import { todojo } from "../support/bench.js";
import { Server } from "../support/mcp.js";
import { Samples, interleave } from "../support/samples.js";
import { CASES, byCase, growthTargets, halfDone, prepare, worst } from "../support/stores.js";
import { phrase, tasksOf, textOf } from "../support/text.js";

const ROUNDS = 31;
const READS = ["`get_task_plan`", "`list_task_plans`", "`list_task_plans`, no match"];

// Each script yields `[tool, arguments, label]`. A call without a label only prepares the next.
const timed = (tool, args, variant) => [tool, args, `\`${tool}\`${variant ? `, ${variant}` : ""}`];

function* onHalfDonePlan({ active }, round) {
  const [first, second, third, fourth, fifth] = [0, 1, 2, 3, 4].map((later) => `T${active + later}`);
  yield timed("advance_task", { complete_task_id: first });
  yield timed("block_task", { task_id: second, reason: phrase(7) });
  yield timed("start_task", { task_id: second });
  yield timed("complete_task", { task_id: second });
  yield timed("skip_task", { task_id: third });
  yield timed("update_tasks", { tasks: [{ task_id: fourth, note: phrase(9) }] });
  yield timed("update_tasks", { tasks: [{ task_id: fourth, note: textOf(4000) }] }, "4,000 characters");
  yield timed("reorder_tasks", { ordered_task_ids: round % 2 ? [fourth, fifth] : [fifth, fourth] });
  yield timed("get_task_plan", {});
  yield timed("list_task_plans", {});
  yield timed("list_task_plans", { query: "zeppelin" }, "no match");
  const undo = [second, third, fourth].map((task_id) => ({ task_id, status: "queued", note: phrase(2) }));
  yield ["update_tasks", { tasks: [...undo, { task_id: first, status: "active" }] }];
}

function* onNewPlan({ tasks }) {
  // One short, as a plan holds no more than the largest case has.
  yield timed("create_task_plan", { title: phrase(5), tasks: tasksOf(tasks - 1) }, "whole list");
  yield timed("add_task", tasksOf(1)[0]);
}

function* copilot({ list }, round) {
  const now = list.length / 2 + (round % 2);
  const status = (index) => (index < now ? "completed" : index === now ? "in-progress" : "not-started");
  const todoList = list.map((task, index) => ({ id: index + 1, ...task, status: status(index) }));
  yield timed("manage_todo_list", { operation: "write", todoList }, "write, whole list");
  yield timed("manage_todo_list", { operation: "read" }, "read");
}

function* piTodo({ tasks }) {
  const items = tasksOf(tasks - 1).map(({ title }, index) => ({ id: `i${index}`, text: title }));
  yield timed("pi_todo", { action: "set", items }, "set, whole list");
  yield timed("pi_todo", { action: "append", items: [{ text: phrase(5) }] }, "append");
  yield timed("pi_todo", { action: "update", id: "i5", status: "in_progress" }, "update");
  yield timed("pi_todo", { action: "list" }, "list");
  yield timed("pi_todo", { action: "clear" }, "clear");
}

function* todo({ tasks }) {
  yield ["todo", { action: "add", items: tasksOf(tasks - 1).map(({ title }) => ({ text: title })) }];
  yield timed("todo", { action: "add", text: phrase(5) }, "add");
  yield timed("todo", { action: "toggle", id: 5 }, "toggle");
  yield timed("todo", { action: "list" }, "list");
  yield timed("todo", { action: "clear" }, "clear");
}

const SCRIPTS = [
  ["todojo", onHalfDonePlan],
  ["todojo", onNewPlan],
  ["copilot", copilot],
  ["pi-todo", piTodo],
  ["todo", todo],
];

export async function measure(bench) {
  const cases = [];
  for (const each of CASES) {
    cases.push({ ...each, place: await prepare(bench, each), list: tasksOf(each.tasks), samples: new Samples() });
  }
  for (const [dialect, script] of SCRIPTS) {
    for (const each of cases) {
      each.server = await Server.start(bench, todojo(each.place, "mcp", "--tools", dialect), script.name);
      if (script === onHalfDonePlan) Object.assign(each, await halfDone(each.server, each.tasks));
    }
    await interleave(ROUNDS, cases, async (each, round) => {
      for (const [tool, args, label] of script(each, round)) {
        const { ms } = await each.server.call(tool, args);
        if (label) each.samples.add(label, ms);
      }
    });
    for (const each of cases) await each.server.child.stop();
  }

  const slowest = (name) => Math.max(...cases.map(({ samples }) => samples.median(name)));
  return [
    "### Tools",
    byCase("Round trip", cases),
    growthTargets(cases, [worst("Searching or opening a plan, ms", READS, slowest, 50)]),
  ];
}
