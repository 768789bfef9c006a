import { SvelteMap, SvelteSet } from "svelte/reactivity";

/** Text that has been typed and not yet saved. It outlives its field, so no update or move can lose it. */
export const drafts = new SvelteMap<string, string>();

/** The stored text that the draft of each `Field` began from, or the question that an answer is meant for. */
export const draftBases = new SvelteMap<string, string>();

/** A save function for each field that holds a draft. Each resolves to whether its text was taken. */
export const unsaved = new SvelteSet<() => Promise<boolean>>();

/** Sends a draft unless it is blank. It goes at once, so that more can be typed, and comes back if it is not taken. */
export async function sendDraft(key: string, send: (text: string) => Promise<boolean>): Promise<boolean> {
  const text = drafts.get(key);
  if (!text?.trim()) return false;
  drafts.delete(key);
  const taken = await send(text);
  if (!taken) drafts.set(key, text + (drafts.get(key) ?? ""));
  return taken;
}
