import { messageOf } from "./words";

/** The latest result of a read that is repeated. A result that arrives after a newer one is dropped. */
export class Loader<T> {
  value = $state.raw<T>();
  /** Why the last read failed. What was read before stays, with anything that was typed into its view. */
  failure = $state("");
  #asked = 0;
  #answered = 0;
  #text = "";

  async refresh(read: () => Promise<T>) {
    const turn = ++this.#asked;
    try {
      const value = await read();
      if (turn < this.#answered) return;
      // Most results equal the last one and need no drawing. The first is not compared, so that it shows sooner.
      const text = this.#answered > 0 ? JSON.stringify(value) : "";
      if (!text || text !== this.#text) this.value = value;
      [this.#answered, this.#text, this.failure] = [turn, text, ""];
    } catch (refusal) {
      if (turn > this.#answered) this.failure = messageOf(refusal);
    }
  }
}
