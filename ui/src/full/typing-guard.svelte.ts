import { isField, isTyping, stepped } from "../shared/keys";

/** The shortcuts that lead to a field. What follows one is text, whether or not the field took the focus. */
const FIELD_KEYS = ["a", "b", "e", "n", "/", "F2"];
/** After Enter has ended a field and a control has the focus, a pause of this many ms ends the typing too. */
const PAUSE = 700;

const isText = ({ key, ctrlKey, metaKey, altKey }: KeyboardEvent) =>
  // Windows reports AltGr as Ctrl+Alt.
  key === "Enter" || ([...key].length === 1 && (altKey || !(ctrlKey || metaKey)));

/**
 * Keeps typed text from running as shortcuts or pressing buttons when its field is gone or never came.
 * The user counts as typing from when they turn to a field until they themselves turn to something else.
 */
class TypingGuard {
  /** Whether text has been typed that no field took. */
  dropping = $state(false);
  #typing = false;
  #entered = false;
  #lastKeyAt = 0;

  /** Call it before anything else listens for keys. */
  install() {
    const options = { capture: true };
    addEventListener("keydown", (event) => this.#onkeydown(event), options);
    // Escape may leave the cursor in its field.
    addEventListener("keyup", (event) => (this.#typing ||= isTyping(event)), options);
    addEventListener("pointerdown", (event) => this.#set(isTyping(event)), options);
    addEventListener("focusin", (event) => this.#onfocusin(event), options);
  }

  #set(typing: boolean, entered = false) {
    [this.#typing, this.#entered] = [typing, entered];
    // Later, because the focus may move while Svelte draws, when state must not change.
    queueMicrotask(() => (this.dropping = false));
  }

  #onfocusin({ target, relatedTarget }: FocusEvent) {
    // A field that has been removed is never the `relatedTarget`, so only a move by the user ends the typing.
    if (isField(target) || isField(relatedTarget)) this.#set(isField(target));
  }

  #onkeydown(event: KeyboardEvent) {
    const { key, timeStamp } = event;
    const paused = timeStamp - this.#lastKeyAt > PAUSE;
    this.#lastKeyAt = timeStamp;
    if (key === "Escape" || key === "Tab") return this.#set(false);
    if (isTyping(event)) return this.#set(true, isText(event) ? key === "Enter" : this.#entered);

    const movesInList = stepped(key, 0, 1) !== undefined;
    if (event.target !== document.body && (movesInList || (this.#entered && paused))) this.#set(false);
    if (this.#typing && isText(event)) {
      event.preventDefault();
      event.stopImmediatePropagation();
      this.dropping = true;
    } else if (FIELD_KEYS.includes(key) && !event.ctrlKey && !event.metaKey) {
      this.#set(true);
    }
  }
}

export const typingGuard = new TypingGuard();
