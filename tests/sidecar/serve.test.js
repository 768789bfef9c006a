import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import test from "node:test";
import { Sandbox, eventually, todojoProgram } from "../support/sandbox.js";

function serve(sandbox) {
  const child = spawn(todojoProgram, ["serve"], { env: sandbox.env });
  const exit = once(child, "close");
  sandbox.defer(() => child.kill() && exit);
  const messages = [];
  createInterface(child.stdout).on("line", (line) => messages.push(JSON.parse(line)));
  const find = (check) => eventually(() => messages.findLast(check) ?? assert.fail(`no message passes ${check}`));
  let lastId = 0;
  const ask = (request) => {
    const id = ++lastId;
    child.stdin.write(`${JSON.stringify({ id, request })}\n`);
    return find((message) => message.id === id);
  };
  return { child, exit, messages, find, ask };
}

test("serve greets, pushes each change, answers requests, and ends with its input", async (t) => {
  const sandbox = new Sandbox(t);
  const { child, exit, messages, find, ask } = serve(sandbox);
  await find(({ type }) => type === "overview");
  const [hello, first] = messages;
  assert.deepEqual([hello.type, hello.protocol, first.overview.board.rows], ["hello", 1, []]);
  assert.equal((await serve(sandbox).find(({ type }) => type === "hello")).store_id, hello.store_id);
  assert.match(hello.store_id, /^[0-9a-f]{32}$/);

  const agent = await sandbox.agent({ session: "a" });
  const plan = await agent.plan(["Read", "Write"]);
  await find(({ overview }) => overview?.board.rows[0]?.headline === "Read");
  const { response } = await ask({ type: "detail", plan });
  assert.ok(response.value.tasks[1].actions.includes("start"));
  assert.deepEqual((await ask({ type: "edit", plan, edit: { type: "act", task: 2, action: "start" } })).response, {
    type: "edited",
    value: { version: 2, added: null, progress: "0/2 done. Now T2: Write" },
  });
  await find(({ overview }) => overview?.board.rows[0]?.headline === "Write");
  assert.match(await agent.call("get_task_plan"), /The user .*T2/);

  child.stdin.end();
  assert.deepEqual(await exit, [0, null]);
});

test("a bad request is refused with its cause, and the next is answered", async (t) => {
  const { child, messages, ask } = serve(new Sandbox(t));
  assert.equal((await ask({ type: "detail", plan: "nosuch" })).error.code, "not_found");
  assert.match((await ask({ type: "dance" })).error.message, /unknown variant `dance`/);
  assert.match((await ask({ type: "detail" })).error.message, /missing field `plan`/);
  child.stdin.write(Buffer.from(`\r\n{"id": \xff\n${"x".repeat(5 << 20)}\n`, "latin1"));
  assert.equal((await ask({ type: "overview" })).response.type, "overview");
  assert.deepEqual(
    messages.filter(({ id }) => id === null).map(({ error }) => error.code),
    ["bad_input", "over_limit"],
  );
});

test("a store that cannot be opened is named, and is followed once it can be", async (t) => {
  const sandbox = new Sandbox(t);
  mkdirSync(sandbox.data);
  writeFileSync(sandbox.database, "Not a database at all. ".repeat(100));
  const { messages, find } = serve(sandbox);
  await find(({ overview }) => overview?.error?.message.includes("not a ToDoJo database"));
  assert.equal(messages[0].store_id, null);
  rmSync(sandbox.database);
  await (await sandbox.agent({ session: "a" })).plan(["Read"]);
  await find(({ overview }) => overview?.error === null && overview.board.rows.length === 1);
});

test("serve greets again when the store is replaced, and refuses what it would otherwise ignore", async (t) => {
  const sandbox = new Sandbox(t);
  const { find, ask } = serve(sandbox);
  const first = await find(({ type }) => type === "hello");
  for (const suffix of ["", "-wal", "-shm"]) rmSync(sandbox.database + suffix, { force: true });
  const plan = await (await sandbox.agent({ session: "a" })).plan(["Read"]);
  await find(({ type, store_id }) => type === "hello" && store_id !== first.store_id);

  const typo = await ask({ type: "edit", plan, edit: { type: "update", task: 1, patch: { titel: "Write" } } });
  assert.match(typo.error.message, /unknown field `titel`/);
  assert.equal((await ask({ type: "search", query: "", before: "nosuch", limit: 5 })).error.code, "not_found");
});
