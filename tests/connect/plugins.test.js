// plugin/ through each real host's own plugin command, with a scripted model.
import assert from "node:assert/strict";
import { cpSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { claudeCode, codex, gemini, opencode, pi } from "../hosts/support/hosts.js";
import { advance, plan, say } from "../hosts/support/model.js";
import { Workplace } from "../hosts/support/workplace.js";
import { Sandbox, repository, todojoProgram } from "../support/sandbox.js";

const POLICY = '[[rule]]\nmcpName = "todojo"\ntoolName = "*"\ndecision = "allow"\npriority = 100\n';

/** The commands are those of docs/connect.md. */
const cases = [
  {
    host: codex,
    install: (folder) => [
      ["plugin", "marketplace", "add", folder],
      ["plugin", "add", "todojo@todojo"],
    ],
    remove: ["plugin", "remove", "todojo@todojo"],
    skill: /todojo:todojo/,
  },
  {
    host: { ...claudeCode, ourTool: (tool) => ({ tool: `mcp__plugin_todojo_todojo__${tool}` }) },
    install: (folder) => [
      ["plugin", "validate", folder],
      ["plugin", "marketplace", "add", folder],
      ["plugin", "install", "todojo@todojo"],
    ],
    remove: ["plugin", "uninstall", "todojo@todojo"],
  },
  {
    host: opencode,
    install: (folder) => [["plugin", join(folder, "opencode"), "-g"]],
    // With no network that command leaves a lock behind, on which the next start would wait for a minute.
    prepare: (home) => rmSync(join(home, ".local/state/opencode/locks"), { recursive: true, force: true }),
  },
  {
    host: gemini,
    install: (folder) => [["extensions", "install", join(folder, "gemini"), "--consent"]],
    remove: ["extensions", "uninstall", "todojo"],
    env: { GEMINI_CLI_TRUST_WORKSPACE: "true" },
    prepare(home) {
      mkdirSync(join(home, ".gemini/policies"));
      writeFileSync(join(home, ".gemini/policies/todojo.toml"), POLICY);
    },
  },
  { host: pi, install: (folder) => [["install", join(folder, "pi")]] },
];

describe("plugin commands", { concurrency: 2 }, () => {
  for (const { host, install, remove, env, prepare, skill = /Keep a live plan that the user watches/ } of cases) {
    test(`${host.name}: the tools, the hooks and the skill arrive, and connect adds no second set`, async (t) => {
      const sandbox = new Sandbox(t);
      const [programs, folder] = [join(sandbox.root, "bin"), join(sandbox.root, "my plügins")];
      mkdirSync(programs);
      symlinkSync(todojoProgram, join(programs, "todojo"));
      sandbox.env.PATH += `:${programs}`;
      cpSync(join(repository, "plugin"), folder, { recursive: true });
      const place = await Workplace.start(sandbox, host, { connect: false, env });
      // Without the options that only a conversation takes.
      const firstOption = host.command.findIndex((word) => word.startsWith("-"));
      const [program, ...bare] =
        firstOption < 0 ? place.command : place.command.slice(0, firstOption - host.command.length);
      const manage = async (args) => {
        const { code, stdout, stderr } = await sandbox.run([...bare, ...args], { program, env: place.env });
        assert.equal(code, 0, stdout + stderr);
      };
      const isConnected = async () =>
        (await sandbox.json("doctor", "--quick")).find((r) => r.host === host.name).connected;

      for (const args of install(folder)) await manage(args);
      prepare?.(sandbox.home);
      await place.prompt(
        "Fix the race",
        (request) => {
          assert.match(request, /advance_task/);
          assert.match(request, skill);
          return plan("Read", "Fix");
        },
        advance("T1"),
        say("Done with the first."),
      );
      assert.equal(await place.statuses(), "completed active");
      assert.deepEqual(await place.decisions(), ["no_nudge: off"], "the hooks saw the turn end, once");

      assert.ok(await isConnected());
      const [{ changes, next }] = await sandbox.json("connect", host.name);
      assert.deepEqual(changes, []);
      assert.match(next[0], /has the ToDoJo plugin/);
      if (remove) {
        assert.ok(next[0].includes(remove.join(" ")));
        await manage(remove);
        assert.ok(!(await isConnected()));
      }
    });
  }
});
