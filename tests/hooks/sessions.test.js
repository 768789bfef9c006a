import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { sql } from "../faults/support.js";
import { eventually, Sandbox, todojoProgram } from "../support/sandbox.js";
import { events, hosts, Session } from "./session.js";

const statuses = (plan) => plan.tasks.map((task) => task.status).join(" ");

// Gemini CLI has one session in a process, and here every hook has the same parent.
for (const host of hosts.filter((host) => host !== "gemini")) {
  test(`${host}: five sessions in one folder keep five plans`, async (t) => {
    const sandbox = new Sandbox(t);
    const sessions = [0, 1, 2, 3, 4].map((n) => new Session(sandbox, host, `s${n}`));
    for (const session of sessions) {
      if (host !== "pi") session.server = sessions[0].server;
      await session.prompt("Go");
      await session.plan("A", "B", "C", "D", "E");
    }
    for (let task = 1; task < 5; task++) {
      for (const session of sessions.slice(task)) await session.call("advance_task", { complete_task_id: `T${task}` });
    }
    for (const [n, session] of sessions.entries()) {
      const plan = await session.show();
      assert.deepEqual([plan.session.id, plan.status, plan.current_task_id], [`s${n}`, "active", `T${n + 1}`]);
    }
  });
}

for (const host of hosts) {
  test(`${host}: the timer runs only while the agent works`, async (t) => {
    const session = new Session(new Sandbox(t), host);
    const standing = async () => {
      const plan = await session.show();
      return [plan.session.state, plan.tasks[0].intervals.some((interval) => !interval.ended_at)];
    };
    await session.prompt("Go");
    await session.plan("A", "B", "C", "D");
    assert.deepEqual(await standing(), ["working", true]);
    await session.permission();
    assert.deepEqual(await standing(), ["needs_you", false]);
    await session.stop("That is as far as it went.");
    assert.deepEqual(await standing(), ["stopped", false]);
    assert.match(await session.sandbox.todojo("status"), /Stopped, 4 left/);
    await session.toolEnd("Bash");
    assert.deepEqual(await standing(), ["stopped", false], "a late result is no work");
    await session.end();
    assert.deepEqual(await standing(), ["ended", false]);
  });

  test(`${host}: a session without a plan can need the user`, async (t) => {
    const sandbox = new Sandbox(t);
    await new Session(sandbox, host).permission();
    assert.match(await sandbox.todojo("status"), /Needs you/);
  });
}

test("a cleared session starts empty, and resuming the old one finds its plan", async (t) => {
  const sandbox = new Sandbox(t);
  const [old, fresh] = ["old", "fresh"].map((id) => new Session(sandbox, "claude-code", id));
  await old.plan("A", "B");
  await old.end();
  fresh.server = old.server;
  assert.equal(await fresh.start("clear"), undefined);
  await assert.rejects(fresh.call("get_task_plan"), /no plan/);
  assert.equal(
    await old.start("resume"),
    `From ToDoJo: For reference, Plan ${old.planId} has 0/2 done.\nT1 active: A\nT2 queued: B`,
  );
  assert.equal(await old.state(), "stopped", "a start is no work");
});

for (const host of ["claude-code", "codex"]) {
  test(`${host}: a subagent neither replaces its parent's plan nor stops it`, async (t) => {
    const parent = new Session(new Sandbox(t), host);
    const child = new Session(parent.sandbox, host, "kid", { parent });
    await parent.plan("Delegate", "Sum up");
    await child.send({ hook_event_name: "SubagentStart" });
    await child.plan("Look");
    await child.permission();
    assert.equal(await parent.state(), "needs_you");
    await child.toolEnd("Bash");
    await child.send({ hook_event_name: "SubagentStop" });
    assert.deepEqual([await child.state(), await parent.state()], ["ended", "working"]);
    assert.match(await parent.call("get_task_plan"), /T1 active: Delegate/);
  });
}

test("gemini: a subagent that was refused does not keep its parent working", async (t) => {
  const session = new Session(new Sandbox(t), "gemini");
  await session.prompt("Go");
  await session.plan("Delegate");
  await session.toolStart("invoke_agent", { agent_name: "generalist", prompt: "Look" });
  await session.stop("It was not allowed.");
  assert.equal(await session.state(), "stopped");
});

test("a host's own list keeps its numbers and timers, and gives way to a plan of ours", async (t) => {
  const sandbox = new Sandbox(t);
  const session = new Session(sandbox, "codex");
  const write = (...steps) =>
    session.toolEnd("update_plan", { plan: steps.map(([step, status]) => ({ step, status })) });
  await session.prompt("Go");
  await write(["Write the parser", "in_progress"], ["Add tests", "pending"], ["Tidy up", "pending"]);
  session.planId = (await sandbox.json("list"))[0].plan_id;
  const began = (await session.show()).tasks[0].intervals[0].started_at;
  await write(["Read the grammar", "completed"], ["Write the new parser", "in_progress"], ["Add tests", "pending"]);
  const { tasks } = await session.show();
  assert.deepEqual(
    tasks.map((task) => `${task.task_id} ${task.status}`),
    ["T4 completed", "T1 active", "T2 queued", "T3 skipped"],
  );
  assert.deepEqual(tasks[1].intervals, [{ started_at: began, ended_at: null }]);

  await session.plan("Ours");
  await write(["Theirs", "in_progress"]);
  assert.equal((await sandbox.json("list")).length, 2);
  assert.equal(statuses(await session.show()), "active");
});

test("claude-code: TaskCreate and TaskUpdate are mirrored by their ids", async (t) => {
  const sandbox = new Sandbox(t);
  const session = new Session(sandbox, "claude-code");
  const update = (taskId, status, success = true) =>
    session.toolEnd("TaskUpdate", { taskId, status }, { success, taskId });
  await session.prompt("Go");
  for (const id of ["7", "8", "9"]) await session.toolEnd("TaskCreate", { subject: `Task ${id}` }, { task: { id } });
  await update("7", "in_progress");
  await update("8", "deleted");
  await update("9", "completed", false);
  session.planId = (await sandbox.json("list"))[0].plan_id;
  assert.equal(statuses(await session.show()), "active skipped queued");
});

test("claude-code: its status file tells of an answer and of an Esc, and rubbish in it is ignored", async (t) => {
  const sandbox = new Sandbox(t);
  const folder = join(sandbox.home, ".claude/sessions");
  mkdirSync(folder, { recursive: true });
  const file = join(folder, `${process.pid}.json`);
  const session = new Session(sandbox, "claude-code");
  const becomes = (state, status, waitingFor) => {
    writeFileSync(file, JSON.stringify({ sessionId: session.id, status, waitingFor }));
    return eventually(async () => assert.equal(await session.state(), state));
  };
  await session.prompt("Go");
  await session.plan("A");
  writeFileSync(file, "{half");
  await becomes("needs_you", "waiting", "permission prompt");
  await becomes("working", "busy");
  await becomes("stopped", "idle");
  assert.match(await sandbox.todojo("status"), /Interrupted/);
});

test("a prompt records the branch and the tmux pane, but no pane of a host that serves others", async (t) => {
  const sandbox = new Sandbox(t, { TMUX: "/tmp/a,b/default,12,0", TMUX_PANE: "%7" });
  execFileSync("git", ["init", "--quiet", "--initial-branch=fix-race", sandbox.project], { env: sandbox.env });
  const through = (id, ...words) => {
    const input = new Session(sandbox, "codex", id).payload({ hook_event_name: "UserPromptSubmit", prompt: "Go" });
    const host = `require("child_process").execFileSync(process.argv[1], ["hook", "codex"], { stdio: "inherit" })`;
    return sandbox.run(["-e", host, todojoProgram, ...words], { program: process.execPath, input });
  };
  await through("plain");
  await through("daemon", "app-server");
  const [daemon, plain] = JSON.parse(
    sql(
      sandbox.database,
      "SELECT json_group_array(json(state -> '$.facts')) FROM (SELECT state FROM sessions ORDER BY key)",
    ),
  );
  assert.deepEqual(
    [plain.location.branch, plain.terminal.tmux_socket, plain.terminal.tmux_pane],
    ["fix-race", "/tmp/a,b/default", "%7"],
  );
  assert.deepEqual([daemon.location.branch, daemon.terminal ?? null], ["fix-race", null]);
});

test("a plan has the folder of the tool call that makes it, for which no terminal is looked up", async (t) => {
  const sandbox = new Sandbox(t);
  const [ours, mirrored] = ["ours", "mirrored"].map((name) => join(sandbox.root, name));
  execFileSync("git", ["init", "--quiet", "--initial-branch=moved", ours], { env: sandbox.env });
  const [first, second] = ["s1", "s2"].map((id) => new Session(sandbox, "codex", id));
  for (const session of [first, second]) {
    await session.prompt("Go");
    session.env = { TMUX: "/tmp/default,12,0", TMUX_PANE: "%7" };
  }
  await first.send({ hook_event_name: "PreToolUse", tool_name: "mcp__todojo__create_task_plan", cwd: ours });
  await first.plan("A");
  const list = { tool_name: "update_plan", tool_input: { plan: [{ step: "B" }] } };
  await second.send({ hook_event_name: "PostToolUse", ...list, cwd: mirrored });

  const plans = await sandbox.json("list");
  const shown = await Promise.all(plans.map((plan) => sandbox.json("show", plan.plan_id)));
  assert.deepEqual(
    shown.map(({ session }) => [session.cwd, session.branch]),
    [
      [mirrored, null],
      [ours, "moved"],
    ],
  );
  assert.doesNotMatch(sql(sandbox.database, "SELECT state FROM sessions"), /%7/);
});

test("a moved data folder reaches the hook as arguments", async (t) => {
  const sandbox = new Sandbox(t);
  const [home, database, log] = ["dätä folder", "moved.sqlite", "moved.log"].map((name) => join(sandbox.root, name));
  const args = ["--home", home, "--db", database, "--log", log, "--debug"];
  await new Session(sandbox, "codex", "s1", { args }).prompt("Go");
  assert.deepEqual([database, log, sandbox.data].map(existsSync), [true, true, false]);
  Object.assign(sandbox.env, { TODOJO_HOME: home, TODOJO_DB_PATH: database });
  assert.deepEqual(
    (await events(sandbox)).map((event) => event.kind),
    ["working"],
  );
});

test("a mirrored list brings up the app, detached and with the hook's data folder, only on a display", async (t) => {
  const sandbox = new Sandbox(t);
  const [program, started] = ["todojo", "started"].map((name) => join(sandbox.root, name));
  copyFileSync(todojoProgram, program);
  const app = `#!/bin/sh\necho "$1 $TODOJO_HOME $$ $(cut -d' ' -f6 /proc/$$/stat)" >> '${started}'\n`;
  writeFileSync(`${program}-app`, app, { mode: 0o755 });
  const list = { hook_event_name: "PostToolUse", tool_name: "update_plan", tool_input: { plan: [{ step: "A" }] } };
  for (const [name, env] of [
    ["unseen", {}],
    ["seen", { DISPLAY: "scratch" }],
  ]) {
    const input = new Session(sandbox, "codex").payload(list);
    await sandbox.run(["hook", "codex", "--home", join(sandbox.root, name)], { program, input, env });
  }
  await eventually(() => assert.match(readFileSync(started, "utf8"), /^--background \S+\/seen (\d+) \1\n$/));
});
