import { messageOf } from "./words";

/** The outcome of the latest thing that the user asked for. */
export class Attempt {
  words = $state("");
  failed = $state(false);
  busy = $state(false);

  run = async (work: () => Promise<unknown>) => {
    this.busy = true;
    try {
      const outcome = await work();
      [this.words, this.failed] = [typeof outcome === "string" ? outcome.trim() : "", false];
    } catch (failure) {
      [this.words, this.failed] = [messageOf(failure), true];
    }
    this.busy = false;
  };
}
