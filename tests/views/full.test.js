import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { RawAgent } from "../support/raw-agent.js";
import { becomes, hasFocus, shows } from "./browser.js";
import { busyDay } from "./scenes.js";
import { Stage } from "./stage.js";

const button = (within, name) => within.getByRole("button", { name });
const title = (page) => page.getByRole("heading", { level: 1 });
const cards = (page) => page.locator("[data-card]").evaluateAll((all) => all.map((card) => card.dataset.card));

test("a plan shows its focus task, the next two, and a timeline of work and waiting", async (t) => {
  const stage = new Stage(t, { fakeClock: true });
  const { working } = await busyDay(stage);
  const page = await stage.full();
  await shows(title(page), /^Move invoices to v2$/);
  await shows(page.locator("main"), /Needs you for \d+[sm]: permission Go to terminal/);
  assert.deepEqual(await cards(page), ["T2", "T3"]);

  stage.navigate({ page: "plan", plan: working });
  await shows(page.locator("header"), /Fix the token refresh race auth-service \(fix-refresh\) · Codex .* 3m 10s/);
  assert.deepEqual(await cards(page), ["T7", "T8", "T13"]);
  await shows(page.locator("[data-task=T2]"), /^T2 Reproduce the token refresh race 2:41$/);
  await shows(page.locator("[data-task=T8]"), /^T8 Update the client retry logic$/);
  await shows(page.locator("[data-task=T13]"), /added by you · agent not told yet/);

  const bars = await page
    .locator("[data-task=T4] [data-spent]")
    .evaluateAll((all) => all.map((bar) => [bar.dataset.spent, bar.getBoundingClientRect().width]));
  assert.deepEqual(
    bars.map(([kind]) => kind),
    ["work", "waiting", "work"],
  );
  assert.ok(Math.abs(bars[1][1] / bars[0][1] - 190 / 88.5) < 0.1, "bars are drawn to scale");

  const task = page.locator("[data-task=T4] > button");
  const before = await task.boundingBox();
  await task.click();
  const drawer = page.getByRole("complementary", { name: "Details of T4" });
  await shows(drawer.getByRole("list", { name: "Events" }), /T4 completed .* T4 active/);
  assert.match(await drawer.getByLabel("Description of T4").inputValue(), /^Create the table/);
  assert.deepEqual(await task.boundingBox(), before);
  await task.click();
  await drawer.waitFor({ state: "detached" });
});

test("a finished plan stays unseen until the user turns to it", async (t) => {
  const stage = new Stage(t);
  const agent = await stage.session("one");
  const first = await agent.plan("Earlier", ["Only"]);
  await agent.advance(1);
  await stage.set("window.hide_delay_seconds", 0);
  await agent.plan("Later", ["One", "Two", "Three", "Four"]);
  const page = await stage.full();
  await shows(title(page), /Later/);
  for (const task of [1, 2, 3, 4]) await agent.advance(task);
  await shows(page.locator("nav"), /2 finished unseen/);
  await becomes(async () => (await cards(page)).length, 3);

  await title(page).click();
  await shows(page.locator("nav"), /1 finished unseen/);
  await shows(page.locator(`[data-plan="${first}"]`), /Unseen/);
  await page.locator(`[data-plan="${first}"] button`).click();
  await becomes(() => page.getByText(/unseen/i).count(), 0);
});

test("keep going has a switch, a countdown with Cancel, and its decisions in the drawer", async (t) => {
  const stage = new Stage(t);
  await stage.set("keep_going.countdown_seconds", 59);
  const agent = await stage.session("one");
  await agent.plan("Plan");
  const page = await stage.full();
  await page.getByRole("switch", { name: "Keep going" }).click();
  await page.getByRole("switch", { checked: true }).waitFor();
  const stopping = agent.hook("stop");
  await shows(page.locator("main"), /Keeps going in \d+s, 3 left/);
  await button(page, "Cancel").click();
  await button(page, "Activity").click();
  await shows(page.getByRole("complementary", { name: "Activity" }), /No nudge.*cancel/i);
  assert.equal(await stopping, undefined, "the agent is not nudged");
});

test("switching keep going off in Settings reaches a session that was switched on by itself", async (t) => {
  const stage = new Stage(t);
  await stage.set("keep_going.countdown_seconds", 0);
  const agent = await stage.session("one");
  const plan = await agent.plan("Plan");
  const page = await stage.full();
  const flip = async (name, checked) => {
    await page.getByRole("switch", { name }).click();
    await page.getByRole("switch", { name, checked }).waitFor();
  };
  await flip("Keep going", true);
  assert.match(await agent.hook("stop"), /T1/, "the agent is nudged");

  await button(page, "Settings").click();
  for (const checked of [true, false]) await flip("Nudge agents that stop with work left", checked);
  await page.locator(`[data-plan="${plan}"] button`).click();
  await page.getByRole("switch", { name: "Keep going", checked: false }).waitFor();
  await agent.hook("prompt");
  await agent.advance(1);
  assert.equal(await agent.hook("stop"), undefined, "the agent is not nudged");
});

test("a finished plan keeps its folder and branch after its session has moved", async (t) => {
  const stage = new Stage(t);
  await stage.set("window.hide_delay_seconds", 0);
  const agent = await stage.session("one", { folder: "billing", branch: "invoices" });
  const [earlier, earlierFolder] = [await agent.plan("Earlier", ["Only"]), agent.folder];
  await agent.advance(1);
  agent.moveTo("website", "main");
  await agent.hook("prompt");
  await agent.plan("Later");
  const page = await stage.full();
  await shows(page.locator("header"), /^Later website \(main\)/);

  await shows(page.locator(`[data-plan="${earlier}"]`), /billing/);
  await page.locator(`[data-plan="${earlier}"] button`).click();
  await shows(page.locator("header"), /^Earlier billing \(invoices\)/);
  await button(page, "Plan menu").click();
  await button(page, "Copy folder").click();
  await becomes(() => stage.asked("copy_text"), [{ text: earlierFolder }]);
});

test("a plan can be copied, exported, cleared, and deleted after a confirmation", async (t) => {
  const stage = new Stage(t);
  const plan = await (await stage.session("one")).plan("Doomed");
  const page = await stage.full();
  const choose = async (name) => {
    await button(page, "Plan menu").click();
    await button(page, name).click();
  };
  await choose("Copy as Markdown");
  await page.getByText("Copied as Markdown").waitFor();
  assert.match(stage.asked("copy_text")[0].text, /^# Doomed/);
  stage.replies.export_file = "/plans/doomed.csv";
  await choose("Export as CSV");
  await page.getByText("Saved to /plans/doomed.csv").waitFor();
  assert.deepEqual(stage.asked("export_file"), [{ plan, format: "csv" }]);

  await choose("Clear to history");
  await shows(page.getByRole("list", { name: "Plans" }), /Today Doomed 0\/3 Abandoned/);
  await button(page, "Undo").click();
  await shows(page.getByRole("list", { name: "Plans" }), /^Live Doomed/);

  await choose("Delete");
  await hasFocus(button(page, "Keep"));
  await page.keyboard.press("Enter");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await hasFocus(button(page, "Plan menu"));
  assert.equal((await stage.json("list")).length, 1);
  await choose("Delete");
  await button(page.getByRole("dialog"), "Delete").click();
  await shows(title(page), /No plan yet/);
  assert.deepEqual(await stage.json("list"), []);
});

test("settings apply at once, and a bad one is named", async (t) => {
  const stage = new Stage(t);
  mkdirSync(stage.data, { recursive: true });
  writeFileSync(join(stage.data, "config.toml"), '[window]\nmax_rows = "many"\n');
  await stage.setDesktop({ warnings: ["The shortcut is taken."] });
  const page = await stage.full({ route: { page: "settings" }, colorScheme: "light" });
  await shows(page.getByRole("alert").first(), /line 2.*max_rows/);
  await shows(page.getByRole("alert").last(), /The shortcut is taken/);
  const stored = async () => (await stage.ask("overview")).settings;
  const theme = () => page.evaluate(() => getComputedStyle(document.documentElement).colorScheme);

  await page.emulateMedia({ colorScheme: "dark" });
  await becomes(theme, "dark");
  await button(page.getByRole("group", { name: "Theme" }), "Light").click();
  await becomes(theme, "light");

  const rows = page.getByLabel("Most rows");
  await rows.fill("900");
  await rows.press("Enter");
  await page.getByText(/^window.max_rows .*50/).waitFor();
  assert.equal(await rows.inputValue(), "900");
  await rows.fill("7");
  await page.getByLabel("Agents never nudged").fill("plan, explore,");
  await page.getByRole("switch", { name: "When a plan finishes" }).click();
  await becomes(async () => {
    const { window, keep_going, notifications } = await stored();
    return [window.max_rows, keep_going.skip_agents, notifications.finished];
  }, [7, ["plan", "explore"], false]);
  await becomes(() => page.getByRole("alert").count(), 1);

  await button(page, "Reset position").click();
  await becomes(() => stage.asked("reset_position").length, 1);
});

test("the Agents page shows findings, and connects and disconnects", async (t) => {
  const stage = new Stage(t);
  const finding = { ok: false, text: "Its hooks are not trusted.", fix: "Run /hooks in Codex." };
  stage.replies.agents = [
    { host: "codex", name: "Codex", found: true, connected: true, findings: [finding] },
    { host: "pi", name: "Pi", found: true, connected: false, findings: [] },
    { host: "gemini", name: "Gemini CLI", found: false, connected: false, findings: [] },
  ];
  stage.replies.connect = "Pi is connected.";
  const page = await stage.full();
  await button(page, "Connect an agent").click();
  await shows(page.getByRole("region", { name: "Codex" }), /Connected .*not trusted\. Run \/hooks in Codex\./);
  await shows(page.getByRole("region", { name: "Gemini CLI" }), /^Gemini CLI Not found$/);
  await button(page, "Connect Pi").click();
  await page.getByText("Pi is connected.").waitFor();
  await button(page, "Disconnect Codex").click();
  await becomes(() => stage.asked("disconnect"), [{ hosts: ["codex"] }]);
  assert.deepEqual(stage.asked("connect"), [{ hosts: ["pi"] }]);
});

test("10,000 plans can be searched and scrolled to the end with few elements", async (t) => {
  const stage = new Stage(t);
  const tasks = [{ title: "Only", status: "completed" }];
  for (let made = 0; made < 10_000;) {
    const agent = await RawAgent.start(stage);
    for (let count = 0; count < 100; count++) await agent.call("create_task_plan", { title: `Plan ${++made}`, tasks });
    await agent.kill("SIGTERM");
  }
  await stage.set("window.hide_delay_seconds", 0);
  const page = await stage.full();
  const entries = page.locator("[data-plan]");
  await shows(entries.first(), /Plan 10000/);
  assert.equal(stage.asked("search").length, 1);

  await page.locator(".list").evaluate(async (list) => {
    while (!list.querySelector("[title='Plan 1']")) {
      list.scrollTop = list.scrollHeight;
      await new Promise(requestAnimationFrame);
    }
  });
  assert.ok((await entries.count()) < 60);
  const { height } = await page.getByRole("list", { name: "Plans" }).boundingBox();
  assert.equal(Math.floor(height / 46 / 10), 1000, "each plan is listed once");

  const reads = stage.asked("search").length;
  await stage.todojo("plan", "delete", await entries.last().getAttribute("data-plan"));
  await shows(entries.last(), /^Plan 2 /);
  assert.ok(stage.asked("search").length - reads <= 2, "only the page in view is read again");

  await page.keyboard.press("/");
  await page.keyboard.type("plan 4321");
  await becomes(() => entries.count(), 1);
  await page.keyboard.press("Enter");
  await shows(title(page), /^Plan 4321$/);
  await page.keyboard.type("nothing");
  await page.getByText("No plan matches").waitFor();
  await page.keyboard.press("Escape");
  await shows(entries.first(), /Plan 10000/);
  for (const key of ["ArrowDown", "PageDown", "PageDown", "PageDown", "ArrowUp"]) await page.keyboard.press(key);
  await hasFocus(button(page, "Plan 9971"));
});

test("a plan of 1,000 tasks draws only those that are reached", async (t) => {
  const stage = new Stage(t);
  const titles = Array.from({ length: 1000 }, (_, index) => `Task ${index + 1}`);
  await (await stage.session("one")).plan("Long", titles);
  const page = await stage.full();
  await page.locator("[data-task=T1]").waitFor();
  await page.keyboard.press("t");
  await page.keyboard.press("End");
  await hasFocus(page.locator("[data-task=T1000] > button"));
  await page.locator("[data-scrolls]").evaluate((plan) => plan.scrollTo(0, 500 * 32));
  await page.locator("[data-task=T505] > button").click();
  await page.getByRole("complementary", { name: "Details of T505" }).waitFor();
  assert.ok((await page.locator("[data-task]").count()) < 300);
});
