/** What can be opened beneath a row. */
export type Panel = "details" | "peek" | "menu";
