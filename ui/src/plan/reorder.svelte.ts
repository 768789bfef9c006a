import type { Position, TaskId } from "../types";

/** How near the top or bottom of the list's visible part the pointer must be for it to scroll, in pixels. */
const EDGE = 40;
/** Pixels scrolled in a millisecond, for each pixel that the pointer is into that margin. */
const SPEED = 0.02;

export const taskOf = (element: Element | null | undefined): TaskId | undefined =>
  Number(element?.closest<HTMLElement>("[data-task]")?.dataset.task?.slice(1)) || undefined;

function scrollAtEdge(list: HTMLElement, y: number, ms: number) {
  const scroller = list.closest("[data-scrolls]");
  if (!scroller) return;
  const { top, bottom } = scroller.getBoundingClientRect();
  const depth = Math.min(0, y - top - EDGE) + Math.max(0, y - bottom + EDGE);
  scroller.scrollBy(0, Math.sign(depth) * Math.ceil(Math.abs(depth) * SPEED * ms));
}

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
    // Each frame, as a pointer that rests sends no events.
    let y: number | undefined;
    const scroll = (before: number) =>
      requestAnimationFrame((now) => {
        if (dragging.signal.aborted) return;
        if (y !== undefined) {
          scrollAtEdge(list, y, Math.min(Math.max(now - before, 0), 100));
          this.#follow(list, y);
        }
        scroll(now);
      });
    scroll(performance.now());
    addEventListener("pointermove", (event) => this.#follow(list, (y = event.clientY)), options);
    addEventListener("pointerup", land, options);
    addEventListener("pointercancel", stop, options);
    addEventListener("keydown", ({ key }) => key === "Escape" && stop(), options);
  }

  #follow(list: HTMLElement, y: number) {
    const rows = [...list.children];
    const row = rows.find((row) => row.getBoundingClientRect().bottom > y) ?? rows.at(-1);
    const task = taskOf(row);
    if (!row || !task) return;
    const { top, height } = row.getBoundingClientRect();
    const edge = y < top + height / 2 ? "above" : "below";
    if (task !== this.#over?.task || edge !== this.#over.edge) this.#over = { task, edge };
  }
}
