// From a click or a key to the changed pixels in the full window: opening a plan, and searching.
import { setTimeout as sleep } from "node:timers/promises";
import { Samples, interleave } from "../support/samples.js";
import { CASES, byCase, growthTargets, halfDone, otherSessions, prepare, worst } from "../support/stores.js";
import { FULL, ourWindow } from "../support/windows.js";

const ROUNDS = 21;
const KEYCODES = { backspace: 22, equals: 21 };

// Each action switches the window between two looks. `show` reaches one, and `part` is where they differ.
const OPENING = {
  names: ["Open a plan", "Open a plan"],
  // The plan's heading.
  part: { x: 260, y: 10, width: 400, height: 40 },
  start() {},
  show: ({ screen, at }, look) => screen.click(at.x + 120, at.y + 100 + 46 * look),
};
const SEARCHING = {
  names: ["Clear the search", "Search, no match"],
  part: { x: 0, y: 50, width: 240, height: 120 },
  start: ({ screen, at }) => screen.click(at.x + 120, at.y + 28),
  show: ({ screen }, look) => screen.press(look ? KEYCODES.equals : KEYCODES.backspace),
};

export async function measure(bench) {
  const cases = [];
  for (const each of CASES) {
    const window = await ourWindow(bench, await prepare(bench, { ...each, sessions: 1 }), each.tasks);
    await halfDone(window.server, each.tasks, {}, "second");
    await otherSessions(window.server, each.sessions - 2);
    window.launch();
    await window.screen.desktop.shown();
    for (const action of ["hide", "full"]) await window.request(action);
    cases.push({ ...each, ...window, at: await window.screen.desktop.geometry(FULL), samples: new Samples() });
  }

  for (const { names, part, start, show } of [OPENING, SEARCHING]) {
    const learn = async (each) => {
      await start(each);
      each.looks = await each.screen.learn(FULL, (look) => show(each, look), { part });
    };
    await Promise.all(cases.map(learn));
    await interleave(2 * ROUNDS, cases, async (each, round) => {
      // Long enough for the last case to settle, and uneven, so that input falls anywhere in a frame.
      await sleep(60 + Math.random() * 17);
      const began = await show(each, round % 2);
      each.samples.add(names[round % 2], (await each.screen.shows(each.looks[round % 2])) - began);
    });
  }
  const slowest = (name) => Math.max(...cases.map(({ samples }) => samples.median(name)));
  return [
    "### Browsing in the full window",
    byCase("Input to pixels", cases),
    growthTargets(cases, [worst("Searching or opening a plan, ms", cases[0].samples.names, slowest, 50)]),
  ];
}
