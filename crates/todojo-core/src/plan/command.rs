//! The transitions of a plan.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::{Actor, Field, Plan, Position, Status, Task};
use crate::outbox::Notice;
use crate::text::{self, MAX_LINE, MAX_PARAGRAPH, MAX_PLAN_TITLE};
use crate::{Code, Millis, Refusal, TaskId};

/// A task of a plan that is about to be made.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NewTask {
    pub title: String,
    pub description: Option<String>,
    /// Queued, unless the caller lists work that has begun.
    pub status: Status,
}

/// The arguments of `create_task_plan`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NewPlan {
    pub title: Option<String>,
    pub tasks: Vec<NewTask>,
    pub start_first: bool,
    pub parallel: bool,
}

/// The fields to set. An empty description, note or reason erases it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub struct TaskPatch {
    pub title: Option<String>,
    pub description: Option<String>,
    pub note: Option<String>,
    pub status: Option<Status>,
    pub reason: Option<String>,
}

impl TaskPatch {
    pub fn status(status: Status) -> Self {
        Self { status: Some(status), ..Self::default() }
    }
}

/// A change that an agent's tool makes to an existing plan.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Advance {
        complete: TaskId,
        start: Option<TaskId>,
    },
    Start(TaskId),
    Complete(TaskId),
    Block {
        task: TaskId,
        reason: String,
    },
    Skip {
        task: TaskId,
        reason: Option<String>,
    },
    Add {
        title: String,
        description: Option<String>,
        after: Option<TaskId>,
    },
    /// May make any transition.
    Update(Vec<(TaskId, TaskPatch)>),
    Reorder(Vec<TaskId>),
}

impl Command {
    /// Whether the caller takes up the work, which moves the plan to its session.
    pub(crate) fn starts_a_task(&self) -> bool {
        match self {
            Command::Advance { .. } | Command::Start(_) => true,
            Command::Update(patches) => patches.iter().any(|(_, patch)| patch.status == Some(Status::Active)),
            _ => false,
        }
    }
}

impl Task {
    pub(super) fn patch(&mut self, patch: &TaskPatch, now: Millis) -> Result<(), Refusal> {
        if let Some(title) = &patch.title {
            self.rename(text::required("task title", title, MAX_LINE)?);
        }
        if let Some(description) = &patch.description {
            self.description = text::optional("description", Some(description), MAX_PARAGRAPH)?;
        }
        if let Some(note) = &patch.note {
            self.note = text::optional("note", Some(note), MAX_PARAGRAPH)?;
        }
        if let Some(status) = patch.status {
            self.set_status(status, now);
        }
        if let (Some(reason), Status::Blocked | Status::Skipped) = (&patch.reason, self.status) {
            self.reason = text::optional("reason", Some(reason), MAX_LINE)?;
        }
        Ok(())
    }
}

impl Plan {
    pub(crate) fn fill(&mut self, new: &NewPlan, now: Millis) -> Result<(), Refusal> {
        if new.tasks.is_empty() {
            return Err(Refusal::new(Code::BadInput, "A plan needs at least one task."));
        }
        self.title = text::optional("plan title", new.title.as_deref(), MAX_PLAN_TITLE)?;
        for task in &new.tasks {
            self.push(&task.title, task.description.as_deref(), now)?.status = task.status;
        }
        self.flags.parallel = new.parallel || self.count(Status::Active) > 1;
        if new.start_first && self.first(Status::Active).is_none() {
            self.start_next(now)?;
        }
        Ok(())
    }

    /// May leave the plan half changed when it refuses: the caller applies it to a copy.
    /// Returns the tasks that were kept as the user had set them.
    pub(crate) fn apply(
        &mut self,
        command: &Command,
        actor: Actor,
        now: Millis,
    ) -> Result<Vec<TaskId>, Refusal> {
        match command {
            Command::Advance { complete, start } => self.advance(*complete, *start, now)?,
            Command::Start(task) => self.start(*task, now)?,
            Command::Complete(task) => self.transition(*task, Status::Completed, None, now)?,
            Command::Block { task, reason } => self.transition(
                *task,
                Status::Blocked,
                Some(text::required("reason", reason, MAX_LINE)?),
                now,
            )?,
            Command::Skip { task, reason } => self.transition(*task, Status::Skipped, reason.clone(), now)?,
            Command::Add { title, description, after } => {
                // First, or the task could be put after the number that it is about to get.
                after.map(|after| self.position(after)).transpose()?;
                let added = self.push(title, description.as_deref(), now)?.id;
                if let Some(after) = after {
                    self.move_task(added, Position::After(*after))?;
                }
            }
            Command::Update(patches) => return self.update(patches, actor, now),
            Command::Reorder(order) => self.reorder(order)?,
        }
        Ok(Vec::new())
    }

    fn advance(&mut self, complete: TaskId, start: Option<TaskId>, now: Millis) -> Result<(), Refusal> {
        if start == Some(complete) {
            let message = format!("{complete} cannot be both completed and started.");
            return Err(Refusal::new(Code::BadInput, message).instead("advance_task without start_task_id"));
        }
        let repeated = self.task_mut(complete)?.status == Status::Completed;
        self.transition(complete, Status::Completed, None, now)?;
        match start {
            Some(task) if repeated && self.task_mut(task)?.status != Status::Queued => Ok(()),
            Some(task) => self.start(task, now),
            None if repeated && self.current.is_some() => Ok(()),
            None if self.flags.parallel || self.first(Status::Active).is_none() => self.start_next(now),
            None => Ok(()),
        }
    }

    fn start_next(&mut self, now: Millis) -> Result<(), Refusal> {
        self.first(Status::Queued).map(|task| task.id).map_or(Ok(()), |next| self.start(next, now))
    }

    fn start(&mut self, id: TaskId, now: Millis) -> Result<(), Refusal> {
        self.transition(id, Status::Active, None, now)
    }

    pub(super) fn check_alone(&self, started: TaskId) -> Result<(), Refusal> {
        match self.with_status(Status::Active).find(|task| task.id != started) {
            Some(Task { id: active, .. }) if !self.flags.parallel => {
                let message = format!("{active} is active, and this plan runs one task at a time.");
                Err(Refusal::new(Code::Conflict, message).instead(format!(
                    "advance_task with complete_task_id {active} and start_task_id {started}, or block or skip {active} first"
                )))
            }
            _ => Ok(()),
        }
    }

    /// A step that an agent's tools allow: from any open status, or a repeat.
    fn transition(
        &mut self,
        id: TaskId,
        to: Status,
        reason: Option<String>,
        now: Millis,
    ) -> Result<(), Refusal> {
        // Where the user has closed it unheard, the step is taken back later, so that the rest of the call counts.
        let is_crossed = self.outbox.notices().any(
            |notice| matches!(notice, Notice::Edited { task, to: Field::Status(..), .. } if *task == id),
        );
        let task = self.task_mut(id)?;
        if task.status == to || task.status.is_open() || is_crossed {
            return task.patch(&TaskPatch { reason, ..TaskPatch::status(to) }, now);
        }
        let status = task.status.word();
        Err(if task.pins.overruled.is_some() {
            let next = self.focus().map_or("get_task_plan".into(), |next| format!("start_task {}", next.id));
            Refusal::new(Code::Conflict, format!("{id} was {status} by the user.")).instead(next)
        } else {
            Refusal::new(Code::Conflict, format!("{id} is already {status}."))
                .instead(format!("update_tasks with status {} to change that", to.word()))
        })
    }

    fn update(
        &mut self,
        patches: &[(TaskId, TaskPatch)],
        actor: Actor,
        now: Millis,
    ) -> Result<Vec<TaskId>, Refusal> {
        let mut kept = Vec::new();
        for (id, patch) in patches {
            // Naming one task is a decision to change it. A list of several may only be out of date.
            let deliberate = actor == Actor::User || patches.len() == 1;
            let task = self.task_mut(*id)?;
            if deliberate {
                task.unpin(patch);
                task.patch(patch, now)?;
            } else if task.rewrites_users_text(patch) | task.patch_around_pins(patch.clone(), now)? {
                kept.push(*id);
            }
        }
        Ok(kept)
    }

    fn reorder(&mut self, order: &[TaskId]) -> Result<(), Refusal> {
        let refuse = |message| {
            Err(Refusal::new(Code::BadInput, message)
                .instead("reorder_tasks with every id, or only queued ones, once each"))
        };
        let mut named = HashSet::new();
        for &id in order {
            let status = self.task_mut(id)?.status;
            if !named.insert(id) {
                return refuse(format!("{id} is named twice."));
            }
            if status != Status::Queued && order.len() < self.tasks.len() {
                return refuse(format!("{id} is {}.", status.word()));
            }
        }
        let mut next = order.iter().copied();
        let slots = self.order().into_iter();
        let order: Vec<_> =
            slots.filter_map(|id| if named.contains(&id) { next.next() } else { Some(id) }).collect();
        self.arrange(&order);
        Ok(())
    }
}
