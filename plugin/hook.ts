// Runs `todojo hook` for a plugin. `todojo connect` puts this text in place of the plugin's import of it, so that an
// installed plugin is one file, and fills in `setup`.
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

type Setup = { command: string; args: string[]; env: Record<string, string> };
export const setup: Setup = { command: "todojo", args: [], env: {} };

const installed = join(homedir(), ".todojo", "bin", process.platform === "win32" ? "todojo.exe" : "todojo");
export const command = setup.command === "todojo" && existsSync(installed) ? installed : setup.command;

/** Runs a host's hooks one after another, so that their events stay in order. A hook that fails answers `{}`. */
export function hookRunner<Answer extends object>(host: string) {
  type Line = Partial<Answer> & { countdown?: number };
  let queue = Promise.resolve();

  const parse = (line: string): Line => {
    try {
      return { ...(JSON.parse(line) as Line) };
    } catch {
      return {};
    }
  };

  /**
   * Resolves to the hook's answer. `payload` is called when the hook's turn comes, and `beforeNext` with the first
   * line that it prints. That line is the answer too, unless it announces a countdown, which later hooks do not wait for.
   */
  const send = (payload: () => object, beforeNext: (line: Line) => void = () => {}) =>
    new Promise<Line>((answer) => {
      const run = (release: (line: Line) => void) => {
        const input = JSON.stringify(payload());
        const env = { ...process.env, ...setup.env };
        const hook = spawn(command, ["hook", host], { env, stdio: ["pipe", "pipe", "ignore"], windowsHide: true });
        const take = (line: Line) => {
          release(line);
          if (line.countdown === undefined) answer(line);
        };
        hook.on("error", () => take({})).on("close", () => take({}));
        hook.stdin.on("error", () => {}).end(input);
        createInterface({ input: hook.stdout }).on("line", (line) => take(parse(line)));
      };
      queue = queue.then(() => new Promise(run).then(beforeNext)).catch(() => answer({}));
    });

  return { send, drained: () => queue };
}
