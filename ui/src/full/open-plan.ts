import { detail, editPlan } from "../back-end/tauri";
import type { Editor } from "../plan/editor";
import { Loader } from "../shared/loader.svelte";
import type { Edit, PlanDetail, PlanId } from "../types";
import { toast } from "./toast.svelte";

/** The edits of each plan that can be undone, the latest last. They last as long as the window. */
const undoable: Record<PlanId, { version: number; done: string }[]> = {};

/** The plan on screen: what was last read of it, and the user's edits to it. */
export class OpenPlan extends Loader<PlanDetail> implements Editor {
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
    return this.#inTurn(async () => {
      const { version } = await editPlan(this.plan, edit);
      await this.read();
      if (version === null) return;
      (undoable[this.plan] ??= []).push({ version, done });
      toast.show({ words: done, undo: () => this.undo() });
    });
  }

  undo() {
    return this.#inTurn(async () => {
      const last = undoable[this.plan]?.pop();
      if (!last) return "Nothing to undo";
      await editPlan(this.plan, { type: "undo", version: last.version });
      await this.read();
      return `Undone: ${last.done}`;
    });
  }

  /** Keys can come faster than edits are stored, so each edit waits for the one before it. */
  #inTurn(work: () => Promise<unknown>): Promise<boolean> {
    const outcome = this.#queue.then(() => toast.attempt(work));
    this.#queue = outcome;
    return outcome;
  }
}
