/**
 * Makes a double click count as one click, as the first may put something else under the pointer.
 * A control with `data-repeats` takes every click of a series that began on it.
 * The `dblclick` event goes to the control on which it began, even if that has been covered since.
 */
export function ignoreRepeatedClicks() {
  let first: Element | undefined;
  const controlOf = ({ target }: Event) => (target as Element).closest("button") ?? (target as Element);

  function onmousedown(event: MouseEvent) {
    if (event.detail <= 1) first = controlOf(event);
    // What has appeared takes neither the focus nor a selection, and a button does not take the focus back.
    else if (controlOf(event) !== first || first.matches("button")) event.preventDefault();
  }

  function onclick(event: MouseEvent) {
    if (event.detail <= 1 || (controlOf(event) === first && first.hasAttribute("data-repeats"))) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  function ondblclick(event: MouseEvent) {
    if (controlOf(event) === first) return;
    event.stopImmediatePropagation();
    first?.dispatchEvent(new MouseEvent("dblclick", { bubbles: true }));
  }

  addEventListener("dblclick", ondblclick, { capture: true });
  addEventListener("mousedown", onmousedown, { capture: true });
  addEventListener("click", onclick, { capture: true });
}
