import { createContext } from "svelte";

/** How many troubles the Settings page lists, for the menus to point there. */
export const [getTroubleCount, setTroubleCount] = createContext<() => number>();
