import assert from "node:assert/strict";
import { Desktop } from "../support/desktop.js";
import { eventually } from "../support/sandbox.js";

/** A desktop on which the app shows one agent's plan of three tasks. */
export async function withPlan(t, { config, before, ...options } = {}) {
  const desktop = await Desktop.start(t, options);
  if (config) desktop.configure(config);
  const prepared = await before?.(desktop);
  const app = await desktop.launch(["--background"]);
  const agent = await desktop.agent({ session: "first" });
  const plan = await agent.plan(["Read the code", "Fix the race", "Run the tests"], { title: "Token refresh" });
  await app.compact.shows(/Read the code/);
  return { desktop, app, agent, plan, ...prepared };
}

export async function finish(agent, tasks = 3) {
  for (let task = 1; task <= tasks; task++) await agent.call("advance_task", { complete_task_id: `T${task}` });
}

/** Waits until `read` resolves to `expected`. */
export function becomes(read, expected) {
  return eventually(async () => assert.deepEqual(await read(), expected));
}

/** Waits until the app has acted on all that is stored. Call it before asserting that the app did nothing. */
export async function caughtUp(app) {
  // Two changes, because the loop has finished a round only once it has begun the next.
  for (const value of [7, 8]) {
    await app.compact.ask("set_setting", { key: "pi.height", value });
    await becomes(async () => (await app.compact.invoke("snapshot")).settings.pi.height, value);
  }
}

export async function quit(desktop, app) {
  await desktop.todojo("window", "quit");
  await app.child.exited;
}
