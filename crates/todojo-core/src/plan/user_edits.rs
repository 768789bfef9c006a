//! The user has the last word: their edits hold against stale lists, and the agent is told once.

use std::mem::discriminant;

use serde::{Deserialize, Serialize};

use super::{Change, Field, Plan, Status, Task, TaskPatch};
use crate::text::{self, MAX_PARAGRAPH};
use crate::{Millis, Refusal, TaskId, reply};

/// What the user has decided about a task.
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

/// An edit to tell the agent of. Its words are chosen from the plan as it is by then.
/// It keeps what the agent knows, so that an edit which is taken back in time leaves no trace.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Notice {
    Added(TaskId),
    Removed(TaskId),
    Edited { task: TaskId, known: Field, pins: Pins },
    Answered(TaskId, String),
    Reordered { known: Vec<TaskId>, pinned: bool },
    Cleared,
}

impl Notice {
    fn task(&self) -> Option<TaskId> {
        match self {
            Notice::Added(task)
            | Notice::Removed(task)
            | Notice::Edited { task, .. }
            | Notice::Answered(task, _) => Some(*task),
            Notice::Reordered { .. } | Notice::Cleared => None,
        }
    }

    fn words(&self, plan: &Plan) -> Option<String> {
        let quote = |text: &str| format!("\"{}\"", text::printable(text));
        let task = self.task().and_then(|id| plan.find(id));
        Some(match self {
            Notice::Added(id) => format!("added {id} {}{}", quote(&task?.title), reply::details(task?)),
            Notice::Removed(id) => format!("removed {id}"),
            Notice::Edited { task: id, known, .. } => match known {
                Field::Title(_) => format!("renamed {id} to {}", quote(&task?.title)),
                Field::Description(_) => {
                    format!("described {id} as {}", quote(task?.description.as_deref().unwrap_or_default()))
                }
                Field::Note(_) => {
                    format!("noted on {id}: {}", quote(task?.note.as_deref().unwrap_or_default()))
                }
                Field::Status(..) => {
                    let reason = task?.reason.as_deref().map(|reason| format!(": {}", quote(reason)));
                    let title = text::clip(&task?.title, 40);
                    format!("marked {id} ({title}) {}{}", task?.status.word(), reason.unwrap_or_default())
                }
            },
            Notice::Answered(id, answer) => format!("unblocked {id} with the answer {}", quote(answer)),
            Notice::Reordered { .. } => {
                let queue: Vec<_> =
                    plan.with_status(Status::Queued).take(12).map(|t| t.id.to_string()).collect();
                format!("reordered the tasks, so the queue begins {}", queue.join(", "))
            }
            Notice::Cleared => "cleared this plan".into(),
        })
    }

    /// Whether telling `self` has said all that `other` would.
    fn covers(&self, other: &Notice) -> bool {
        match (self, other) {
            (
                Notice::Answered(id, _),
                Notice::Edited { task, known: Field::Note(_) | Field::Status(Status::Blocked, _), .. },
            ) => id == task,
            _ => false,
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
    pub fn is_untold(&self, task: TaskId) -> bool {
        self.traits.untold.iter().any(|notice| notice.task() == Some(task))
    }

    /// Unblocks a task, and keeps the answer in its note.
    pub(crate) fn answer(&mut self, id: TaskId, answer: &str, now: Millis) -> Result<(), Refusal> {
        let answer = text::required("answer", answer, MAX_PARAGRAPH)?;
        let task = self.task_mut(id)?;
        let note =
            task.note.iter().cloned().chain([format!("Answer: {answer}")]).collect::<Vec<_>>().join("\n");
        let status = (task.status == Status::Blocked).then_some(Status::Queued);
        task.patch(&TaskPatch { note: Some(note), status, ..TaskPatch::default() }, now)?;
        self.traits.untold.push(Notice::Answered(id, answer));
        Ok(())
    }

    /// Pins what the user has just changed, and queues the notices for it.
    pub(crate) fn credit_user(&mut self, changes: &[Change]) {
        let removes = changes.iter().any(|change| matches!(change, Change::Removed { .. }));
        for change in changes {
            let notice = match change {
                Change::Added { task } => self.task_mut(*task).ok().map(|task| {
                    task.pins.added = true;
                    Notice::Added(task.id)
                }),
                Change::Removed { task, .. } => {
                    let known = !self.traits.untold.contains(&Notice::Added(*task));
                    self.traits.untold.retain(|notice| notice.task() != Some(*task));
                    known.then_some(Notice::Removed(*task))
                }
                Change::Edited { task, from, to } => self.credit_edit(*task, from, to),
                Change::Reordered { from } if !removes => self.credit_order(from),
                Change::Plan { .. } if self.traits.cleared_by_user => Some(Notice::Cleared),
                _ => None,
            };
            self.traits.untold.extend(notice);
        }
    }

    fn credit_edit(&mut self, id: TaskId, from: &Field, to: &Field) -> Option<Notice> {
        let same_field = |notice: &mut Notice| matches!(notice, Notice::Edited { task, known, .. } if *task == id && discriminant(&*known) == discriminant(to));
        let earlier = self.traits.untold.extract_if(.., same_field).next();
        let task = self.task_mut(id).ok()?;
        let (known, pins) = match earlier {
            Some(Notice::Edited { known, pins, .. }) => (known, pins),
            _ => (from.clone(), task.pins.clone()),
        };
        if known == *to {
            task.pins.copy(to, &pins);
            return None;
        }
        let overruled = if let Field::Status(status, _) = known { Some(status) } else { None };
        task.pins.copy(to, &Pins { added: true, title: true, description: true, note: true, overruled });
        Some(Notice::Edited { task: id, known, pins })
    }

    fn credit_order(&mut self, from: &[TaskId]) -> Option<Notice> {
        let earlier =
            self.traits.untold.extract_if(.., |notice| matches!(notice, Notice::Reordered { .. })).next();
        let (known, pinned) = match earlier {
            Some(Notice::Reordered { known, pinned }) => (known, pinned),
            _ => (from.to_vec(), self.traits.ordered_by_user),
        };
        let differs = known != self.order();
        self.traits.ordered_by_user = pinned || differs;
        differs.then_some(Notice::Reordered { known, pinned })
    }

    /// The user's edits in words. What does not fit in one reply waits for the next.
    pub(crate) fn take_notices(&mut self) -> Option<String> {
        const ROOM: usize = 600;
        let mut told: Vec<String> = Vec::new();
        while !self.traits.untold.is_empty() && told.iter().map(String::len).sum::<usize>() < ROOM {
            let notice = self.traits.untold.remove(0);
            let still_queued =
                notice.task().and_then(|id| self.find(id)).is_some_and(|task| task.status == Status::Queued);
            self.traits.untold.retain(|other| !(still_queued && notice.covers(other)));
            told.extend(notice.words(self));
        }
        (!told.is_empty()).then(|| format!("The user {}.", told.join("; ")))
    }
}
