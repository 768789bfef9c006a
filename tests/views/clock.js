// A clock that a test sets for all the programs it starts, through libfaketime.
import { execFileSync } from "node:child_process";
import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export class FakeClock {
  /** The instant at which the clock is held, or undefined while it runs. */
  heldAt;
  #file;

  /**
   * Make it before any program starts. The steady clock moves too, or the store would take each step for sleep.
   * libfaketime 0.9.10 leaves a timed wait on a futex running for ever, so `todojo serve` then hears of changes
   * only by the doorbell.
   */
  constructor(sandbox) {
    this.#file = join(sandbox.root, "clock");
    Object.assign(sandbox.env, {
      LD_PRELOAD: execFileSync("faketime", ["-m", "now", "printenv", "LD_PRELOAD"], { encoding: "utf8" }).trim(),
      FAKETIME_TIMESTAMP_FILE: this.#file,
      FAKETIME_NO_CACHE: "1",
      FAKETIME_DISABLE_SHM: "1",
      TZ: "UTC",
    });
    this.release();
  }

  hold(instant) {
    this.heldAt = instant;
    this.#write(new Date(instant).toISOString().replace("T", " ").replace("Z", ""));
  }

  /** Returns to the real time. */
  release() {
    this.heldAt = undefined;
    this.#write("+0");
  }

  #write(text) {
    writeFileSync(`${this.#file}.new`, text);
    renameSync(`${this.#file}.new`, this.#file);
  }
}
