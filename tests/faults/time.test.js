// These wait on the real lease of 15 s, so they run side by side.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { RawAgent } from "../support/raw-agent.js";
import { Sandbox, eventually } from "../support/sandbox.js";
import { sql } from "./support.js";

const RENEWAL = 5000;
const LEASE = 15_000;
const HOUR = 3_600_000;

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
    // In this zone, daylight saving begins 5 s from now, while the task is active.
    const change = new Date(Date.now() + 5000 - 8 * HOUR);
    const day = Math.floor((change - Date.UTC(change.getUTCFullYear(), 0)) / (24 * HOUR));
    const changing = `XST8XDT,${day}/${change.toISOString().slice(11, 19)},${(day + 180) % 365}`;
    const offset = (TZ) => execFileSync("date", ["+%z"], { env: { TZ }, encoding: "utf8" }).trim();
    const sandbox = new Sandbox(t, { TZ: changing });

    // If local time were stored, the store would treat each change of zone as a jump of the clock, and correct
    // the durations for it. So the stored time itself is checked, right after each write.
    const assertWritesUtc = async (write) => {
      const earliest = Date.now();
      const result = await write();
      const written = Number(sql(sandbox.database, "SELECT updated_at FROM plans"));
      assert.ok(written >= earliest && written <= Date.now(), `it wrote a time ${written - earliest} ms away`);
      return result;
    };
    const agent = await RawAgent.start(sandbox, { session: "a" });
    await agent.call("list_task_plans");
    const [began, beganAt] = [performance.now(), Date.now()];
    const plan = await assertWritesUtc(() => agent.plan(["A", "B"]));
    assert.equal(offset(changing), "-0800");
    await sleep(RENEWAL + 2000);
    assert.equal(offset(changing), "-0700");
    await assertWritesUtc(() => agent.call("add_task", { title: "C" }));

    const farEast = "XST-14";
    assert.equal(offset(farEast), "+1400");
    const elsewhere = await RawAgent.start(sandbox, { session: "a", env: { TZ: farEast } });
    const [truth, endedAt] = await assertWritesUtc(async () => {
      await elsewhere.call("complete_task", { task_id: 1 });
      return [performance.now() - began, Date.now()];
    });
    for (const zone of [changing, farEast]) {
      sandbox.env.TZ = zone;
      const { intervals } = (await assertHonest(t, sandbox, plan, () => truth)).tasks[0];
      const [start, end] = [intervals[0].started_at, intervals[0].ended_at].map(Date.parse);
      assert.ok(intervals.length === 1 && beganAt <= start && end <= endedAt, JSON.stringify(intervals));
    }
  });

  const stalls = {
    "leaves a line unfinished": (agent) => agent.child.stdin.write('{"jsonrpc": '),
    "does not read its replies": (agent) => {
      agent.child.stdout.pause();
      // The replies are several times what a pipe holds.
      for (let count = 0; count < 300; count++) agent.request("tools/list");
    },
  };
  for (const [name, stall] of Object.entries(stalls)) {
    it(`a client that ${name}: the server renews its lease, and ends on a signal`, async (t) => {
      const sandbox = new Sandbox(t);
      const agent = await RawAgent.start(sandbox, { session: "a" });
      await agent.call("list_task_plans");
      const began = performance.now();
      const plan = await agent.plan(["A"]);
      stall(agent);
      await sleep(LEASE + 2000);
      const { session } = await assertHonest(t, sandbox, plan, () => performance.now() - began);
      assert.equal(session.state, "working");
      assert.ok(agent.lines.length < 300, "the output never filled");
      agent.child.kill("SIGTERM");
      await eventually(() => assert.equal(agent.child.exitCode, 0), RENEWAL);
    });
  }
});
