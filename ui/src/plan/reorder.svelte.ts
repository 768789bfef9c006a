import type { Position, TaskId } from "../types";

/** How near the top or bottom of the window the pointer must be for the list to scroll. */
const EDGE = 40;

export const taskOf = (element: Element | null | undefined): TaskId | undefined =>
  Number(element?.closest<HTMLElement>("[data-task]")?.dataset.task?.slice(1)) || undefined;

/** A task being dragged. It follows pointer events, which touch and every web view send alike. */
export class Reorder {
  #lifted = $state<TaskId>();
  #over = $state.raw<{ task: TaskId; edge: "above" | "below" }>();

  look(task: TaskId): "lifted" | "above" | "below" | undefined {
    if (task === this.#lifted) return "lifted";
    return task === this.#over?.task ? this.#over.edge : undefined;
  }

  /** Calls `drop` with the position at which the task is let go. Escape cancels the drag. */
  lift(task: TaskId, list: HTMLElement, drop: (to: Position) => unknown) {
    const dragging = new AbortController();
    const options = { signal: dragging.signal, capture: true };
    const stop = () => {
      dragging.abort();
      this.#lifted = this.#over = undefined;
    };
    const land = () => {
      const over = this.#over;
      stop();
      if (over && over.task !== task) drop(over.edge === "above" ? { before: over.task } : { after: over.task });
    };
    this.#lifted = task;
    addEventListener("pointermove", (event) => this.#follow(list, event.clientY), options);
    addEventListener("pointerup", land, options);
    addEventListener("pointercancel", stop, options);
    addEventListener("keydown", ({ key }) => key === "Escape" && stop(), options);
  }

  #follow(list: HTMLElement, y: number) {
    list.closest("[data-scrolls]")?.scrollBy(0, y < EDGE ? y - EDGE : Math.max(0, y - innerHeight + EDGE));
    const rows = [...list.children];
    const row = rows.find((row) => row.getBoundingClientRect().bottom > y) ?? rows.at(-1);
    const task = taskOf(row);
    if (!row || !task) return;
    const { top, height } = row.getBoundingClientRect();
    this.#over = { task, edge: y < top + height / 2 ? "above" : "below" };
  }
}
