import { messageOf } from "./words";

/** The latest answer to a question that is asked again and again. */
export class Reading<T> {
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
      // Most later answers are the same as the last, and need no drawing. The first is drawn without delay.
      const text = this.#answered > 0 ? JSON.stringify(value) : "";
      if (!text || text !== this.#text) this.value = value;
      [this.#answered, this.#text, this.failure] = [turn, text, ""];
    } catch (refusal) {
      if (turn > this.#answered) this.failure = messageOf(refusal);
    }
  }
}
