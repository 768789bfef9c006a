// The small and large stores on which everything is timed. Real sidecars fill them.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  readdirSync,
  renameSync,
  rmSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { release, repository, todojo, workFolder } from "./bench.js";
import { Server } from "./mcp.js";
import { table, targets } from "./report.js";
import { phrase, tasksOf } from "./text.js";

const small = { tasks: 12, history: 0, sessions: 1 };
export const CASES = [
  { ...small, name: "12 tasks" },
  { ...small, name: "100 tasks", tasks: 100 },
  { ...small, name: "1,000 tasks", tasks: 1000 },
  { ...small, name: "10,000 plans", history: 10_000 },
  { ...small, name: "100,000 plans", history: 100_000 },
  { ...small, name: "50 sessions", sessions: 50 },
];

/** A folder in memory, where a commit does not wait for the disk. */
export function memoryFolder(bench) {
  const folder = mkdtempSync("/dev/shm/todojo-bench-");
  const remove = () => rmSync(folder, { recursive: true, force: true });
  bench.after(remove);
  process.on("exit", remove);
  return folder;
}

/** A database of finished plans. It is kept for later runs, until the way that plans are stored changes. */
async function history(bench, plans) {
  const empty = bench.place();
  execFileSync(release("todojo"), ["list"], { env: empty.env });
  const hash = createHash("sha1")
    .update(execFileSync("sqlite3", [empty.database, ".schema"]))
    .update(readFileSync(join(repository, "crates/todojo-store/src/save.rs")));
  const name = `history-${plans}-`;
  const kept = join(workFolder, `${name}${hash.digest("hex").slice(0, 8)}.sqlite`);
  if (existsSync(kept)) return kept;

  console.error(`Filling a store with ${plans} plans`);
  for (const old of readdirSync(workFolder).filter((file) => file.startsWith(name))) rmSync(join(workFolder, old));
  const place = bench.place(memoryFolder(bench));
  const finished = () => ({ title: phrase(5), tasks: tasksOf(12).map((task) => ({ ...task, status: "completed" })) });
  for (let made = 0; made < plans; made += 100) {
    const server = await Server.start(bench, todojo(place, "mcp"));
    await Promise.all(Array.from({ length: 100 }, () => server.call("create_task_plan", finished())));
    await server.child.stop();
  }
  execFileSync("sqlite3", [place.database, "PRAGMA wal_checkpoint(TRUNCATE)"]);
  copyFileSync(place.database, `${kept}.part`);
  renameSync(`${kept}.part`, kept);
  rmSync(place.home, { recursive: true });
  return kept;
}

/** A home whose store holds the case's history, and a plan for each of its other live sessions. */
export async function prepare(bench, { history: plans, sessions }) {
  const place = bench.place();
  if (plans) {
    mkdirSync(dirname(place.database), { mode: 0o700 });
    copyFileSync(await history(bench, plans), place.database);
    // Or the first commits would wait for the copy to reach the disk.
    execFileSync("sync", [place.database]);
  }
  const server = await Server.start(bench, todojo(place, "mcp"));
  await otherSessions(server, sessions - 1);
  await server.child.stop();
  return place;
}

/** Gives that many more sessions a plan each. */
export async function otherSessions(server, count) {
  for (let other = 1; other <= count; other++) {
    await server.call("create_task_plan", { title: phrase(5), tasks: tasksOf(12) }, `other-${other}`);
  }
}

/** Creates a plan and works through half of it. Resolves to its id and the number of its active task. */
export async function halfDone(server, tasks, stamp = {}, session = server.session) {
  const call = (tool, args) => server.call(tool, { ...args, ...stamp }, session);
  const { text } = await call("create_task_plan", { title: phrase(5), tasks: tasksOf(tasks) });
  for (let done = 1; done <= tasks / 2; done++) await call("advance_task", { complete_task_id: done });
  return { plan: /^Plan (\w+)/.exec(text)[1], active: tasks / 2 + 1 };
}

/** A row for each thing timed and a column for each case, whose `samples` hold its times. */
export function byCase(what, cases) {
  const row = (name) => [name, ...cases.map(({ samples }) => samples.median(name))];
  return table([`${what}, p50 in ms`, ...cases.map(({ name }) => name)], cases[0].samples.names.map(row));
}

/** The target for whichever of `names` comes off worst by `measure`. */
export function worst(what, names, measure, limit) {
  const measured = names.filter((name) => !Number.isNaN(measure(name)));
  const [name] = measured.toSorted((a, b) => measure(b) - measure(a));
  return [`${what} (worst: ${name})`, measure(name), limit];
}

/** Nothing may grow faster than its input. */
export function growthTargets(cases, more = []) {
  const growth = (names, large, base, limit) => {
    const median = (index, name) => cases[index].samples.median(name);
    const what = `${cases[large].name} ÷ ${cases[base].name}`;
    return worst(what, names, (name) => median(large, name) / median(base, name), limit);
  };
  const all = cases[0].samples.names;
  return targets([...more, growth(all, 2, 1, 10), growth(all, 4, 3, 10), growth(all, 5, 0, 50)]);
}
