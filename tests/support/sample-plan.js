import { readFileSync } from "node:fs";

export const samplePlan = JSON.parse(readFileSync(new URL("../fixtures/sample-plan.json", import.meta.url), "utf8"));

/** The 18 steps of the sample plan, as `[tool, arguments]`. */
export const sampleCalls = samplePlan.steps.map((step) => {
  const task_id = `T${step.task}`;
  return {
    create: ["create_task_plan", { title: samplePlan.title, tasks: samplePlan.tasks }],
    advance: ["advance_task", { complete_task_id: `T${step.complete}`, start_task_id: `T${step.start}` }],
    block: ["block_task", { task_id, reason: step.reason }],
    resume: ["start_task", { task_id }],
    start: ["start_task", { task_id }],
    add: ["add_task", { title: step.title, description: step.description }],
    complete: ["complete_task", { task_id }],
  }[step.op];
});
