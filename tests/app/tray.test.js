import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { Panel, systemTheme } from "../support/desktop-services.js";
import { eventually, repository } from "../support/sandbox.js";
import { becomes, finish, withPlan } from "./support.js";

const before = async (desktop) => ({ panel: await Panel.start(desktop), setDark: await systemTheme(desktop) });

/** Waits until the panel has exactly the pixels of that render. */
function showsIcon(desktop, panel, name) {
  const [shown, expected] = [join(desktop.root, "shown.png"), join(repository, `icons/rendered/tray-${name}.png`)];
  return eventually(async () => {
    writeFileSync(shown, await panel.icon());
    const [first, second] = (await desktop.tool("identify", "-format", "%#\n", shown, expected)).split("\n");
    assert.equal(first, second, `the icon is not ${name}`);
  });
}

test("the icon's shape follows the agents, in the variant for the system's theme", async (t) => {
  const { desktop, app, agent, plan, panel, setDark } = await withPlan(t, { before });
  const inBothVariants = async (shape, status) => {
    await showsIcon(desktop, panel, `${shape}-light`);
    setDark(true);
    await showsIcon(desktop, panel, `${shape}-dark`);
    setDark(false);
    await becomes(async () => (await panel.menu())[0].label, status);
  };
  await inBothVariants("working", "Working");
  await agent.call("block_task", { task_id: "T1", reason: "no device" });
  await inBothVariants("needs-you", "An agent needs you");
  await finish(agent);
  await inBothVariants("finished", "Idle · 1 finished plan unseen");
  await app.compact.invoke("open_full", { route: { page: "plan", plan } });
  await inBothVariants("idle", "Idle");
});

test("its menu forces a variant, hides and shows, opens the full window and quits", async (t) => {
  const { desktop, app, panel, setDark } = await withPlan(t, { before });
  const checked = async () => (await panel.menu()).filter((entry) => entry.checked).map((entry) => entry.label);
  await becomes(checked, ["Follow the system"]);
  await panel.choose("For a dark panel");
  await showsIcon(desktop, panel, "working-dark");
  await becomes(checked, ["For a dark panel"]);
  assert.match(readFileSync(join(desktop.data, "config.toml"), "utf8"), /tray_theme = "dark"/);
  setDark(true);
  await becomes(() => app.compact.evaluate("() => document.documentElement.dataset.theme"), "dark");
  await panel.choose("For a light panel");
  await showsIcon(desktop, panel, "working-light");
  await panel.choose("Follow the system");
  await showsIcon(desktop, panel, "working-dark");

  await panel.choose("Hide window");
  await desktop.hidden();
  await panel.choose("Show window");
  await desktop.shown();
  await panel.choose("Open full window");
  await app.full.shows(/Token refresh/);
  await panel.choose("Settings");
  await app.full.shows(/Start at login/);
  // It may be gone before it has answered.
  await panel.choose("Quit").catch(() => {});
  assert.deepEqual(await app.child.exited, [0, null]);
});

test("it works where the tray's library cannot be loaded", async (t) => {
  const withoutLibrary = (desktop) => {
    desktop.env.LD_LIBRARY_PATH = join(desktop.root, "libraries");
    mkdirSync(desktop.env.LD_LIBRARY_PATH);
    for (const name of ["ayatana-appindicator3", "appindicator3"]) {
      for (const ending of ["so", "so.1"]) writeFileSync(join(desktop.env.LD_LIBRARY_PATH, `lib${name}.${ending}`), "");
    }
  };
  const { desktop, app, agent } = await withPlan(t, { before: withoutLibrary });
  await eventually(() => assert.match(readFileSync(join(desktop.data, "logs/todojo.log"), "utf8"), /no tray icon/));
  await agent.call("advance_task", { complete_task_id: "T1" });
  await app.compact.shows(/Fix the race/);
});
