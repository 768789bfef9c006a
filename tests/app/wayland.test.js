import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { eventually } from "../support/sandbox.js";
import { withPlan } from "./support.js";

/** Starts a compositor with no screen, and resolves to a reader of its log. */
async function weston(desktop, ...flags) {
  const log = join(desktop.root, "weston.log");
  const options = ["--backend=headless-backend.so", "--use-pixman", "--no-config", "--idle-time=0"];
  desktop.spawn("weston", [...options, "--socket=wayland-test", `--log=${log}`, ...flags]);
  await eventually(() => statSync(join(desktop.env.XDG_RUNTIME_DIR, "wayland-test")));
  desktop.env.WAYLAND_DISPLAY = "wayland-test";
  return () => readFileSync(log, "utf8");
}

test("on Wayland alone it runs, and says that it cannot pin itself", async (t) => {
  const before = async (desktop) => void (await weston(desktop));
  const { desktop, app, agent } = await withPlan(t, { x11: false, before });
  await agent.call("advance_task", { complete_task_id: "T1" });
  await app.compact.shows(/Fix the race/);
  await eventually(async () =>
    assert.deepEqual(await app.compact.evaluate("() => [innerWidth, innerHeight]"), [440, 44]),
  );
  await app.compact.invoke("open_full", { route: { page: "settings" } });
  await app.full.shows(/cannot pin itself/);
  assert.match(readFileSync(join(desktop.data, "logs/todojo.log"), "utf8"), /cannot pin itself/);
});

test("on Wayland with XWayland it is an X11 window", async (t) => {
  const before = async (desktop) => {
    const log = await weston(desktop, "--xwayland");
    desktop.env.DISPLAY = await eventually(() => /listening on display (:\d+)/.exec(log())[1]);
  };
  const { desktop, app } = await withPlan(t, { x11: false, before });
  await eventually(async () => assert.equal((await desktop.geometry()).height, 44));
  assert.doesNotMatch((await app.compact.invoke("snapshot")).warnings.join(), /cannot pin itself/);
});
