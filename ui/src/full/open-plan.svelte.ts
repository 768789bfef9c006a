import { act, detail } from "../back-end/tauri";
import type { Editor } from "../plan/editor";
import { messageOf } from "../shared/words";
import type { Edit, PlanDetail, PlanId, TaskId } from "../types";
import { toast } from "./toast.svelte";

/** The edits of each plan that can be undone, the latest last. They last as long as the window. */
const undoable: Record<PlanId, { version: number; done: string }[]> = {};

/** The plan on screen: what was last read of it, and the user's edits to it. */
export class OpenPlan implements Editor {
  readonly plan: PlanId;
  detail = $state.raw<PlanDetail>();
  /** Why it cannot be read now. What was read before stays on screen, with anything typed into it. */
  failure = $state("");
  #reads = 0;
  #applied = 0;
  #lastRead = "";
  #queue: Promise<unknown> = Promise.resolve();

  constructor(plan: PlanId) {
    this.plan = plan;
  }

  async read() {
    const turn = ++this.#reads;
    try {
      const read = await detail(this.plan);
      if (turn < this.#applied) return;
      // Most changes to the store concern other plans.
      const text = JSON.stringify(read);
      if (text !== this.#lastRead) this.detail = read;
      [this.#applied, this.#lastRead, this.failure] = [turn, text, ""];
    } catch (refusal) {
      this.failure = messageOf(refusal);
    }
  }

  edit(edit: Edit, done: string) {
    return this.#inTurn(() => this.#make(edit, done));
  }

  shift(task: TaskId, by: -1 | 1) {
    return this.#inTurn(async () => {
      const order = this.detail?.tasks.map(({ id }) => id) ?? [];
      const place = order.indexOf(task);
      if (order[place + by] === undefined) return;
      const after = order[by === 1 ? place + 1 : place - 2] ?? null;
      await this.#make({ type: "move", task, after }, `Moved T${task}`);
    });
  }

  undo() {
    return this.#inTurn(async () => {
      const last = undoable[this.plan]?.pop();
      if (!last) return "Nothing to undo";
      await act({ type: "edit", plan: this.plan, edit: { type: "undo", version: last.version } });
      await this.read();
      return `Undone: ${last.done}`;
    });
  }

  async #make(edit: Edit, done: string) {
    const version = await act({ type: "edit", plan: this.plan, edit });
    await this.read();
    if (version === null) return;
    (undoable[this.plan] ??= []).push({ version, done });
    toast.show({ words: done, undo: () => this.undo() });
  }

  /** Keys can come faster than edits are stored, and each edit should see the one before it. */
  #inTurn(work: () => Promise<unknown>): Promise<boolean> {
    const outcome = this.#queue.then(() => toast.attempt(work));
    this.#queue = outcome;
    return outcome;
  }
}
