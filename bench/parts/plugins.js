// How long each handler of the OpenCode and Pi plugins keeps its host waiting, with the session's sidecar
// running. The plugins and their hooks are real; this file stands in for the hosts, which only call them.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import typescript from "typescript";
import { todojo } from "../support/bench.js";
import { floorProcess } from "../support/floor-process.js";
import { Server } from "../support/mcp.js";
import { figure } from "../support/report.js";
import { Samples, interleave } from "../support/samples.js";
import { CASES, byCase, growthTargets, halfDone, prepare } from "../support/stores.js";
import { phrase } from "../support/text.js";

const ROUNDS = 15;

/** Loads the plugin's file as `todojo connect` installs it. */
async function load(bench, host, place) {
  // The plugin runs in this process's environment. With the data folder outside HOME, `connect` writes its path in.
  const env = { ...place.env, HOME: place.cwd, TODOJO_HOME: join(place.home, ".todojo") };
  const { stdout } = await bench.time(todojo({ ...place, env }, "connect", host, "--json"));
  const { path } = JSON.parse(stdout)[0].changes.find((change) => change.path.endsWith("todojo.ts"));
  const file = join(place.home, `${host}.mjs`);
  writeFileSync(file, typescript.transpile(readFileSync(path, "utf8"), { target: "es2022", module: "es2022" }));
  return import(file);
}

// Each resolves to one turn: `[event, a function that calls its handler]`.
async function opencode(bench, place) {
  const plugin = await (await load(bench, "opencode", place)).ToDoJo({ client: {}, directory: place.cwd });
  const call = { sessionID: "bench", tool: "bash" };
  const hook = (name, output) => [name, () => plugin[name](call, output())];
  // OpenCode does not wait for these, but the next handler would.
  const event = (type) => [
    type,
    () => {
      plugin.event({ event: { type, properties: { sessionID: "bench", id: "1", requestID: "1", reply: "once" } } });
      return plugin.dispose();
    },
  ];
  return [
    hook("chat.message", () => ({ message: { id: "m", agent: "build" }, parts: [{ type: "text", text: phrase(40) }] })),
    hook("tool.execute.before", () => ({ args: {} })),
    event("permission.asked"),
    event("permission.replied"),
    hook("tool.execute.after", () => ({ output: phrase(200) })),
    event("session.idle"),
  ];
}

async function pi(bench, place) {
  const [handlers, branch, nothing] = [{}, [], () => {}];
  const host = { registerMcpServer: nothing, registerCommand: nothing, registerShortcut: nothing };
  host.on = (name, handler) => (handlers[name] = handler);
  host.appendEntry = (customType, data) => branch.push({ type: "custom", customType, data });
  await (await load(bench, "pi", place)).default(host);
  const sessionManager = { getSessionId: () => "bench", getBranch: () => branch };
  const ui = { onTerminalInput: () => nothing };
  const context = { cwd: place.cwd, mode: "print", isIdle: () => false, sessionManager, ui };
  await handlers.session_start({ reason: "startup" }, context);
  const event = (name, fields = {}) => [name, () => handlers[name](fields, context)];
  return [
    event("before_agent_start", { prompt: phrase(40), messageType: "user", systemPrompt: "" }),
    event("tool_execution_start"),
    event("ui_prompt_start", { kind: "confirm" }),
    event("ui_prompt_end"),
    event("tool_result", { content: [{ type: "text", text: phrase(200) }] }),
    event("agent_before_settle", { outcome: "completed", continue: false, entries: [] }),
    event("agent_settled", { aborted: false }),
  ];
}

async function elapsed(action) {
  const began = performance.now();
  await action();
  return performance.now() - began;
}

export async function measure(bench) {
  const cases = [];
  for (const each of CASES) cases.push({ ...each, place: await prepare(bench, each), samples: new Samples() });
  const floor = floorProcess(bench, cases.at(-1).place);
  const floorTimes = new Samples();

  for (const host of [opencode, pi]) {
    for (const each of cases) {
      each.turn = await host(bench, each.place);
      each.server = await Server.start(bench, todojo(each.place, "mcp"));
      each.plan = (await halfDone(each.server, each.tasks, { _session: `${host.name}:bench` })).plan;
    }
    await interleave(ROUNDS, cases, async ({ turn, samples }) => {
      floorTimes.add("ms", await elapsed(() => once(spawn(floor.program, floor.args), "close")));
      for (const [event, handle] of turn) samples.add(`${host.name} \`${event}\``, await elapsed(handle));
    });
    // A plugin hides every failure from its host, so see that the last turn's end was recorded.
    for (const { place, plan, server } of cases) {
      const { session } = JSON.parse((await bench.time(todojo(place, "show", plan, "--json"))).stdout);
      assert.deepEqual([session.host, session.state], [host.name, "stopped"]);
      await server.child.stop();
    }
  }
  return [
    "### Plugins",
    `Node takes ${figure(floorTimes.median("ms"))} ms to run the floor process.`,
    byCase("Handler", cases),
    growthTargets(cases),
  ];
}
