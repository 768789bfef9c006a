import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { becomes, hasFocus, shows } from "./browser.js";
import { busyDay } from "./scenes.js";
import { Stage } from "./stage.js";

const keys = (page) => page.locator("[data-row]").evaluateAll((rows) => rows.map((row) => row.dataset.row));
const rowOf = (page, key) => page.locator(`[data-row="${key}"]`);
const button = (within, name) => within.getByRole("button", { name });
const height = (stage) => stage.asked("resize_compact").at(-1)?.height;

test("a row says what its agent is doing, and the window is 44 px a row", async (t) => {
  const stage = new Stage(t, { fakeClock: true });
  stage.rewind(134);
  const agent = await stage.session("one", { folder: "auth-service", branch: "fix-refresh" });
  await agent.plan("Fix the race");
  await agent.advance(1);
  await stage.catchUp();
  const page = await stage.compact();
  await shows(page.locator("[data-row]"), /^T2 Second Active · auth-service \(fix-refresh\) · Codex 2:\d\d 1\/3$/);
  const segments = await page.locator(".segments i").evaluateAll((all) => all.map((one) => one.dataset.look));
  assert.deepEqual(segments, ["completed", "active", "queued"]);
  await becomes(() => height(stage), 44);

  await stage.session("two", { host: "pi" });
  await shows(page.locator("[data-row]").last(), /^No plan Working · two · Pi$/);
  await becomes(() => height(stage), 88);

  await stage.set("window.hide_delay_seconds", 600);
  await agent.advance(2);
  await agent.advance(3);
  await shows(page.locator("[data-state=done]"), /^All done: Fix the race auth-service .* 3\/3$/);
});

test("whoever needs the user comes first, and idle rows fold away", async (t) => {
  const stage = new Stage(t, { fakeClock: true });
  const { waiting, blocked, working, stopped } = await busyDay(stage);
  const page = await stage.compact();
  assert.deepEqual(await keys(page), [waiting, blocked, working, stopped]);
  await shows(rowOf(page, waiting), /Needs you for \d+[sm]: permission/);
  await shows(rowOf(page, blocked), /Blocked \dm ago: no device plugged in/);
  await shows(rowOf(page, working), /agent not told yet/);
  await becomes(() => height(stage), 4 * 44 + 24);

  await button(page, "1 idle").click();
  await shows(page.getByRole("list", { name: "Folded agents" }), /Stopped \d+m ago, 3 left · infra/);
  await becomes(() => height(stage), 5 * 44 + 24);
});

test("twelve terminals make five rows and a line", async (t) => {
  const stage = new Stage(t);
  for (let count = 0; count < 12; count++) await (await stage.session(`s${count}`)).plan(`Plan ${count}`);
  const page = await stage.compact();
  await button(page, "7 working").waitFor();
  await becomes(() => height(stage), 5 * 44 + 24);
});

test("rows change in place under the pointer, and take their order when it leaves", async (t) => {
  const stage = new Stage(t);
  const agents = [await stage.session("a"), await stage.session("b"), await stage.session("c")];
  const plans = [await agents[0].plan("A"), await agents[1].plan("B")];
  const page = await stage.compact();
  await rowOf(page, plans[1]).hover();

  plans.push(await agents[2].plan("C"));
  await agents[2].hook("permission");
  await shows(rowOf(page, plans[2]), /Needs you/);
  assert.deepEqual(await keys(page), plans);

  await stage.ask("dismiss", { session: agents[0].id, plan: plans[0] });
  await page.getByText("has left the list").waitFor();
  assert.equal((await rowOf(page, plans[1]).boundingBox()).y, 44);

  await page.mouse.move(200, 500);
  await becomes(() => keys(page), [plans[2], plans[1]]);
  await becomes(() => height(stage), 88);
});

test("the count opens the queue or the history, and a task its details", async (t) => {
  const stage = new Stage(t);
  const agent = await stage.session("one");
  await agent.plan("Plan", ["First", { title: "Second", description: "All about the second" }, "Third"]);
  await (await stage.session("child", { parent: agent })).plan("Search", ["Look around"]);
  const page = await stage.compact();
  await shows(page.locator("[data-row]"), /1 subagent/);

  await button(page, "0/3 done. Queue").click();
  await shows(page.getByRole("group", { name: "Queue" }), /^T2 Second T3 Third Work/);
  await button(page, /T2/).click();
  await page.getByText("All about the second").waitFor();
  await button(page, /T2/).click();
  await page.getByText("All about the second").waitFor({ state: "detached" });

  await agent.advance(1);
  await agent.advance(2);
  await shows(page.getByRole("group", { name: "History" }), /^T2 Second .* T1 First/);

  await page.locator(".words").click();
  const details = new RegExp(`Folder ${agent.folder} .* Subagents Look around 0/1`);
  await shows(page.getByRole("group", { name: "Details" }), details);
  await page.locator(".words").click();
  await becomes(() => height(stage), 44);
});

test("the menu opens by button, right-click and keyboard, and each item acts", async (t) => {
  const stage = new Stage(t);
  const agent = await stage.session("one", { tmuxPane: "%1" });
  const plan = await agent.plan("Plan");
  const page = await stage.compact();
  const menu = page.getByRole("group", { name: "Menu" });

  await button(page, "Menu").press("Enter");
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowDown");
  await hasFocus(button(menu, "Go to terminal"));
  await page.keyboard.press("Escape");
  await hasFocus(button(page, "Menu"));

  await page.locator(".words").click({ button: "right" });
  stage.replies.go_to_terminal = false;
  await button(menu, "Go to terminal").click();
  await shows(menu, /not known for certain/);
  await button(menu, "Copy resume command").click();
  await button(menu, "Copy folder").click();
  await becomes(() => stage.asked("copy_text"), [{ text: "codex resume one" }, { text: agent.folder }]);

  await button(menu, "Open full window").press("Enter");
  await becomes(() => stage.asked("open_full"), [{ route: { page: "plan", plan } }]);
  await hasFocus(button(page, "Menu"));
  await button(page, "Menu").click();
  await button(menu, "Hide window").click();
  await menu.waitFor({ state: "detached" });
  assert.equal(stage.asked("hide_compact").length, 1);

  await stage.setDesktop({ warnings: ["The shortcut is taken."] });
  await button(page, "Menu").click();
  await button(menu, "1 problem in Settings").waitFor();
  await button(menu, "Dismiss row").click();
  await page.getByText("No plan yet").waitFor();
});

test("keep going is switched on in the menu, and its countdown can be cancelled", async (t) => {
  const stage = new Stage(t);
  await stage.set("keep_going.countdown_seconds", 59);
  const agent = await stage.session("one");
  const plan = await agent.plan("Plan");
  const page = await stage.compact();
  await button(page, "Menu").click();
  await page.getByRole("switch", { name: "Keep this agent going" }).click();
  await page.getByRole("switch", { checked: true }).waitFor();
  await page.getByRole("img", { name: "Keep going is on" }).waitFor();

  const stopping = agent.hook("stop");
  await shows(rowOf(page, plan), /Keeps going in \d+s, 3 left/);
  await button(page, "Cancel").click();
  await shows(rowOf(page, plan), /Stopped, 3 left/);
  assert.equal(await stopping, undefined, "the agent is not nudged");
  assert.match((await stage.ask("events", { plan }))[0].text, /No nudge.*cancel/i);
});

test("a pull drags the window and is not a click", async (t) => {
  const stage = new Stage(t);
  await (await stage.session("one")).plan("Plan");
  const page = await stage.compact();
  await page.mouse.move(100, 20);
  await page.mouse.down();
  await page.mouse.move(140, 22, { steps: 4 });
  await page.mouse.up();
  await becomes(() => stage.asked("plugin:window|start_dragging").length, 1);
  assert.equal(await page.locator(".words").getAttribute("aria-expanded"), "false");
  await page.locator(".words").click();
  await page.getByRole("group", { name: "Details" }).waitFor();
});

test("with nothing live it offers to connect the hosts it found and to start at login", async (t) => {
  const stage = new Stage(t);
  const report = (host, name, found, connected) => ({ host, name, found, connected, findings: [] });
  stage.replies.found_hosts = [
    report("codex", "Codex", true, false),
    report("claude-code", "Claude Code", true, false),
    report("gemini", "Gemini CLI", true, true),
    report("pi", "Pi", false, false),
  ];
  stage.replies.connect = "Connected two hosts.";
  const page = await stage.compact();
  await shows(page.locator("main"), /No plan yet Codex and Claude Code found on this computer/);
  await button(page, "Connect").click();
  await page.getByText("Connected two hosts.").waitFor();
  assert.deepEqual(stage.asked("connect"), [{ hosts: ["codex", "claude-code"] }]);
  await page.getByRole("switch", { name: "Start at login" }).click();
  await becomes(() => stage.asked("set_start_at_login"), [{ on: true }]);
});

test("a store that cannot be opened says why", async (t) => {
  const stage = new Stage(t);
  mkdirSync(stage.data, { recursive: true });
  writeFileSync(stage.database, "This is not a database, and it is long enough for SQLite to notice.".repeat(9));
  await shows((await stage.compact()).getByRole("alert"), /todojo\.sqlite/);
});

test("the clock runs only for a running timer in a shown window, and no tick is announced", async (t) => {
  const stage = new Stage(t);
  const agent = await stage.session("one");
  await agent.plan("Plan");
  const page = await stage.compact({ prepare: (page) => page.clock.install() });
  await page.evaluate(() => {
    const set = window.setTimeout;
    window.wakes = 0;
    window.setTimeout = (...args) => ++window.wakes && set(...args);
  });
  const wakesInAMinute = async () => {
    await page.evaluate(() => (window.wakes = 0));
    await page.clock.runFor(60_000);
    return page.evaluate(() => window.wakes);
  };

  assert.ok((await wakesInAMinute()) >= 59);
  await shows(page.getByRole("timer"), /^1:\d\d$/);
  assert.equal(await page.evaluate(() => document.getAnimations().length), 0);
  assert.equal(await page.locator("[aria-live]").textContent(), "");

  await stage.setDesktop({ compact_visible: false });
  assert.equal(await wakesInAMinute(), 0);

  await stage.setDesktop({ compact_visible: true });
  await shows(page.getByRole("timer"), /^2:\d\d$/);
  await agent.hook("stop");
  assert.equal(await page.locator("[aria-live]").textContent(), "Plan, Stopped, First, 0/3");
  assert.equal(await wakesInAMinute(), 0);
});
