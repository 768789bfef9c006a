// From a tool's reply to the changed pixels in each window, beside a blank window that echoes an event.
import { setTimeout as sleep } from "node:timers/promises";
import { figure, table } from "../support/report.js";
import { Samples, interleave } from "../support/samples.js";
import { CASES, byCase, growthTargets, otherSessions, prepare } from "../support/stores.js";
import { COMPACT, FULL, blankWindow, ourWindow } from "../support/windows.js";

const FRAME_MS = 1000 / 60;
const ROUNDS = 21;
/** For the 99th percentiles of the smallest case and the floor. Run apart, as a window that just painted is quicker. */
const LONG_ROUNDS = 200;

async function time(window, name) {
  // Long enough for the last change to settle, and uneven, so that changes fall anywhere in a frame.
  await sleep(20 + Math.random() * FRAME_MS);
  window.look = 1 - window.look;
  const began = await window.show(window.look);
  window.samples.add(name, (await window.screen.shows(window.looks[window.look])) - began);
}

async function learn(window, title) {
  Object.assign(window, { looks: await window.screen.learn(title, window.show), look: 1 });
}

export async function measure(bench) {
  const blank = { ...(await blankWindow(bench)), samples: new Samples() };
  blank.launch();
  await learn(blank, blank.title);
  const cases = [];
  for (const each of CASES) {
    const window = await ourWindow(bench, await prepare(bench, { ...each, sessions: 1 }), each.tasks);
    // Made after our plan, so that ours keeps the first row, and by a sidecar that stays, so that their timers run.
    await otherSessions(window.server, each.sessions - 1);
    window.launch();
    await window.screen.desktop.shown(COMPACT);
    cases.push({ ...each, ...window, samples: new Samples() });
  }

  const rows = [];
  const goals = [];
  for (const [name, title] of [
    ["Compact window", COMPACT],
    ["Full window", FULL],
  ]) {
    if (title === FULL) {
      for (const each of cases) for (const action of ["hide", "full"]) await each.request(action);
    }
    await Promise.all(cases.map((each) => learn(each, title)));
    await interleave(ROUNDS, [blank, ...cases], (each) => time(each, name));
    const quick = [cases[0], blank].map((each) => ({ ...each, samples: new Samples() }));
    await interleave(LONG_ROUNDS, quick, (each) => time(each, name));

    [cases[0].look, blank.look] = quick.map(({ look }) => look);
    const [ours, floor] = [cases[0], blank].map(({ samples }, index) => [
      samples.median(name),
      quick[index].samples.percentile(name, 99),
    ]);
    rows.push([name, ...ours, ...floor]);
    goals.push(
      [`${name}: p50 behind the floor, ms`, ours[0] - floor[0], FRAME_MS],
      [`${name}: p99 behind the floor, ms`, ours[1] - floor[1], 3 * FRAME_MS],
    );
  }
  const requests = new Samples();
  for (let round = 0; round < ROUNDS; round++) {
    requests.add("ms", (await cases[0].request(round % 2 ? "show" : "hide")).ms);
    await sleep(100);
  }
  return [
    "### From reply to pixels",
    table(["ms", "p50", "p99", "Floor p50", "Floor p99"], rows),
    byCase("Reply to pixels", cases),
    `\`todojo window show\` or \`hide\` returns in ${figure(requests.median("ms"))} ms, once the app has taken it.`,
    growthTargets(cases, goals),
  ];
}
