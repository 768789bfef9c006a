import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { Sandbox, eventually, todojoProgram } from "../support/sandbox.js";

async function planned(t, titles = ["Read", "Write", "Test"]) {
  const sandbox = new Sandbox(t);
  const agent = await sandbox.agent({ session: "thread-1" });
  return { sandbox, agent, plan: await agent.plan(titles) };
}

const outline = ({ tasks }) => tasks.map((task) => `${task.task_id} ${task.status} ${task.title}`).join(", ");

test("task commands edit the plan as the user, and the agent is told once", async (t) => {
  const { sandbox, agent, plan } = await planned(t);
  assert.match(await sandbox.todojo("task", "add", plan, "Ship"), /^Added T4\./);
  const edits = [
    ["done", "T1"],
    ["start", "2"],
    ["block", "T2", "No device"],
    ["skip", "T3"],
    ["rename", "T4", "Ship it"],
    ["move", "T4", "1"],
    ["move", "T3", "--before", "T2"],
    ["move", "T4", "--after", "T1"],
    ["reopen", "T1"],
  ];
  for (const [verb, ...words] of edits) await sandbox.todojo("task", verb, plan, ...words);
  const shown = await sandbox.json("task", "note", plan, "T1", "Again");
  assert.equal(outline(shown), "T1 queued Read, T4 queued Ship it, T3 skipped Test, T2 blocked Write");
  assert.deepEqual([shown.tasks[0].note, shown.tasks[3].reason], ["Again", "No device"]);
  assert.match(
    await agent.call("start_task", { task_id: 4 }),
    /From ToDoJo: The user added T4 "Ship".*No device.*"Ship it".*moved T4.*noted on T1 "Read": "Again"/,
  );
  assert.equal(await agent.call("start_task", { task_id: 4 }), "0/3 done. Now T4: Ship it");

  const events = (await sandbox.todojo("events", "--json")).trim().split("\n").map(JSON.parse);
  assert.equal(events.filter(({ actor }) => actor === "user").length, 11);
});

test("task start switches from the active task", async (t) => {
  const { sandbox, plan } = await planned(t);
  assert.equal(
    outline(await sandbox.json("task", "start", plan, "T3")),
    "T1 queued Read, T2 queued Write, T3 active Test",
  );
});

test("a bad command names its cause, fails, and changes nothing", async (t) => {
  const { sandbox, plan } = await planned(t);
  const cases = [
    [["show", "nosuch"], /no plan nosuch/],
    [["task", "done", plan, "T9"], /has no T9/],
    [["task", "done", plan, "first"], /not one task id/],
    [["task", "move", plan, "T1", "--before", "T9"], /has no T9/],
    [["task", "add", plan, " "], /title is empty/],
    [["task", "add", plan, "x".repeat(501)], /limit of 500/],
    [["task", "move", plan, "T1", "4"], /only 3 tasks/],
    [["plan", "fork", plan, "--at", "7"], /no version 7; it has 1 to 1/],
    [["keep-going", "on", "--session", "nosuch"], /no session/],
  ];
  for (const [args, cause] of cases) {
    const { code, stdout, stderr } = await sandbox.run(args);
    assert.ok(code > 0 && stdout === "", args.join(" "));
    assert.match(stderr, cause);
  }
  assert.equal((await sandbox.json("show", plan)).version, 1);
});

test("a fork has the tasks of any version and no time; clear keeps a plan and delete erases it", async (t) => {
  const { sandbox, agent, plan } = await planned(t);
  await agent.call("advance_task", { complete_task_id: 1 });
  await agent.call("add_task", { title: "Later" });
  const fork = await sandbox.json("plan", "fork", plan, "--at", "2");
  assert.equal(outline(fork), "T1 completed Read, T2 active Write, T3 queued Test");
  assert.deepEqual([fork.session, fork.tasks.flatMap((task) => task.intervals)], [null, []]);
  await sandbox.todojo("task", "done", fork.plan_id, "T2");
  assert.equal((await sandbox.json("show", plan)).tasks[1].status, "active");

  assert.equal((await sandbox.json("plan", "clear", plan)).status, "abandoned");
  assert.equal((await sandbox.json("list", "--limit", "1")).length, 1);
  await sandbox.todojo("plan", "delete", plan);
  assert.deepEqual(
    (await sandbox.json("list")).map(({ plan_id }) => plan_id),
    [fork.plan_id],
  );
});

test("control characters in task text never reach a terminal", async (t) => {
  const { sandbox, agent, plan } = await planned(t, ["a\u001b[2J\u009b31m\u0007\u202eb\rc"]);
  await agent.call("block_task", { task_id: 1, reason: "why\u001b]0;title\u0007" });
  const commands = [["list"], ["show", plan], ["status"], ["events"]].flatMap((args) => [args, [...args, "--json"]]);
  commands.push(["export", plan], ["export", plan, "--format", "csv"], ["task", "note", plan, "T1", "x"]);
  for (const args of commands) assert.doesNotMatch(await sandbox.todojo(...args), /[^\P{Cc}\n]/u, args.join(" "));
  assert.equal((await sandbox.json("show", plan)).tasks[0].title, "a\u001b[2J\u009b31m\u0007\u202eb\rc");
});

test("status prints one line, for the session on standard input or else for whoever matters most", async (t) => {
  const { sandbox } = await planned(t, ["Fix #12 #[fg=red] #(id) $(id) `id` %F{red}"]);
  assert.match(await sandbox.todojo("status"), /^● T1 Fix #12 [^#$`%]* · \d+:\d\d · 0\/1\n$/);
  const claude = await sandbox.agent({ name: "claude-code" });
  await claude.plan(["Pair", "Sync"], { _session: "claude-code:s1" });
  await claude.call("block_task", { task_id: 1, reason: "no device", _session: "claude-code:s1" });
  assert.match(await sandbox.todojo("status"), /^⚠ T1 Pair · .* · 0\/2 · Blocked \w+ ago: no device \(\+1\)\n$/);
  const own = async (session_id) => (await sandbox.run(["status"], { input: JSON.stringify({ session_id }) })).stdout;
  assert.match(await own("s1"), /no device\n$/);
  assert.equal(await own("another"), "\n");
});

test("watch --json streams a line for each change", async (t) => {
  const { sandbox, agent, plan } = await planned(t);
  const watch = spawn(todojoProgram, ["watch", "--json"], { env: sandbox.env });
  sandbox.defer(() => watch.kill());
  let text = "";
  watch.stdout.on("data", (chunk) => (text += chunk));
  const lines = () => text.trim().split("\n").map(JSON.parse);
  let notes = 0;
  await eventually(async () => {
    await agent.call("update_tasks", { task_id: 1, note: `Listening yet? ${notes++}` });
    lines();
  });
  for (const complete_task_id of [1, 2, 3]) await agent.call("advance_task", { complete_task_id });
  const expected = ["T1 completed; T2 active", "T2 completed; T3 active", "T3 completed; Plan completed"];
  const latest = () => lines().slice(-3);
  await eventually(() =>
    assert.deepEqual(
      latest().map((line) => [line.plan_id, line.text]),
      expected.map((words) => [plan, words]),
    ),
  );
});

test("keep-going writes the setting, and the variables move the files", async (t) => {
  const sandbox = new Sandbox(t);
  const [home, database] = [join(sandbox.root, "dätä folder"), join(sandbox.root, "elsewhere/plans.db")];
  const env = { TODOJO_HOME: home, TODOJO_DB_PATH: database };
  await sandbox.run(["keep-going", "on"], { env });
  assert.match(readFileSync(join(home, "config.toml"), "utf8"), /\[keep_going\]\nenabled = true/);
  await (await sandbox.agent({ env })).plan(["A"]);
  assert.deepEqual([existsSync(database), existsSync(sandbox.data)], [true, false]);
});
