// These wait on the real lease of 15 s, so they run side by side.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { RawAgent } from "../support/raw-agent.js";
import { Sandbox, eventually } from "../support/sandbox.js";

const RENEWAL = 5000;
const LEASE = 15_000;

/** The task's work is no more than `truth`, and short of it by at most one renewal. */
async function assertHonest(t, sandbox, plan, truth) {
  const shown = await sandbox.json("show", plan);
  const [work, short] = [shown.tasks[0].work_ms, truth() - shown.tasks[0].work_ms];
  t.diagnostic(`${work} ms counted, ${short.toFixed(0)} ms short of the truth`);
  assert.ok(short >= -50 && short <= RENEWAL, `${work} ms is ${short} ms short`);
  assert.equal(shown.work_ms, work);
  return shown;
}

async function working(sandbox) {
  const agent = await RawAgent.start(sandbox, { session: "a" });
  await agent.call("list_task_plans");
  const began = performance.now();
  const plan = await agent.plan(["A", "B"]);
  await sleep(RENEWAL + 2000);
  return { agent, plan, began };
}

describe("no timer lies", { concurrency: true }, () => {
  it("a killed sidecar", async (t) => {
    const sandbox = new Sandbox(t);
    const { agent, plan, began } = await working(sandbox);
    await agent.kill();
    const truth = performance.now() - began;
    await sleep(LEASE);
    assert.equal((await assertHonest(t, sandbox, plan, () => truth)).session.state, "stopped");
  });

  it("a sidecar that is stopped, as by a sleeping laptop, and goes on later", async (t) => {
    const sandbox = new Sandbox(t);
    const { agent, plan, began } = await working(sandbox);
    agent.child.kill("SIGSTOP");
    const stopped = performance.now();
    await sleep(LEASE + 1000);
    const asleep = performance.now() - stopped;
    agent.child.kill("SIGCONT");
    await eventually(async () => assert.equal((await sandbox.json("show", plan)).tasks[0].intervals.length, 2));
    await agent.call("complete_task", { task_id: 1 });
    const truth = performance.now() - began - asleep;
    await assertHonest(t, sandbox, plan, () => truth);
  });

  for (const jump of ["+3h", "-3h", "+10", "-10"]) {
    it(`a clock that jumps by ${jump}`, async (t) => {
      const library = execFileSync("faketime", ["-m", "now", "printenv", "LD_PRELOAD"], { encoding: "utf8" }).trim();
      const sandbox = new Sandbox(t);
      const file = join(sandbox.root, "offset");
      const setClock = (offset) => {
        writeFileSync(`${file}.new`, offset);
        renameSync(`${file}.new`, file);
      };
      setClock("+0");
      const faked = { FAKETIME_TIMESTAMP_FILE: file, FAKETIME_NO_CACHE: "1", FAKETIME_DONT_FAKE_MONOTONIC: "1" };
      Object.assign(sandbox.env, { LD_PRELOAD: library, FAKETIME_DISABLE_SHM: "1", ...faked });
      const { agent, plan, began } = await working(sandbox);
      setClock(jump);
      const shown = await assertHonest(t, sandbox, plan, () => performance.now() - began);
      assert.ok(Math.abs(Date.parse(shown.as_of) - Date.now()) > 5000, "the clock did jump");
      await agent.call("start_task", { task_id: 1 });
      await sleep(2000);
      await agent.call("complete_task", { task_id: 1 });
      const truth = performance.now() - began;
      await assertHonest(t, sandbox, plan, () => truth);
    });
  }

  it("a change of time zone or daylight saving", async (t) => {
    const sandbox = new Sandbox(t, { TZ: "Pacific/Kiritimati" });
    const { plan, began } = await working(sandbox);
    const elsewhere = await RawAgent.start(sandbox, { session: "a", env: { TZ: "XST8XDT,0/0,365/24" } });
    await elsewhere.call("complete_task", { task_id: 1 });
    const truth = performance.now() - began;
    const { tasks } = await assertHonest(t, sandbox, plan, () => truth);
    assert.ok(Math.abs(Date.parse(tasks[0].intervals[0].ended_at) - Date.now()) < 600_000);
  });
});
