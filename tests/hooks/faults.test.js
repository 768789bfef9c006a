// Whatever a hook meets, it exits 0 with an answer that the host can read, and keeps no secret.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Sandbox, todojoProgram } from "../support/sandbox.js";
import { events, hosts, Session } from "./session.js";

const SECRET = "hunter2-secret";

function everythingKept(sandbox) {
  const files = readdirSync(sandbox.home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.map((file) => readFileSync(join(file.parentPath, file.name), "latin1")).join("");
}

for (const host of hosts) {
  test(`${host}: bad payloads and unknown events change nothing, and are not quoted`, async (t) => {
    const sandbox = new Sandbox(t);
    const inputs = [
      "",
      SECRET,
      `"${SECRET}"`,
      `{"session_id":"s","prompt":"${SECRET}`,
      `{"duration_ms":"${SECRET}","idle":"${SECRET}","headless":"${SECRET}"}`,
      `{"x":${"[".repeat(100_000)}`,
      Buffer.from([0xff, 0xfe, 0, 1]),
      '{"hook_event_name":"Stop"}',
      '{"hook_event_name":"Sneeze","session_id":"s"}',
    ];
    for (const input of inputs) {
      const { code, stdout, stderr } = await sandbox.run(["hook", host, "--debug"], { input });
      assert.deepEqual([code, JSON.parse(stdout).text, stderr.includes(SECRET)], [0, undefined, false]);
    }
    assert.deepEqual(await events(sandbox), []);
    assert.match(everythingKept(sandbox), /Not an event of/);
    assert.ok(!everythingKept(sandbox).includes(SECRET));
  });

  test(`${host}: no prompt, tool input, tool output or message is stored or logged`, async (t) => {
    const sandbox = new Sandbox(t);
    const session = new Session(sandbox, host, "s1", { args: ["--debug"] });
    await sandbox.todojo("keep-going", "on");
    await session.prompt(SECRET);
    await session.plan("A visible title");
    await session.toolStart("invoke_agent", { prompt: SECRET });
    await session.permission({ command: SECRET });
    await session.toolEnd("Bash", { command: SECRET }, { stdout: SECRET });
    await session.stop(`Is it ${SECRET}?`);
    assert.match(everythingKept(sandbox), /A visible title/);
    assert.match(everythingKept(sandbox), /TurnEnded/);
    assert.ok(!everythingKept(sandbox).includes(SECRET));
  });
}

test("wrong arguments exit 0 too, and say what is wrong", async (t) => {
  const sandbox = new Sandbox(t);
  const input = new Session(sandbox, "codex").payload({ hook_event_name: "Stop" });
  const cases = [
    [[], /Usage/],
    [["emacs"], /invalid value 'emacs'.*codex, claude-code/s],
    [["codex", "--frob"], /unexpected argument '--frob'.*Usage: todojo hook/s],
    [["codex", "--home"], /a value is required for '--home <DIR>'/],
    [["codex", "--home", "relative"], /absolute/],
  ];
  for (const [args, message] of cases) {
    const { code, stdout, stderr } = await sandbox.run(["hook", ...args], { input });
    assert.deepEqual([code, stdout], [0, "{}\n"]);
    assert.match(stderr, message);
  }
});

test("a payload of 50 MB counts as its event", async (t) => {
  const session = new Session(new Sandbox(t), "claude-code");
  await session.plan("A");
  await session.permission();
  await session.toolEnd("Bash", {}, { stdout: "a line of output\n".repeat(3_000_000) });
  assert.equal(await session.state(), "working");
});

test("input that never ends does not hold the hook", { timeout: 30_000 }, async (t) => {
  const hook = spawn(todojoProgram, ["hook", "codex"], { env: new Sandbox(t).env });
  t.after(() => hook.kill());
  hook.stdin.write("{");
  assert.deepEqual(await once(hook, "exit"), [0, null]);
});

const troubles = {
  async locked(sandbox) {
    await new Session(sandbox, "codex").prompt("Go");
    const holder = spawn("sqlite3", [sandbox.database]);
    holder.stdin.write("BEGIN IMMEDIATE; SELECT 'held';\n");
    sandbox.defer(() => holder.kill());
    await once(holder.stdout, "data");
  },
  corrupt: (sandbox) => writeFileSync(sandbox.database, "not a database ".repeat(500)),
  "a folder": (sandbox) => mkdirSync(sandbox.database),
  "beside settings that hang": (sandbox) => execFileSync("mkfifo", [join(sandbox.data, "config.toml")]),
};
for (const [trouble, cause] of Object.entries(troubles)) {
  test(
    `with a store that is ${trouble}, the agent goes on and its calls are still stamped`,
    { timeout: 30_000 },
    async (t) => {
      const sandbox = new Sandbox(t);
      mkdirSync(sandbox.data);
      await cause(sandbox);
      const send = async (event) => {
        const input = new Session(sandbox, "claude-code").payload(event);
        const { code, stdout } = await sandbox.run(["hook", "claude-code"], { input });
        assert.equal(code, 0);
        return JSON.parse(stdout);
      };
      const call = await send({
        hook_event_name: "PreToolUse",
        tool_name: "mcp__todojo__get_task_plan",
        tool_input: {},
      });
      assert.deepEqual(call.hookSpecificOutput.updatedInput, { _session: "claude-code:s1" });
      assert.deepEqual(await send({ hook_event_name: "Stop" }), {});
    },
  );
}
