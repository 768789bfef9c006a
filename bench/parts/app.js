// The app's launch, memory and processor time, over all its processes, beside a blank window.
import { setTimeout as sleep } from "node:timers/promises";
import { todojo } from "../support/bench.js";
import { payload } from "../support/hook-events.js";
import { mebibytes, meterProcessor } from "../support/processes.js";
import { table, targets } from "../support/report.js";
import { Samples, interleave } from "../support/samples.js";
import { memoryFolder } from "../support/stores.js";
import { phrase, tasksOf } from "../support/text.js";
import { FULL, blankWindow, ourWindow } from "../support/windows.js";

const LAUNCHES = 7;
const SETTLE_MS = 1500;
const METERED_MS = 30_000;
const CHANGES = 100_000;

/** One window at a time, as PSS divides a library's pages among all who map it. */
async function launches(bench) {
  const [ours, blank] = [await ourWindow(bench, bench.place()), await blankWindow(bench)];
  const [time, memory] = [new Samples(), new Samples()];
  const close = async (window, child) => {
    await child.stop();
    await window.screen.desktop.hidden(window.title);
    // The web view's processes outlive their parent for a moment.
    await sleep(300);
  };
  for (const window of [ours, blank]) {
    const child = window.launch();
    [window.firstLook] = await window.screen.learn(window.title, window.show);
    await window.show(0);
    await close(window, child);
  }
  await interleave(LAUNCHES, [ours, blank], async (window) => {
    const began = performance.now();
    const child = window.launch();
    time.add(window, (await window.screen.shows(window.firstLook)) - began);
    await sleep(SETTLE_MS);
    memory.add(window, mebibytes(child.pid, "Pss"));
    await close(window, child);
  });

  const child = ours.launch();
  await ours.request("full");
  await ours.screen.desktop.shown(FULL);
  await sleep(2 * SETTLE_MS);
  const withFull = mebibytes(child.pid, "Pss");
  await close(ours, child);

  const ratio = (samples) => samples.median(ours) / samples.median(blank);
  return {
    rows: [
      ["Launch to first plan shown, ms", time.median(ours), time.median(blank)],
      ["PSS, MiB", memory.median(ours), memory.median(blank)],
      ["PSS with the full window too, MiB", withFull, ""],
    ],
    goals: [["Memory ÷ blank window", ratio(memory), 1.25]],
  };
}

/** All states at once, each in an app of its own. */
async function processor(bench) {
  const stop = (_, place) => {
    const input = payload(place, "bench", "Stop", { turn_id: "1", last_assistant_message: "Done for now." });
    return bench.time({ ...todojo(place, "hook", "codex"), input });
  };
  const states = [
    { name: "nothing running", limit: 1, enter: stop },
    { name: "hidden, with a timer running", limit: 1, enter: (window) => window.request("hide") },
    { name: "timers and the dot", limit: 1 },
    { name: "timers in both windows", limit: 1.5, enter: (window) => window.request("full") },
  ];
  const blank = (await blankWindow(bench)).launch();
  for (const state of states) {
    const place = bench.place();
    const window = await ourWindow(bench, place);
    state.child = window.launch();
    await window.screen.desktop.shown();
    await state.enter?.(window, place);
  }
  // WebKit goes on tidying up for some seconds after a page has loaded.
  await sleep(10_000);
  const meters = [blank, ...states.map(({ child }) => child)].map(({ pid }) => meterProcessor(pid));
  await sleep(METERED_MS);
  const [floor, ...used] = meters.map((read) => read());
  for (const child of [blank, ...states.map(({ child }) => child)]) await child.stop();
  return {
    rows: [["Processor, nothing running, % of a core", used[0], floor]],
    goals: states.map(({ name, limit }, index) => [`Processor, ${name}, % of a core`, used[index], limit]),
  };
}

async function growth(bench) {
  const window = await ourWindow(bench, bench.place(memoryFolder(bench)));
  const { pid } = window.launch();
  await window.screen.desktop.shown();
  // Each plan is left unfinished, so that the next one replaces it in the same row.
  const nearlyWhole = (tasks) => [
    window.server.call("create_task_plan", { title: phrase(5), tasks }),
    ...tasks.slice(1).map((_, index) => window.server.call("advance_task", { complete_task_id: index + 1 })),
  ];
  const readings = [];
  let made = 0;
  for (const changes of [CHANGES / 10, CHANGES / 2, CHANGES]) {
    while (made < changes) made += (await Promise.all(nearlyWhole(tasksOf(20)))).length;
    await sleep(2 * SETTLE_MS);
    readings.push([`PSS after ${changes.toLocaleString("en-US")} changes, MiB`, mebibytes(pid, "Pss"), ""]);
  }
  const what = "Memory after 100,000 changes ÷ after 10,000, with 5% for noise";
  return { rows: readings, goals: [[what, readings.at(-1)[1] / readings[0][1], 1.05]] };
}

export async function measure(bench) {
  const results = [await launches(bench), await processor(bench), await growth(bench)];
  return [
    "### App",
    table(
      ["All processes", "ToDoJo", "Blank window"],
      results.flatMap(({ rows }) => rows),
    ),
    targets(results.flatMap(({ goals }) => goals)),
  ];
}
