// Written by `cargo test -p todojo-core` from the Rust types.

/**
 * Who made a change.
 */
export type Actor = "agent" | "user" | "system";

/**
 * What `todojo doctor --json` lists: first ToDoJo itself, with no host, then each host.
 */
export type AgentReport = { host: HostId | null, name: string, found: boolean, connected: boolean, findings: Array<Finding>, };

/**
 * Something worth one notification, for as long as it is true.
 */
export type Alert = { 
/**
 * The same for one wait, block or finish, and different for the next.
 */
key: string, kind: AlertKind, since: number, title: string, body: string, };

/**
 * Which setting a notification falls under.
 */
export type AlertKind = "waiting" | "finished";

/**
 * What the user answered on a task.
 */
export type Answer = { 
/**
 * The reason for which the task was blocked then.
 */
question: string | null, text: string, 
/**
 * It is the user's note, which still stands though the agent has written its own in its place.
 */
was_note?: boolean, };

/**
 * The most urgent state on the board, which the tray icon shows.
 */
export type Attention = "idle" | "working" | "needs_you";

/**
 * The rows of all live sessions and unfinished plans.
 */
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
unseen: number, alerts: Array<Alert>, };

/**
 * What a caller may react to, so that nobody matches on a message.
 */
export type Code = "bad_input" | "over_limit" | "not_found" | "ambiguous" | "conflict" | "unavailable";

/**
 * One change that the user makes to a plan.
 */
export type Edit = { "type": "add", title: string, description: string | null, after: TaskId | null, } | { "type": "update", task: TaskId, patch: TaskPatch, expected?: TaskPatch, } | { "type": "act", task: TaskId, action: TaskAction, } | { "type": "move", task: TaskId, to: Position, } | { "type": "answer", task: TaskId, text: string, expected?: string | null, } | { "type": "undo", version: number, } | { "type": "clear" } | { "type": "restore" };

/**
 * What came of an `Edit`.
 */
export type Edited = { 
/**
 * The version that it made, for an undo to name. None if nothing changed.
 */
version: number | null, added: TaskId | null, 
/**
 * Such as "6/12 done. Now T7: Verify the login flow".
 */
progress: string, };

/**
 * A line of a plan's history.
 */
export type EventView = { at: number, actor: Actor, 
/**
 * None for what concerns the whole plan or its session.
 */
task: TaskId | null, text: string, };

/**
 * A form in which a plan can be exported.
 */
export type ExportFormat = "markdown" | "json" | "csv";

/**
 * One check of `todojo doctor`.
 */
export type Finding = { ok: boolean, text: string, fix: string | null, };

/**
 * A host's name in commands and in the store. Any text will do, as a later release may know more hosts.
 */
export type HostId = string;

/**
 * A stretch of a task's timeline, which is still running if it has no end.
 */
export type IntervalView = { kind: Spent, start: number, end: number | null, };

/**
 * Whether and how often an agent that stops with work left is nudged.
 */
export type KeepGoingSettings = { enabled: boolean, countdown_seconds: number, cooldown_seconds: number, backoff_factor: number, after_interrupt_seconds: number, max_without_progress: number, max_per_prompt: number, skip_agents: Array<string>, stop_text: string, };

/**
 * Where a row's work happens.
 */
export type LocationView = { path: string, 
/**
 * The last part of `path`.
 */
name: string, branch: string | null, };

/**
 * Which desktop notifications are sent.
 */
export type NotificationSettings = { waiting: boolean, finished: boolean, grace_seconds: number, };

/**
 * The present state of one store and its settings.
 */
export type Overview = { board: Board, 
/**
 * Why the store cannot be read.
 */
error: Refusal | null, 
/**
 * The store's change counter. When it moves, an open plan or list is worth reading again.
 */
change: number, settings: Settings, problems: Array<Problem>, };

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
 * As much of a plan as a row shows.
 */
export type PlanBrief = { id: PlanId, name: string, status: PlanStatus, version: number, 
/**
 * `5/11`.
 */
progress: string, work: Timer | null, segments: Array<Segment>, peek: Peek, };

/**
 * All that is shown of one plan.
 */
export type PlanDetail = { 
/**
 * Its state, focus task, session and counts, as on the board.
 */
row: Row, created_at: number, parallel: boolean, 
/**
 * Whether to offer to move it to history, and to bring it back.
 */
can_clear: boolean, can_restore: boolean, waiting: Timer, unconfirmed: Timer, 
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

/**
 * A plan's id, such as `k7m2qd`.
 */
export type PlanId = string;

/**
 * Whether a plan has work left, is done, or was given up.
 */
export type PlanStatus = "active" | "completed" | "abandoned";

/**
 * Where a task is to go. A step past either end of the list leaves it where it is.
 */
export type Position = "up" | "down" | { "after": TaskId } | { "before": TaskId } | { "index": number };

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

/**
 * Why a call or a request was not carried out.
 */
export type Refusal = { code: Code, 
/**
 * The cause, for anyone.
 */
message: string, };

/**
 * A read or an action. `api.rs` in the core names each one's response, which is otherwise `done`.
 */
export type Request = { "type": "overview" } | { "type": "detail", plan: PlanId, } | { "type": "events", plan: PlanId, } | { "type": "search", query: string, before: PlanId | null, limit: number, } | { "type": "list", query: string, limit: number, } | { "type": "export", plan: PlanId, format: ExportFormat, } | { "type": "feed", after: number, limit: number, } | { "type": "find_session", id: string, } | { "type": "session_row", session: SessionId, } | { "type": "edit", plan: PlanId, edit: Edit, } | { "type": "fork", plan: PlanId, at: number | null, } | { "type": "delete", plan: PlanId, } | { "type": "dismiss", session: SessionId, plan: PlanId | null, } | { "type": "seen", plan: PlanId | null, } | { "type": "keep_going", session: SessionId, on: boolean, } | { "type": "cancel_nudge", session: SessionId, } | { "type": "set_setting", key: string, value: string | number | boolean | string[], };

/**
 * The answer to a `Request` that was not refused.
 */
export type Response = { "type": "done", "value": null } | { "type": "overview", "value": Overview } | { "type": "detail", "value": PlanDetail } | { "type": "events", "value": Array<EventView> } | { "type": "summaries", "value": Array<Summary> } | { "type": "json", "value": unknown } | { "type": "text", "value": string } | { "type": "session", "value": SessionId } | { "type": "row", "value": Row | null } | { "type": "edited", "value": Edited } | { "type": "plan", "value": PlanId };

/**
 * The page that the full window shows.
 */
export type Route = { "page": "start" } | { "page": "plan", plan: PlanId, } | { "page": "agents" } | { "page": "settings" };

/**
 * One line of the board.
 */
export type Row = { 
/**
 * Stays the same while the row does.
 */
key: string, state: RowState, 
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
remarks: Array<string>, 
/**
 * Where its plan was made, or else where its session works.
 */
location: LocationView | null, session: SessionView | null, plan: PlanBrief | null, 
/**
 * Its subagents.
 */
children: Array<Row>, };

/**
 * The state that a row shows, which decides its mark and colour. The board sorts rows in this order.
 */
export type RowState = "needs_you" | "blocked" | "working" | "done" | "stopped" | "ended";

/**
 * A run of tasks of one status in a progress bar.
 */
export type Segment = { status: Status, tasks: number, };

/**
 * One conversation with one host, by the id that the host gave it. Written `host:id`.
 */
export type SessionId = { host: HostId, id: string, };

/**
 * A session as it is shown.
 */
export type SessionView = { id: SessionId, state: State, 
/**
 * The host's name for people.
 */
host: string, 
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

/**
 * All of `config.toml`.
 */
export type Settings = { theme: Theme, 
/**
 * The theme of the panel that the tray icon sits on.
 */
tray_theme: Theme, window: WindowSettings, shortcuts: ShortcutSettings, notifications: NotificationSettings, keep_going: KeepGoingSettings, pi: PiSettings, };

/**
 * The global shortcuts. An empty one is switched off.
 */
export type ShortcutSettings = { toggle_window: string, clear_finished: string, };

/**
 * All that a window is told whenever any of it changes: the overview, and the state of this desktop.
 */
export type Snapshot = { 
/**
 * What does not work on this desktop, such as a shortcut that is taken.
 */
warnings: Array<string>, start_at_login: boolean, 
/**
 * Whether the compact window is on screen. Its clock stops while it is not.
 */
compact_visible: boolean, board: Board, 
/**
 * Why the store cannot be read.
 */
error: Refusal | null, 
/**
 * The store's change counter. When it moves, an open plan or list is worth reading again.
 */
change: number, settings: Settings, problems: Array<Problem>, };

/**
 * What a stretch of time counts as.
 */
export type Spent = "work" | "waiting" | "unconfirmed";

/**
 * What a session is doing, as derived from its turn, its waits and its subagents.
 */
export type State = "working" | "needs_you" | "stopped" | "ended";

/**
 * Where a task stands. The order is that in which tallies name them.
 */
export type Status = "completed" | "active" | "blocked" | "queued" | "skipped";

/**
 * A plan as an entry of the history.
 */
export type Summary = { id: PlanId, name: string, status: PlanStatus, progress: string, work: Timer | null, folder: string | null, created_at: number, unseen: boolean, };

/**
 * A change of status that views offer as a button.
 */
export type TaskAction = "start" | "complete" | "skip" | "block" | "unblock" | "reopen" | "requeue";

/**
 * A task's permanent number within its plan, written `T7`.
 */
export type TaskId = number;

/**
 * The fields to set. An empty description, note or reason erases it.
 */
export type TaskPatch = { title?: string, description?: string, note?: string, status?: Status, reason?: string, };

/**
 * A task as it is shown.
 */
export type TaskView = { id: TaskId, title: string, description: string | null, note: string | null, 
/**
 * The oldest first.
 */
answers: Array<Answer>, status: Status, reason: string | null, 
/**
 * Unknown for a task that was never active.
 */
work: Timer | null, intervals: Array<IntervalView>, 
/**
 * Such as "added by you · agent not told yet".
 */
edited: string | null, 
/**
 * An edit of it has yet to go out to the agent.
 */
untold: boolean, 
/**
 * The changes of status to offer, the likeliest first.
 */
actions: Array<TaskAction>, 
/**
 * Whether to offer a box for an answer. A task that the user blocked asks nothing of them.
 */
takes_answer: boolean, };

/**
 * A colour scheme.
 */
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
 * The compact window's size, and when it shows.
 */
export type WindowSettings = { width: number, max_rows: number, hide_delay_seconds: number, open_automatically: boolean, };
