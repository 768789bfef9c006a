import type { Phrase, Timer } from "../types";
import { now, SECOND } from "./clock.svelte";

export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export function elapsed({ ms, since }: Timer): number {
  if (since === null) return ms;
  // Counted to the whole second, so that a late tick never makes a timer skip or repeat a figure.
  return ms + Math.max(0, Math.floor(now() / SECOND) * SECOND - since);
}

const two = (figure: number) => String(figure).padStart(2, "0");
const split = (ms: number) => ({
  hours: Math.floor(ms / HOUR),
  minutes: Math.floor(ms / MINUTE) % 60,
  seconds: Math.floor(ms / SECOND) % 60,
});

/** `2:14` or `1:02:14`. */
export function stopwatch(ms: number): string {
  const { hours, minutes, seconds } = split(ms);
  return hours ? `${hours}:${two(minutes)}:${two(seconds)}` : `${minutes}:${two(seconds)}`;
}

/** `28s`, `16m 28s` or `2h 16m`. */
export function duration(ms: number): string {
  const { hours, minutes, seconds } = split(ms);
  if (hours) return `${hours}h ${minutes}m`;
  return minutes ? `${minutes}m ${seconds}s` : `${seconds}s`;
}

function age(ms: number): string {
  if (ms < MINUTE) return `${Math.floor(ms / SECOND)}s`;
  if (ms < HOUR) return `${Math.floor(ms / MINUTE)}m`;
  return ms < DAY ? `${Math.floor(ms / HOUR)}h` : `${Math.floor(ms / DAY)}d`;
}

export function phraseText({ before, instant, after }: Phrase): string {
  if (instant === null) return before + after;
  const passed = now(Date.now() - instant < MINUTE ? SECOND : 20 * SECOND) - instant;
  // A countdown rounds up, so that it reads 1s until it is over.
  return before + age(passed < 0 ? SECOND - 1 - passed : passed) + after;
}

/** A formatter that is made at its first use, as making one loads the locale's data. */
function format(options: Intl.DateTimeFormatOptions): (instant: number) => string {
  let made: Intl.DateTimeFormat | undefined;
  return (instant) => (made ??= new Intl.DateTimeFormat(undefined, options)).format(instant);
}

export const timeOfDay = format({ timeStyle: "short" });
export const exactTime = format({ timeStyle: "medium" });
export const shortDate = format({ month: "short", day: "numeric" });
const longDate = format({ dateStyle: "medium" });

export const midnight = (instant: number) => new Date(instant).setHours(0, 0, 0, 0);

/** `Today`, `Yesterday` or a date. */
export function dayName(instant: number): string {
  const daysAgo = Math.round((midnight(now(15 * MINUTE)) - midnight(instant)) / DAY);
  return ["Today", "Yesterday"][daysAgo] ?? longDate(instant);
}
