import { becomes } from "./browser.js";
import { Stage } from "./stage.js";

/** The full window on a working agent's plan, with short ways to act on it and to check what is stored. */
export async function openPlan(t, { titles, ...options } = {}) {
  const stage = new Stage(t);
  const agent = await stage.session("one", { host: "claude-code" });
  const plan = await agent.plan("Plan", titles);
  const page = await stage.full(options);
  await page.locator("[data-task=T1]").waitFor();
  const tasks = async () => (await stage.ask("detail", { plan })).tasks;
  return {
    stage,
    agent,
    plan,
    page,
    drawer: page.getByRole("complementary"),
    toast: page.locator(".toast"),
    /** The agent changes a task. */
    update: (id, fields) => agent.call("update_tasks", { tasks: [{ task_id: `T${id}`, ...fields }] }),
    /** The types of all edits that the page has sent. */
    sent: () => stage.asked("edit").map(({ edit }) => edit.type),
    line: (id) => page.locator(`[data-task=T${id}]`),
    stored: (field, expected) => becomes(async () => (await tasks()).map((task) => task[field]), expected),
    async press(...keys) {
      for (const key of keys) await page.keyboard.press(key);
    },
  };
}
