// The servers that are compared, each driven as its own documentation says. `plan` creates a plan
// with its first task started, and resolves to a function that advances it and gives the time taken.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { release, repository, todojo } from "./bench.js";

const tools = join(repository, "target/tools");

function installed(program, installer, args) {
  if (!existsSync(program)) execFileSync(installer, args, { cwd: repository, stdio: ["ignore", 2, 2] });
  return program;
}

export const ours = {
  name: "ToDoJo",
  command: (place) => todojo(place, "mcp"),
  session: "bench",
  async plan(server, tasks) {
    await server.call("create_task_plan", { tasks });
    return async (done) =>
      (await server.call("advance_task", { complete_task_id: `T${done}`, start_task_id: `T${done + 1}` })).ms;
  },
};

export const floor = {
  name: "Floor",
  command: (place) => ({ ...place, program: release("floor-server"), args: [join(place.home, "floor.sqlite")] }),
  // A WAL is slower while it grows, and at one page a commit this one would grow for most of the run.
  async greet(server) {
    for (let page = 0; page < 1100; page++) await server.call("commit");
  },
  plan: async (server) => async () => (await server.call("commit")).ms,
};

export const taskGraph = {
  name: "`task-graph-mcp` 0.5.0",
  command(place) {
    const install = ["install", "--locked", "task-graph-mcp@0.5.0", "--root", tools, "--target-dir", "target"];
    const program = installed(join(tools, "bin/task-graph-mcp"), "cargo", install);
    return { ...place, program, args: ["--stdio", "-l", "0"] };
  },
  greet: (server) => server.call("connect", { worker_id: "bench" }),
  async plan(server, tasks, number) {
    const id = (task) => `p${number}t${task}`;
    const set = async (task, status) =>
      (await server.call("update", { worker_id: "bench", task: id(task), status })).ms;
    for (const [index, task] of tasks.entries()) await server.call("create", { id: id(index + 1), ...task });
    // A worker may hold one task at a time, and still has the last of the plan before.
    if (number)
      await server.call("update", { worker_id: "bench", task: `p${number - 1}t${tasks.length}`, status: "completed" });
    await set(1, "working");
    return async (done) => (await set(done, "completed")) + (await set(done + 1, "working"));
  },
};

export const backlog = {
  name: "`backlog.md` 1.52.0",
  // It slows down as its folder fills, so it gets few plans.
  plans: 3,
  command(place) {
    const prefix = join(tools, "backlog");
    // The program itself, without the Node script that npm puts in front of it.
    const binary = join(prefix, `node_modules/backlog.md-linux-${process.arch}/backlog`);
    const program = installed(binary, "npm", ["install", "--prefix", prefix, "--ignore-scripts", "backlog.md@1.52.0"]);
    const env = { ...place.env, BACKLOG_CWD: place.cwd };
    const init = ["init", "bench", "--no-git", "--defaults", "--integration-mode", "none"];
    execFileSync(program, init, { cwd: place.cwd, env });
    return { ...place, env, program, args: ["mcp", "start"] };
  },
  async plan(server, tasks, number) {
    const id = (task) => `TASK-${number * tasks.length + task}`;
    const set = async (task, status) => (await server.call("task_edit", { id: id(task), status })).ms;
    for (const task of tasks) await server.call("task_create", task);
    await set(1, "In Progress");
    return async (done) => (await set(done, "Done")) + (await set(done + 1, "In Progress"));
  },
};
