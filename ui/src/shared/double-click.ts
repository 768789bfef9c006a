/**
 * Makes a double click count as one click, as the first may put something else under the pointer.
 * A control with `data-repeats` takes every click of a series that began on it.
 */
export function ignoreRepeatedClicks() {
  let first: Element | undefined;
  const controlOf = ({ target }: Event) => (target as Element).closest("button") ?? (target as Element);

  function onmousedown(event: MouseEvent) {
    if (event.detail <= 1) first = controlOf(event);
    // What has appeared takes neither the focus nor a selection.
    else if (controlOf(event) !== first) event.preventDefault();
  }

  function onclick(event: MouseEvent) {
    if (event.detail <= 1 || (controlOf(event) === first && first.hasAttribute("data-repeats"))) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  addEventListener("mousedown", onmousedown, { capture: true });
  addEventListener("click", onclick, { capture: true });
}
