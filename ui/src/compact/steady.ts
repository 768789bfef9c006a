import type { Row } from "../types";

/** A row's place in the list, which it keeps while the pointer is over the window. */
export interface RowSlot {
  row: Row;
  /** The row has left the board, and only holds its place. */
  gone: boolean;
}

export const inOrder = (rows: Row[]): RowSlot[] => rows.map((row) => ({ row, gone: false }));

function sameSession({ session: a }: Row, { session: b }: Row): boolean {
  return a !== null && a.id.host === b?.id.host && a.id.id === b.id.id;
}

/** Keeps the order of `held` with the new data from `all`, and adds the rows of `wanted` that are new at the end. */
export function keepPlaces(held: RowSlot[], wanted: Row[], all: Row[]): RowSlot[] {
  const newcomers = new Set(wanted.filter((row) => !held.some((slot) => slot.row.key === row.key)));
  const slots = held.map(({ row }) => {
    // A session's next plan takes the place of its last.
    const successor = all.find(({ key }) => key === row.key) ?? [...newcomers].find((other) => sameSession(row, other));
    if (successor) newcomers.delete(successor);
    return { row: successor ?? row, gone: !successor };
  });
  while (slots.at(-1)?.gone) slots.pop();
  return [...slots, ...inOrder([...newcomers])];
}
