import { search } from "../back-end/tauri";
import { messageOf } from "../shared/words";
import type { Summary } from "../types";

const PAGE = 200;

/** The plans that match a query, newest first. Only the page being looked at is ever read again. */
export class History {
  plans = $state.raw<Summary[]>([]);
  /** The query that `plans` answers, once one has been answered. */
  query = $state<string>();
  failure = $state("");
  #complete = false;
  #fresh = { from: 0, to: 0, stamp: "" };
  #wanted = { query: "", stamp: "", first: 0, last: 0 };
  #reading = false;

  /** Reads the plans from index `first` to `last`, unless they were read at this value of the change counter. */
  async show(query: string, change: number, first: number, last: number) {
    this.#wanted = { query, stamp: `${change} ${query}`, first, last };
    if (this.#reading) return;
    this.#reading = true;
    try {
      for (let from = this.#stale(); from !== undefined; from = this.#stale()) await this.#read(from);
      this.failure = "";
    } catch (refusal) {
      this.failure = messageOf(refusal);
    }
    this.#reading = false;
  }

  /** Where the next read should begin, if one is needed. */
  #stale(): number | undefined {
    const { query, stamp, first, last } = this.#wanted;
    if (query !== this.query) return 0;
    const { from, to } = this.#fresh;
    const start = Math.min(first, this.plans.length);
    const reachesEnd = this.#complete && to === this.plans.length;
    if (stamp !== this.#fresh.stamp || start < from) return Math.max(0, start - PAGE / 4);
    return last < to || reachesEnd ? undefined : Math.min(to, this.plans.length);
  }

  async #read(from: number) {
    const { query, stamp } = this.#wanted;
    const old = query === this.query ? this.plans : [];
    let head = old.slice(0, from);
    const page = await search(query, head.at(-1)?.id ?? null, PAGE).catch(() => {
      // The plan that the page was to follow may have been deleted, so start again from the newest.
      head = [];
      return search(query, null, PAGE);
    });
    const ids = page.map(({ id }) => id);
    const joint = old.findIndex(({ id }) => id === ids[PAGE - 1]);
    const tail = joint < 0 ? [] : old.slice(joint + 1);
    const continues = stamp === this.#fresh.stamp && head.length === this.#fresh.to;
    this.#fresh = { from: continues ? this.#fresh.from : head.length, to: head.length + page.length, stamp };
    if (joint < 0) this.#complete = page.length < PAGE;
    this.plans = [...head, ...page, ...tail];
    this.query = query;
  }
}
