// The window agrees with the store, whatever happens to the processes and the files.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { Desktop } from "../support/desktop.js";
import { appProgram, eventually, Sandbox } from "../support/sandbox.js";
import { becomes, caughtUp, withPlan } from "./support.js";

function children(pid) {
  const ofThread = (thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, "utf8").match(/\d+/g) ?? [];
  return readdirSync(`/proc/${pid}/task`).flatMap(ofThread);
}

async function shownSeconds(app) {
  const [, minutes, seconds] = /(\d+):(\d\d)/.exec((await app.compact.rows())[0]);
  return Number(minutes) * 60 + Number(seconds);
}

/** Waits until the timer shows what the store says, and has reached `least` seconds. */
function timerAgrees(desktop, app, plan, least) {
  const stored = async () => Math.floor((await desktop.json("show", plan)).tasks[0].work_ms / 1000);
  return eventually(async () => {
    const [before, shown, after] = [await stored(), await shownSeconds(app), await stored()];
    assert.ok(least <= shown && before <= shown && shown <= after, `${shown} is not in ${before}..${after}`);
    return shown;
  });
}

test("a killed app shows what it missed, and timers are right after restarting either process", async (t) => {
  const { desktop, app, agent, plan } = await withPlan(t);
  const first = await timerAgrees(desktop, app, plan, 1);
  app.child.kill("SIGKILL");
  await app.child.exited;
  await agent.call("add_task", { title: "Added meanwhile" });
  const again = await desktop.launch(["--background"]);
  await again.compact.shows(/0\/4/);
  await timerAgrees(desktop, again, plan, first + 1);

  // Nothing is written when a sidecar is killed, so only the lapse of its lease can stop the timer.
  process.kill(agent.pid, "SIGKILL");
  await again.compact.shows(/Stopped/);
  const stopped = await timerAgrees(desktop, again, plan, 0);
  await (await desktop.agent({ session: "first" })).call("start_task", { task_id: "T1" });
  await again.compact.shows(/Active/);
  await timerAgrees(desktop, again, plan, stopped + 1);
});

test("a page whose process is killed comes back", async (t) => {
  const desktop = await Desktop.start(t, { driven: false });
  const app = desktop.spawn(appProgram);
  // Only a running page makes its window as high as its rows.
  const height = async () => (await desktop.geometry()).height;
  await desktop.shown();
  for (const session of ["first", "second"]) await (await desktop.agent({ session })).plan(["One"]);
  await becomes(height, 88);
  const page = children(app.pid).find((pid) => readFileSync(`/proc/${pid}/comm`, "utf8").startsWith("WebKitWeb"));
  process.kill(Number(page), "SIGKILL");
  await (await desktop.agent({ session: "third" })).plan(["One"]);
  await becomes(height, 132);
});

test("a change that rings no doorbell shows all the same", async (t) => {
  const { desktop, app } = await withPlan(t);
  const elsewhere = { TODOJO_HOME: join(desktop.root, "elsewhere"), TODOJO_DB_PATH: desktop.database };
  const unheard = await desktop.agent({ session: "first", env: elsewhere });
  await unheard.call("advance_task", { complete_task_id: "T1" });
  await app.compact.shows(/Fix the race/);
  assert.equal(existsSync(join(elsewhere.TODOJO_HOME, "run/doorbell")), false);
});

test("a store that cannot be opened is named and left alone, and the window recovers", async (t) => {
  const desktop = await Desktop.start(t);
  const foreign = "These are somebody's notes, and not a database.\n".repeat(100);
  mkdirSync(desktop.data);
  writeFileSync(desktop.database, foreign);
  const app = await desktop.launch(["--background"]);
  await desktop.shown();
  await app.compact.shows(/todojo\.sqlite: it is not a ToDoJo database/);
  assert.equal(readFileSync(desktop.database, "utf8"), foreign);

  rmSync(desktop.database);
  await (await desktop.agent({ session: "first" })).plan(["Back again"]);
  await app.compact.shows(/Back again/);
});

test("a data folder that cannot be made is named too", async (t) => {
  const desktop = await Desktop.start(t);
  writeFileSync(desktop.data, "a file where the folder should be");
  const app = await desktop.launch();
  await app.compact.shows(/cannot use its store .*todojo\.sqlite/);
});

test("it follows a data folder that is replaced or deleted, and stays its only app", async (t) => {
  const { desktop, app, agent } = await withPlan(t);
  const restored = join(desktop.root, "restored");
  const env = { TODOJO_HOME: restored, DISPLAY: "" };
  await (await desktop.agent({ session: "other", env })).plan(["From the backup"]);
  const takesRequests = async () => {
    await eventually(() => statSync(join(desktop.data, "run/app.lock")));
    await caughtUp(app);
    await desktop.todojo("window", "hide");
    await desktop.hidden();
    await desktop.todojo("window", "show");
    assert.equal(await desktop.tool("xdotool", "getwindowpid", await desktop.shown()), String(app.child.pid));
  };
  await agent.client.close();

  app.child.kill("SIGSTOP");
  renameSync(desktop.data, join(desktop.root, "old"));
  renameSync(restored, desktop.data);
  app.child.kill("SIGCONT");
  await becomes(async () => (await app.compact.rows()).map((row) => /From the backup/.test(row)), [true]);
  await takesRequests();

  rmSync(desktop.data, { recursive: true, maxRetries: 5 });
  await desktop.hidden();
  await eventually(() => statSync(join(desktop.data, "run/app.lock")));
  await (await desktop.agent({ session: "third" })).plan(["Afresh"]);
  await app.compact.shows(/Afresh/);
  await takesRequests();
});

test("no process of the app listens on a port, and its files are the user's alone", async (t) => {
  const desktop = await Desktop.start(t, { driven: false });
  const app = desktop.spawn(appProgram);
  await desktop.shown();
  await desktop.todojo("window", "full");
  await desktop.shown("ToDoJo Plans");
  const processes = await eventually(() => {
    const found = [app.pid, ...children(app.pid)];
    assert.ok(found.length >= 4, "the app, its network process and a process for each page");
    return found;
  });
  const sockets = await desktop.tool("ss", "--all", "--tcp", "--udp", "--numeric", "--processes");
  for (const pid of processes) assert.doesNotMatch(sockets, new RegExp(`pid=${pid},`));

  await desktop.todojo("window", "quit");
  await app.exited;
  const files = readdirSync(desktop.data, { recursive: true });
  assert.ok(files.includes("window/.window-state.json"));
  assert.deepEqual(
    files.filter((file) => statSync(join(desktop.data, file)).mode & 0o077),
    [],
  );
});

test("with no display it says so, and names the command for a terminal", async (t) => {
  const sandbox = new Sandbox(t);
  const { code, stderr } = await sandbox.run([], { program: appProgram, env: { XDG_RUNTIME_DIR: sandbox.root } });
  assert.equal(code, 1);
  assert.match(stderr, /no display.*todojo watch/);
});

test("a quit that a dying app never took ends at once, and does not reach the next app", async (t) => {
  const desktop = await Desktop.start(t, { driven: false });
  const app = desktop.spawn(appProgram);
  await desktop.shown();
  app.kill("SIGSTOP");
  const requests = () => readdirSync(join(desktop.data, "run")).filter((name) => name.startsWith("request-"));
  const quitting = desktop.todojo("window", "quit");
  await eventually(() => assert.equal(requests().length, 1));
  app.kill("SIGKILL");
  await quitting;
  assert.deepEqual(requests(), []);
});
