import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { Desktop } from "../support/desktop.js";
import { eventually } from "../support/sandbox.js";
import { Home, settle, tree } from "./support.js";

const exists = (pid) => existsSync(`/proc/${pid}`);

test("uninstall disconnects every host, ends its sidecars, and keeps the plans", async (t) => {
  const home = new Home(t);
  settle(home);
  mkdirSync(home.path(".config/autostart"));
  const before = home.tree();
  home.write(".config/autostart/ToDoJo.desktop", "[Desktop Entry]\n");
  await home.todojo("connect");
  await home.run(["connect", "codex"], { env: { CODEX_HOME: home.path("work codex") } });
  const sidecar = await home.registeredServer();
  await sidecar.plan("Kept");

  const neighbour = new Home(t);
  await neighbour.todojo("connect", "claude-code");
  const theirs = await neighbour.registeredServer();

  const { code, stdout } = await home.run(["uninstall"], { program: home.copy });
  assert.equal(code, 0);
  assert.match(stdout, /Your plans and settings remain/);
  assert.deepEqual(home.tree(), before);
  await eventually(() => assert.ok(!exists(sidecar.pid)));
  assert.ok(!(await theirs.plan("Unharmed")).isError);
  assert.equal((await home.json("list"))[0].title, "Kept");
  assert.ok(!existsSync(dirname(home.copy)));
});

test("the copy starts the real app, and --purge quits it and erases its files", async (t) => {
  const desktop = await Desktop.start(t, { driven: false });
  await desktop.todojo("connect", "pi");
  assert.equal((await desktop.run([], { program: join(desktop.data, "bin/todojo") })).code, 0);
  await eventually(async () => assert.ok(await desktop.findWindow()));
  assert.match(await desktop.todojo("doctor"), /The app is running/);
  await desktop.todojo("uninstall", "--purge");
  await eventually(async () => assert.equal(await desktop.findWindow(), undefined));
  assert.deepEqual(existsSync(desktop.data) && Object.keys(tree(desktop.data)), false);
});

test("--purge leaves no trace, even of a sidecar that ran from a replaced copy", async (t) => {
  const home = new Home(t);
  await home.todojo("connect", "claude-code", "codex");
  const sidecar = await home.registeredServer();
  await sidecar.plan("Erased");
  await home.run(["refresh"], { program: home.install("upgrade") });
  home.write(".todojo/config.toml", "");
  home.write(".todojo/window/WebKitCache/salt", "");
  home.write(".todojo/logs/todojo.log.1", "");
  home.write(".todojo/todojo.sqlite.backup-format1-x", "");
  await home.todojo("uninstall", "--purge");
  await eventually(() => assert.ok(!exists(sidecar.pid)));
  assert.deepEqual(tree(home.home), {});
});

test("--purge removes only what is ours from a folder that holds other things", async (t) => {
  const home = new Home(t);
  home.moveData("documents");
  const theirs = ["thesis.txt", "bin/tool", "logs/other.log", "run/notes", "window/blinds.txt", "todojo.sqlite.notes"];
  for (const name of theirs) {
    mkdirSync(dirname(join(home.data, name)), { recursive: true });
    writeFileSync(join(home.data, name), name);
  }
  const before = tree(home.data);
  await home.todojo("connect", "claude-code");
  await (await home.registeredServer()).plan("Erased");
  assert.match(await home.todojo("uninstall", "--purge"), /Other files remain/);
  assert.deepEqual(tree(home.data), before);
});

test("--purge erases a moved database, but not another program's file that a variable names", async (t) => {
  const home = new Home(t);
  home.env.TODOJO_DB_PATH = home.path("plans.db");
  await (await home.agent()).plan(["Erased"]);
  await home.todojo("uninstall", "--purge");
  assert.deepEqual(home.tree(), {});

  home.env.TODOJO_LOG_PATH = home.path("everything.log");
  for (const name of ["plans.db", "everything.log"]) home.write(name, "Theirs. ".repeat(100));
  assert.equal((await home.todojo("uninstall", "--purge")).match(/was left/g).length, 2);
  assert.equal(readFileSync(home.path("plans.db"), "utf8"), "Theirs. ".repeat(100));
  assert.ok(existsSync(home.path("everything.log")));
});

test("while a connected host's file cannot be parsed, the copy that it runs stays", async (t) => {
  const home = new Home(t);
  await home.todojo("connect", "codex", "pi");
  const hooks = home.read(".codex/hooks.json");
  home.write(".codex/hooks.json", `${hooks}}`);
  const { code, stderr } = await home.run(["uninstall", "--purge"]);
  assert.equal(code, 1);
  assert.match(stderr, /hooks\.json was left alone[^]*still connected/);
  assert.ok(existsSync(home.copy) && !existsSync(home.path(".pi")));

  home.write(".codex/hooks.json", hooks);
  await home.todojo("uninstall", "--purge");
  assert.deepEqual(tree(home.home), {});
});
