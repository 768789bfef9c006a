// What follows a plan without a window: the chat card's one request, and `todojo watch` as a stream and on a terminal.
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { release, todojo } from "../support/bench.js";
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
    cases.push({ ...each, ...(await halfDone(server, each.tasks)), place, server, lines, samples: new Samples() });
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
  for (const { place, server, active, samples } of cases) {
    const args = ["-qfc", 'stty rows 200 cols 120; exec "$TODOJO" watch', "/dev/null"];
    const env = { ...place.env, TERM: "xterm", TODOJO: release("todojo") };
    const terminal = bench.start({ ...place, program: "script", args, env });
    for (let round = 0; round <= ROUNDS; round++) {
      // Only the cells that differ are drawn, so all of them do.
      const title = "QZ"[round % 2].repeat(12);
      const drawn = new Promise((resolve) => {
        terminal.stdout
          .removeAllListeners("data")
          .on("data", (text) => text.includes(title) && resolve(performance.now()));
      });
      const { at, ms } = await server.call("update_tasks", { tasks: [{ task_id: active, title }] });
      const delay = (await drawn) - (at - ms);
      // The first also waits for the program to start.
      if (round > 0) samples.add("From a call to its text in `watch`", delay);
      await sleep(30);
    }
    terminal.stdin.write("q");
  }
  return ["### Followers", byCase("Delay", cases), growthTargets(cases)];
}
