// `cargo xtask bench` builds what the chosen parts measure, and then runs this.
import { parseArgs } from "node:util";
import { Bench } from "./support/bench.js";
import { preamble, writeFigures } from "./support/report.js";

const PARTS = {
  sidecar: { programs: ["todojo", "floor-server", "stopwatch"], about: "start, advance and memory beside the peers" },
  tokens: { programs: ["todojo", "stopwatch"], about: "what a plan costs the model" },
  tools: { programs: ["todojo"], about: "each tool and dialect, on small and large inputs" },
  hooks: { programs: ["todojo", "floor-process", "stopwatch"], about: "each hook" },
  plugins: { programs: ["todojo", "floor-process", "stopwatch"], about: "the OpenCode and Pi plugins" },
  commands: { programs: ["todojo", "floor-process", "stopwatch"], about: "each command" },
  followers: { programs: ["todojo"], about: "the chat card and `todojo watch`" },
  paint: {
    programs: ["todojo", "todojo-app", "floor-window", "stopwatch"],
    about: "from a reply to the pixels, in both windows",
  },
  browsing: {
    programs: ["todojo", "todojo-app", "stopwatch"],
    about: "from a click or a key to the pixels, in the full window",
  },
  app: {
    programs: ["todojo", "todojo-app", "floor-window", "stopwatch"],
    about: "the app's launch, processor time and memory",
  },
};

const flag = { type: "boolean" };
const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { help: flag, programs: flag, write: flag, "no-build": flag },
});
const unknown = positionals.find((name) => !Object.hasOwn(PARTS, name));
const chosen = positionals.length ? positionals : Object.keys(PARTS);

if (options.help || unknown) {
  console.error(
    [
      ...(unknown ? [`There is no part "${unknown}".`, ""] : []),
      "Usage: cargo xtask bench [PART…] [--write] [--no-build]",
      "With no part, runs all and writes the figures to docs/performance.md.",
      "--write does so for the parts that are named. --no-build measures target/release as it is.",
      "",
      ...Object.entries(PARTS).map(([name, { about }]) => `  ${name.padEnd(10)}${about}`),
    ].join("\n"),
  );
  process.exitCode = unknown ? 2 : 0;
} else if (options.programs) {
  console.log([...new Set(chosen.flatMap((name) => PARTS[name].programs))].join(" "));
} else {
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(130));
  const [hardware, sections] = [preamble(), []];
  console.log(`${hardware}\n`);
  for (const name of chosen) {
    const began = Date.now();
    const { measure } = await import(`./parts/${name}.js`);
    const bench = new Bench();
    try {
      sections.push((await measure(bench)).join("\n\n"));
      console.log(`${sections.at(-1)}\n\n(${name} took ${Math.round((Date.now() - began) / 1000)} s)\n`);
    } catch (error) {
      console.error(`The part "${name}" failed:`, error);
      process.exitCode = 1;
    }
    await bench.close();
  }
  if (options.write || !positionals.length) {
    console.log(`Wrote the figures to ${writeFigures(hardware, sections, { keepOthers: positionals.length > 0 })}.`);
  }
}
