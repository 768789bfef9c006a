import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { Desktop } from "../support/desktop.js";
import { appProgram, eventually } from "../support/sandbox.js";
import { becomes, caughtUp, finish, withPlan } from "./support.js";

const warnings = async (app) => (await app.compact.invoke("snapshot")).warnings.join("\n");

test("config.toml applies live, and a bad value is named and its default used", async (t) => {
  const { desktop, app } = await withPlan(t);
  await (await desktop.agent({ session: "second" })).plan(["More"]);
  const look = async () => ({
    width: (await desktop.geometry()).width,
    rows: (await app.compact.rows()).length,
    theme: await app.compact.evaluate("() => document.documentElement.dataset.theme"),
  });
  await becomes(look, { width: 440, rows: 2, theme: "light" });
  desktop.configure('theme = "dark"\n[window]\nwidth = 600\nmax_rows = 1\n');
  await becomes(look, { width: 600, rows: 1, theme: "dark" });
  desktop.configure('theme = "dark"\n[window]\nwidth = "wide"\n');
  await becomes(look, { width: 440, rows: 2, theme: "dark" });

  await app.compact.invoke("open_full", { route: { page: "settings" } });
  await app.full.shows(/config\.toml line 3: window\.width must be/);
  await assert.rejects(app.full.ask("set_setting", { key: "window.width", value: 5 }), { code: "bad_input" });
});

test("told not to open by itself, it waits to be asked", async (t) => {
  const desktop = await Desktop.start(t);
  desktop.configure("window.open_automatically = false");
  const app = await desktop.launch(["--background"]);
  await (await desktop.agent({ session: "first" })).plan(["Quietly"]);
  await caughtUp(app);
  assert.equal(await desktop.findWindow(), undefined);
  await desktop.todojo();
  await desktop.shown();
  await app.compact.shows(/Quietly/);
});

test("shortcuts hide both windows, bring the keyboard, clear finished plans and change live", async (t) => {
  const before = async (desktop) => ({ terminal: await desktop.terminal() });
  const { desktop, app, agent } = await withPlan(t, { before, config: "window.hide_delay_seconds = 600" });
  const press = (keys) => desktop.tool("xdotool", "key", keys);
  await caughtUp(app);
  await press("ctrl+alt+shift+j");
  await desktop.hidden();
  await press("ctrl+alt+shift+j");
  await becomes(() => desktop.focused(), await desktop.shown());

  await app.compact.ask("set_setting", { key: "shortcuts.toggle_window", value: "ctrl+alt+h" });
  await desktop.todojo("window", "full");
  await desktop.shown("ToDoJo Plans");
  await caughtUp(app);
  await press("ctrl+alt+h");
  await Promise.all([desktop.hidden(), desktop.hidden("ToDoJo Plans")]);
  await press("ctrl+alt+shift+j");
  await press("ctrl+alt+h");
  await Promise.all([desktop.shown(), desktop.shown("ToDoJo Plans")]);

  await app.compact.invoke("open_full", { route: { page: "settings" } });
  await app.full.shows(/Start at login/);
  await finish(agent);
  await app.compact.shows(/All done/);
  await press("ctrl+alt+shift+k");
  await desktop.hidden();
  assert.equal((await app.full.invoke("snapshot")).board.unseen, 0);
});

test("a shortcut that is taken or makes no sense is reported, and the app goes on", async (t) => {
  // The window manager's default keys include this one.
  const config = '[shortcuts]\ntoggle_window = "ctrl+alt+left"\nclear_finished = "ctrl+nonsense"';
  const { desktop, app } = await withPlan(t, { config });
  await app.compact.invoke("open_full", { route: { page: "settings" } });
  await app.full.shows(/ctrl\+alt\+left cannot show or hide the window: another program has it/);
  assert.match(await warnings(app), /ctrl\+nonsense cannot clear finished plans: write it like/);
  desktop.configure('[shortcuts]\nclear_finished = ""');
  await becomes(() => warnings(app), "");
});

test("start at login is off until it is switched on", async (t) => {
  const desktop = await Desktop.start(t);
  const app = await desktop.launch();
  const item = join(desktop.home, ".config/autostart/ToDoJo.desktop");
  const isOn = async () => (await app.compact.invoke("snapshot")).start_at_login;
  assert.deepEqual([await isOn(), existsSync(item)], [false, false]);
  await app.compact.click("//label[contains(., 'Start at login')]");
  await eventually(() => assert.ok(readFileSync(item, "utf8").includes(`Exec="${appProgram}" --background\n`)));
  await becomes(isOn, true);
  await app.compact.invoke("set_start_at_login", { on: false });
  await becomes(isOn, false);
  assert.equal(existsSync(item), false);
});
