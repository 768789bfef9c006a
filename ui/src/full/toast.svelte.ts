import { messageOf } from "../shared/words";

const SHOWN_FOR = 8000;

interface ToastMessage {
  words: string;
  failed?: boolean;
  button?: { label: string; run: () => unknown };
}

/** The line at the foot of the window that says what has just happened. */
class Toast {
  message = $state.raw<ToastMessage>();
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** A failure stays until it is closed or replaced. */
  show(message?: ToastMessage) {
    this.message = message;
    clearTimeout(this.#timer);
    if (message && !message.failed) this.#timer = setTimeout(() => this.show(), SHOWN_FOR);
  }

  /** Shows the words that `work` resolves to, or why it failed. Resolves to whether it succeeded. */
  attempt = async (work: () => Promise<unknown>): Promise<boolean> => {
    const before = this.message;
    try {
      const words = await work();
      if (typeof words === "string") this.show({ words });
      else if (this.message === before && before?.failed) this.show();
      return true;
    } catch (failure) {
      this.show({ words: messageOf(failure), failed: true });
      return false;
    }
  };
}

export const toast = new Toast();
