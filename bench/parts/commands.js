// The whole process of every command that needs no window, with no other process holding the store open.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { todojo } from "../support/bench.js";
import { floorProcess } from "../support/floor-process.js";
import { Server } from "../support/mcp.js";
import { figure } from "../support/report.js";
import { Samples, interleave } from "../support/samples.js";
import { CASES, byCase, growthTargets, halfDone, prepare, worst } from "../support/stores.js";
import { phrase } from "../support/text.js";

const ROUNDS = 11;
const FINDING = ["`list`", "`list WORD`, no match", "`show`"];

// Each script yields `[label, …arguments]`, and is given the command's output.
function* onPlan({ plan, active, tasks }, round) {
  const [first, second] = [active, active + 1].map((number) => `T${number}`);
  const task = (verb, ...rest) => [`\`task ${verb}\``, "task", verb, plan, ...rest];
  yield ["`status`", "status"];
  yield ["`list`", "list"];
  yield ["`list WORD`, no match", "list", "zeppelin"];
  yield ["`show`", "show", plan];
  for (const format of ["markdown", "json", "csv"]) yield [`\`export\`, ${format}`, "export", plan, "--format", format];
  yield ["`events`", "events"];
  yield task("block", first, phrase(6));
  yield task("answer", first, phrase(6));
  yield task("done", first);
  yield task("skip", second);
  yield task("reopen", second);
  yield [null, "task", "reopen", plan, first];
  yield task("start", first);
  yield task("rename", second, phrase(5));
  yield task("note", second, phrase(9));
  yield task("move", second, String(tasks - (round % 2)));
  yield ["`keep-going`", "keep-going", round % 2 ? "on" : "off"];
  const fork = (yield ["`plan fork`", "plan", "fork", plan]).trim();
  // The largest plan is full.
  if (tasks < 1000) yield ["`task add`", "task", "add", fork, phrase(5)];
  yield ["`plan clear`", "plan", "clear", fork];
  yield ["`plan delete`", "plan", "delete", fork];
  yield ["`connect codex`", "connect", "codex"];
  yield ["`disconnect codex`", "disconnect", "codex"];
  yield ["`doctor --quick`", "doctor", "--quick"];
  yield ["`uninstall`", "uninstall"];
  yield ["`completions`", "completions", "bash"];
}

export async function measure(bench) {
  const cases = [];
  for (const each of CASES) {
    const place = await prepare(bench, each);
    mkdirSync(join(place.home, ".codex"));
    const server = await Server.start(bench, todojo(place, "mcp"), "bench");
    cases.push({ ...each, ...(await halfDone(server, each.tasks)), place, samples: new Samples() });
    await server.child.stop();
  }

  const floor = floorProcess(bench, cases[0].place);
  const floorTimes = new Samples();
  await interleave(ROUNDS, cases, async (each, round) => {
    floorTimes.add("ms", (await bench.time(floor)).ms);
    const script = onPlan(each, round);
    for (let step = script.next(); !step.done;) {
      const [label, ...args] = step.value;
      const { ms, stdout } = await bench.time(todojo(each.place, ...args));
      if (label) each.samples.add(label, ms);
      step = script.next(stdout);
    }
  });

  const slowest = (name) => Math.max(...cases.map(({ samples }) => samples.median(name)));
  return [
    "### Commands",
    `The floor takes ${figure(floorTimes.median("ms"))} ms.`,
    byCase("Whole process", cases),
    growthTargets(cases, [worst("Searching or opening a plan, ms", FINDING, slowest, 50)]),
  ];
}
