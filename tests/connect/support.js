// What the tests of connect share: an awkward home, and ways to look at all that is in it.
import { copyFileSync, mkdirSync, readFileSync, readdirSync, readlinkSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Sandbox, todojoProgram } from "../support/sandbox.js";

export const HOSTS = ["codex", "claude-code", "opencode", "gemini", "pi"];

/** A sandbox whose home has a space, a quote and letters beyond ASCII, and whose PATH has no host. */
export class Home extends Sandbox {
  constructor(t) {
    super(t);
    this.home = join(this.root, "Zoë O'Brien 家");
    mkdirSync(this.home);
    Object.assign(this.env, { HOME: this.home, USERPROFILE: this.home, PATH: join(this.root, "path") });
    this.#keepDataIn(join(this.home, ".todojo"));
  }

  moveData(name) {
    this.env.TODOJO_HOME = join(this.root, name);
    this.#keepDataIn(this.env.TODOJO_HOME);
  }

  #keepDataIn(folder) {
    Object.assign(this, { data: folder, database: join(folder, "todojo.sqlite"), copy: join(folder, "bin/todojo") });
  }

  path(name) {
    return join(this.home, name);
  }

  read(name) {
    return readFileSync(this.path(name), "utf8");
  }

  write(name, content) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), content);
  }

  /** Every file, link and folder of the home, but for ToDoJo's own. */
  tree() {
    const entries = Object.entries(tree(this.home));
    return Object.fromEntries(entries.filter(([name]) => !name.startsWith(".todojo")));
  }

  /** A copy of the program in a folder of its own, as a package would install it. */
  install(folder) {
    const program = join(this.root, folder, "todojo");
    mkdirSync(dirname(program), { recursive: true });
    copyFileSync(todojoProgram, program);
    return program;
  }

  /** The server as Claude Code's settings say to start it, with none of this sandbox's variables. */
  async registeredServer() {
    const { command, args, env } = JSON.parse(this.read(".claude.json")).mcpServers.todojo;
    const client = new Client({ name: "test-client", version: "1.0.0" });
    const transport = new StdioClientTransport({ command, args, env: { HOME: this.home, ...env }, stderr: "ignore" });
    await client.connect(transport);
    this.defer(() => client.close());
    const plan = (title) => client.callTool({ name: "create_task_plan", arguments: { tasks: [{ title }], title } });
    return { client, plan, pid: transport.pid };
  }
}

export function tree(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).map((entry) => {
    const path = join(entry.parentPath, entry.name);
    const name = relative(folder, path);
    if (entry.isSymbolicLink()) return [name, `-> ${readlinkSync(path)}`];
    return [name, entry.isFile() && entry.name !== "todojo" ? readFileSync(path, "latin1") : "…"];
  });
  return Object.fromEntries(entries.sort());
}

/** Settings of each host, as people save them. */
export function settle(home) {
  home.write(
    ".codex/config.toml",
    '\ufeff# mine\r\nmodel = "x"\r\n\r\n[mcp_servers.other]\r\nenv = { KEY = "s3cret" } # work',
  );
  home.write(".codex/hooks.json", '{"hooks":{"Stop":[{"hooks":[{"type":"command","command":"say s3cret"}]}]}}');
  home.write(".claude.json", '{\n  "mcpServers": {},\n  "primaryApiKey": "s3cret"\n}');
  home.write(".claude/settings.json", '{\n\t"permissions": {\n\t\t"allow": ["Read"]\n\t}\n}\n');
  home.write(".config/opencode/opencode.json", "{}");
  home.write(".gemini/settings.json", '{\r\n    // mine\r\n    "theme": "s3cret", /* why */\r\n}\r\n');
  home.write(".pi/agent/settings.json", "");
}

/** `doctor`'s exit code, and its report on one host, or on ToDoJo itself. */
export async function diagnose(sandbox, host = null, options = {}) {
  const { code, stdout } = await sandbox.run(["doctor", "--json"], options);
  const report = JSON.parse(stdout).find((report) => report.host === host);
  const lines = (ok) =>
    report.findings.filter((finding) => finding.ok === ok).map(({ text, fix }) => [text, fix].join(" ").trim());
  return { code, ...report, fine: lines(true).join("\n"), failures: lines(false).join("\n") };
}
