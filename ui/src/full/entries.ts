import { dayName, midnight } from "../shared/time";
import type { PlanId, PlanStatus, Row, Status, Summary, Timer, RowState } from "../types";

export const ENTRY_HEIGHT = 46;
export const HEADING_HEIGHT = 32;

/** A line of the side list. */
export interface Entry {
  key: string;
  /** None for a session without a plan. */
  plan?: PlanId;
  look: RowState | Status;
  label: string;
  name: string;
  about: string;
  progress?: string;
  work?: Timer | null;
  unseen?: boolean;
}

/** An entry's position in the list, which is known without drawing it. */
export interface PlacedEntry {
  top: number;
  /** The heading just above it, if it begins a group. */
  heading?: string;
  /** How many plans of the history come before it. */
  index: number;
  entry: () => Entry;
}

const past: Record<PlanStatus, [RowState, string]> = {
  active: ["stopped", "Unfinished"],
  completed: ["done", "Done"],
  abandoned: ["ended", "Abandoned"],
};

const joined = (...words: (string | false | null | undefined)[]) => words.filter(Boolean).join(" · ");

function liveEntry({ key, plan, state, short_status, headline, session, location }: Row): Entry {
  return {
    key,
    plan: plan?.id,
    look: state,
    label: short_status,
    name: plan?.name ?? headline,
    about: joined(short_status, location?.name ?? session?.host),
    progress: plan?.progress,
  };
}

function pastEntry({ id, name, status, progress, work, folder, unseen }: Summary): Entry {
  const [look, label] = past[status];
  const done = status === "completed";
  const about = joined(!done && label, folder) || label;
  return { key: id, plan: id, look, label, name, about, unseen, ...(done ? { work } : { progress }) };
}

/** Live rows first and then a group for each day. A search lists only what it found. */
export function layOut(live: Row[], history: Summary[], searching: boolean): PlacedEntry[] {
  const slots: PlacedEntry[] = [];
  let bottom = 0;
  const add = (heading: string | undefined, index: number, entry: () => Entry) => {
    const top = bottom + (heading ? HEADING_HEIGHT : 0);
    slots.push({ top, heading, index, entry });
    bottom = top + ENTRY_HEIGHT;
  };
  if (!searching) live.forEach((row, index) => add(index === 0 ? "Live" : undefined, 0, () => liveEntry(row)));

  const rows = new Map(live.map((row) => [row.key, row]));
  let dayStart = Infinity;
  history.forEach((plan, index) => {
    const row = rows.get(plan.id);
    if (row && !searching) return;
    const beginsDay = plan.created_at < dayStart;
    if (beginsDay) dayStart = midnight(plan.created_at);
    add(beginsDay ? dayName(plan.created_at) : undefined, index, () => (row ? liveEntry(row) : pastEntry(plan)));
  });
  return slots;
}
