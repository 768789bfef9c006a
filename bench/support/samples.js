/** Measurements by name, kept in the order in which the names first came. */
export class Samples {
  #byName = new Map();

  add(name, ...values) {
    if (!this.#byName.has(name)) this.#byName.set(name, []);
    this.#byName.get(name).push(...values);
  }

  get names() {
    return [...this.#byName.keys()];
  }

  /** By nearest rank. Undefined for a name without samples. */
  percentile(name, percent) {
    const sorted = this.#byName.get(name)?.toSorted((a, b) => a - b);
    return sorted?.[Math.ceil((percent / 100) * sorted.length) - 1];
  }

  median(name) {
    return this.percentile(name, 50);
  }
}

/** Gives each contender one turn a round, in a new order each time, so that noise falls on all alike. */
export async function interleave(rounds, contenders, turn) {
  for (let round = 0; round < rounds; round++) {
    const drawn = contenders.map((contender) => ({ contender, lot: Math.random() }));
    for (const { contender } of drawn.sort((a, b) => a.lot - b.lot)) await turn(contender, round);
  }
}
