//! Finished view models. Whatever draws them repeats no rule, and only adds elapsed time.

mod board;
mod detail;
mod row;
mod shell;
#[cfg(test)]
mod typescript;

use serde::Serialize;

pub use board::{Alert, AlertKind, Attention, Board};
pub use detail::{EventView, PlanDetail, Summary};
pub use row::{Peek, PlanBrief, Row, Segment};
pub use shell::{Action, AgentReport, Finding, Place, Problem, Snapshot};

use crate::plan::{Plan, Status, Task};
use crate::session::{Session, State};
use crate::{Host, Interval, Millis, SessionId, Settings, TaskId, Timer, text};

/// How a row looks. The order is the board's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    NeedsYou,
    Blocked,
    Working,
    Done,
    Stopped,
    Ended,
}

impl Tone {
    pub fn glyph(self) -> char {
        match self {
            Tone::NeedsYou => '◆',
            Tone::Blocked => Status::Blocked.glyph(),
            Tone::Working => Status::Active.glyph(),
            Tone::Done => Status::Completed.glyph(),
            Tone::Stopped => '‖',
            Tone::Ended => '■',
        }
    }
}

/// Words around a duration that keeps changing, such as "Blocked 8m ago: no device".
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Phrase {
    pub before: String,
    /// Show the distance between this instant and now, in its largest unit: `42s`, `8m`, `3h`, `2d`.
    pub instant: Option<Millis>,
    pub after: String,
}

impl Phrase {
    fn plain(words: impl Into<String>) -> Self {
        Self { before: words.into(), ..Self::default() }
    }

    fn timed(before: &str, instant: Millis, after: impl Into<String>) -> Self {
        Self { before: before.into(), instant: Some(instant), after: after.into() }
    }

    pub fn at(&self, now: Millis) -> String {
        let age = self.instant.map(|instant| text::age((now - instant).abs()));
        format!("{}{}{}", self.before, age.unwrap_or_default(), self.after)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TaskView {
    pub id: TaskId,
    pub title: String,
    pub description: Option<String>,
    pub note: Option<String>,
    pub status: Status,
    pub reason: Option<String>,
    /// Unknown for a task that was never active.
    pub work: Option<Timer>,
    pub intervals: Vec<Interval>,
    /// Such as "added by you · agent not told yet".
    pub edited: Option<String>,
}

impl TaskView {
    fn new(plan: &Plan, task: &Task) -> Self {
        let untold =
            if plan.is_untold(task.id) && plan.session.is_some() { " · agent not told yet" } else { "" };
        Self {
            id: task.id,
            title: task.title.clone(),
            description: task.description.clone(),
            note: task.note.clone(),
            status: task.status,
            reason: task.reason.clone(),
            work: task.work(),
            intervals: task.timeline.0.clone(),
            edited: task.user_verb().map(|verb| format!("{verb} by you{untold}")),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SessionView {
    pub id: SessionId,
    pub state: State,
    /// Such as "Claude Code".
    pub host: String,
    pub cwd: Option<String>,
    /// The last part of `cwd`.
    pub folder: Option<String>,
    pub branch: Option<String>,
    /// None where it could never be nudged: a subagent, a host without hooks, an ended session.
    pub keep_going: Option<bool>,
    /// When the pending nudge is due. The user may cancel it until then.
    pub nudge_at: Option<Millis>,
    /// Whether its terminal may be known, so that going there is worth offering.
    pub has_terminal: bool,
    pub resume_command: Option<String>,
}

impl SessionView {
    fn new(session: &Session, settings: &Settings, now: Millis) -> Self {
        let facts = &session.facts;
        let live = session.state() != State::Ended;
        let can_nudge = live && session.parent.is_none() && session.last_hook.is_some();
        let client = facts.client.clone().filter(|_| session.id.host == Host::Other);
        Self {
            id: session.id.clone(),
            state: session.state(),
            host: client.unwrap_or_else(|| session.id.host.label().into()),
            cwd: facts.cwd.clone(),
            folder: facts.cwd.as_deref().and_then(folder),
            branch: facts.branch.clone(),
            keep_going: can_nudge.then(|| session.keep_going.is_on(&settings.keep_going)),
            nudge_at: session.keep_going.countdown.filter(|due| *due > now),
            has_terminal: live && facts.terminal.is_some(),
            resume_command: resume_command(session),
        }
    }
}

/// The last part of a path from any system.
pub fn folder(cwd: &str) -> Option<String> {
    cwd.rsplit(['/', '\\']).find(|part| !part.is_empty()).map(Into::into)
}

fn resume_command(session: &Session) -> Option<String> {
    let id = &session.id.id;
    // The user pastes this into a shell, so an id that would need quoting is not offered.
    let plain = id.starts_with(|c: char| c.is_ascii_alphanumeric())
        && id.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    let command = match session.id.host {
        Host::Codex => "codex resume",
        Host::ClaudeCode => "claude --resume",
        Host::OpenCode => "opencode --session",
        Host::Gemini => "gemini --resume",
        Host::Pi => "pi --session",
        Host::Other => return None,
    };
    (plain && !session.anonymous && session.parent.is_none()).then(|| format!("{command} {id}"))
}
