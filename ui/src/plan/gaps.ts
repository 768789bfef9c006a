import type { TaskView } from "../types";

/** The height of a task whose title fits one line. */
export const LINE_HEIGHT = 32;

/** A task to draw, or the room left for `count` that are not drawn, the first of them at `index`. */
export interface ListItem {
  key: string;
  task?: TaskView;
  index: number;
  count: number;
}

export function withGaps(tasks: TaskView[], isDrawn: (task: TaskView, index: number) => boolean): ListItem[] {
  const items: ListItem[] = [];
  tasks.forEach((task, index) => {
    const last = items.at(-1);
    if (isDrawn(task, index)) items.push({ key: `T${task.id}`, task, index, count: 1 });
    else if (last && !last.task) last.count += 1;
    else items.push({ key: `gap ${index}`, index, count: 1 });
  });
  return items;
}

/** The indexes of the tasks in a gap that are on screen or within a screen of it. */
export function indexesNear(gap: HTMLElement): [from: number, to: number] {
  const { top, height } = gap.getBoundingClientRect();
  const indexAt = (y: number) =>
    Number(gap.dataset.gap) + Math.round(Math.max(0, Math.min(height, y - top)) / LINE_HEIGHT);
  return [indexAt(-innerHeight), indexAt(2 * innerHeight)];
}
