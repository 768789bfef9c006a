import { SvelteMap, SvelteSet } from "svelte/reactivity";

/** Text that has been typed and not yet saved. It outlives its field, so no update or move can lose it. */
export const drafts = new SvelteMap<string, string>();

/** The stored text that the draft of each `Field` began from. */
export const draftBases = new SvelteMap<string, string>();

/** A save function for each field that holds a draft. Each resolves to whether its text was taken. */
export const unsaved = new SvelteSet<() => Promise<boolean>>();
