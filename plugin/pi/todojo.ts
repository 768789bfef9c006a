// ToDoJo for Pi: registers the server, forwards events to `todojo hook pi`, and draws the lines that come
// back. Pi loads it without a build step or packages.
import { type FSWatcher, watch } from "node:fs";
import { command, hookRunner, setup } from "../hook.ts";

// What `todojo hook pi` answers.
type Line = { lead: string; text: string; tone: string; struck: boolean };
type View = {
  mark: unknown;
  columns: number;
  footer: string | null;
  live: Line[];
  full: Line[];
  expiresIn: number | null;
};
type Answer = {
  text?: string;
  view?: View;
  setup?: { instructions: string; toggleShortcut: string; clearShortcut: string; doorbell: string };
};

// The parts of Pi's extension interface that are used here.
type Theme = { fg(colour: string, text: string): string; strikethrough(text: string): string };
type Tui = { requestRender(): void; terminal: { rows: number } };
type Keys = { matches(data: string, action: string): boolean };
type Component = { render(width: number): string[]; invalidate(): void; handleInput?(data: string): void };
type Context = {
  cwd: string;
  mode: string;
  isIdle(): boolean;
  sessionManager: { getSessionId(): string; getBranch(): { type: string; customType?: string; data?: unknown }[] };
  ui: {
    theme: Theme;
    notify(message: string, kind?: string): void;
    setStatus(key: string, text: string | undefined): void;
    setWidget(key: string, make: (tui: Tui) => Component): void;
    custom(make: (tui: Tui, theme: Theme, keys: Keys, done: () => void) => Component): Promise<void>;
    onTerminalInput(listener: (data: string) => undefined): () => void;
  };
};
type Content = { type: string; text?: string }[];
type Events = {
  session_start: { reason: string };
  session_tree: object;
  session_compact: object;
  session_shutdown: { reason: string };
  input: { text: string; source: string; streamingBehavior?: string };
  before_agent_start: { prompt?: string; messageType: string; systemPrompt: string };
  context: { messages: object[] };
  tool_execution_start: { toolName: string; toolCallId: string };
  tool_result: { toolCallId: string; content: Content; structuredContent?: unknown; parentToolCallId?: string };
  ui_prompt_start: { kind: string };
  ui_prompt_end: object;
  agent_end: { messages: { role: string; content?: Content }[] };
  agent_before_settle: { outcome: string; continue: boolean; entries: object[] };
  agent_settled: { aborted: boolean };
};
type Pi = {
  on<Name extends keyof Events>(name: Name, handler: (event: Events[Name], context: Context) => unknown): void;
  appendEntry(kind: string, data: unknown): void;
  sendMessage(message: object, options: object): void;
  registerMcpServer(name: string, server: object): void;
  registerCommand(
    name: string,
    command: { description: string; handler(args: string, context: Context): unknown },
  ): void;
  registerShortcut(keys: string, shortcut: { description: string; handler(context: Context): unknown }): void;
};

const NAME = "todojo";
/** Changes to the store come in bursts, from every agent on the machine. */
const REFRESH_DELAY = 100;
/** The lines of the terminal that the full list leaves to the rest of Pi. */
const OTHER_ROWS = 8;

const { send } = hookRunner<Answer>("pi");
let listShown = true;

function paint(theme: Theme, { lead, text, tone, struck }: Line): string {
  const words = struck ? theme.strikethrough(text) : text;
  return theme.fg(tone, lead) + theme.fg(struck || tone === "dim" ? "dim" : "text", words);
}

/** Forwards one session's events, and draws its footer and lists. */
class SessionLink {
  fullListOpen = false;
  #openedAt = 0;
  #columns = 0;
  #view?: View;
  #tui?: Tui;
  #timer?: NodeJS.Timeout;
  #expiry?: NodeJS.Timeout;
  #doorbell?: FSWatcher;
  /** Pi's context throws once its session has been replaced, so it is dropped at shutdown. */
  #context?: Context;
  readonly #pi: Pi;

  constructor(pi: Pi) {
    this.#pi = pi;
  }

  open(context: Context, doorbell?: string) {
    this.#context = context;
    if (context.mode !== "tui") return;
    context.ui.setWidget(NAME, (tui) => {
      this.#tui = tui;
      return { invalidate() {}, render: (width) => (listShown ? this.#draw("live", width) : []) };
    });
    try {
      if (doorbell)
        this.#doorbell = watch(doorbell, { persistent: false }, () => this.#refresh()).on("error", () => {});
    } catch {
      // The user's edits then show with the agent's next event.
    }
  }

  close() {
    this.#context = undefined;
    this.#doorbell?.close();
    clearTimeout(this.#timer);
    clearTimeout(this.#expiry);
  }

  /** Switches to the plan as it was at the end of the conversation's current branch. */
  async followBranch(event: string, reason?: string) {
    this.#openedAt = Date.now();
    await this.forward(event, { reason, mark: this.#lastMark() });
  }

  /** Resolves to any text for the agent. Notes the plan's version in the conversation, for a later `/tree`. */
  async forward(event: string, more: object = {}): Promise<string | undefined> {
    const { text, view } = await this.#ask(event, more);
    if (view && this.#context && JSON.stringify(view.mark) !== JSON.stringify(this.#lastMark())) {
      this.#pi.appendEntry(NAME, { mark: view.mark });
    }
    return text;
  }

  toggle() {
    listShown = !listShown;
    this.#tui?.requestRender();
  }

  async showFullList(context: Context) {
    if (context.mode !== "tui") {
      const { view } = await this.#ask("refresh", { columns: 100, full: true });
      return context.ui.notify((view?.full ?? []).map((line) => line.lead + line.text).join("\n"));
    }
    this.fullListOpen = true;
    await this.#ask("refresh");
    await context.ui.custom((tui, theme, keys, done) => {
      let top = 0;
      const page = () => Math.max(1, tui.terminal.rows - OTHER_ROWS);
      return {
        invalidate() {},
        render: (width) => {
          const lines = this.#draw("full", width);
          top = Math.max(0, Math.min(top, lines.length - page()));
          const help = lines.length > page() ? "Up and Down scroll, Esc closes" : "Esc closes";
          return [...lines.slice(top, top + page()), theme.fg("dim", help.slice(0, width))];
        },
        handleInput(data) {
          const is = (action: string) => Number(keys.matches(data, `tui.select.${action}`));
          top += is("down") - is("up") + (is("pageDown") - is("pageUp")) * page();
          if (data === "q" || is("cancel") || is("confirm")) done();
          tui.requestRender();
        },
      };
    });
    // Pi reports the end of a dialog only after it has returned.
    setImmediate(() => {
      this.fullListOpen = false;
      this.#tui?.requestRender();
    });
  }

  async #ask(event: string, more: object = {}): Promise<Answer> {
    if (!this.#context) return {};
    const { cwd, sessionManager } = this.#context;
    const about = { session: sessionManager.getSessionId(), cwd, columns: this.#columns, openedAt: this.#openedAt };
    const answer = await send(() => ({ event, ...about, full: this.fullListOpen, ...more }));
    if (answer.view) this.#show(answer.view);
    return answer;
  }

  #show(view: View) {
    const ui = this.#context?.mode === "tui" ? this.#context.ui : undefined;
    if (!ui) return;
    this.#view = view;
    ui.setStatus(NAME, view.footer === null ? undefined : ui.theme.fg("dim", view.footer));
    clearTimeout(this.#expiry);
    if (view.expiresIn !== null) this.#expiry = setTimeout(() => this.#refresh(), view.expiresIn).unref();
    this.#tui?.requestRender();
  }

  /** Lines made for another width are not drawn, because Pi exits on a line that is too wide. */
  #draw(list: "live" | "full", width: number): string[] {
    if (width !== this.#columns) this.#refresh();
    this.#columns = width;
    const theme = this.#context?.ui.theme;
    const covered = list === "live" && this.fullListOpen;
    return theme && !covered && this.#view?.columns === width ? this.#view[list].map((line) => paint(theme, line)) : [];
  }

  #refresh() {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      this.#ask("refresh").catch(() => {});
    }, REFRESH_DELAY).unref();
  }

  #lastMark(): unknown {
    const branch = this.#context?.sessionManager.getBranch() ?? [];
    const entry = branch.findLast(({ type, customType }) => type === "custom" && customType === NAME);
    return (entry?.data as { mark?: unknown } | undefined)?.mark ?? null;
  }
}

/** A message that the model sees and the user does not. */
const hiddenMessage = (content: string) => ({ customType: NAME, content, display: false });

function followTurns(pi: Pi, link: SessionLink, instructions?: string) {
  let source = "interactive";
  let lastWords = "";
  let compacted = false;

  pi.on("input", async (event) => {
    source = event.source;
    // Input during a turn is reported here. Other input may not start a turn, so `before_agent_start` reports it.
    if (event.streamingBehavior) await link.forward("input", { text: event.text, source });
  });
  pi.on("before_agent_start", async ({ prompt, messageType, systemPrompt }) => {
    const text = await link.forward("before_agent_start", {
      text: prompt,
      source: messageType === "custom" ? "extension" : source,
    });
    return {
      message: text && hiddenMessage(text),
      systemPrompt: instructions && `${systemPrompt}\n\nToDoJo: ${instructions}`,
    };
  });
  pi.on("tool_execution_start", ({ toolName, toolCallId }) =>
    link.forward("tool_execution_start", { toolName, toolCallId }),
  );
  pi.on("tool_result", async ({ toolCallId, content, structuredContent, parentToolCallId }) => {
    // The model does not see the result of a call that a script makes.
    const text = await link.forward("tool_result", { toolCallId, nested: parentToolCallId !== undefined });
    return text ? { content: [...content, { type: "text", text }], structuredContent } : undefined;
  });
  pi.on("ui_prompt_start", async ({ kind }, context) => {
    if (!link.fullListOpen) await link.forward("ui_prompt_start", { kind, idle: context.isIdle() });
  });
  pi.on("ui_prompt_end", async () => {
    if (!link.fullListOpen) await link.forward("ui_prompt_end");
  });

  // Sending the plan now would restart an agent that has finished, so it is added to the next request instead.
  pi.on("session_compact", async () => {
    compacted = true;
    await link.forward("session_compact");
  });
  pi.on("context", async ({ messages }) => {
    const text = compacted ? await link.forward("context") : undefined;
    compacted = false;
    if (!text) return undefined;
    pi.sendMessage(hiddenMessage(text), { triggerTurn: false });
    return { messages: [...messages, { role: "custom", ...hiddenMessage(text), timestamp: Date.now() }] };
  });

  pi.on("agent_end", ({ messages }) => {
    const last = messages.findLast((message) => message.role === "assistant");
    lastWords = (last?.content ?? []).map((part) => part.text ?? "").join("\n");
  });
  pi.on("agent_before_settle", async (event, context) => {
    // Pi itself reports an Esc only after the countdown. The second form is Esc in the Kitty keyboard protocol.
    const stopListening = context.ui.onTerminalInput((data) => {
      if (data === "\x1b" || data.startsWith("\x1b[27u")) link.forward("escape").catch(() => {});
      return undefined;
    });
    const more = { text: lastWords, outcome: event.outcome, continues: event.continue };
    const text = await link.forward("agent_before_settle", more).finally(stopListening);
    return text
      ? { entries: [...event.entries, { type: "custom_message", ...hiddenMessage(text) }], continue: true }
      : undefined;
  });
  pi.on("agent_settled", ({ aborted }) => link.forward("agent_settled", { aborted }));
}

export default async function todojo(pi: Pi) {
  const settings = (await send(() => ({ event: "load", args: setup.args }))).setup;
  const link = new SessionLink(pi);

  pi.on("session_start", async ({ reason }, context) => {
    pi.registerMcpServer(NAME, {
      command,
      args: ["mcp", "--host", "pi", ...setup.args],
      env: { ...setup.env, TODOJO_SESSION: context.sessionManager.getSessionId() },
      exposure: "direct",
    });
    link.open(context, settings?.doorbell);
    await link.followBranch("session_start", reason);
  });
  pi.on("session_tree", () => link.followBranch("session_tree"));
  pi.on("session_shutdown", async ({ reason }) => {
    const reported = link.forward("session_shutdown", { reason });
    link.close();
    await reported;
  });
  followTurns(pi, link, settings?.instructions);

  for (const name of ["todos", "todo"]) {
    pi.registerCommand(name, {
      description: `Show the task list. "/${name} clear" moves it to ToDoJo's history`,
      handler(args, context) {
        if (args.trim() === "") return link.showFullList(context);
        return args.trim() === "clear"
          ? link.forward("clear")
          : context.ui.notify(`Use /${name} or /${name} clear.`, "error");
      },
    });
  }
  const shortcuts = [
    { keys: settings?.toggleShortcut, description: "Show or hide the task list", handler: () => link.toggle() },
    {
      keys: settings?.clearShortcut,
      description: "Clear a finished task list",
      handler: () => link.forward("clear_finished"),
    },
  ];
  for (const { keys, ...shortcut } of shortcuts) if (keys) pi.registerShortcut(keys, shortcut);
}
