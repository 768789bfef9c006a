import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { release } from "./bench.js";

/** The bare process, on a copy of a store that no process has open. */
export function floorProcess(bench, { database }) {
  const place = bench.place();
  const copy = join(place.home, "copy.sqlite");
  copyFileSync(database, copy);
  return { ...place, program: release("floor-process"), args: [copy] };
}
