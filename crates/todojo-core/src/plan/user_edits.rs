//! The user has the last word: their edits hold against stale lists, and the agent is told once.

use serde::{Deserialize, Serialize};

use super::{Change, Field, Plan, Status, Task, TaskPatch};
use crate::text::{self, MAX_PARAGRAPH};
use crate::{Millis, Refusal, TaskId};

/// What the user has decided about a task.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pins {
    pub added: bool,
    pub title: bool,
    pub description: bool,
    pub note: bool,
    /// The status that the user replaced with the present one.
    pub overruled: Option<Status>,
}

/// An edit to tell the agent of. Its words are chosen from the plan as it is by then.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Notice {
    Added(TaskId),
    Removed(TaskId),
    Renamed(TaskId),
    Described(TaskId),
    Noted(TaskId),
    Status(TaskId),
    Answered(TaskId, String),
    Reordered,
    Cleared,
}

impl Notice {
    fn task(&self) -> Option<TaskId> {
        use Notice::*;
        match self {
            Added(id)
            | Removed(id)
            | Renamed(id)
            | Described(id)
            | Noted(id)
            | Status(id)
            | Answered(id, _) => Some(*id),
            Reordered | Cleared => None,
        }
    }

    fn words(&self, plan: &Plan) -> Option<String> {
        let quote = |text: &str| format!("\"{}\"", text::printable(text));
        let task = self.task().and_then(|id| plan.find(id));
        Some(match self {
            Notice::Added(id) => format!("added {id} {}", quote(&task?.title)),
            Notice::Removed(id) => format!("removed {id}"),
            Notice::Renamed(id) => format!("renamed {id} to {}", quote(&task?.title)),
            Notice::Described(id) => format!("described {id} as {}", quote(task?.description.as_ref()?)),
            Notice::Noted(id) => format!("noted on {id}: {}", quote(task?.note.as_ref()?)),
            Notice::Status(id) => {
                let task = task?;
                let reason = task.reason.as_deref().map(|reason| format!(": {}", quote(reason)));
                let title = text::clip(&task.title, 40);
                format!("marked {id} ({title}) {}{}", task.status.word(), reason.unwrap_or_default())
            }
            Notice::Answered(id, answer) => format!("unblocked {id} with the answer {}", quote(answer)),
            Notice::Reordered => {
                let queue: Vec<_> =
                    plan.with_status(Status::Queued).take(12).map(|t| t.id.to_string()).collect();
                format!("reordered the tasks, so the queue begins {}", queue.join(", "))
            }
            Notice::Cleared => "cleared this plan".into(),
        })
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
    pub(super) fn patch_around_pins(&mut self, patch: &TaskPatch, now: Millis) -> Result<bool, Refusal> {
        let differs = patch.status.is_some_and(|status| status != self.status);
        // A closed task stays closed. A reopened one is held until the agent's copy has caught up.
        let holds =
            self.pins.overruled.is_some_and(|old| !self.status.is_open() || patch.status == Some(old));
        if !holds && patch.status.is_some() {
            self.pins.overruled = None;
        }
        let allowed = TaskPatch {
            title: patch.title.clone().filter(|_| !self.pins.title),
            description: patch.description.clone().filter(|_| !self.pins.description),
            note: patch.note.clone().filter(|_| !self.pins.note),
            status: patch.status.filter(|_| !holds),
            reason: patch.reason.clone().filter(|_| !holds),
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
    pub(crate) fn credit_user(&mut self, changes: &[Change], before: &Plan) {
        let answered =
            self.traits.untold.last().filter(|notice| !before.traits.untold.contains(notice)).is_some();
        for change in changes {
            if let Some(notice) = self.pin(change)
                && !answered
                && !self.traits.untold.contains(&notice)
            {
                self.traits.untold.push(notice);
            }
        }
    }

    fn pin(&mut self, change: &Change) -> Option<Notice> {
        match change {
            Change::Added { task } => {
                self.task_mut(*task).ok()?.pins.added = true;
                Some(Notice::Added(*task))
            }
            Change::Removed { task, .. } => {
                let known = !self.traits.untold.contains(&Notice::Added(*task));
                self.traits.untold.retain(|notice| notice.task() != Some(*task));
                known.then_some(Notice::Removed(*task))
            }
            Change::Edited { task, from, .. } => {
                let pins = &mut self.task_mut(*task).ok()?.pins;
                let notice = match from {
                    Field::Title(_) => (&mut pins.title, Notice::Renamed(*task)),
                    Field::Description(_) => (&mut pins.description, Notice::Described(*task)),
                    Field::Note(_) => (&mut pins.note, Notice::Noted(*task)),
                    Field::Status(status, _) => {
                        pins.overruled = Some(*status);
                        return Some(Notice::Status(*task));
                    }
                };
                *notice.0 = true;
                Some(notice.1)
            }
            Change::Reordered { .. } => {
                self.traits.ordered_by_user = true;
                Some(Notice::Reordered)
            }
            Change::Plan { .. } if self.traits.cleared_by_user => Some(Notice::Cleared),
            Change::Created | Change::Plan { .. } | Change::HandedOver => None,
        }
    }

    /// The user's edits in words. What does not fit in one reply waits for the next.
    pub(crate) fn take_notices(&mut self) -> Option<String> {
        const ROOM: usize = 600;
        let mut told: Vec<String> = Vec::new();
        while !self.traits.untold.is_empty() && told.iter().map(String::len).sum::<usize>() < ROOM {
            told.extend(self.traits.untold.remove(0).words(self));
        }
        (!told.is_empty()).then(|| format!("The user {}.", told.join("; ")))
    }
}
