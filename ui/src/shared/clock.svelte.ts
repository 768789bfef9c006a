// One timer for all that shows time. It runs only while something on screen has asked for another tick.

export const SECOND = 1000;

let ticks = $state(0);
let due = Infinity;
let timer: ReturnType<typeof setTimeout> | undefined;
let windowShown = true;

function tick() {
  clearTimeout(timer);
  due = Infinity;
  ticks += 1;
}

/** The present instant. Whatever reads it is drawn again at the next multiple of `step`. */
export function now(step = SECOND): number {
  const present = Date.now();
  const next = present - (present % step) + step;
  // Reading `ticks` is what subscribes the caller.
  if (ticks >= 0 && next < due && windowShown && !document.hidden) {
    clearTimeout(timer);
    due = next;
    timer = setTimeout(tick, next - present);
  }
  return present;
}

/** Not every web view tells the page that its window was hidden, so the app does. */
export function setWindowShown(shown: boolean) {
  if (shown === windowShown) return;
  windowShown = shown;
  tick();
}

document.addEventListener("visibilitychange", tick);
