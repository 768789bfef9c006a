import assert from "node:assert/strict";
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { inspect } from "node:util";
import { RawAgent } from "../support/raw-agent.js";
import { Sandbox } from "../support/sandbox.js";
import { OLD_FORMATS, backups, oldDatabase, seeded, size, sql, times } from "./support.js";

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
       (SELECT count(*) FROM revisions WHERE plan = id) FROM plans JOIN tasks ON tasks.plan = id GROUP BY id`,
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

/** A database's format, schema and every value. */
const contents = (database) =>
  sql(database, `PRAGMA integrity_check; PRAGMA user_version; SELECT sql FROM sqlite_schema ORDER BY name;\n.sha3sum`);

/** Like `contents`, but with the values of the plans' tables only, as each upgrade makes a random store id. */
const upgradedContents = (database) =>
  sql(
    database,
    `PRAGMA integrity_check; PRAGMA user_version; SELECT sql FROM sqlite_schema ORDER BY name;
${["plans", "tasks", "intervals", "revisions", "outbox"].map((table) => `.sha3sum ${table}`).join("\n")}`,
  );

for (const format of Object.keys(OLD_FORMATS)) {
  test(`a killed upgrade from format ${format} is whole or not begun, and the next start finishes it`, async (t) => {
    const [kills, extra, random] = [size(12, 100), 1000, seeded(11)];
    const sandbox = new Sandbox(t);
    const [original, inspected] = [join(sandbox.root, "original"), join(sandbox.root, "inspected")];
    const replace = (folder, source) => {
      rmSync(folder, { recursive: true, force: true });
      cpSync(source, folder, { recursive: true });
    };
    oldDatabase(sandbox, format, extra);
    const before = contents(sandbox.database);
    replace(original, sandbox.data);

    // An upgrade has two stages: it takes a backup, and then changes the database.
    const beginUpgrade = async () => {
      replace(sandbox.data, original);
      const agent = await RawAgent.start(sandbox);
      let isOver = false;
      const finished = agent.attempt("list_task_plans").finally(() => (isOver = true));
      const backedUp = async () => {
        while (!isOver && !backups(sandbox).length) await sleep(1);
      };
      return { agent, finished, backedUp };
    };
    const undisturbed = await beginUpgrade();
    const backupTime = await timed(undisturbed.backedUp());
    const changeTime = await timed(undisturbed.finished);
    await undisturbed.agent.kill();
    const after = upgradedContents(sandbox.database);
    assert.equal((await sandbox.json("list", "--limit", "9999")).length, OLD_FORMATS[format].plans + extra);

    const landed = { beforeBackup: 0, beforeCommit: 0, afterCommit: 0 };
    for (let round = 0; round < kills || landed.beforeCommit < kills / 3; round++) {
      assert.ok(round < kills * 4, `too few kills landed between the backup and the commit: ${inspect(landed)}`);
      const { agent, backedUp } = await beginUpgrade();
      if (round % 4 === 0) await sleep(random() * backupTime);
      else await backedUp().then(() => sleep(random() * changeTime));
      await agent.kill();

      // SQLite's shell would recover the file, so it gets a copy and the recovery is left to ToDoJo.
      replace(inspected, sandbox.data);
      const left = join(inspected, "todojo.sqlite");
      if (sql(left, "PRAGMA user_version") === format) {
        assert.equal(contents(left), before);
        landed[backups(sandbox).length ? "beforeCommit" : "beforeBackup"]++;
      } else {
        assert.equal(upgradedContents(left), after);
        landed.afterCommit++;
      }

      await sandbox.todojo("list");
      assert.equal(upgradedContents(sandbox.database), after);
      const kept = backups(sandbox).map((name) => contents(join(sandbox.data, name)));
      assert.deepEqual(kept, [before]);
    }
    t.diagnostic(`kills: ${inspect(landed)}`);
  });
}

async function timed(promise) {
  const began = performance.now();
  await promise;
  return performance.now() - began;
}
