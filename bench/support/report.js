// Turns figures into Markdown, and puts them in the manual.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus, loadavg, totalmem } from "node:os";
import { join } from "node:path";
import { release, repository } from "./bench.js";

const PAGE = "docs/performance.md";
const BEGIN = "<!-- Written by `cargo xtask bench`, down to the next comment. -->";
const END = "<!-- End of the figures. -->";

/** Three significant digits at most, and whole numbers whole. */
export function figure(value) {
  if (typeof value !== "number") return value ?? "";
  const digits = Number.isInteger(value) || value >= 100 ? 0 : value >= 10 ? 1 : 2;
  return value.toLocaleString("en-US", { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

export function table(head, rows) {
  return [head, head.map(() => "---"), ...rows].map((row) => `| ${row.map(figure).join(" | ")} |`).join("\n");
}

export const verdict = (isMet) => (isMet ? "met" : "**missed**");

/** Each target is `[what, measured, at most]`. */
export function targets(rows) {
  return table(
    ["Target", "Measured", "At most", ""],
    rows.map(([what, measured, limit]) => [what, measured, limit, verdict(measured <= limit)]),
  );
}

export function preamble() {
  const output = (program, ...args) => execFileSync(program, args, { encoding: "utf8" }).trim();
  const system = /^PRETTY_NAME="(.*)"/m.exec(readFileSync("/etc/os-release", "utf8"))[1];
  const disk = output("df", "--output=fstype", repository).split("\n").at(-1);
  return [
    `\`cargo xtask bench\` on ${new Date().toISOString().slice(0, 10)}, with ${output(release("todojo"), "--version")},`,
    `Rust ${output("rustc", "--version").split(" ")[1]} and Node ${process.versions.node}.`,
    `\n${availableParallelism()} cores of ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB, ${disk}, ${system}.`,
    `Load average at the start: ${loadavg()[0].toFixed(1)}.`,
  ]
    .join(" ")
    .replace(" \n", "\n");
}

/** Each section begins with its heading. */
export function writeFigures(hardware, sections, { keepOthers }) {
  const page = readFileSync(join(repository, PAGE), "utf8");
  const [begin, end] = [page.indexOf(BEGIN), page.indexOf(END)];
  if (begin < 0 || end < 0) throw new Error(`${PAGE} lacks the lines ${BEGIN} and ${END}`);
  const [, ...old] = page
    .slice(begin, end)
    .trimEnd()
    .split(/\n\n(?=### )/);
  const byHeading = new Map([...(keepOthers ? old : []), ...sections].map((text) => [text.split("\n")[0], text]));
  writeFileSync(
    join(repository, PAGE),
    [page.slice(0, begin) + BEGIN, hardware, ...byHeading.values(), page.slice(end)].join("\n\n"),
  );
  return PAGE;
}
