import assert from "node:assert/strict";
import { appendFileSync, existsSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { HOSTS, Home, diagnose, tree } from "./support.js";

/** Connects every host from an installation of its own. */
async function connected(t) {
  const home = new Home(t);
  const program = home.install("my programs");
  const run = async (...args) => assert.equal((await home.run(args, { program })).code, 0);
  await run("connect", ...HOSTS);
  return { home, program, run };
}

/** Another build that runs just the same. */
const rebuild = (program) => appendFileSync(program, "rebuilt");
const isCopyOf = (home, program) => readFileSync(home.copy).equals(readFileSync(program));

function recordVersion(home, version) {
  const record = join(home.data, "bin/todojo-source.json");
  writeFileSync(record, JSON.stringify({ ...JSON.parse(readFileSync(record, "utf8")), version }));
}

test("an upgraded command replaces the copy under a running sidecar, and no host's settings", async (t) => {
  const { home, program, run } = await connected(t);
  const running = await home.registeredServer();
  await running.plan("Before");
  const before = home.tree();
  const [skill, plugin] = [".codex/skills/todojo/SKILL.md", ".pi/agent/extensions/todojo.ts"];
  for (const name of [skill, plugin]) home.write(name, `// older\n${home.read(name)}`);
  const hooks = statSync(home.path(".codex/hooks.json")).ino;

  rebuild(program);
  await run("list");
  assert.ok(isCopyOf(home, program));
  assert.deepEqual(home.tree(), before);
  assert.equal(statSync(home.path(".codex/hooks.json")).ino, hooks);
  await running.plan("During");
  await (await home.registeredServer()).plan("After");
  assert.deepEqual(
    (await home.json("list")).map(({ title }) => title),
    ["After", "During", "Before"],
  );
});

test("connecting one host after an upgrade brings the others' plugins along", async (t) => {
  const { home, program, run } = await connected(t);
  const plugin = ".config/opencode/plugins/todojo.ts";
  const installed = home.read(plugin);
  home.write(plugin, `// older\n${installed}`);
  rebuild(program);
  await run("connect", "codex");
  assert.ok(isCopyOf(home, program));
  assert.equal(home.read(plugin), installed);
});

test("neither the server nor a hook refreshes", async (t) => {
  const { home, program, run } = await connected(t);
  rebuild(program);
  await run("mcp");
  await run("hook", "codex");
  assert.ok(!isCopyOf(home, program));
  assert.match((await diagnose(home, null, { program })).failures, /out of date.*todojo connect/);
  await run("refresh");
  assert.ok(isCopyOf(home, program));
});

test("a newer copy is never replaced, an older one always, and equals do not take turns", async (t) => {
  const { home, program, run } = await connected(t);
  const other = home.install("cargo");
  rebuild(other);
  await home.run(["list"], { program: other });
  assert.ok(isCopyOf(home, program));
  recordVersion(home, "0.0.9");
  await home.run(["list"], { program: other });
  assert.ok(isCopyOf(home, other));

  recordVersion(home, "100.0.0");
  const skill = ".codex/skills/todojo/SKILL.md";
  home.write(skill, `Newer\n${home.read(skill)}`);
  await run("list");
  await run("refresh");
  assert.match((await home.run(["connect"], { program })).stderr, /Hosts run a newer ToDoJo/);
  assert.match(home.read(skill), /^Newer/);
  assert.ok(isCopyOf(home, other));
});

test("refresh makes nothing where nothing is connected, and brings back a deleted copy", async (t) => {
  const idle = new Home(t);
  await idle.todojo("refresh");
  assert.deepEqual(tree(idle.home), {});
  await idle.todojo("list");
  assert.ok(!existsSync(dirname(idle.copy)));

  const { home, program, run } = await connected(t);
  rmSync(dirname(home.copy), { recursive: true });
  await run("refresh");
  assert.ok(isCopyOf(home, program));
});

test("refresh keeps a plugin's dialect, and reaches a host that only a shell's variable leads to", async (t) => {
  const home = new Home(t);
  await home.run(["connect", "pi", "--tools", "todo"], { env: { PI_CODING_AGENT_DIR: "~/work pi" } });
  const name = "work pi/extensions/todojo.ts";
  const installed = home.read(name);
  home.write(name, `// older\n${installed}`);
  await home.todojo("refresh");
  assert.equal(home.read(name), installed);
});

test("the copy knows where the app is, also one that was installed later", async (t) => {
  const { home, program, run } = await connected(t);
  const byCopy = () => diagnose(home, null, { program: home.copy, env: { DISPLAY: ":none" } });
  assert.match((await byCopy()).failures, /The app was not found/);
  const app = join(dirname(program), "todojo-app");
  writeFileSync(app, "");
  await run("list");
  assert.ok((await byCopy()).fine.includes(`The app ${app} is not running`));
});

test("the record of connected hosts is read as 0.3.0 wrote it, and keeps a host that is unknown", async (t) => {
  const home = new Home(t);
  const [folder, record] = [home.path("work pi"), ".todojo/connected-hosts.json"];
  await home.run(["connect", "pi"], { env: { PI_CODING_AGENT_DIR: folder } });
  const pi = { place: { host: "pi", base: folder, folder }, created: [folder, join(folder, "extensions")] };
  const unknown = { place: { host: "emacs", base: home.home, folder: home.path(".emacs.d") }, created: [], more: 1 };
  home.write(record, JSON.stringify([unknown, pi]));

  await home.todojo("connect", "codex");
  await home.todojo("uninstall");
  assert.ok(!existsSync(join(folder, "extensions")));
  assert.deepEqual(JSON.parse(home.read(record)), [unknown]);
});
