import { dayName, midnight } from "../shared/time";
import type { PlanId, PlanStatus, Row, Status, Summary, Timer, Tone } from "../types";

export const ENTRY_HEIGHT = 46;
export const HEADING_HEIGHT = 32;

/** A line of the side list. */
export interface Entry {
  key: string;
  /** None for a session without a plan. */
  plan?: PlanId;
  look: Tone | Status;
  standing: string;
  name: string;
  about: string;
  progress?: string;
  work?: Timer | null;
  unseen?: boolean;
}

/** An entry's place in the list, which is known without drawing it. */
export interface Slot {
  top: number;
  /** The heading just above it, if it begins a group. */
  heading?: string;
  /** How many plans of the history come before it. */
  place: number;
  entry: () => Entry;
}

const past: Record<PlanStatus, [Tone, string]> = {
  active: ["stopped", "Unfinished"],
  completed: ["done", "Done"],
  abandoned: ["ended", "Abandoned"],
};

const joined = (...words: (string | false | null | undefined)[]) => words.filter(Boolean).join(" · ");

function liveEntry({ key, plan, tone, short_status, headline, session }: Row): Entry {
  return {
    key,
    plan: plan?.id,
    look: tone,
    standing: short_status,
    name: plan?.name ?? headline,
    about: joined(short_status, session?.folder ?? session?.host),
    progress: plan?.progress,
  };
}

function pastEntry({ id, name, status, progress, work, folder, unseen }: Summary): Entry {
  const [look, standing] = past[status];
  const done = status === "completed";
  const about = joined(!done && standing, folder) || standing;
  return { key: id, plan: id, look, standing, name, about, unseen, ...(done ? { work } : { progress }) };
}

/** Live rows first and then a group for each day. A search lists only what it found. */
export function layOut(live: Row[], history: Summary[], searching: boolean): Slot[] {
  const slots: Slot[] = [];
  let bottom = 0;
  const add = (heading: string | undefined, place: number, entry: () => Entry) => {
    const top = bottom + (heading ? HEADING_HEIGHT : 0);
    slots.push({ top, heading, place, entry });
    bottom = top + ENTRY_HEIGHT;
  };
  if (!searching) live.forEach((row, place) => add(place === 0 ? "Live" : undefined, 0, () => liveEntry(row)));

  const rows = new Map(live.map((row) => [row.key, row]));
  let dayStart = Infinity;
  history.forEach((plan, place) => {
    const row = rows.get(plan.id);
    if (row && !searching) return;
    const beginsDay = plan.created_at < dayStart;
    if (beginsDay) dayStart = midnight(plan.created_at);
    add(beginsDay ? dayName(plan.created_at) : undefined, place, () => (row ? liveEntry(row) : pastEntry(plan)));
  });
  return slots;
}
