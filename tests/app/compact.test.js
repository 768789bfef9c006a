import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { Desktop } from "../support/desktop.js";
import { eventually } from "../support/sandbox.js";
import { becomes, caughtUp, finish, quit, withPlan } from "./support.js";

const HOME = { x: 824, y: 64 };

async function position(desktop) {
  const { x, y } = await desktop.geometry();
  return { x, y };
}

/** Pulls the row with a real pointer until the window follows, and resolves to where it stops. */
async function drag(desktop, by) {
  const from = await position(desktop);
  await desktop.tool("xdotool", "mousemove", from.x + 200, from.y + 20, "mousedown", 1);
  await eventually(async () => {
    await desktop.tool("xdotool", "mousemove_relative", "--", -2, 0);
    assert.notDeepEqual(await position(desktop), from);
  });
  // At a person's pace: just after the app has placed the window, it does not take a move for the user's.
  await desktop.tool("xdotool", "sleep", 0.4, "mousemove_relative", "--", by.x, by.y, "mouseup", 1);
  return eventually(async () => {
    const to = await position(desktop);
    assert.equal(to.y, from.y + by.y);
    return to;
  });
}

test("it is frameless, on top and on every workspace, and leaves the focus alone", async (t) => {
  const before = async (desktop) => ({ terminal: await desktop.terminal() });
  const { desktop, app, agent, terminal } = await withPlan(t, { before, config: "window.hide_delay_seconds = 0" });
  const check = async () => {
    await eventually(async () => {
      const properties = await desktop.tool("xprop", "-id", await desktop.shown());
      assert.match(properties, /_NET_WM_STATE_ABOVE/);
      assert.match(properties, /_NET_WM_STATE_SKIP_TASKBAR/);
      assert.match(properties, /_NET_WM_DESKTOP\(CARDINAL\) = 4294967295/);
      assert.match(properties, /_NET_FRAME_EXTENTS\(CARDINAL\) = 0, 0, 0, 0/);
    });
    await caughtUp(app);
    assert.equal(await desktop.focused(), terminal);
  };
  await check();

  await desktop.todojo("window", "hide");
  await desktop.hidden();
  await desktop.todojo("window", "show");
  await check();

  // A click may take the focus, and that must not carry over to the next time it shows by itself.
  const compact = await desktop.shown();
  await eventually(async () => {
    await desktop.tool("xdotool", "mousemove", "--window", compact, 18, 20, "click", 1);
    assert.equal(await desktop.focused(), compact);
  });
  await desktop.tool("xdotool", "mousemove", 5, 5);
  await finish(agent);
  await desktop.hidden();
  await agent.plan(["Another"]);
  await check();
});

test("five sessions at once get 44 px each, whoever is blocked first, and a sixth folds", async (t) => {
  const { desktop, app } = await withPlan(t);
  await becomes(() => desktop.geometry(), { ...HOME, width: 440, height: 44 });
  const names = ["Bravo", "Charlie", "Delta", "Echo"];
  const agents = await Promise.all(names.map((session) => desktop.agent({ session })));
  await Promise.all(agents.map((agent, index) => agent.plan([`${names[index]} one`, `${names[index]} two`])));
  await Promise.all(agents.map((agent) => agent.call("advance_task", { complete_task_id: "T1" })));
  await agents[2].call("block_task", { task_id: "T2", reason: "no device" });
  await eventually(async () => {
    const rows = await app.compact.rows();
    assert.equal(rows.length, 5);
    assert.match(rows[0], /T2 Delta two Blocked.*no device.*1\/2/);
    for (const name of names) assert.match(rows.join(), new RegExp(`T2 ${name} two`));
  });
  await becomes(async () => (await desktop.geometry()).height, 5 * 44);

  await (await desktop.agent({ session: "sixth" })).plan(["Foxtrot"]);
  await app.compact.shows(/1 working/);
  assert.equal((await app.compact.rows()).length, 5);
});

test("it is dragged by its row, and keeps that place when hidden, restarted or killed", async (t) => {
  const { desktop, app } = await withPlan(t);
  const place = await drag(desktop, { x: -300, y: 200 });
  await caughtUp(app);
  await desktop.todojo("window", "hide");
  await desktop.hidden();
  await desktop.todojo("window", "show");
  await becomes(() => position(desktop), place);

  // A run in which it is never shown must not forget the place either.
  await desktop.todojo("window", "hide");
  await quit(desktop, app);
  await quit(desktop, await desktop.launch(["--background"]));
  const again = await desktop.launch();
  await becomes(() => position(desktop), place);

  await again.compact.shows(/Read the code/);
  const later = await drag(desktop, { x: -100, y: 100 });
  const saved = () => JSON.parse(readFileSync(join(desktop.data, "window/.window-state.json"))).compact.y;
  await becomes(saved, later.y);
  again.child.kill("SIGKILL");
  await again.child.exited;
  const last = await desktop.launch();
  await becomes(() => position(desktop), later);

  await last.compact.invoke("reset_position");
  await becomes(() => position(desktop), HOME);
});

test("restored off screen it comes back, and at the bottom it grows upwards and returns", async (t) => {
  const { desktop, app } = await withPlan(t);
  await quit(desktop, app);
  const file = join(desktop.data, "window/.window-state.json");
  const { compact } = JSON.parse(readFileSync(file));
  writeFileSync(file, JSON.stringify({ compact: { ...compact, x: 5000, y: 3000 } }));
  const again = await desktop.launch();
  const corner = { x: 1280 - 440, y: 800 - 44, width: 440, height: 44 };
  await becomes(() => desktop.geometry(), corner);

  const other = await desktop.agent({ session: "second" });
  const plan = await other.plan(["More"]);
  await becomes(() => desktop.geometry(), { ...corner, y: 800 - 88, height: 88 });
  await again.compact.ask("delete", { plan });
  await becomes(() => desktop.geometry(), corner);
});

test("with nothing to show it hides, after saying All done, and returns with the next plan", async (t) => {
  const { desktop, app, agent } = await withPlan(t, { config: "window.hide_delay_seconds = 600" });
  await finish(agent);
  await app.compact.shows(/All done: Token refresh/);
  desktop.configure("window.hide_delay_seconds = 3");
  await desktop.hidden();
  await agent.plan(["Next thing"]);
  await desktop.shown();
  await app.compact.shows(/Next thing/);
});

test("in the background it shows nothing, and a second launch reveals the first, which then stays", async (t) => {
  const desktop = await Desktop.start(t);
  const app = await desktop.launch(["--background"]);
  const launch = (...args) => desktop.run(args, { program: app.child.spawnfile });
  assert.equal((await launch("--background")).code, 0);
  await caughtUp(app);
  assert.equal(await desktop.findWindow(), undefined);

  assert.equal((await launch()).code, 0);
  await app.compact.shows(/No plan yet/);
  await caughtUp(app);
  assert.equal(await desktop.tool("xdotool", "getwindowpid", await desktop.shown()), String(app.child.pid));
  assert.equal((await app.compact.invoke("snapshot")).compact_visible, true);

  await desktop.tool("xdotool", "windowminimize", await desktop.shown());
  await desktop.hidden();
  await launch();
  await desktop.shown();
});

test("the user's hide holds through new plans and a restart, until they show it", async (t) => {
  const { desktop, app, agent } = await withPlan(t);
  await app.compact.click("[aria-label=Menu]");
  await app.compact.click("//button[contains(., 'Hide window')]");
  await desktop.hidden();
  await agent.plan(["Secret"]);
  await caughtUp(app);
  assert.equal(await desktop.findWindow(), undefined);

  await quit(desktop, app);
  const again = await desktop.launch(["--background"]);
  await caughtUp(again);
  assert.equal(await desktop.findWindow(), undefined);
  await desktop.todojo("window", "toggle");
  await desktop.shown();
  await again.compact.shows(/Secret/);
});

test("a new plan starts the app, but not after the user has quit it", async (t) => {
  const desktop = await Desktop.start(t);
  const terminal = await desktop.terminal();
  const agent = await desktop.agent({ session: "first" });
  await agent.plan(["By itself"]);
  await (await desktop.attach()).compact.shows(/By itself/);
  await desktop.shown();
  assert.equal(await desktop.focused(), terminal);

  await desktop.todojo("window", "quit");
  await desktop.hidden();
  await agent.plan(["Not now"]);
  // This launch would give way to an app that the plan had started.
  const app = await desktop.launch();
  assert.equal(await desktop.tool("xdotool", "getwindowpid", await desktop.shown()), String(app.child.pid));
});
