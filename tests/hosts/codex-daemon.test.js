import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { sql } from "../faults/support.js";
import { Sandbox } from "../support/sandbox.js";
import { codex } from "./support/hosts.js";
import { advance, plan, say } from "./support/model.js";
import { Workplace } from "./support/workplace.js";

test("codex as people run it: hooks trusted by hand, and two terminals on one daemon", async (t) => {
  const sandbox = new Sandbox(t);
  const place = await Workplace.start(sandbox, { ...codex, command: codex.command.slice(0, -1), interactive: [] });
  const daemon = join(sandbox.home, ".codex/app-server-daemon");
  mkdirSync(daemon);
  writeFileSync(join(daemon, "settings.json"), JSON.stringify({ updater: { autoUpdateEnabled: false } }));
  sandbox.defer(() =>
    sandbox.run([...place.command.slice(1), "app-server", "daemon", "stop"], {
      program: place.command[0],
      env: place.env,
    }),
  );

  const first = await place.openTrusting();
  await first.shows(/Ask Codex/);
  await place.enter("First job", plan("Read", "Fix"), say("It is planned."));
  await place.reaches("stopped");
  const one = await place.plan();

  await place.open();
  await place.enter("Second job", plan("Draft", "Send"), say("It is planned."));
  await place.reaches("stopped");
  const other = await place.plan();
  place.terminal = first;
  await place.enter("Go on", advance("T1"), say("It is read."));

  assert.deepEqual(
    [await place.statuses(one.plan_id), await place.statuses(other.plan_id)],
    ["completed active", "active queued"],
  );
  const facts =
    "SELECT count(DISTINCT state ->> '$.facts.process.pid'), count(state ->> '$.facts.terminal') FROM sessions";
  assert.equal(sql(sandbox.database, facts), "1|0", "one process serves both, so its terminal is neither's");
});
