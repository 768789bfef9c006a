//! Finished view models. Whatever draws them repeats no rule, and only adds elapsed time.

mod board;
mod desktop;
mod detail;
mod row;
#[cfg(test)]
mod typescript;

use serde::{Deserialize, Serialize};

pub use board::{Alert, AlertKind, Attention, Board};
pub use desktop::{AgentReport, Finding, Overview, Problem, Route, Snapshot};
pub use detail::{EventView, PlanDetail, Summary};
pub use row::{Peek, PlanBrief, Row, Segment};

use crate::plan::{Answer, Plan, Status, Task, TaskAction};
use crate::session::{Session, State};
use crate::{Interval, Location, Millis, SessionId, Settings, Spent, TaskId, Timer, text};

/// The state that a row shows, which decides its mark and colour. The board sorts rows in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum RowState {
    NeedsYou,
    Blocked,
    Working,
    Done,
    Stopped,
    Ended,
}

impl RowState {
    pub fn glyph(self) -> char {
        match self {
            RowState::NeedsYou => '◆',
            RowState::Blocked => Status::Blocked.glyph(),
            RowState::Working => Status::Active.glyph(),
            RowState::Done => Status::Completed.glyph(),
            RowState::Stopped => '‖',
            RowState::Ended => '■',
        }
    }
}

/// Words around a duration that keeps changing, such as "Blocked 8m ago: no device".
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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

/// A task as it is shown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TaskView {
    pub id: TaskId,
    pub title: String,
    pub description: Option<String>,
    pub note: Option<String>,
    /// The oldest first.
    pub answers: Vec<Answer>,
    pub status: Status,
    pub reason: Option<String>,
    /// Unknown for a task that was never active.
    pub work: Option<Timer>,
    pub intervals: Vec<IntervalView>,
    /// Such as "added by you · agent not told yet".
    pub edited: Option<String>,
    /// An edit of it has yet to go out to the agent.
    pub untold: bool,
    /// The changes of status to offer, the likeliest first.
    pub actions: Vec<TaskAction>,
    /// Whether to offer a box for an answer. A task that the user blocked asks nothing of them.
    pub takes_answer: bool,
}

/// A stretch of a task's timeline, which is still running if it has no end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct IntervalView {
    pub kind: Spent,
    pub start: Millis,
    pub end: Option<Millis>,
}

impl TaskView {
    fn new(plan: &Plan, task: &Task) -> Self {
        let unsent = || plan.outbox.unsent_edits().filter(|_| plan.session.is_some());
        let is_edited = unsent().any(|notice| notice.edited_task() == Some(task.id));
        let is_moved = !is_edited && unsent().any(|notice| notice.moves(task.id));
        let verb = if is_moved { Some("moved") } else { task.user_verb() };
        let untold = is_edited || is_moved;
        let caveat = if untold { " · agent not told yet" } else { "" };
        Self {
            id: task.id,
            title: task.title.clone(),
            description: task.description.clone(),
            note: task.note.clone(),
            answers: task.answers.clone(),
            status: task.status,
            reason: task.reason.clone(),
            work: task.work(),
            intervals: task
                .timeline
                .0
                .iter()
                .map(|&Interval { kind, start, end, .. }| IntervalView { kind, start, end })
                .collect(),
            edited: verb.map(|verb| format!("{verb} by you{caveat}")),
            untold,
            actions: TaskAction::offered(task.status).into(),
            takes_answer: task.is_blocked_by_agent(),
        }
    }
}

/// A session as it is shown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SessionView {
    pub id: SessionId,
    pub state: State,
    /// The host's name for people.
    pub host: String,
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
        let live = session.state() != State::Ended;
        let can_nudge = live && session.parent.is_none() && session.hooks.last_at.is_some();
        Self {
            id: session.id.clone(),
            state: session.state(),
            host: session.host_label().into(),
            keep_going: can_nudge.then(|| session.keep_going.is_on(&settings.keep_going)),
            nudge_at: session.keep_going.countdown.filter(|due| *due > now),
            has_terminal: live && session.facts.terminal.is_some(),
            resume_command: resume_command(session),
        }
    }
}

/// Where a row's work happens.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LocationView {
    pub path: String,
    /// The last part of `path`.
    pub name: String,
    pub branch: Option<String>,
}

impl From<&Location> for LocationView {
    fn from(location: &Location) -> Self {
        Self { path: location.folder.clone(), name: location.name().into(), branch: location.branch.clone() }
    }
}

fn resume_command(session: &Session) -> Option<String> {
    let id = &session.id.id;
    // The user pastes this into a shell, so an id that would need quoting is not offered.
    let plain = id.starts_with(|c: char| c.is_ascii_alphanumeric())
        && id.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    let command = session.capabilities.resume_command?;
    (plain && !session.anonymous && session.parent.is_none()).then(|| format!("{command} {id}"))
}
