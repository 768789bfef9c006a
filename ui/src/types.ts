// Written by `cargo test -p todojo-core` from the Rust types.

export type Action = { "type": "edit", plan: PlanId, edit: Edit, } | { "type": "delete", plan: PlanId, } | { "type": "dismiss", session: SessionId, plan: PlanId | null, } | { "type": "seen", plan: PlanId | null, } | { "type": "keep_going", session: SessionId, on: boolean, } | { "type": "cancel_nudge", session: SessionId, };

export type Actor = "agent" | "user" | "system";

/**
 * What `todojo doctor --json` lists: first ToDoJo itself, with no host, then each host.
 */
export type AgentReport = { host: Host | null, name: string, found: boolean, connected: boolean, findings: Array<Finding>, };

export type Attention = "idle" | "working" | "needs_you";

export type Board = { rows: Array<Row>, 
/**
 * Rows that are idle or past the limit.
 */
folded: Array<Row>, 
/**
 * "8 idle · 1 ended early", or empty.
 */
folded_label: string, attention: Attention, 
/**
 * Finished plans that the user has not opened, counted up to 100.
 */
unseen: number, };

/**
 * What a caller may react to, so that nobody matches on a message.
 */
export type Code = "bad_input" | "over_limit" | "not_found" | "ambiguous" | "conflict" | "unavailable";

export type Edit = { "type": "add", title: string, description: string | null, after: TaskId | null, } | { "type": "update", task: TaskId, patch: TaskPatch, } | { "type": "move", task: TaskId, after: TaskId | null, } | { "type": "answer", task: TaskId, text: string, } | { "type": "undo", version: number, } | { "type": "clear" };

/**
 * A line of a plan's history.
 */
export type EventView = { at: number, actor: Actor, 
/**
 * None for what concerns the whole plan or its session.
 */
task: TaskId | null, text: string, };

/**
 * One check of `todojo doctor`.
 */
export type Finding = { ok: boolean, text: string, fix: string | null, };

export type Host = "codex" | "claude-code" | "opencode" | "gemini" | "pi" | "other";

export type Interval = { kind: Spent, start: number, end: number | null, };

export type KeepGoingSettings = { enabled: boolean, countdown_seconds: number, cooldown_seconds: number, backoff_factor: number, after_interrupt_seconds: number, max_without_progress: number, max_per_prompt: number, skip_agents: Array<string>, stop_text: string, };

export type NotificationSettings = { waiting: boolean, finished: boolean, grace_seconds: number, };

/**
 * What the count opens: the queue, or the latest finished tasks when nothing is queued.
 */
export type Peek = { is_history: boolean, tasks: Array<TaskView>, 
/**
 * "2 more queued · 5 completed".
 */
rest: string, };

/**
 * Words around a duration that keeps changing, such as "Blocked 8m ago: no device".
 */
export type Phrase = { before: string, 
/**
 * Show the distance between this instant and now, in its largest unit: `42s`, `8m`, `3h`, `2d`.
 */
instant: number | null, after: string, };

/**
 * The live list inside Pi, in columns and lines.
 */
export type PiSettings = { width: number, min_terminal_width: number, height: number, hide_delay_seconds: number, toggle_shortcut: string, clear_shortcut: string, };

/**
 * What the full window shows.
 */
export type Place = { "page": "start" } | { "page": "plan", plan: PlanId, } | { "page": "agents" } | { "page": "settings" };

export type PlanBrief = { id: PlanId, name: string, status: PlanStatus, version: number, 
/**
 * `5/11`.
 */
progress: string, work: Timer | null, segments: Array<Segment>, peek: Peek, };

export type PlanDetail = { 
/**
 * Its standing, focus task, session and counts, as on the board.
 */
row: Row, created_at: number, parallel: boolean, waiting: Timer, unconfirmed: Timer, 
/**
 * "5 completed · 1 active · 5 queued · 1 skipped".
 */
tally: string, 
/**
 * The focus task and the next two, or recent ones when nothing is queued.
 */
cards: Array<TaskView>, tasks: Array<TaskView>, 
/**
 * From its first interval to its last, or to now while `span_end` is none. None without intervals.
 */
span_start: number | null, span_end: number | null, 
/**
 * When an answer or an edit will reach the agent.
 */
delivery: string, };

export type PlanId = string;

export type PlanStatus = "active" | "completed" | "abandoned";

/**
 * A line of `config.toml` that was not used.
 */
export type Problem = { 
/**
 * Dotted, such as `window.width`. Empty if the line could not be read at all.
 */
key: string, 
/**
 * Names the file and the line.
 */
message: string, };

export type Refusal = { code: Code, 
/**
 * The cause, for anyone.
 */
message: string, };

export type Row = { 
/**
 * Stays the same while the row does.
 */
key: string, tone: Tone, 
/**
 * The focus task's title, "All done: …" or "No plan".
 */
headline: string, task: TaskView | null, 
/**
 * The focus task's work, or the plan's once that is done.
 */
timer: Timer | null, 
/**
 * Empty for a finished plan.
 */
status: Phrase, 
/**
 * One word or two for a narrow list.
 */
short_status: string, 
/**
 * Further facts, such as "2 subagents" or "agent not told yet".
 */
remarks: Array<string>, session: SessionView | null, plan: PlanBrief | null, 
/**
 * Its subagents.
 */
children: Array<Row>, };

export type Segment = { status: Status, tasks: number, };

/**
 * One conversation with one host, by the id that the host gave it.
 */
export type SessionId = { host: Host, id: string, };

export type SessionView = { id: SessionId, state: State, 
/**
 * Such as "Claude Code".
 */
host: string, cwd: string | null, 
/**
 * The last part of `cwd`.
 */
folder: string | null, branch: string | null, 
/**
 * None where it could never be nudged: a subagent, a host without hooks, an ended session.
 */
keep_going: boolean | null, 
/**
 * When the pending nudge is due. The user may cancel it until then.
 */
nudge_at: number | null, 
/**
 * Whether its terminal may be known, so that going there is worth offering.
 */
has_terminal: boolean, resume_command: string | null, };

export type Settings = { theme: Theme, 
/**
 * The theme of the panel that the tray icon sits on.
 */
tray_theme: Theme, window: WindowSettings, shortcuts: ShortcutSettings, notifications: NotificationSettings, keep_going: KeepGoingSettings, pi: PiSettings, };

/**
 * An empty shortcut is switched off.
 */
export type ShortcutSettings = { toggle_window: string, clear_finished: string, };

/**
 * All that a window is told whenever any of it changes.
 */
export type Snapshot = { board: Board, 
/**
 * Why the store cannot be read.
 */
error: Refusal | null, 
/**
 * The store's change counter. When it moves, an open plan or list is worth reading again.
 */
change: number, settings: Settings, problems: Array<Problem>, 
/**
 * What does not work on this desktop, such as a shortcut that is taken.
 */
warnings: Array<string>, start_at_login: boolean, 
/**
 * Whether the compact window is on screen. Its clock stops while it is not.
 */
compact_visible: boolean, };

export type Spent = "work" | "waiting" | "unconfirmed";

export type State = "working" | "needs_you" | "stopped" | "ended";

export type Status = "queued" | "active" | "blocked" | "completed" | "skipped";

export type Summary = { id: PlanId, name: string, status: PlanStatus, progress: string, work: Timer | null, folder: string | null, created_at: number, unseen: boolean, };

/**
 * A task's permanent number within its plan, written `T7`.
 */
export type TaskId = number;

/**
 * The fields to set. An empty description, note or reason erases it.
 */
export type TaskPatch = { title?: string, description?: string, note?: string, status?: Status, reason?: string, };

export type TaskView = { id: TaskId, title: string, description: string | null, note: string | null, status: Status, reason: string | null, 
/**
 * Unknown for a task that was never active.
 */
work: Timer | null, intervals: Array<Interval>, 
/**
 * Such as "added by you · agent not told yet".
 */
edited: string | null, };

export type Theme = "system" | "light" | "dark";

/**
 * A sum of intervals that stays the same while one of them runs.
 */
export type Timer = { ms: number, 
/**
 * While it runs, add the time since this instant.
 */
since: number | null, };

/**
 * How a row looks. The order is the board's.
 */
export type Tone = "needs_you" | "blocked" | "working" | "done" | "stopped" | "ended";

export type WindowSettings = { width: number, max_rows: number, hide_delay_seconds: number, open_automatically: boolean, };
