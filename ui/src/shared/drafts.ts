import { SvelteMap } from "svelte/reactivity";

/** Text that has been typed and not yet saved. It outlives its field, so no update or move can lose it. */
export const drafts = new SvelteMap<string, string>();
