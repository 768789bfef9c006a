import assert from "node:assert/strict";
import { test } from "node:test";
import { Desktop } from "../support/desktop.js";
import { codex } from "./support/hosts.js";
import { advance, ours, plan, say } from "./support/model.js";
import { Workplace } from "./support/workplace.js";

test("the compact window shows each step as the real Codex works through a plan", async (t) => {
  const desktop = await Desktop.start(t);
  const { compact } = await desktop.launch(["--background"]);
  const place = await Workplace.start(desktop, codex);
  // The model takes its next step only once the window shows the last one.
  const after = (shown, step) => async () => {
    await desktop.shown();
    for (const pattern of shown) await compact.shows(pattern);
    return step;
  };

  await place.prompt(
    "Fix the race",
    plan("Read the middleware", "Fix the refresh", "Run the tests"),
    after([/Read the middleware/, /0\/3/, /Codex/], advance("T1")),
    after([/Fix the refresh/, /1\/3/], ours("block_task", { task_id: "T2", reason: "Staging is down" })),
    after([/Blocked.*Staging is down/s], ours("start_task", { task_id: "T2" })),
    after([/Fix the refresh/, /Active/], advance("T2")),
    after([/Run the tests/, /2\/3/], advance("T3")),
    after([/All done/], say("All three are done.")),
  );
  assert.equal(await place.statuses(), "completed completed completed");
});
