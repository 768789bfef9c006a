import type { Snapshot } from "../types";

/** Bad settings, and what does not work on this desktop. */
export const troublesOf = ({ problems, warnings }: Snapshot) => [
  ...problems.map(({ message }) => message),
  ...warnings,
];
