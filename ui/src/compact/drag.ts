import { startDragging } from "../back-end/tauri";

/** How far the pointer may slip, in pixels, before a click becomes a drag. */
const SLACK = 4;

/** Lets the window be dragged by any part that is not selectable text, buttons too. */
export function dragsWindow(element: HTMLElement) {
  let pressed: MouseEvent | undefined;
  let dragged = false;
  // Mouse events, because WebKitGTK misses the release that ends a window drag, and then sends no further
  // `pointerdown`. Pointer events will do once that is fixed.
  element.addEventListener("mousedown", (event) => {
    dragged = false;
    pressed = event.button === 0 && !(event.target as Element).closest(".whole") ? event : undefined;
  });
  // On the window, as a quick pull can leave a 44 px row before the next event.
  addEventListener("mousemove", ({ buttons, clientX, clientY }) => {
    if (buttons !== 1) pressed = undefined;
    if (!pressed || Math.hypot(clientX - pressed.clientX, clientY - pressed.clientY) < SLACK) return;
    [pressed, dragged] = [undefined, true];
    void startDragging();
  });
  const swallowClick = (event: MouseEvent) => {
    if (!dragged || event.detail === 0) return;
    event.stopPropagation();
    event.preventDefault();
  };
  element.addEventListener("click", swallowClick, { capture: true });
}
