// Takes the manual's screenshots from the real app, with sample sessions played through the real sidecar.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { Desktop } from "./support/desktop.js";
import { samplePlan } from "./support/sample-plan.js";
import { eventually, repository } from "./support/sandbox.js";

const WINDOWS = { compact: "ToDoJo", full: "ToDoJo Plans" };
const TIMES = {
  sessions: ["state"],
  plans: ["created_at", "updated_at", "worked_at", "unseen_since"],
  tasks: ["status_at"],
  intervals: ["started_at", "ended_at"],
  outbox: ["at"],
  revisions: ["at"],
  activity: ["at"],
};

/** Moves all that is stored into the past, so that an hour's work takes seconds to play. */
async function pass(desktop, seconds) {
  const sql = (...args) => desktop.tool("sqlite3", "-cmd", ".timeout 5000", desktop.database, ...args);
  // A session's last clock reading and its lease stay as they are, or it would look as if the machine had slept.
  const earlier = (text) => text.replace(/(?<!"wall":|"renewed":|\d)\d{13}(?!\d)/g, (at) => at - seconds * 1000);
  const updates = [];
  for (const [table, columns] of Object.entries(TIMES)) {
    for (const column of columns) {
      // Oldest first, so that no value is moved twice.
      const values = await sql(`SELECT DISTINCT quote(${column}) FROM ${table} ORDER BY ${column}`);
      const update = (value) => `UPDATE ${table} SET ${column} = ${earlier(value)} WHERE ${column} = ${value};`;
      updates.push(...values.split("\n").filter(Boolean).map(update));
    }
  }
  await sql(`BEGIN IMMEDIATE; ${updates.join("")} COMMIT;`);
}

/** A session of `host` in a project of that name, which has been given a prompt and has made a plan. */
async function session(desktop, host, folder, branch, title, tasks) {
  const cwd = join(desktop.home, folder);
  mkdirSync(join(cwd, ".git"), { recursive: true });
  writeFileSync(join(cwd, ".git/HEAD"), `ref: refs/heads/${branch}\n`);
  const id = crypto.randomUUID();
  const hook = (hook_event_name, more) =>
    desktop.run(["hook", host], { cwd, input: JSON.stringify({ hook_event_name, session_id: id, cwd, ...more }) });
  await hook("UserPromptSubmit", { prompt: title });
  const name = host === "codex" ? "codex-mcp-client" : host;
  const agent = await desktop.agent({ cwd, name, env: { TODOJO_SESSION: id, DISPLAY: "" } });
  const plan = await agent.plan([], { title, tasks: tasks.map((task) => (task.title ? task : { title: task })) });
  const advance = async (...numbers) => {
    for (const task of numbers) await agent.call("advance_task", { complete_task_id: `T${task}` });
  };
  return { agent, plan, hook, advance };
}

async function playHistory(desktop) {
  const earlier = [
    ["auth-service", "Add audit logging", [420, 560, 510, 330], 20 * 3600],
    ["billing", "Fix the flaky checkout test", [190, 242], 2400],
    ["web", "Upgrade the router", [310, 480, 330], 1500],
  ];
  for (const [folder, title, durations, since] of earlier) {
    const steps = ["Read the code", "Make the change", "Run the tests", "Review"].slice(0, durations.length);
    const { hook, advance } = await session(desktop, "codex", folder, "main", title, steps);
    for (const [index, seconds] of durations.entries()) {
      await pass(desktop, seconds);
      await advance(index + 1);
    }
    await hook("SessionEnd");
    await pass(desktop, since);
  }
}

/** Resolves to the plan that the full window shows. */
async function playLive(desktop) {
  const start = (...args) => session(desktop, ...args);
  const auth = await start("codex", "auth-service", "fix-refresh", samplePlan.title, samplePlan.tasks.slice(0, 11));
  const work = async (seconds, task) => {
    await pass(desktop, seconds);
    await auth.advance(task);
  };
  await work(78, 1);
  await work(161, 2);
  await work(186, 3);
  await pass(desktop, 70);
  await auth.hook("PreToolUse", { tool_name: "request_user_input" });
  await pass(desktop, 190);
  await auth.hook("PostToolUse", { tool_name: "request_user_input" });
  const docs = await start("claude-code", "docs", "main", "Refresh the docs", [
    "List the stale pages",
    "Rewrite the install page",
    "Retake the screenshots",
    "Check the links",
    "Proofread",
  ]);
  const mobile = await start("codex", "mobile", "sync", "Bluetooth sync", [
    "Read the sync protocol",
    "Add the transport",
    "Handle reconnects",
    "Pair with the test device",
    "Measure",
  ]);
  await docs.advance(1);
  await mobile.advance(1, 2, 3);
  await work(107, 4);
  await mobile.agent.call("block_task", { task_id: "T4", reason: "no device plugged in" });
  await work(252, 5);
  await docs.hook("Stop");
  const billing = await start("claude-code", "billing", "v2", "Move invoices to v2", [
    "Map the old fields",
    "Write the migration",
    "Run the schema migration",
    "Backfill",
    "Switch over",
    "Clean up",
  ]);
  await billing.advance(1, 2);
  await desktop.todojo("task", "skip", auth.plan, "T7");
  await auth.hook("PostToolUse", { tool_name: "Bash" });
  await work(95, 6);
  await billing.hook("PermissionRequest", { tool_name: "Bash" });
  await pass(desktop, 42);
  return auth.plan;
}

test("screenshots", async (t) => {
  const desktop = await Desktop.start(t, { screen: "2560x1700", env: { GDK_SCALE: "2" } });
  await playHistory(desktop);
  const plan = await playLive(desktop);
  const app = await desktop.launch();
  await app.compact.ask("seen", { plan: null });
  await desktop.tool("xdotool", "mousemove", 0, 0);
  mkdirSync(join(repository, "docs/images"), { recursive: true });

  for (const [name, title] of Object.entries(WINDOWS)) {
    if (name === "full") {
      await desktop.todojo("task", "add", plan, "Check the logout path");
      await app.compact.invoke("open_full", { route: { page: "plan", plan } });
      await app.compact.invoke("hide_compact");
      await desktop.hidden();
    }
    const page = app[name];
    await page.shows(name === "full" ? /Check the logout path/ : /Needs you/);
    for (const theme of ["light", "dark"]) {
      await page.ask("set_setting", { key: "theme", value: theme });
      await eventually(async () =>
        assert.equal(await page.evaluate("() => document.documentElement.dataset.theme"), theme),
      );
      await page.evaluate("() => new Promise((painted) => setTimeout(() => requestAnimationFrame(painted), 400))");
      await desktop.screenshot(join(repository, `docs/images/${name}-${theme}.png`), title);
    }
  }
});
