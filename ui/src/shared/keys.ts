/** Moves the focus among a menu's controls with the arrow keys. */
export function arrowKeys(menu: HTMLElement) {
  menu.addEventListener("keydown", (event) => {
    const controls = [...menu.querySelectorAll<HTMLElement>("button, input")];
    const next = stepped(event.key, controls.indexOf(event.target as HTMLElement), controls.length);
    if (next === undefined) return;
    event.preventDefault();
    controls[next]?.focus();
  });
}

/** Where a key leads in a list of `length` items, if it is one that moves. */
export function stepped(key: string, from: number, length: number): number | undefined {
  const indexes: Partial<Record<string, number>> = {
    ArrowDown: from + 1,
    ArrowUp: from - 1,
    PageDown: from + 10,
    PageUp: from - 10,
    Home: 0,
    End: length - 1,
  };
  const index = indexes[key];
  return index === undefined ? undefined : Math.max(0, Math.min(length - 1, index));
}

export function isField(target: EventTarget | null): boolean {
  return target instanceof Element && target.matches("textarea, input:not([type=checkbox], [type=radio])");
}

export const isTyping = ({ target }: Event) => isField(target);

/** Whether the key is for an input method. WebKit marks the Enter that ends a composition only by its `keyCode`. */
export const isComposing = (event: KeyboardEvent) => event.isComposing || event.keyCode === 229;
