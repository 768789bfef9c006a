// The whole process of every hook, with no other process holding the store open, and then with one.
import assert from "node:assert/strict";
import { todojo } from "../support/bench.js";
import { floorProcess } from "../support/floor-process.js";
import { TURNS, payload } from "../support/hook-events.js";
import { Server } from "../support/mcp.js";
import { figure } from "../support/report.js";
import { Samples, interleave } from "../support/samples.js";
import { CASES, byCase, growthTargets, halfDone, prepare } from "../support/stores.js";

const ROUNDS = 15;

export async function measure(bench) {
  const cases = [];
  for (const each of [...CASES, { ...CASES[0], name: "Beside a sidecar", holdsStore: true }]) {
    const place = await prepare(bench, each);
    const server = await Server.start(bench, todojo(place, "mcp"));
    const plans = {};
    for (const host of Object.keys(TURNS)) {
      plans[host] = (await halfDone(server, each.tasks, { _session: `${host}:bench` })).plan;
    }
    if (!each.holdsStore) await server.child.stop();
    cases.push({ ...each, place, plans, samples: new Samples() });
  }

  const floor = floorProcess(bench, cases[0].place);
  const floorTimes = new Samples();
  for (const [host, turn] of Object.entries(TURNS)) {
    await interleave(ROUNDS, [...cases, floor], async (each, round) => {
      for (const [event, fields, variant] of turn(round)) {
        if (each === floor) {
          floorTimes.add("ms", (await bench.time(floor)).ms);
          continue;
        }
        const input = payload(each.place, "bench", event, fields);
        const { ms } = await bench.time({ ...todojo(each.place, "hook", host), input });
        if (variant !== null) each.samples.add(`${host} \`${event}\`${variant ? `, ${variant}` : ""}`, ms);
      }
    });
    // A hook exits with 0 whatever happens, so see that these were understood.
    for (const { place, plans } of cases) {
      const { session } = JSON.parse((await bench.time(todojo(place, "show", plans[host], "--json"))).stdout);
      assert.deepEqual([session.host, session.state], [host, "ended"]);
    }
  }

  return [
    "### Hooks",
    `The floor takes ${figure(floorTimes.median("ms"))} ms.`,
    byCase("Whole process", cases),
    growthTargets(cases),
  ];
}
