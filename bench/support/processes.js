// What a process and all its descendants use, from /proc.
import { readFileSync, readdirSync } from "node:fs";

/** Empty for a process or thread that has just ended. */
function read(path) {
  try {
    return readFileSync(`/proc/${path}`, "utf8");
  } catch {
    return "";
  }
}

/** The fields of `stat` after the name, so that the parent is at index 1. */
const stat = (pid) => read(`${pid}/stat`).split(") ").at(-1).split(" ");
const sum = (values) => values.reduce((total, value) => total + value, 0);

function tree(root) {
  const all = readdirSync("/proc").filter((name) => /^\d+$/.test(name));
  const parents = all.map((pid) => [pid, stat(pid)[1]]);
  const below = (parent) => [parent, ...parents.flatMap(([pid, of]) => (of === parent ? below(pid) : []))];
  return below(String(root));
}

/** `kind` is `Rss` or `Pss`. */
export function mebibytes(root, kind) {
  const field = new RegExp(`^${kind}:\\s+(\\d+)`, "m");
  return sum(tree(root).map((pid) => Number(field.exec(read(`${pid}/smaps_rollup`))?.[1] ?? 0))) / 1024;
}

/** Starts counting processor time. The function returned gives the percentage of one core since. */
export function meterProcessor(root) {
  // `schedstat` counts nanoseconds but loses a thread that ends; `stat` keeps it but counts hundredths.
  const reading = () => {
    const pids = tree(root);
    const threads = pids.flatMap((pid) => readdirSync(`/proc/${pid}/task`).map((tid) => `${pid}/task/${tid}`));
    return {
      at: performance.now(),
      threads: new Map(threads.map((path) => [path, Number(read(`${path}/schedstat`).split(" ")[0]) / 1e6])),
      coarse: 10 * sum(pids.flatMap((pid) => stat(pid).slice(11, 15).map(Number))),
    };
  };
  const before = reading();
  return () => {
    const now = reading();
    const fine = sum([...now.threads].map(([path, ms]) => ms - (before.threads.get(path) ?? 0)));
    const isWhole = fine > 0 && [...before.threads.keys()].every((path) => now.threads.has(path));
    return (100 * (isWhole ? fine : Math.max(fine, now.coarse - before.coarse))) / (now.at - before.at);
  };
}
