// A private screen, window manager and session bus, on which the real app runs.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { promisify } from "node:util";
import { App } from "./desktop-app.js";
import { appProgram, eventually, Sandbox } from "./sandbox.js";

export class Desktop extends Sandbox {
  /**
   * A `Sandbox` with a desktop. An app that a sidecar starts on it is quit when the test ends, and
   * can be driven after `attach()`. With `driven: false` the app runs exactly as a user's does.
   */
  static async start(t, { env, screen = "1280x800", driven = true, x11 = true } = {}) {
    const desktop = new Desktop(t, env);
    desktop.env.XDG_RUNTIME_DIR = join(desktop.root, "runtime");
    desktop.env.NO_AT_BRIDGE = "1";
    mkdirSync(desktop.env.XDG_RUNTIME_DIR, { mode: 0o700 });
    await Promise.all([desktop.#startBus(), x11 && desktop.#startX11(screen)]);
    if (driven) {
      desktop.env.TAURI_WEBVIEW_AUTOMATION = "true";
      desktop.env.WEBKIT_INSPECTOR_SERVER = `127.0.0.1:${await freePort()}`;
    }
    desktop.defer(() => desktop.run(["window", "quit"]));
    return desktop;
  }

  /** Starts a program on the desktop, and ends it with the test. */
  spawn(program, args = [], { env, stdio = "ignore", cwd = this.project } = {}) {
    const child = spawn(program, args, { env: { ...this.env, ...env }, stdio, cwd });
    child.exited = once(child, "exit");
    this.defer(() => {
      child.kill();
      return child.exited;
    });
    return child;
  }

  /** The output of a tool such as `xdotool`, which must succeed. */
  async tool(program, ...args) {
    const { stdout } = await promisify(execFile)(program, args.map(String), { env: this.env });
    return stdout.trim();
  }

  /** Starts the app as a person would, or with `["--background"]` as an agent would, and attaches. */
  async launch(args = [], options) {
    const child = this.spawn(appProgram, args, options);
    return Object.assign(await this.attach(), { child });
  }

  /** Connects to the app that runs or is starting. */
  async attach() {
    const port = await freePort();
    const driver = this.spawn("WebKitWebDriver", [`--port=${port}`, `--target=${this.env.WEBKIT_INSPECTOR_SERVER}`]);
    return App.connect(`http://127.0.0.1:${port}`, driver);
  }

  /** Replaces `config.toml`. */
  configure(text) {
    mkdirSync(this.data, { recursive: true, mode: 0o700 });
    writeFileSync(join(this.data, "config.toml"), text);
  }

  /** The X11 id of the window with this title, or undefined while none is on screen. */
  async findWindow(title = "ToDoJo") {
    const found = await this.tool("xdotool", "search", "--onlyvisible", "--name", `^${title}$`).catch(() => "");
    return found.split("\n")[0] || undefined;
  }

  /** Waits until the window is on screen, and resolves to its id. */
  shown(title = "ToDoJo") {
    return eventually(async () => {
      const id = await this.findWindow(title);
      if (!id) throw new Error(`The window "${title}" is not on screen`);
      return id;
    });
  }

  hidden(title = "ToDoJo") {
    return eventually(async () => {
      if (await this.findWindow(title)) throw new Error(`The window "${title}" is still on screen`);
    });
  }

  async geometry(title) {
    const info = await this.tool("xwininfo", "-id", await this.shown(title));
    const number = (label) => Number(new RegExp(`${label}: +(-?\\d+)`).exec(info)[1]);
    const [x, y] = [number("Absolute upper-left X"), number("Absolute upper-left Y")];
    return { x, y, width: number("Width"), height: number("Height") };
  }

  focused() {
    return this.tool("xdotool", "getactivewindow");
  }

  /** Opens an xterm, and resolves to its window's id once it has the focus. */
  async terminal(title = "terminal", command = ["cat"]) {
    this.spawn("xterm", ["-T", title, "-geometry", "60x10+20+400", "-e", ...command]);
    const id = await this.shown(title);
    await this.tool("xdotool", "windowactivate", "--sync", id);
    return id;
  }

  /** Saves a PNG of one window, or with no title of the whole screen. */
  async screenshot(file, title) {
    await this.tool("import", "-silent", "-strip", "-window", title ? await this.shown(title) : "root", file);
  }

  async #startX11(screen) {
    const args = ["-displayfd", "1", "-screen", "0", `${screen}x24`, "-dpi", "96", "-nolisten", "tcp", "-noreset"];
    this.env.DISPLAY = `:${await firstLine(this.spawn("Xvfb", args, { stdio: ["ignore", "pipe", "ignore"] }))}`;
    // It runs this command once it manages windows, in place of the system's menu and autostart.
    await firstLine(
      this.spawn("openbox", ["--sm-disable", "--startup", "echo ready"], { stdio: ["ignore", "pipe", "ignore"] }),
    );
  }

  /** It knows no services, so nothing of the machine's own desktop is ever started. */
  async #startBus() {
    const config = join(this.root, "bus.xml");
    const policy = `<allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/>`;
    const listen = `<listen>unix:path=${join(this.env.XDG_RUNTIME_DIR, "bus")}</listen>`;
    writeFileSync(config, `<busconfig>${listen}<policy context="default">${policy}</policy></busconfig>`);
    const args = [`--config-file=${config}`, "--print-address", "--nofork"];
    const bus = this.spawn("dbus-daemon", args, { stdio: ["ignore", "pipe", "ignore"] });
    this.env.DBUS_SESSION_BUS_ADDRESS = await firstLine(bus);
  }
}

async function firstLine(child) {
  const failed = child.exited.then(([code]) => Promise.reject(new Error(`${child.spawnfile} exited with ${code}`)));
  const [chunk] = await Promise.race([once(child.stdout, "data"), failed]);
  return chunk.toString().trim();
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}
