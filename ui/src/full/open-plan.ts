import { act, detail } from "../back-end/tauri";
import type { Editor } from "../plan/editor";
import { Reading } from "../shared/reading.svelte";
import type { Edit, PlanDetail, PlanId, TaskId } from "../types";
import { toast } from "./toast.svelte";

/** The edits of each plan that can be undone, the latest last. They last as long as the window. */
const undoable: Record<PlanId, { version: number; done: string }[]> = {};

/** The plan on screen: what was last read of it, and the user's edits to it. */
export class OpenPlan extends Reading<PlanDetail> implements Editor {
  readonly plan: PlanId;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(plan: PlanId) {
    super();
    this.plan = plan;
  }

  read() {
    return this.refresh(() => detail(this.plan));
  }

  edit(edit: Edit, done: string) {
    return this.#inTurn(() => this.#make(edit, done));
  }

  shift(task: TaskId, by: -1 | 1) {
    return this.#inTurn(async () => {
      const order = this.value?.tasks.map(({ id }) => id) ?? [];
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
