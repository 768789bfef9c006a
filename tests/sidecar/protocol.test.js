import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { RawAgent } from "../support/raw-agent.js";
import { Sandbox } from "../support/sandbox.js";

test("a client may discover the server and never initialize", async (t) => {
  const sandbox = new Sandbox(t);
  const agent = new RawAgent(sandbox);
  agent.meta = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientInfo": { name: "claude-code", version: "1" },
    "io.modelcontextprotocol/clientCapabilities": {},
  };
  const { result } = await agent.request("server/discover", { _meta: agent.meta });
  assert.ok(result.supportedVersions.includes("2026-07-28"));
  assert.match(result.instructions, /create_task_plan/);
  assert.equal((await agent.request("tools/list", { _meta: agent.meta })).result.tools.length, 11);
  assert.equal((await sandbox.json("show", await agent.plan(["A"]))).session.host, "claude-code");
});

test("the one version that requires batches is not agreed to, and a batch is refused", async (t) => {
  const sandbox = new Sandbox(t);
  for (const [asked, agreed] of [
    ["2024-11-05", "2024-11-05"],
    ["2025-03-26", "2024-11-05"],
    ["2025-06-18", "2025-06-18"],
    ["2025-11-25", "2025-11-25"],
  ]) {
    const agent = new RawAgent(sandbox);
    const hello = { protocolVersion: asked, capabilities: {}, clientInfo: { name: "raw-client", version: "1" } };
    assert.equal((await agent.request("initialize", hello)).result.protocolVersion, agreed);
    agent.child.stdin.write('[{"jsonrpc": "2.0", "id": 2, "method": "ping"}]\n');
    assert.equal((await agent.answer(null)).error.code, -32600);
    assert.match(await agent.call("create_task_plan", { tasks: ["A"] }), /^Plan/);
  }
});

test("Codex's threads keep their own plans through one server or several", async (t) => {
  const sandbox = new Sandbox(t);
  const agent = await sandbox.agent({ session: "root" });
  const parents = await agent.plan(["Parent's", "More"]);
  await agent.call("create_task_plan", { tasks: ["Child's"] }, { sessionId: "root", threadId: "child" });
  const restarted = await sandbox.agent({ session: "root" });
  assert.equal(await restarted.call("advance_task", { complete_task_id: 1 }), "1/2 done. Now T2: More");
  const sessions = (await sandbox.json("list")).map(({ plan_id, session }) => [
    plan_id === parents,
    session.id,
    session.parent_id,
  ]);
  assert.deepEqual(sessions, [
    [false, "child", "root"],
    [true, "root", null],
  ]);
  assert.match(await (await sandbox.agent()).refusal("get_task_plan"), /no plan.*create_task_plan/);
});

const endings = process.platform === "win32" ? ["end of input"] : ["end of input", "SIGINT", "SIGTERM", "SIGHUP"];
for (const ending of endings) {
  test(`${ending} ends the server cleanly and stops its timer`, async (t) => {
    const sandbox = new Sandbox(t);
    const agent = await RawAgent.start(sandbox, { session: "a", args: ["--debug"] });
    const plan = await agent.plan(["A"]);
    if (ending === "end of input") agent.child.stdin.end();
    else agent.child.kill(ending);
    assert.equal(await agent.exit, 0);
    assert.equal(agent.stderr, "");
    assert.ok(agent.lines.every((line) => JSON.parse(line).jsonrpc === "2.0"));
    assert.ok(!existsSync(`${sandbox.database}-wal`));
    const { session, tasks } = await sandbox.json("show", plan);
    assert.equal(session.state, "stopped");
    assert.ok(tasks[0].intervals[0].ended_at);
  });
}

test("calls that were sent before the end of input are answered in order", async (t) => {
  const sandbox = new Sandbox(t);
  assert.deepEqual(await sandbox.run(["mcp"]), { code: 0, stdout: "", stderr: "" });
  const agent = await RawAgent.start(sandbox);
  const replies = [agent.call("create_task_plan", { tasks: ["A"] })];
  for (let count = 0; count < 100; count++) replies.push(agent.call("add_task", { title: "More" }));
  agent.child.stdin.end();
  (await Promise.all(replies)).slice(1).forEach((reply, index) => assert.ok(reply.startsWith(`Added T${index + 2}.`)));
  agent.lines.forEach((line, index) => assert.equal(JSON.parse(line).id, index + 1));
});

test("a broken line is answered with an error, and the server lives on", async (t) => {
  const agent = await RawAgent.start(new Sandbox(t));
  agent.child.stdin.write(Buffer.from('{"jsonrpc": "2.0", "id\n\xff\xfe\n\n', "latin1"));
  assert.equal((await agent.answer(null)).error.code, -32700);
  assert.equal((await agent.request(undefined)).error.code, -32600);
  assert.equal((await agent.request("no/such/method")).error.code, -32601);
  assert.ok((await agent.attempt("create_task_plan", JSON.stringify({ tasks: ["A"] }))).ok);
  assert.match((await agent.attempt("start_task", [1])).text, /must be an object.*Call start_task/);
});

test("when the store cannot be opened, each call and the log say why", async (t) => {
  const sandbox = new Sandbox(t);
  mkdirSync(sandbox.data);
  writeFileSync(sandbox.database, "Not a database at all. ".repeat(100));
  const agent = await RawAgent.start(sandbox);
  const { ok, text } = await agent.attempt("create_task_plan", { tasks: ["A"] });
  assert.ok(!ok && text.includes(sandbox.database) && text.includes("not a ToDoJo database"), text);
  agent.child.stdin.end();
  await agent.exit;
  assert.match(agent.stderr, /not a ToDoJo database/);
  assert.match(readFileSync(join(sandbox.data, "logs/todojo.log"), "utf8"), /WARN.*not a ToDoJo database/);

  const relative = await RawAgent.start(sandbox, { env: { TODOJO_DB_PATH: "here.sqlite" } });
  assert.match((await relative.attempt("get_task_plan")).text, /TODOJO_DB_PATH must be an absolute path/);
});

test("--debug logs detail but no arguments, rotates its file, and adds debug_ping", async (t) => {
  const sandbox = new Sandbox(t);
  const log = join(sandbox.root, "moved.log");
  const quiet = await sandbox.agent({ env: { TODOJO_LOG_PATH: log } });
  await quiet.plan(["A"]);
  assert.match(await quiet.refusal("debug_ping"), /no tool/);
  assert.ok(!existsSync(log));

  writeFileSync(log, "x".repeat(1 << 20));
  const agent = await sandbox.agent({ args: ["--debug"], env: { TODOJO_LOG_PATH: log } });
  assert.equal((await agent.client.listTools()).tools.at(-1).name, "debug_ping");
  const marker = await agent.call("debug_ping");
  await agent.plan(["Secret title"]);
  await agent.refusal("start_task", { task_id: "Secret id" });
  const text = readFileSync(log, "utf8");
  assert.ok(text.includes(marker) && text.includes("create_task_plan") && !text.includes("Secret"), text);
  assert.equal(statSync(`${log}.1`).size, 1 << 20);
});
