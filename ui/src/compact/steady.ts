import type { Row } from "../types";

export interface Slot {
  row: Row;
  /** The row has left the board, and only holds its place. */
  gone: boolean;
}

export const inOrder = (rows: Row[]): Slot[] => rows.map((row) => ({ row, gone: false }));

function sameSession({ session: a }: Row, { session: b }: Row): boolean {
  return a !== null && a.id.host === b?.id.host && a.id.id === b.id.id;
}

/** The places of `held`, filled afresh from `all`, and then whatever of `wanted` has no place yet. */
export function keepPlaces(held: Slot[], wanted: Row[], all: Row[]): Slot[] {
  const newcomers = new Set(wanted.filter((row) => !held.some((slot) => slot.row.key === row.key)));
  const slots = held.map(({ row }) => {
    // A session's next plan takes the place of its last.
    const heir = all.find(({ key }) => key === row.key) ?? [...newcomers].find((other) => sameSession(row, other));
    if (heir) newcomers.delete(heir);
    return { row: heir ?? row, gone: !heir };
  });
  while (slots.at(-1)?.gone) slots.pop();
  return [...slots, ...inOrder([...newcomers])];
}
