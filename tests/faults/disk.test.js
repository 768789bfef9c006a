import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  cpSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  readlinkSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { RawAgent } from "../support/raw-agent.js";
import { Sandbox } from "../support/sandbox.js";
import { oldDatabase, size, sql } from "./support.js";

const titles = async (agent) =>
  (await agent.call("get_task_plan"))
    .split("\n")
    .slice(1)
    .map((line) => line.split(": ")[1]);

test("a full disk is named, loses nothing, and needs no restart", async (t) => {
  const sandbox = new Sandbox(t);
  mkdirSync(sandbox.data);
  const mount = 'mount -t tmpfs -o size=2m tmpfs "$0" && exec "$@"';
  const agent = await RawAgent.start(sandbox, {
    session: "a",
    through: ["unshare", "-rm", "sh", "-c", mount, sandbox.data],
  });
  await agent.plan(["Before"]);
  const filler = `/proc/${agent.child.pid}/root${sandbox.data}/filler`;
  assert.throws(() => writeFileSync(filler, Buffer.alloc(4 << 20)), { code: "ENOSPC" });
  for (const attempt of [1, 2])
    assert.match((await agent.attempt("add_task", { title: `Refused ${attempt}` })).text, /disk is full/);
  rmSync(filler);
  assert.match(await agent.call("add_task", { title: "After" }), /^Added T2/);
  assert.deepEqual(await titles(agent), ["Before", "After"]);
});

test("a read-only folder is named, loses nothing, and needs no restart", async (t) => {
  const sandbox = new Sandbox(t);
  const first = await RawAgent.start(sandbox, { session: "a" });
  await first.plan(["Before"]);
  await first.kill("SIGTERM");
  // Root ignores file permissions unless it gives up this capability.
  const through = process.getuid() === 0 ? ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-all"] : [];
  const agent = await RawAgent.start(sandbox, { session: "a", through });
  for (const [path, mode] of [
    [sandbox.data, 0o700],
    [sandbox.database, 0o600],
  ]) {
    chmodSync(path, mode & 0o500);
    assert.match((await agent.attempt("add_task", { title: "Refused" })).text, /read-only/);
    chmodSync(path, mode);
  }
  await agent.call("add_task", { title: "After" });
  assert.deepEqual(await titles(agent), ["Before", "After"]);
});

test("a lock held by another program is named, loses nothing, and needs no restart", async (t) => {
  const sandbox = new Sandbox(t);
  const agent = await RawAgent.start(sandbox, { session: "a" });
  const plan = await agent.plan(["Before"]);
  const holder = spawn("sqlite3", [sandbox.database]);
  sandbox.defer(() => holder.kill());
  holder.stdin.write(".timeout 5000\nBEGIN IMMEDIATE; SELECT 'locked';\n");
  await once(holder.stdout, "data");
  assert.match((await agent.attempt("add_task", { title: "Refused" })).text, /another program holds it locked/);
  assert.equal((await sandbox.json("show", plan)).version, 1);
  holder.stdin.end();
  await agent.call("add_task", { title: "After" });
  assert.deepEqual(await titles(agent), ["Before", "After"]);
});

test("timeouts on the writers' turn leave no threads or descriptors behind", async (t) => {
  const sandbox = new Sandbox(t);
  const first = await RawAgent.start(sandbox, { session: "a" });
  await first.plan(["Before"]);
  await first.kill("SIGTERM");
  const holder = spawn("flock", [`${sandbox.database}-turn`, "sh", "-c", "echo locked; cat"]);
  sandbox.defer(() => holder.stdin.end());
  await once(holder.stdout, "data");

  const agent = await RawAgent.start(sandbox, { session: "a" });
  const process = `/proc/${agent.child.pid}`;
  // The threads that tokio keeps for standard input and output come and go.
  const isOurs = (thread) => !readFileSync(`${process}/task/${thread}/comm`, "utf8").startsWith("tokio");
  const counts = [];
  // Each timeout takes 5 s.
  for (let timeout = 0; timeout < size(3, 20); timeout++) {
    assert.match((await agent.attempt("add_task", { title: "Refused" })).text, /another program holds it locked/);
    const [threads, descriptors] = [readdirSync(`${process}/task`).filter(isOurs), readdirSync(`${process}/fd`)];
    counts.push({ threads: threads.length, descriptors: descriptors.length });
  }
  for (const count of counts) assert.deepEqual(count, counts[0]);
  holder.stdin.end();
  await agent.call("add_task", { title: "After" });
  assert.deepEqual(await titles(agent), ["Before", "After"]);
});

for (const what of ["folder", "database file"]) {
  test(`nobody goes on writing after the ${what} is deleted`, async (t) => {
    const sandbox = new Sandbox(t);
    const [agent, idle] = await Promise.all(["a", "b"].map((session) => RawAgent.start(sandbox, { session })));
    await Promise.all([agent.plan(["Old"]), idle.plan(["Old too"])]);
    rmSync(what === "folder" ? sandbox.data : sandbox.database, { recursive: true });
    assert.match((await agent.attempt("add_task", { title: "Lost?" })).text, /no plan.*create_task_plan/);
    await agent.plan(["New"]);
    await idle.plan(["New too"]);
    await Promise.all([agent.kill("SIGTERM"), idle.kill("SIGTERM")]);
    assert.equal(
      sql(sandbox.database, "PRAGMA integrity_check; SELECT title FROM tasks ORDER BY title"),
      "ok\nNew\nNew too",
    );
  });
}

test("writes follow a data folder that is replaced, and leave the old one alone", async (t) => {
  const sandbox = new Sandbox(t);
  const agent = await RawAgent.start(sandbox, { session: "a" });
  const plan = await agent.plan(["Kept"]);
  const [copy, old] = [join(sandbox.root, "copy"), join(sandbox.root, "old")];
  cpSync(sandbox.data, copy, { recursive: true });
  await agent.call("add_task", { title: "Only in the old one" });
  renameSync(sandbox.data, old);
  renameSync(copy, sandbox.data);
  await agent.call("add_task", { title: "In the new one" });
  assert.equal((await sandbox.json("show", plan)).tasks.map((task) => task.title).join(), "Kept,In the new one");
  assert.equal(sql(join(old, "todojo.sqlite"), "SELECT title FROM tasks"), "Kept\nOnly in the old one");
});

for (const start of ["nothing", "ToDoJo 0.2"]) {
  test(`starting from ${start}, files are the user's alone and no port is opened`, async (t) => {
    const sandbox = new Sandbox(t);
    if (start !== "nothing") oldDatabase(sandbox, 1);
    const agent = await RawAgent.start(sandbox, {
      args: ["--debug"],
      through: ["sh", "-c", 'umask 0; exec "$@"', "sh"],
    });
    await agent.plan(["A"]);
    await sandbox.todojo("keep-going", "on");
    const files = ["", ...readdirSync(sandbox.data, { recursive: true })];
    assert.ok(["todojo.sqlite-wal", "config.toml", "logs/todojo.log"].every((name) => files.includes(name)));
    assert.deepEqual(
      files.filter((name) => statSync(join(sandbox.data, name)).mode & 0o077),
      [],
    );

    const process = `/proc/${agent.child.pid}`;
    const sockets = readdirSync(`${process}/fd`).flatMap(
      (fd) => /^socket:\[(\d+)/.exec(readlinkSync(`${process}/fd/${fd}`))?.[1] ?? [],
    );
    const local = readFileSync(`${process}/net/unix`, "utf8");
    assert.deepEqual(
      sockets.filter((inode) => !local.includes(` ${inode}`)),
      [],
    );
  });
}
