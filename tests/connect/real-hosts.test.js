// What only the real hosts can confirm of what connect writes.
import assert from "node:assert/strict";
import { appendFileSync, mkdirSync, readFileSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, test } from "node:test";
import { claudeCode, codex, gemini, opencode, pi } from "../hosts/support/hosts.js";
import { plan, say } from "../hosts/support/model.js";
import { Workplace } from "../hosts/support/workplace.js";
import { repository } from "../support/sandbox.js";
import { Home, diagnose } from "./support.js";

async function start(t, host) {
  const home = new Home(t);
  home.env.PATH = "/usr/bin:/bin";
  return { home, place: await Workplace.start(home, host, { connect: false }) };
}

/** The variables of the process that runs our server, while the host runs. */
function serverVariables(home) {
  const read = (pid, name) => {
    try {
      return readFileSync(`/proc/${pid}/${name}`, "utf8");
    } catch {
      return "";
    }
  };
  const pid = readdirSync("/proc").find((pid) => read(pid, "cmdline").startsWith(`${home.copy}\0mcp\0`));
  return read(pid, "environ").split("\0");
}

describe("moved folders", { concurrency: 2 }, () => {
  for (const [host, variable, moves] of [
    [codex, "CODEX_HOME", { ".codex": "moved" }],
    [claudeCode, "CLAUDE_CONFIG_DIR", { ".claude": "moved", ".claude.json": "moved/.claude.json" }],
    [opencode, "XDG_CONFIG_HOME", { ".config": "moved" }],
    [gemini, "GEMINI_CLI_HOME", { ".gemini": "moved/.gemini" }],
    [pi, "PI_CODING_AGENT_DIR", { ".pi/agent": "moved" }],
  ]) {
    test(`${host.name} gets the server, hooks and skill under ${variable}, with a moved data folder`, async (t) => {
      const { home, place } = await start(t, host);
      for (const [from, to] of Object.entries(moves)) {
        mkdirSync(dirname(home.path(to)), { recursive: true });
        renameSync(home.path(from), home.path(to));
      }
      home.env[variable] = home.path("moved");
      home.moveData("Zoë's data");
      await home.todojo("connect", host.name);

      Object.assign(place.env, { TODOJO_HOME: "", XAUTHORITY: "/my/authority", XDG_SESSION_TYPE: "x11" });
      await place.prompt(
        "Fix the race",
        (request) => {
          assert.match(request, /Keep a live plan that the user watches|todojo\/SKILL\.md/);
          return plan("Read", "Fix");
        },
        () => {
          const variables = serverVariables(home);
          assert.ok(variables.includes("XAUTHORITY=/my/authority") && variables.includes("XDG_SESSION_TYPE=x11"));
          return say("Planned.");
        },
      );
      assert.equal(await place.statuses(), "active queued");
      assert.deepEqual(await place.decisions(), ["no_nudge: off"], "the hooks saw the turn end");
    });
  }
});

test("doctor asks Codex for its trust, which the user gives once, and which outlives an upgrade", async (t) => {
  const command = codex.command.filter((word) => !word.includes("bypass"));
  const { home, place } = await start(t, { ...codex, command });
  const program = home.install("programs");
  await home.run(["connect", "codex"], { program });

  // Doctor starts Codex, so it too runs where only loopback can be reached.
  const doctor = join(home.root, "doctor");
  writeFileSync(doctor, `#!/bin/sh\nexec ${place.command.slice(0, -command.length).join(" ")} ${program} "$@"\n`, {
    mode: 0o700,
  });
  const env = { ...place.env, PATH: `${place.env.PATH}:${join(repository, "tests/hosts/node_modules/.bin")}` };
  const examine = () => diagnose(home, "codex", { program: doctor, env });
  assert.match((await examine()).failures, /does not trust.* (\d+) of the \1 hooks.*\/hooks/);

  const terminal = await place.openTrusting();
  await terminal.until(async () => assert.match((await examine()).fine, /Codex trusts the hooks/));
  await terminal.close();

  appendFileSync(program, "rebuilt");
  await home.run(["connect"], { program });
  assert.ok(readFileSync(home.copy).equals(readFileSync(program)));
  await place.prompt("Fix the race", plan("Read", "Fix"), say("Planned."));
  assert.deepEqual(await place.decisions(), ["no_nudge: off"], "the hooks ran, with no bypass");
  const { code, fine } = await examine();
  assert.equal(code, 0);
  assert.match(fine, /Codex trusts the hooks.\nIts last event came/);

  await home.todojo("disconnect");
  assert.doesNotMatch(home.read(".codex/config.toml"), /mcp_servers/);
});
