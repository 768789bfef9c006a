//! The user has the last word: what they change is pinned, so that an agent's stale list cannot undo it.

use std::mem::discriminant;

use serde::{Deserialize, Serialize};

use super::outbox::note_with_answer;
use super::{Change, Field, Notice, Plan, Status, Task, TaskPatch};
use crate::text::{self, MAX_PARAGRAPH};
use crate::{Millis, Refusal, TaskId};

/// Which parts of a task the user has set.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pins {
    pub added: bool,
    pub title: bool,
    pub description: bool,
    pub note: bool,
    /// The status that the user replaced with the present one.
    pub overruled: Option<Status>,
}

impl Pins {
    /// Takes from `other` the pin that belongs to `field`.
    fn copy(&mut self, field: &Field, other: &Pins) {
        match field {
            Field::Title(_) => self.title = other.title,
            Field::Description(_) => self.description = other.description,
            Field::Note(_) => self.note = other.note,
            Field::Status(..) => self.overruled = other.overruled,
        }
    }
}

impl Task {
    pub(super) fn unpin(&mut self, patch: &TaskPatch) {
        self.pins.title &= patch.title.as_ref().is_none_or(|title| *title == self.title);
        self.pins.description &= patch.description.is_none();
        self.pins.note &= patch.note.is_none();
        self.pins.overruled = self.pins.overruled.filter(|_| patch.status.is_none_or(|s| s == self.status));
    }

    /// Applies what may be a stale copy of this task. Returns whether it contradicted the user.
    pub(super) fn patch_around_pins(&mut self, patch: TaskPatch, now: Millis) -> Result<bool, Refusal> {
        let differs = patch.status.is_some_and(|status| status != self.status);
        // A closed task stays closed. A reopened one is held until the agent's copy has caught up.
        let holds =
            self.pins.overruled.is_some_and(|old| !self.status.is_open() || patch.status == Some(old));
        if !holds && patch.status.is_some() {
            self.pins.overruled = None;
        }
        let allowed = TaskPatch {
            title: patch.title.filter(|_| !self.pins.title),
            description: patch.description.filter(|_| !self.pins.description),
            note: patch.note.filter(|_| !self.pins.note),
            status: patch.status.filter(|_| !holds),
            reason: patch.reason.filter(|_| !holds),
        };
        self.patch(&allowed, now)?;
        Ok(holds && differs)
    }

    /// What the user did to it, as the word before "by you".
    pub fn user_verb(&self) -> Option<&'static str> {
        match (self.pins.overruled, self.status) {
            (Some(Status::Blocked), Status::Queued) => Some("unblocked"),
            (Some(_), Status::Queued) => Some("reopened"),
            (Some(_), Status::Active) => Some("started"),
            (Some(_), status) => Some(status.word()),
            _ if self.pins.added => Some("added"),
            _ if self.pins.title => Some("renamed"),
            _ if self.pins.note || self.pins.description => Some("edited"),
            _ => None,
        }
    }
}

impl Plan {
    /// Unblocks a task, and keeps the answer in its note.
    pub(crate) fn answer(&mut self, id: TaskId, answer: &str, now: Millis) -> Result<(), Refusal> {
        let text = text::required("answer", answer, MAX_PARAGRAPH)?;
        let task = self.task_mut(id)?;
        let note = Some(note_with_answer(&task.note, &text));
        let status = (task.status == Status::Blocked).then_some(Status::Queued);
        task.patch(&TaskPatch { note, status, ..TaskPatch::default() }, now)?;
        let title = task.title.clone();
        self.post(Notice::Answered { task: id, title, text }, now);
        Ok(())
    }

    /// Pins what the user has just changed, and puts the notices of it in the outbox.
    pub(crate) fn record_user_changes(&mut self, changes: &[Change], before: &Plan, now: Millis) {
        let removes = changes.iter().any(|change| matches!(change, Change::Removed { .. }));
        for change in changes {
            let notice = match change {
                Change::Added { task } => self.task_mut(*task).ok().map(|task| {
                    task.pins.added = true;
                    Notice::Added {
                        task: task.id,
                        title: task.title.clone(),
                        description: task.description.clone(),
                    }
                }),
                Change::Removed { task, .. } => {
                    let untold = self.withdraw(|notice| notice.task() == Some(*task));
                    let agent_knows_it = !untold.iter().any(|notice| matches!(notice, Notice::Added { .. }));
                    let removed = before.find(*task).filter(|_| agent_knows_it);
                    removed.map(|task| Notice::Removed { task: task.id, title: task.title.clone() })
                }
                Change::Edited { task, from, to } => self.pin_field(*task, from, to),
                Change::Reordered { from } if !removes => self.pin_order(from),
                Change::Plan { .. } if self.flags.cleared_by_user => Some(Notice::Cleared),
                _ => None,
            };
            notice.into_iter().for_each(|notice| self.post(notice, now));
        }
    }

    /// Merges the edit with an untold one of the same field. There is no notice if the two cancel out.
    fn pin_field(&mut self, id: TaskId, from: &Field, to: &Field) -> Option<Notice> {
        let is_same = |task: &TaskId, field: &Field| *task == id && discriminant(field) == discriminant(to);
        let earlier = self
            .withdraw(|notice| matches!(notice, Notice::Edited { task, to, .. } if is_same(task, to)))
            .pop();
        let task = self.task_mut(id).ok()?;
        let (from, pins) = match earlier {
            Some(Notice::Edited { from, pins, .. }) => (from, pins),
            _ => (from.clone(), task.pins.clone()),
        };
        if from == *to {
            task.pins.copy(to, &pins);
            return None;
        }
        let overruled = if let Field::Status(status, _) = from { Some(status) } else { None };
        task.pins.copy(to, &Pins { added: true, title: true, description: true, note: true, overruled });
        Some(Notice::Edited { task: id, title: task.title.clone(), from, to: to.clone(), pins })
    }

    /// As `pin_field`, for the order of the tasks.
    fn pin_order(&mut self, from: &[TaskId]) -> Option<Notice> {
        let (from, pinned) = match self.withdraw(|notice| matches!(notice, Notice::Reordered { .. })).pop() {
            Some(Notice::Reordered { from, pinned, .. }) => (from, pinned),
            _ => (from.to_vec(), self.flags.ordered_by_user),
        };
        let to = self.order();
        self.flags.ordered_by_user = pinned || from != to;
        (from != to).then_some(Notice::Reordered { from, to, pinned })
    }
}
