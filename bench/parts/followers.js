// What follows a plan without a window: the chat card's one request, and the stream of `todojo watch`.
import { createInterface } from "node:readline";
import { todojo } from "../support/bench.js";
import { Server } from "../support/mcp.js";
import { Samples, interleave } from "../support/samples.js";
import { CASES, byCase, growthTargets, halfDone, prepare } from "../support/stores.js";
import { phrase } from "../support/text.js";

const ROUNDS = 31;
const SHOWS_CARDS = { extensions: { "io.modelcontextprotocol/ui": { mimeTypes: ["text/html;profile=mcp-app"] } } };

export async function measure(bench) {
  const cases = [];
  for (const each of CASES) {
    const place = await prepare(bench, each);
    const server = await Server.start(bench, todojo(place, "mcp"), "bench", SHOWS_CARDS);
    const lines = createInterface(bench.start(todojo(place, "watch", "--json")).stdout);
    cases.push({ ...each, ...(await halfDone(server, each.tasks)), server, lines, samples: new Samples() });
  }
  await interleave(ROUNDS, cases, async ({ server, lines, plan, active, samples }, round) => {
    const title = `${phrase(4)} ${round}.`;
    const heard = new Promise((resolve) => {
      lines.removeAllListeners("line").on("line", (line) => line.includes(title) && resolve(performance.now()));
    });
    const { at, ms } = await server.call("update_tasks", { tasks: [{ task_id: active, title }] });
    samples.add("From a call to its line in `watch --json`", (await heard) - (at - ms));
    samples.add("The chat card's view", (await server.call("get_todojo_view", { plan_id: plan })).ms);
  });
  return ["### Followers", byCase("Delay", cases), growthTargets(cases, [])];
}
