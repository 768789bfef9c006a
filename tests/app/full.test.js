import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { Desktop } from "../support/desktop.js";
import { appProgram, eventually } from "../support/sandbox.js";
import { becomes, withPlan } from "./support.js";

const FULL = "ToDoJo Plans";
const ENTER = "\uE007";

test("it opens from a row, and what the user types there reaches the agent once", async (t) => {
  const { app, agent } = await withPlan(t);
  await app.compact.click("[aria-label=Menu]");
  await app.compact.click("//button[contains(., 'Open full window')]");
  await app.full.shows(/Token refresh/);
  await app.full.type("[aria-label='Add a task']", `Check <b>logout</b>${ENTER}`);
  await app.full.shows(/T4 Check <b>logout<\/b> added by you · agent not told yet/);
  await app.compact.shows(/agent not told yet/);

  assert.match(await agent.call("advance_task", { complete_task_id: "T1" }), /T4.*Check <b>logout<\/b>/);
  assert.doesNotMatch(await agent.call("block_task", { task_id: "T2", reason: "Which port?" }), /logout/);
  await app.full.type("input[aria-label=Answer], textarea[aria-label=Answer]", `Use 8443${ENTER}`);
  await app.compact.shows(/agent not told yet/);
  assert.match(await agent.call("start_task", { task_id: "T2" }), /Use 8443/);
  await eventually(async () => assert.doesNotMatch((await app.compact.rows())[0], /not told/));
});

test("real keys give a reason after Block and an answer of several lines, and run no shortcut", async (t) => {
  const { desktop, app, agent, plan } = await withPlan(t);
  const task = async (at) => (await desktop.json("show", plan)).tasks[at];
  await desktop.todojo("window", "full");
  await app.full.shows(/Token refresh/);
  await desktop.tool("xdotool", "windowactivate", "--sync", await desktop.shown(FULL));
  await app.full.evaluate("() => document.querySelector('[data-task=T3] button').focus()");
  await desktop.tool("xdotool", "type", "bCustomer sign-off\r");
  await becomes(async () => (await task(2)).reason, "Customer sign-off");

  await agent.call("block_task", { task_id: "T1", reason: "Which port?" });
  await app.full.type("[aria-label=Answer]", "Use 8443");
  await desktop.tool("xdotool", "key", "shift+Return", "type", "and run tests\rsure");
  await becomes(async () => (await task(0)).answers, [{ question: "Which port?", text: "Use 8443\nand run tests" }]);
  const { tasks } = await desktop.json("show", plan);
  assert.equal(tasks.map(({ status }) => status).join(" "), "queued queued blocked");
});

test("it also opens at launch, and its page's process ends when it closes", async (t) => {
  const desktop = await Desktop.start(t, { driven: false });
  const { pid } = desktop.spawn(appProgram);
  await eventually(() => assert.ok(existsSync(join(desktop.data, "run/doorbell"))));
  await desktop.todojo("window", "full");
  const read = (process, name) => readFileSync(`/proc/${process}/${name}`, "utf8");
  const children = () => read(pid, `task/${pid}/children`).trim().split(" ");
  const pages = () => children().filter((child) => read(child, "comm").startsWith("WebKitWeb")).length;
  await becomes(pages, 2);
  await desktop.tool("xdotool", "windowactivate", "--sync", await desktop.shown(FULL), "key", "alt+F4");
  await becomes(pages, 1);
});

test("closing it saves a half-typed note, it reopens at its size, and the compact window only hides", async (t) => {
  const { desktop, app, plan } = await withPlan(t);
  const close = async (title) => {
    await desktop.tool("xdotool", "windowactivate", "--sync", await desktop.shown(title), "key", "alt+F4");
    await desktop.hidden(title);
  };
  const size = async () => {
    const { width, height } = await desktop.geometry(FULL);
    return [width, height];
  };
  await desktop.todojo("window", "full");
  await app.full.shows(/Token refresh/);
  await desktop.tool("xdotool", "windowsize", await desktop.shown(FULL), 700, 500);
  await becomes(() => app.full.evaluate("() => [innerWidth, innerHeight]"), [700, 500]);
  await close(FULL);
  await eventually(() => assert.rejects(desktop.tool("xdotool", "search", "--name", FULL)));
  await desktop.todojo("window", "full");
  await becomes(size, [700, 500]);
  await app.full.click("[data-task=T2] button");
  await app.full.type("[aria-label='Note of T2']", "Half typed");
  await close(FULL);
  assert.equal((await desktop.json("show", plan)).tasks[1].note, "Half typed");

  await desktop.tool("xdotool", "mousemove", "--window", await desktop.shown(), 18, 20);
  await eventually(async () => assert.match(await desktop.tool("xprop", "-id", await desktop.shown()), /focus: True/));
  await close();
  await desktop.todojo("window", "show");
  await app.compact.shows(/Read the code/);
  assert.equal(app.child.exitCode, null);
});

test("a plan is copied to the clipboard, and saved through the system's dialog", async (t) => {
  const { desktop, app, plan } = await withPlan(t);
  await desktop.todojo("window", "full");
  const choose = async (item) => {
    await app.full.click("[aria-label='Plan menu']");
    await app.full.click(`//button[contains(., '${item}')]`);
  };
  await choose("Copy as JSON");
  await becomes(async () => JSON.parse(await desktop.tool("xclip", "-o", "-selection", "clipboard")).plan_id, plan);

  await choose("Export as CSV");
  const file = join(desktop.home, `plan-${plan}.csv`);
  await eventually(async () => {
    await desktop.tool("xdotool", "windowactivate", "--sync", await desktop.shown("Export plan"), "key", "Return");
    await desktop.hidden("Export plan");
  });
  await app.full.shows(/Saved to/);
  assert.match(readFileSync(file, "utf8"), /^\uFEFF.*title[^]*Fix the race/);
});

test("with nothing live it offers the hosts that it found, and the Agents page disconnects them", async (t) => {
  const desktop = await Desktop.start(t);
  const config = join(desktop.home, ".codex/config.toml");
  const isConnected = () => existsSync(config) && readFileSync(config, "utf8").includes("mcp_servers.todojo");
  mkdirSync(join(desktop.home, ".codex"));
  const app = await desktop.launch();
  await app.compact.shows(/Codex found on this computer/);
  await app.compact.click("//button[contains(., 'Connect')]");
  await becomes(isConnected, true);
  await app.compact.shows(/Waiting for Codex/);

  await assert.rejects(app.compact.invoke("disconnect", { hosts: [] }), { code: "bad_input" });
  await app.compact.invoke("open_full", { route: { page: "agents" } });
  await app.full.click("[aria-label='Disconnect Codex']");
  await becomes(isConnected, false);
});

test("a page can run no inline script, fetch nothing and use no other part of Tauri", async (t) => {
  const { app } = await withPlan(t);
  const violations = await app.compact.evaluate(`() => new Promise((done) => {
    const seen = [];
    addEventListener("securitypolicyviolation", (event) => seen.push(event.effectiveDirective) > 1 && done(seen.sort()));
    document.head.append(Object.assign(document.createElement("script"), { textContent: "window.ran = true" }));
    fetch("data:,hello").catch(() => {});
  })`);
  assert.deepEqual(violations, ["connect-src", "script-src-elem"]);
  await assert.rejects(app.compact.invoke("plugin:window|hide"), /not allowed/);
  await assert.rejects(app.compact.invoke("plugin:dialog|open", { options: {} }), /not allowed/);
});
