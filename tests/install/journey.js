// What a new user does with an installation, from connecting Codex to uninstalling. It runs as that
// user, on the programs in TODOJO_TEST_BIN, and asks its parent when it is time for the upgrade.
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync, readdirSync, readlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { codex } from "../hosts/support/hosts.js";
import { advance, ours, plan, say } from "../hosts/support/model.js";
import { Workplace } from "../hosts/support/workplace.js";
import { Desktop } from "../support/desktop.js";
import { eventually } from "../support/sandbox.js";

/** This user's processes that run one of our programs. No others can be seen. */
function ourProcesses() {
  return readdirSync("/proc").flatMap((pid) => {
    try {
      const program = readlinkSync(`/proc/${pid}/exe`);
      const [, subcommand] = readFileSync(`/proc/${pid}/cmdline`, "utf8").split("\0");
      return basename(program).startsWith("todojo") ? [{ pid, program, subcommand }] : [];
    } catch {
      return [];
    }
  });
}

const sidecars = () => ourProcesses().filter(({ subcommand }) => subcommand === "mcp");

async function journey(t) {
  assert.notEqual(process.getuid(), 0);
  const desktop = await Desktop.start(t);
  const copy = join(desktop.data, "bin/todojo");
  const versionOf = async (program) => (await desktop.run(["--version"], { program })).stdout;

  const wary = { ...codex, command: codex.command.filter((word) => !word.includes("bypass")) };
  const place = await Workplace.start(desktop, wary);
  // Only the hook at the end of a turn decides whether to keep going, so this counts trusted runs of it.
  const turnsEnded = (count) => eventually(async () => assert.equal((await place.decisions()).length, count));
  await desktop.todojo();
  const { compact } = await desktop.attach();

  await place.openTrusting();

  const tasks = ["Read the middleware", "Fix the refresh", "Run the tests", "Review the diff"];
  await place.enter("Fix the race", plan(...tasks), advance("T1"), say("One is done."));
  await desktop.shown();
  await compact.shows(/Fix the refresh/);
  await turnsEnded(1);

  const [before, oldVersion] = [sidecars(), await versionOf(copy)];
  assert.deepEqual(
    before.map(({ program }) => program),
    [copy],
  );
  process.send("upgrade");
  await once(process, "message");
  const newVersion = await desktop.todojo("--version");
  assert.notEqual(newVersion, oldVersion);
  await desktop.todojo("list");
  assert.equal(await versionOf(copy), newVersion, "the first use of the new version renews the hosts' copy");

  await place.enter("Go on", advance("T2"), say("Two are done."));
  assert.deepEqual(sidecars(), [{ ...before[0], program: `${copy} (deleted)` }], "the old sidecar took that call");
  await compact.shows(/Run the tests/);
  await turnsEnded(2);

  // Without a terminal, Codex skips every hook that it does not trust.
  const { plan_id } = await place.plan();
  await place.prompt("Take over", ours("advance_task", { plan_id, complete_task_id: "T3" }), say("Three are done."));
  await turnsEnded(3);
  await compact.shows(/Review the diff/);

  assert.ok(sidecars().length > 0);
  await desktop.todojo("uninstall");
  await eventually(() => assert.deepEqual(ourProcesses(), []));
  assert.equal(existsSync(copy), false);
  for (const file of [".codex/config.toml", ".codex/hooks.json"].map((name) => join(desktop.home, name))) {
    assert.doesNotMatch(existsSync(file) ? readFileSync(file, "utf8") : "", /mcp_servers\.todojo|bin\/todojo/);
  }
  assert.equal(await place.statuses(), "completed completed completed active");
}

const cleanups = [];
try {
  await journey({ after: (cleanup) => cleanups.unshift(cleanup) });
} finally {
  for (const cleanup of cleanups) await cleanup();
  process.disconnect();
}
