// Start, advance and memory of the MCP server, beside the peers and the floor.
import assert from "node:assert/strict";
import { samplePlan } from "../../tests/support/sample-plan.js";
import { Server, handshake } from "../support/mcp.js";
import { backlog, floor, ours, taskGraph } from "../support/peers.js";
import { mebibytes } from "../support/processes.js";
import { table, targets } from "../support/report.js";
import { Samples, interleave } from "../support/samples.js";

const STARTS = 21;
const PLANS = 500;
/** The peers are compared over these first plans alone, before a full store can slow them. */
const EARLY_PLANS = 28;

export async function measure(bench) {
  const contenders = [ours, floor, taskGraph, backlog];
  const commands = new Map(contenders.map((each) => [each, each.command(bench.place())]));
  const servers = new Map();
  for (const each of contenders) {
    servers.set(each, await Server.start(bench, commands.get(each), each.session));
    await each.greet?.(servers.get(each));
  }

  const [early, all, memory, start] = [new Samples(), new Samples(), new Samples(), new Samples()];
  await interleave(PLANS, contenders, async (each, number) => {
    const plans = each === ours || each === floor ? PLANS : (each.plans ?? EARLY_PLANS);
    if (number >= plans) return;
    const server = servers.get(each);
    // Or this program's own pauses would make up the slowest hundredth.
    globalThis.gc({ type: "minor" });
    const advance = await each.plan(server, samplePlan.tasks, number);
    for (let done = 1; done < samplePlan.tasks.length; done++) {
      const ms = await advance(done);
      all.add(each, ms);
      if (number < EARLY_PLANS) early.add(each, ms);
    }
    if (number === Math.min(plans, EARLY_PLANS) - 1) memory.add(each, mebibytes(server.child.pid, "Rss"));
    // Idle, a peer may still poll or collect garbage in the others' time.
    if (number === plans - 1) await server.child.stop();
  });

  await interleave(STARTS, contenders, async (each) => {
    const { ms, stdout } = await bench.time({ ...commands.get(each), turns: handshake });
    assert.ok(JSON.parse(stdout).result.tools);
    start.add(each, ms);
  });

  const toPeer = (samples) => samples.median(ours) / samples.median(taskGraph);
  const row = (each) => [
    each.name,
    start.median(each),
    early.median(each),
    all.percentile(each, 99),
    memory.median(each),
  ];
  return [
    "### Sidecar",
    table(["", "Start, ms", "Advance p50, ms", "Advance p99, ms", "RSS, MiB"], contenders.map(row)),
    targets([
      ["Start ÷ `task-graph-mcp`", toPeer(start), 0.25],
      ["Advance p50 ÷ `task-graph-mcp`", toPeer(early), 0.2],
      ["Memory ÷ `task-graph-mcp`", toPeer(memory), 0.6],
    ]),
  ];
}
