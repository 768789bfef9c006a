//! What changed in each version of a plan. Read backwards, it gives undo and forks.

use std::collections::BTreeMap;
use std::mem::discriminant;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use super::{Answer, Plan, PlanStatus, Status, Task};
use crate::{Code, Millis, PlanId, Refusal, TaskId};

/// Who made a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, EnumString)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Actor {
    Agent,
    User,
    System,
}

/// The changes that made one version of a plan.
#[derive(Clone, Debug, PartialEq)]
pub struct Revision {
    pub plan: PlanId,
    pub version: u32,
    pub at: Millis,
    pub actor: Actor,
    pub changes: Vec<Change>,
}

/// One field of a task, with a value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Field {
    Title(String),
    Description(Option<String>),
    Note(Option<String>),
    Answers(Vec<Answer>),
    /// With its reason.
    Status(Status, Option<String>),
}

/// One difference between two versions of a plan. It keeps the old value, so that it can be reversed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    Created,
    Added {
        task: TaskId,
    },
    Removed {
        task: TaskId,
        fields: Vec<Field>,
    },
    Edited {
        task: TaskId,
        from: Field,
        to: Field,
    },
    Reordered {
        from: Vec<TaskId>,
    },
    Plan {
        from: PlanStatus,
        to: PlanStatus,
    },
    /// Another session took the plan over.
    HandedOver,
}

impl Change {
    pub fn task(&self) -> Option<TaskId> {
        match self {
            Change::Added { task } | Change::Removed { task, .. } | Change::Edited { task, .. } => {
                Some(*task)
            }
            _ => None,
        }
    }

    pub fn words(&self) -> String {
        match self {
            Change::Created => "Plan created".into(),
            Change::Added { task } => format!("{task} added"),
            Change::Removed { task, .. } => format!("{task} removed"),
            Change::Edited { task, from: Field::Answers(old), to: Field::Answers(new) }
                if new.len() < old.len() =>
            {
                format!("{task} answer taken back")
            }
            Change::Edited { task, to, .. } => match to {
                Field::Title(title) => format!("{task} renamed to {title}"),
                Field::Description(_) => format!("{task} description changed"),
                Field::Answers(answers) if answers.last().is_some_and(|last| last.was_note) => {
                    format!("{task} keeps your note beside the agent's")
                }
                Field::Answers(_) => format!("{task} answered"),
                Field::Note(_) => format!("{task} note changed"),
                Field::Status(status, Some(reason)) => format!("{task} {status}: {reason}"),
                Field::Status(status, None) => format!("{task} {status}"),
            },
            Change::Reordered { .. } => "Tasks reordered".into(),
            Change::Plan { to, .. } => format!("Plan {to}"),
            Change::HandedOver => "Plan taken over by another session".into(),
        }
    }
}

impl Task {
    pub(super) fn fields(&self) -> [Field; 5] {
        [
            Field::Title(self.title.clone()),
            Field::Description(self.description.clone()),
            Field::Note(self.note.clone()),
            Field::Answers(self.answers.clone()),
            Field::Status(self.status, self.reason.clone()),
        ]
    }

    pub(super) fn set(&mut self, field: Field, now: Millis) {
        match field {
            Field::Title(title) => self.rename(title),
            Field::Description(description) => self.description = description,
            Field::Note(note) => self.note = note,
            Field::Answers(answers) => self.answers = answers,
            Field::Status(status, reason) => {
                self.set_status(status, now);
                self.reason = reason;
            }
        }
    }
}

impl Plan {
    pub(crate) fn changes_since(&self, before: &Plan) -> Vec<Change> {
        if before.version == 0 {
            return vec![Change::Created];
        }
        let mut old: BTreeMap<_, _> =
            before.tasks.iter().enumerate().map(|(at, task)| (task.id, (at, task))).collect();
        let (mut changes, mut old_positions) = (Vec::new(), Vec::new());
        for task in &self.tasks {
            let Some((position, was)) = old.remove(&task.id) else {
                changes.push(Change::Added { task: task.id });
                continue;
            };
            old_positions.push(position);
            if was != task {
                let edited = was.fields().into_iter().zip(task.fields()).filter(|(from, to)| from != to);
                changes.extend(edited.map(|(from, to)| Change::Edited { task: task.id, from, to }));
            }
        }
        // Before the removals, so that reading backwards puts a removed task where it was.
        if !old_positions.is_sorted() || old.values().any(|(position, _)| position + 1 < before.tasks.len()) {
            changes.push(Change::Reordered { from: before.order() });
        }
        changes.extend(
            old.values().map(|(_, task)| Change::Removed { task: task.id, fields: task.fields().into() }),
        );
        if self.status != before.status {
            changes.push(Change::Plan { from: before.status, to: self.status });
        }
        if self.session != before.session {
            changes.push(Change::HandedOver);
        }
        changes
    }

    /// Takes back the changes to tasks. The plan's status follows from those.
    fn rewind(&mut self, revision: &Revision, now: Millis) -> Result<(), Refusal> {
        for change in revision.changes.iter().rev() {
            match change {
                Change::Added { task } => self.tasks.retain(|kept| kept.id != *task),
                Change::Removed { task, fields } => {
                    let mut task = Task::new(*task, String::new(), now);
                    fields.iter().for_each(|field| task.set(field.clone(), now));
                    self.tasks.push(task);
                }
                Change::Edited { task, from, .. } => self.task_mut(*task)?.set(from.clone(), now),
                Change::Reordered { from } => self.arrange(from),
                Change::Created | Change::Plan { .. } | Change::HandedOver => {}
            }
        }
        Ok(())
    }

    /// Takes back one of the user's revisions, unless that would erase a change in those that came `later`.
    pub(crate) fn undo(
        &mut self,
        revision: &Revision,
        later: &[Revision],
        now: Millis,
    ) -> Result<(), Refusal> {
        let by_agent =
            || later.iter().filter(|later| later.actor == Actor::Agent).flat_map(|later| &later.changes);
        let overtaken = |change: &Change| match change {
            Change::Edited { task, to, .. } => {
                let is_same = |other: &Change| matches!(other, Change::Edited { task: same, to: field, .. } if same == task && discriminant(field) == discriminant(to));
                self.find(*task).is_none_or(|task| !task.fields().contains(to)) || by_agent().any(is_same)
            }
            Change::Added { task } => {
                self.find(*task).is_none_or(|task| {
                    task.status != Status::Queued || task.timeline.0.iter().any(|i| i.end != Some(i.start))
                }) || by_agent().any(|other| other.task() == Some(*task))
            }
            Change::Removed { task, .. } => self.find(*task).is_some(),
            Change::Reordered { .. } => by_agent().any(|other| matches!(other, Change::Reordered { .. })),
            Change::Plan { from: PlanStatus::Abandoned, .. } => by_agent().next().is_some(),
            Change::Created => true,
            Change::Plan { .. } | Change::HandedOver => false,
        };
        if revision.actor != Actor::User || revision.changes.iter().any(overtaken) {
            return Err(Refusal::new(
                Code::Conflict,
                "The plan has changed there since, and an undo would erase that.",
            ));
        }
        self.rewind(revision, now)?;
        for change in &revision.changes {
            match change {
                Change::Plan { to: PlanStatus::Abandoned, .. } => self.revive(),
                Change::Plan { from: PlanStatus::Abandoned, .. } => {
                    (self.status, self.flags.cleared_by_user) = (PlanStatus::Abandoned, true);
                }
                _ => {}
            }
        }
        self.first(Status::Active).map_or(Ok(()), |active| self.check_alone(active.id))
    }

    /// Becomes a copy of `source` as it was before the revisions in `later`, with no time on it.
    pub(crate) fn copy_from(
        &mut self,
        source: &Plan,
        later: &[Revision],
        now: Millis,
    ) -> Result<(), Refusal> {
        self.title = source.title.clone();
        self.last_number = source.last_number;
        self.flags.parallel = source.flags.parallel;
        self.flags.mirrored = source.flags.mirrored;
        self.tasks = source.tasks.clone();
        later.iter().rev().try_for_each(|revision| self.rewind(revision, now))?;
        for task in &mut self.tasks {
            task.timeline.0.clear();
            if !later.is_empty() {
                task.pins = super::Pins::default();
            }
        }
        Ok(())
    }
}
