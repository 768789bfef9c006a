import { detail, editPlan } from "../back-end/tauri";
import type { Editor } from "../plan/editor";
import { Loader } from "../shared/loader.svelte";
import { messageOf } from "../shared/words";
import type { Edit, PlanDetail, PlanId, TaskId } from "../types";
import { toast } from "./toast.svelte";

/** An edit that this window made. */
interface PastEdit {
  version: number;
  done: string;
  /** Whether undoing it has been refused. */
  refused: boolean;
}

/** The edits of each plan that can be undone, the latest last. They last as long as the window. */
const undoable: Record<PlanId, PastEdit[]> = {};

/** The plan on screen: what was last read of it, and the user's edits to it. */
export class OpenPlan extends Loader<PlanDetail> implements Editor {
  readonly plan: PlanId;
  readonly #undoable: PastEdit[];
  #queue: Promise<unknown> = Promise.resolve();

  constructor(plan: PlanId) {
    super();
    this.plan = plan;
    this.#undoable = undoable[plan] ??= [];
  }

  read() {
    return this.refresh(() => detail(this.plan));
  }

  task(id: TaskId) {
    return this.value?.tasks.find((task) => task.id === id);
  }

  edit(edit: Edit, done: string) {
    return this.#inTurn(async () => {
      // Also after a refusal, which may be due to a change that is not on screen yet.
      const { version } = await editPlan(this.plan, edit).finally(() => this.read());
      if (version === null) return;
      this.#undoable.push({ version, done, refused: false });
      toast.show({ words: done, button: { label: "Undo", run: () => this.undo() } });
    });
  }

  restore() {
    return this.edit({ type: "restore" }, "Restored the plan");
  }

  /** Takes back the latest edit. If that is refused it stays the latest, so a second try undoes nothing else. */
  undo() {
    return this.#inTurn(() => this.#takeBack(this.#undoable.at(-1)));
  }

  /** Takes back the latest edit whose undo has not been refused. */
  undoEarlier(): Promise<boolean> {
    return this.#inTurn(() => this.#takeBack(this.#latestUnrefused()));
  }

  #latestUnrefused() {
    return this.#undoable.findLast(({ refused }) => !refused);
  }

  async #takeBack(edit?: PastEdit) {
    if (!edit) return "Nothing to undo";
    try {
      await editPlan(this.plan, { type: "undo", version: edit.version });
    } catch (refusal) {
      edit.refused = true;
      const earlier = this.#latestUnrefused();
      const words = `Not undone: ${edit.done}. ${messageOf(refusal)}`;
      const button = earlier && { label: `Undo “${earlier.done}”`, run: () => this.undoEarlier() };
      return toast.show({ words, failed: true, button });
    }
    this.#undoable.splice(this.#undoable.indexOf(edit), 1);
    await this.read();
    return `Undone: ${edit.done}`;
  }

  /** Keys can come faster than edits are stored, so each edit waits for the one before it. */
  #inTurn(work: () => Promise<unknown>): Promise<boolean> {
    const outcome = this.#queue.then(() => toast.attempt(work));
    this.#queue = outcome;
    return outcome;
  }
}
