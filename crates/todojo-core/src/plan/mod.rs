//! A plan, its tasks, and every way in which they change.

mod actions;
mod command;
mod crossing;
mod list;
mod matching;
mod naming;
mod notices;
mod pins;
mod revision;

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

pub use actions::{Position, TaskAction};
pub use command::{Command, NewPlan, NewTask, TaskPatch};
pub(crate) use crossing::Kept;
pub use list::{ItemPatch, ListItem, ListWrite, Listed};
pub(crate) use matching::title_hash;
pub use pins::Pins;
pub use revision::{Actor, Change, Field, Revision};

use crate::outbox::{Notice, Outbox};
use crate::text::{self, MAX_LINE, MAX_PARAGRAPH};
use crate::tools::Dialect;
use crate::{Code, Location, Millis, PlanId, Refusal, SessionId, Spent, TaskId, Timeline, Timer};

/// Where a task stands. The order is that in which tallies name them.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Status {
    Completed,
    Active,
    Blocked,
    #[default]
    Queued,
    Skipped,
}

impl Status {
    pub fn is_open(self) -> bool {
        !matches!(self, Status::Completed | Status::Skipped)
    }

    pub fn word(self) -> &'static str {
        self.into()
    }

    pub fn glyph(self) -> char {
        match self {
            Status::Queued => '○',
            Status::Active => '●',
            Status::Blocked => '⚠',
            Status::Completed => '✓',
            Status::Skipped => '–',
        }
    }
}

/// Whether a plan has work left, is done, or was given up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, EnumString)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum PlanStatus {
    #[default]
    Active,
    Completed,
    Abandoned,
}

/// One step of a plan.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Task {
    pub id: TaskId,
    pub title: String,
    pub description: Option<String>,
    pub note: Option<String>,
    /// The oldest first.
    pub answers: Vec<Answer>,
    pub status: Status,
    /// Why it is blocked or skipped.
    pub reason: Option<String>,
    pub status_at: Millis,
    pub timeline: Timeline,
    pub pins: Pins,
    pub listed: Option<Listed>,
}

/// What the user answered on a task.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Answer {
    /// The reason for which the task was blocked then.
    pub question: Option<String>,
    pub text: String,
    /// It is the user's note, which still stands though the agent has written its own in its place.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub was_note: bool,
}

impl Answer {
    pub(crate) fn kind(&self) -> &'static str {
        if self.was_note { "note" } else { "answer" }
    }

    /// What the user reads before its text.
    pub fn label(&self) -> &'static str {
        if self.was_note { "Your note" } else { "Answer" }
    }
}

impl Task {
    pub fn new(id: TaskId, title: String, now: Millis) -> Self {
        Self {
            id,
            title,
            description: None,
            note: None,
            answers: Vec::new(),
            status: Status::Queued,
            reason: None,
            status_at: now,
            timeline: Timeline::default(),
            pins: Pins::default(),
            listed: None,
        }
    }

    /// Unknown for a task that was never seen active.
    pub fn work(&self) -> Option<Timer> {
        (self.status == Status::Active || !self.timeline.0.is_empty())
            .then(|| self.timeline.total(Spent::Work))
    }

    fn set_status(&mut self, status: Status, now: Millis) {
        if self.status != status {
            self.status = status;
            self.status_at = now;
            self.reason = None;
            self.pins.overruled = None;
        }
    }
}

/// An agent's list of tasks for one piece of work.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    pub id: PlanId,
    pub title: Option<String>,
    pub status: PlanStatus,
    pub version: u32,
    pub session: Option<SessionId>,
    /// Where its session worked when it was made. It never changes.
    pub location: Option<Location>,
    pub tasks: Vec<Task>,
    /// The highest number ever given to a task.
    pub last_number: u32,
    pub current: Option<TaskId>,
    pub created_at: Millis,
    pub updated_at: Millis,
    /// When an agent last changed it.
    pub worked_at: Millis,
    /// Taken off the board until its agent touches it again.
    pub dismissed: bool,
    /// Finished, and not opened since.
    pub unseen: bool,
    pub flags: PlanFlags,
    pub outbox: Outbox,
}

/// Facts that most plans leave at their default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PlanFlags {
    /// Several tasks may be active at once.
    pub parallel: bool,
    /// A copy of a host's own list.
    pub mirrored: bool,
    /// The list tool that writes it, if it is not ours or the host's.
    pub dialect: Option<Dialect>,
    /// Hashes of the titles of tasks that the user removed, which an older list must not bring back.
    pub removed: Vec<u64>,
    pub cleared_by_user: bool,
    pub ordered_by_user: bool,
}

impl Plan {
    pub fn new(id: PlanId, now: Millis) -> Self {
        Self { id, created_at: now, updated_at: now, worked_at: now, ..Self::default() }
    }

    pub fn with_status(&self, status: Status) -> impl DoubleEndedIterator<Item = &Task> {
        self.tasks.iter().filter(move |task| task.status == status)
    }

    pub fn first(&self, status: Status) -> Option<&Task> {
        self.with_status(status).next()
    }

    pub fn count(&self, status: Status) -> usize {
        self.with_status(status).count()
    }

    /// The active tasks, then the blocked, then the queued.
    pub(crate) fn open_tasks(&self) -> impl Iterator<Item = &Task> {
        [Status::Active, Status::Blocked, Status::Queued]
            .into_iter()
            .flat_map(|status| self.with_status(status))
    }

    pub fn left(&self) -> usize {
        self.tasks.iter().filter(|task| task.status.is_open()).count()
    }

    /// `5/11`. Skipped tasks count neither as done nor as left.
    pub fn progress(&self) -> String {
        let done = self.count(Status::Completed);
        format!("{done}/{}", done + self.left())
    }

    pub fn find(&self, id: TaskId) -> Option<&Task> {
        self.tasks.iter().find(|task| task.id == id)
    }

    /// The task to show first: the current one, or else what the plan waits for.
    pub fn focus(&self) -> Option<&Task> {
        let current = self.current.and_then(|id| self.find(id));
        current.or_else(|| self.first(Status::Queued)).or_else(|| self.first(Status::Blocked))
    }

    /// Its title, or else that of its first task.
    pub fn name(&self) -> &str {
        self.title.as_deref().or(self.tasks.first().map(|task| task.title.as_str())).unwrap_or("Empty plan")
    }

    pub fn total(&self, kind: Spent) -> Timer {
        Timer::union(self.tasks.iter().flat_map(|task| &task.timeline.0), kind)
    }

    pub fn work(&self) -> Option<Timer> {
        self.tasks.iter().any(|task| task.work().is_some()).then(|| self.total(Spent::Work))
    }

    pub fn order(&self) -> Vec<TaskId> {
        self.tasks.iter().map(|task| task.id).collect()
    }

    /// Whether the tasks that `order` names, and that still exist, are in that order.
    fn has_order_of(&self, order: &[TaskId]) -> bool {
        let ranks: HashMap<_, _> = order.iter().zip(0..).collect();
        self.tasks.iter().filter_map(|task| ranks.get(&task.id)).is_sorted()
    }

    fn position(&self, id: TaskId) -> Result<usize, Refusal> {
        self.tasks.iter().position(|task| task.id == id).ok_or_else(|| {
            let message = format!("Plan {} has no {id}; its tasks are T1 to T{}.", self.id, self.last_number);
            Refusal::new(Code::NotFound, message).instead("get_task_plan to see them")
        })
    }

    fn task_mut(&mut self, id: TaskId) -> Result<&mut Task, Refusal> {
        let position = self.position(id)?;
        Ok(&mut self.tasks[position])
    }

    /// Appends a queued task under the next number.
    fn push(&mut self, title: &str, description: Option<&str>, now: Millis) -> Result<&mut Task, Refusal> {
        text::check_task_count(self.tasks.len() + 1)?;
        let mut task =
            Task::new(TaskId(self.last_number + 1), text::required("task title", title, MAX_LINE)?, now);
        task.description = text::optional("description", description, MAX_PARAGRAPH)?;
        self.last_number += 1;
        Ok(self.tasks.push_mut(task))
    }

    /// Puts the tasks in `order`. One that is not named stays behind the task that it follows now.
    fn arrange(&mut self, order: &[TaskId]) {
        let ranks: HashMap<_, _> = order.iter().zip(1..).collect();
        let mut rank = 0;
        let mut ranked: Vec<(u32, Task)> = Vec::with_capacity(self.tasks.len());
        for task in self.tasks.drain(..) {
            rank = ranks.get(&task.id).copied().unwrap_or(rank);
            ranked.push((rank, task));
        }
        ranked.sort_by_key(|(rank, _)| *rank);
        self.tasks.extend(ranked.into_iter().map(|(_, task)| task));
    }

    /// Brings the current task and the plan's status in line with its tasks.
    pub fn reconcile(&mut self) {
        let newest_active = self.with_status(Status::Active).rev().max_by_key(|task| task.status_at);
        let current = self.current.and_then(|id| self.find(id));
        let still_blocked = current.filter(|task| task.status == Status::Blocked);
        let newly_blocked = || {
            let latest =
                self.tasks.iter().max_by_key(|task| (task.status_at, task.status == Status::Blocked));
            latest.filter(|task| task.status == Status::Blocked)
        };
        self.current = newest_active.or(still_blocked).or_else(newly_blocked).map(|task| task.id);
        if self.left() == 0 {
            self.status = PlanStatus::Completed;
        } else if self.status == PlanStatus::Completed {
            self.status = PlanStatus::Active;
        }
    }

    pub(crate) fn requeue_active_except(&mut self, kept: Option<TaskId>, now: Millis) {
        let active =
            self.tasks.iter_mut().filter(|task| task.status == Status::Active && Some(task.id) != kept);
        active.for_each(|task| task.set_status(Status::Queued, now));
    }

    pub(crate) fn abandon(&mut self) {
        if self.status == PlanStatus::Active {
            self.status = PlanStatus::Abandoned;
        }
    }

    pub(crate) fn revive(&mut self) {
        if self.status == PlanStatus::Abandoned {
            self.status = PlanStatus::Active;
        }
        self.flags.cleared_by_user = false;
        self.outbox.retain(|message| message.notice != Notice::Abandoned);
    }
}
