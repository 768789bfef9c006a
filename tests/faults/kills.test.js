import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { RawAgent } from "../support/raw-agent.js";
import { Sandbox } from "../support/sandbox.js";
import { backups, oldDatabase, seeded, size, sql, times } from "./support.js";

test("a sidecar killed at any moment loses no acknowledged write and leaves no half transition", async (t) => {
  const [kills, random] = [size(60, 800), seeded(7)];
  const sandbox = new Sandbox(t);
  const acknowledged = new Map();
  const lane = async (name) => {
    for (let round = 0; round < kills / 2; round++) {
      const agent = await RawAgent.start(sandbox, { session: `${name}${round}` });
      const creating = agent.attempt("create_task_plan", { tasks: times(200, (n) => `Step ${n}`) });
      // One kill in four is aimed at the opening of the store and the first write.
      const delay = random() * 40;
      const killed = (round % 4 ? creating : Promise.resolve()).then(() => sleep(delay)).then(() => agent.kill());
      const created = await creating;
      for (let done = 0, reply = created; reply && done < 199; done++) {
        assert.ok(reply.ok, reply.text);
        acknowledged.set(created.text.slice(5, 11), done);
        reply = await agent.attempt("advance_task", { complete_task_id: done + 1 });
      }
      await killed;
    }
    const last = await RawAgent.start(sandbox, { session: name });
    acknowledged.set(await last.plan(times(200, (n) => `Step ${n}`)), 0);
  };
  await Promise.all([lane("a"), lane("b")]);

  assert.equal(sql(sandbox.database, "PRAGMA integrity_check"), "ok");
  const rows = sql(
    sandbox.database,
    `SELECT id, version, count(*), sum(tasks.status = 'completed'), sum(tasks.status = 'active'),
       (SELECT count(*) FROM revisions WHERE plan = seq) FROM plans JOIN tasks ON key >> 32 = seq GROUP BY seq`,
  );
  t.diagnostic(
    `${kills} kills; ${[...acknowledged.values()].reduce((sum, done) => sum + done + 1, 0)} acknowledged writes`,
  );
  assert.ok(acknowledged.size >= kills / 2);
  for (const [id, ...figures] of rows.split("\n").map((row) => row.split("|"))) {
    const [version, tasks, completed, active, revisions] = figures.map(Number);
    assert.deepEqual([tasks, active, version, revisions], [200, 1, completed + 1, completed + 1], id);
    // The write in flight may have landed without its reply.
    assert.ok([0, 1].includes(completed - (acknowledged.get(id) ?? 0)), id);
    acknowledged.delete(id);
  }
  assert.deepEqual([...acknowledged.keys()], []);
});

test("an upgrade killed at any moment is whole or not begun, and the next start finishes it", async (t) => {
  const [kills, random] = [size(15, 200), seeded(11)];
  const sandbox = new Sandbox(t);
  const original = join(sandbox.root, "old.sqlite");
  oldDatabase(sandbox, 300);
  copyFileSync(sandbox.database, original);
  const upgrade = async (killAfter) => {
    rmSync(sandbox.data, { recursive: true });
    mkdirSync(sandbox.data);
    copyFileSync(original, sandbox.database);
    const agent = await RawAgent.start(sandbox);
    const began = performance.now();
    const opened = agent.attempt("list_task_plans");
    await (killAfter === undefined ? opened : sleep(killAfter));
    await agent.kill();
    return performance.now() - began;
  };
  const duration = await upgrade();
  let midway = 0;
  for (let round = 0; round < kills; round++) {
    await upgrade(random() * duration);
    assert.equal((await sandbox.json("list", "--limit", "999")).length, 302);
    assert.equal(sql(sandbox.database, "PRAGMA integrity_check; SELECT count(*) FROM tasks"), "ok\n307");
    const copies = backups(sandbox).map((name) =>
      sql(join(sandbox.data, name), "PRAGMA user_version; SELECT count(*) FROM tasks"),
    );
    assert.deepEqual(new Set(copies), new Set(["1\n307"]));
    midway += copies.length - 1;
  }
  t.diagnostic(`${kills} kills, ${midway} of them between the backup and the commit`);
});
