// Reads a desktop's pixels, to tell when a change has been painted.
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import x11 from "x11";
import { Desktop } from "../../tests/support/desktop.js";
import { workFolder } from "./bench.js";

const Z_PIXMAP = 2;
const PATIENCE_MS = 20_000;

export class Screen {
  /** A desktop of its own, on which the app runs as a user's does. */
  static async start(bench, env) {
    const desktop = await Desktop.start(bench, { env, driven: false });
    const display = await promisify(x11.createClient)({ display: desktop.env.DISPLAY });
    desktop.defer(() => display.client.terminate());
    const getImage = promisify(display.client.GetImage).bind(display.client);
    const input = await promisify(display.client.require).call(display.client, "xtest");
    return Object.assign(new Screen(), { desktop, getImage, input, root: display.screen[0].root });
  }

  /** At a hand's pace. Resolves to the time of the release, which is when a click takes effect. */
  async click(x, y) {
    const { input, root } = this;
    input.FakeInput(input.MotionNotify, 0, 0, root, x, y);
    await sleep(60);
    input.FakeInput(input.ButtonPress, 1, 0, root, 0, 0);
    await sleep(60);
    input.FakeInput(input.ButtonRelease, 1, 0, root, 0, 0);
    return performance.now();
  }

  /** Returns the time of the press. */
  press(keycode) {
    const { input, root } = this;
    for (const event of [input.KeyPress, input.KeyRelease]) input.FakeInput(event, keycode, 0, root, 0, 0);
    return performance.now();
  }

  async #pixels({ x, y, width, height }) {
    const { data } = await this.getImage(Z_PIXMAP, this.root, x, y, width, height, 0xffffff);
    return new Uint32Array(Uint8Array.from(data).buffer);
  }

  /**
   * Learns two looks of a window, which `show(0)` and `show(1)` bring about. A look is the line of
   * pixels that tells them apart best, less whatever changes by itself, such as a timer. `part` says where in
   * the window to look.
   */
  async learn(title, show, { part, pause = 500 } = {}) {
    await this.desktop.shown(title);
    await sleep(3 * pause);
    const whole = await this.desktop.geometry(title);
    const area = part ? { ...part, x: whole.x + part.x, y: whole.y + part.y } : whole;
    const takes = [[], []];
    for (let take = 0; take < 6; take++) {
      await show(take % 2);
      await sleep(pause);
      takes[take % 2].push(await this.#pixels(area));
    }
    const isSteady = (at) => takes.every((same) => same.every((take) => take[at] === same[0][at]));
    const tells = (at) => takes[0][0][at] !== takes[1][0][at] && isSteady(at);
    const columns = Array.from({ length: area.width }, (_, column) => column);
    const lines = Array.from({ length: area.height }, (_, y) => ({
      y,
      telling: columns.filter((x) => tells(y * area.width + x)),
    }));
    const [{ y, telling }] = lines.sort((a, b) => b.telling.length - a.telling.length);
    if (telling.length < 50) {
      // A busy machine may not have painted within the pause.
      if (pause < 2000) return this.learn(title, show, { part, pause: 2 * pause });
      throw new Error(`The window "${title}" does not show the change`);
    }
    const line = { ...area, y: area.y + y, height: 1 };
    return takes.map(([take]) => ({ line, colours: telling.map((x) => [x, take[y * area.width + x]]) }));
  }

  /** Resolves to the time at which the screen first has this look. */
  async shows({ line, colours }) {
    for (const began = performance.now(); performance.now() - began < PATIENCE_MS; await sleep(1)) {
      const pixels = await this.#pixels(line);
      const at = performance.now();
      if (colours.filter(([x, colour]) => pixels[x] === colour).length > 0.9 * colours.length) return at;
    }
    const picture = join(workFolder, "never-painted.png");
    await this.desktop.screenshot(picture);
    throw new Error(`Line ${line.y} of the screen never took the look that was learnt. See ${picture}.`);
  }
}
