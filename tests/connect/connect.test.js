import assert from "node:assert/strict";
import { chmodSync, existsSync, mkdirSync, readFileSync, renameSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { tokens } from "../support/tokens.js";
import { HOSTS, Home, settle, tree } from "./support.js";

const hostsOf = (outcomes) => outcomes.map(({ host }) => host);

test("connect finds all five, twice changes nothing, and disconnect gives every byte back", async (t) => {
  const home = new Home(t);
  settle(home);
  const before = home.tree();

  const said = await home.todojo("connect");
  assert.equal(said.match(/: connected$/gm).length, 5);
  assert.equal(said.match(/Next: Restart/g).length, 5);
  assert.equal(said.match(/trust ToDoJo's hooks/g).length, 1);
  assert.doesNotMatch(home.read(".codex/config.toml"), /hooks\.state|trusted_hash/);

  const connected = tree(home.home);
  const [settings, copy] = [statSync(home.path(".claude.json")), statSync(home.copy)];
  assert.equal((await home.todojo("connect")).match(/: already connected$/gm).length, 5);
  assert.deepEqual(tree(home.home), connected);
  assert.equal(statSync(home.path(".claude.json")).ino, settings.ino);
  assert.equal(statSync(home.copy).ino, copy.ino);

  assert.deepEqual(hostsOf(await home.json("disconnect")), HOSTS);
  assert.deepEqual(home.tree(), before);
  assert.equal(await home.todojo("disconnect"), "No host is connected.\n");
});

test("only hosts that are found, or named, are touched", async (t) => {
  const home = new Home(t);
  const none = await home.run(["connect"]);
  assert.equal(none.code, 1);
  assert.match(none.stderr, /No agent host was found/);
  assert.match((await home.run(["connect", "cursor"])).stderr, /codex, claude-code, opencode, gemini, pi/);
  await home.todojo("disconnect");
  assert.deepEqual(tree(home.home), {});

  mkdirSync(home.env.PATH);
  symlinkSync("/bin/true", join(home.env.PATH, "gemini"));
  assert.deepEqual(hostsOf(await home.json("connect")), ["gemini"]);
  assert.match(await home.todojo("connect", "pi"), /Pi, which was not found/);
  await home.todojo("disconnect", "gemini");
  assert.ok(existsSync(home.path(".pi/agent/extensions/todojo.ts")));
  await home.todojo("disconnect");
  assert.deepEqual(home.tree(), {});
});

test("a dry run shows the changes and no secret, and writes nothing", async (t) => {
  const home = new Home(t);
  settle(home);
  for (const [command, sign] of [
    ["connect", "+"],
    ["disconnect", "-"],
  ]) {
    const before = tree(home.home);
    const [text, planned] = [await home.todojo(command, "--dry-run"), await home.json(command, "--dry-run")];
    assert.deepEqual(tree(home.home), before);
    assert.ok(text.includes(`${sign} mcp_servers.todojo.command = "${home.copy}"`), text);
    assert.ok(text.includes(`${sign} permissions.allow: "mcp__todojo"`), text);
    assert.doesNotMatch(text + JSON.stringify(planned), /s3cret/);
    assert.deepEqual(await home.json(command), planned);
  }
});

test("links and permissions survive, and backups are private", async (t) => {
  const home = new Home(t);
  settle(home);
  const original = home.read(".gemini/settings.json");
  mkdirSync(home.path("dotfiles"));
  renameSync(home.path(".gemini/settings.json"), home.path("dotfiles/gemini.json"));
  symlinkSync("../dotfiles/gemini.json", home.path(".gemini/settings.json"));
  chmodSync(home.path("dotfiles/gemini.json"), 0o664);
  chmodSync(home.path(".claude.json"), 0o600);
  const before = home.tree();
  const mode = (path) => statSync(path).mode & 0o777;

  await home.todojo("connect");
  assert.match(home.read("dotfiles/gemini.json"), /mcpServers/);
  const backup = join(home.data, "host-backups", home.path(".gemini/settings.json.original"));
  assert.equal(readFileSync(backup, "utf8"), original);
  assert.deepEqual([mode(backup), mode(home.data)], [0o600, 0o700]);

  await home.todojo("disconnect");
  assert.deepEqual(home.tree(), before);
  assert.deepEqual([mode(home.path("dotfiles/gemini.json")), mode(home.path(".claude.json"))], [0o664, 0o600]);
});

test("a link that has no target yet is written through, and stays", async (t) => {
  const home = new Home(t);
  mkdirSync(home.path(".gemini"));
  symlinkSync("../gemini.json", home.path(".gemini/settings.json"));
  await home.todojo("connect");
  assert.match(home.read("gemini.json"), /mcpServers/);
  await home.todojo("disconnect");
  assert.equal(home.tree()[".gemini/settings.json"], "-> ../gemini.json");
  assert.deepEqual(JSON.parse(home.read("gemini.json")), {});
});

for (const [kind, spoil, cause] of [
  ["is not JSON", (home, name) => home.write(name, '{\n"hooks": {,\n}'), /line 2 is not valid JSON/],
  ["is UTF-16", (home, name) => home.write(name, Buffer.from("\ufeff{}", "utf16le")), /not saved as UTF-8/],
  ["is read-only", (home, name) => chmodSync(home.path(name), 0o444), /read-only/],
]) {
  test(`a file that ${kind} is named, its host is left whole, and the others connect`, async (t) => {
    const home = new Home(t);
    settle(home);
    spoil(home, ".codex/hooks.json");
    const before = tree(home.path(".codex"));

    const { code, stdout, stderr } = await home.run(["connect"]);
    assert.equal(code, 1);
    assert.ok(stderr.includes(`${home.path(".codex/hooks.json")} was left alone`), stderr);
    assert.match(stderr, cause);
    assert.equal(stdout.match(/: connected$/gm).length, 4);
    assert.deepEqual(tree(home.path(".codex")), before);
  });
}

test("what a host writes to its file while connected survives disconnect", async (t) => {
  const home = new Home(t);
  await home.todojo("connect", "claude-code");
  const state = JSON.parse(home.read(".claude.json"));
  state.mcpServers.other = { command: "other" };
  home.write(".claude.json", JSON.stringify({ startups: 3, ...state }, null, 2));
  await home.todojo("disconnect");
  assert.equal(
    home.read(".claude.json"),
    JSON.stringify({ startups: 3, mcpServers: { other: { command: "other" } } }, null, 2),
  );
});

test("disconnect says when Codex will forget its trust in the user's own hooks", async (t) => {
  const home = new Home(t);
  settle(home);
  await home.todojo("connect", "codex");
  assert.doesNotMatch(await home.todojo("disconnect", "--dry-run"), /Trust/);
  const settings = JSON.parse(home.read(".codex/hooks.json"));
  settings.hooks.Stop.push({ hooks: [{ type: "command", command: "later" }] });
  home.write(".codex/hooks.json", JSON.stringify(settings));
  assert.match(await home.todojo("disconnect"), /Trust your later hooks again/);
});

test("commands that run at once all take effect", async (t) => {
  const home = new Home(t);
  await Promise.all([...HOSTS, ...HOSTS].map((host) => home.todojo("connect", host)));
  assert.deepEqual(hostsOf(await home.json("disconnect")), HOSTS);
  assert.deepEqual(home.tree(), {});
});

test("a dialect stays until another is named", async (t) => {
  const home = new Home(t);
  const tools = async () => (await (await home.registeredServer()).client.listTools()).tools.map(({ name }) => name);
  await home.todojo("connect", "claude-code", "pi", "--tools", "copilot");
  assert.equal((await home.todojo("connect")).match(/already connected/g).length, 2);
  assert.deepEqual(await tools(), ["manage_todo_list"]);
  assert.match(home.read(".pi/agent/extensions/todojo.ts"), /^const setup: Setup = .*"--tools","copilot"/m);
  await home.todojo("connect", "--tools", "todojo");
  assert.ok((await tools()).includes("create_task_plan"));
});

test("a moved data folder, database and log reach the server and the hooks", async (t) => {
  const home = new Home(t);
  home.moveData("moved dätä");
  home.env.TODOJO_DB_PATH = join(home.root, "other disk", "plans.db");
  home.env.TODOJO_LOG_PATH = join(home.root, "other disk", "todojo.log");
  await home.todojo("connect", ...HOSTS);

  await (await home.registeredServer()).plan("Moved");
  const hookOf = (name) => JSON.parse(home.read(name)).hooks.SessionStart[0].hooks[0];
  const inShell = ({ command }) => ({ command: "/bin/sh", args: ["-c", command] });
  const hooks = {
    codex: inShell(hookOf(".codex/hooks.json")),
    gemini: inShell(hookOf(".gemini/settings.json")),
    "claude-code": hookOf(".claude/settings.json"),
  };
  const env = { TODOJO_HOME: "", TODOJO_DB_PATH: "", TODOJO_LOG_PATH: "" };
  const input = JSON.stringify({
    hook_event_name: "SessionStart",
    session_id: "s",
    source: "startup",
    cwd: home.project,
  });
  for (const { command, args } of Object.values(hooks)) await home.run(args, { program: command, input, env });

  assert.equal((await home.json("list"))[0].title, "Moved");
  for (const { host, findings } of await home.json("doctor")) {
    assert.equal(
      findings.some(({ text }) => text.startsWith("Its last event")),
      host in hooks,
      host,
    );
  }
  assert.ok(home.read(".config/opencode/plugins/todojo.ts").includes(`"TODOJO_HOME":"${home.data}"`));
  assert.ok(!existsSync(home.path(".todojo")) && !existsSync(home.database));
});

test("each host gets the one skill, of at most 400 tokens, unless the user has their own", async (t) => {
  const home = new Home(t);
  home.write(".gemini/skills/todojo/SKILL.md", "Mine");
  await home.todojo("connect", ...HOSTS);
  const skills = () => Object.entries(home.tree()).flatMap(([name, text]) => (name.endsWith("SKILL.md") ? [text] : []));
  const ours = skills().filter((text) => text !== "Mine");
  assert.deepEqual([ours.length, new Set(ours).size], [4, 1]);
  assert.ok(tokens(ours[0]) <= 400, `${tokens(ours[0])} tokens`);
  t.diagnostic(`the skill has ${tokens(ours[0])} tokens`);
  await home.todojo("disconnect");
  assert.deepEqual(skills(), ["Mine"]);
});
