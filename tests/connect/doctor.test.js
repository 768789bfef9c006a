import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { HOSTS, Home, diagnose, settle } from "./support.js";

test("a sound setup passes, with a round trip per host that leaves nothing in the store", async (t) => {
  const home = new Home(t);
  settle(home);
  await home.todojo("connect");
  await home.todojo("connect", "pi", "--tools", "pi-todo");
  const text = await home.todojo("doctor");
  assert.doesNotMatch(text, /FAIL/);
  assert.equal(text.match(/The server answers, with 11 tools/g).length, 5);
  assert.equal(text.match(/The server answers, with 1 tool\./g).length, 1);
  assert.equal(text.match(/No event has come/g).length, 5);
  assert.equal(await home.todojo("events", "--json"), "");
});

test("--quick says who is found and connected, and opens nothing", async (t) => {
  const home = new Home(t);
  mkdirSync(home.path(".gemini"));
  await home.todojo("connect", "codex");
  const reports = await home.json("doctor", "--quick");
  assert.deepEqual(
    reports.map(({ host, found, connected, findings }) => [host, found, connected, findings]),
    [null, ...HOSTS].map((host) => [
      host,
      [null, "codex", "gemini"].includes(host),
      [null, "codex"].includes(host),
      [],
    ]),
  );
  assert.ok(!existsSync(home.database));
});

test("a host that the user left out is no failure", async (t) => {
  const home = new Home(t);
  settle(home);
  await home.todojo("connect", "codex");
  assert.match(await home.todojo("doctor"), /Pi: not connected\n.*todojo connect pi/);
});

const edit = (name, change) => (home) => home.write(name, change(home.read(name)));

for (const [fault, host, cause, expected] of [
  ["that no host is connected", "codex", (home) => home.todojo("disconnect"), /not set up.*todojo connect codex/],
  ["a server that was lost", "claude-code", (home) => home.write(".claude.json", "{}"), /not set up/],
  [
    "a missing hook",
    "gemini",
    edit(".gemini/settings.json", (text) => text.replace('"AfterAgent"', '"AfterAll"')),
    /settings\.json is missing or out of date.*todojo connect gemini/,
  ],
  [
    "a missing skill",
    "pi",
    (home) => rmSync(home.path(".pi/agent/skills"), { recursive: true }),
    /SKILL\.md is missing/,
  ],
  ["a missing copy", "opencode", (home) => rmSync(home.copy), /bin\/todojo fails.*todojo connect opencode/],
  ["a copy that is no server", "pi", (home) => writeFileSync(home.copy, "#!/bin/sh\n"), /fails: it stopped/],
]) {
  test(`doctor finds ${fault}, and its fix works`, async (t) => {
    const home = new Home(t);
    home.write(".codex/config.toml", "");
    await home.todojo("connect", "codex", host);
    await cause(home);
    const { code, failures } = await diagnose(home, host);
    assert.equal(code, 1);
    assert.match(failures, expected);
    await home.todojo("connect", host);
    await home.todojo("doctor");
  });
}

for (const [fault, host, cause, expected] of [
  [
    "hooks that are switched off",
    "claude-code",
    edit(".claude/settings.json", (text) => text.replace("{", '{"disableAllHooks": true,')),
    /disableAllHooks = true in .*settings\.json/,
  ],
  [
    "a server that is switched off",
    "codex",
    edit(".codex/config.toml", (text) => `${text}enabled = false\n`),
    /enabled = false/,
  ],
  ["a file that cannot be parsed", "codex", edit(".codex/hooks.json", () => "{"), /hooks\.json was left alone: line 1/],
  [
    "a plugin beside the connection",
    "codex",
    edit(".codex/config.toml", (text) => `${text}[plugins."todojo@todojo"]\nenabled = true\n`),
    /each hook runs twice.*codex plugin remove/,
  ],
  ["another data folder", "codex", (home) => home.moveData("elsewhere"), /another place/],
  ["a bad setting", null, (home) => home.write(".todojo/config.toml", "colour = 1\n"), /config\.toml line 1/],
]) {
  test(`doctor names ${fault}`, async (t) => {
    const home = new Home(t);
    await home.todojo("connect", host ?? "pi");
    cause(home);
    const { code, failures } = await diagnose(home, host);
    assert.equal(code, 1);
    assert.match(failures, expected);
  });
}

test("doctor names a store that is not one, and leaves it", async (t) => {
  const home = new Home(t);
  const foreign = "Not a database. ".repeat(100);
  home.write(".todojo/todojo.sqlite", foreign);
  const { code, stdout } = await home.run(["doctor"]);
  assert.equal(code, 1);
  assert.match(stdout, /FAIL .*todojo\.sqlite.*\n +Fix: /);
  assert.equal(readFileSync(home.database, "utf8"), foreign);
});
