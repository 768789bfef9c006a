import type { TaskView } from "../types";

/** The height of a task whose title fits one line. */
export const LINE_HEIGHT = 32;

/** A task to draw, or the room left for `count` that are not drawn, the first of them at `place`. */
export interface Stretch {
  key: string;
  task?: TaskView;
  place: number;
  count: number;
}

export function withGaps(tasks: TaskView[], isDrawn: (task: TaskView, place: number) => boolean): Stretch[] {
  const stretches: Stretch[] = [];
  tasks.forEach((task, place) => {
    const last = stretches.at(-1);
    if (isDrawn(task, place)) stretches.push({ key: `T${task.id}`, task, place, count: 1 });
    else if (last && !last.task) last.count += 1;
    else stretches.push({ key: `gap ${place}`, place, count: 1 });
  });
  return stretches;
}

/** The places of the tasks in a gap that are on screen or within a screen of it. */
export function placesNear(gap: HTMLElement): [from: number, to: number] {
  const { top, height } = gap.getBoundingClientRect();
  const placeAt = (y: number) =>
    Number(gap.dataset.gap) + Math.round(Math.max(0, Math.min(height, y - top)) / LINE_HEIGHT);
  return [placeAt(-innerHeight), placeAt(2 * innerHeight)];
}
