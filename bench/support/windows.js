// The app and the blank window, each on a screen of its own and with the same means to change its look.
import { join } from "node:path";
import { release, todojo } from "./bench.js";
import { Server } from "./mcp.js";
import { Screen } from "./screen.js";
import { halfDone } from "./stores.js";

export const COMPACT = "ToDoJo";
export const FULL = "ToDoJo Plans";

/** `show(look)` renames the active task, and resolves to the time of the tool's reply. */
export async function ourWindow(bench, place, tasks = 12) {
  const screen = await Screen.start(bench, { TODOJO_HOME: join(place.home, ".todojo") });
  const server = await Server.start(bench, todojo(place, "mcp"), "bench");
  const { active } = await halfDone(server, tasks);
  const rename = (title) => server.call("update_tasks", { tasks: [{ task_id: active, title }] });
  return {
    screen,
    server,
    title: COMPACT,
    launch: () => bench.start({ program: release("todojo-app"), env: screen.desktop.env }, "ignore"),
    show: async (look) => (await rename(["Rewrite the whole invoice upload queue", "Test it"][look])).at,
    request: (action) => bench.time(todojo({ ...place, env: screen.desktop.env }, "window", action)),
  };
}

/** `show(look)` sends a colour, and resolves to the time of sending. It opens with look 0. */
export async function blankWindow(bench) {
  // The app sets these for itself, and they make a blank window cheaper too.
  const env = {
    WEBKIT_DISABLE_DMABUF_RENDERER: "1",
    WEBKIT_DISABLE_MEMORY_PRESSURE_MONITOR: "1",
  };
  const screen = await Screen.start(bench, env);
  let child;
  return {
    screen,
    title: "Floor",
    launch: () => (child = bench.start({ program: release("floor-window"), env: screen.desktop.env })),
    async show(look) {
      child.stdin.write(["#f00\n", "#00f\n"][look]);
      return performance.now();
    },
  };
}
