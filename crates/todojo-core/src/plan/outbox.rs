//! The user's edits that the agent has yet to be told of, and the words that tell it.

use serde::{Deserialize, Serialize};

use super::{Field, Pins, Plan, Status};
use crate::{Millis, TaskId, text};

/// A notice that waits to go out.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    /// Given by the store. None until it is saved.
    pub id: Option<i64>,
    pub at: Millis,
    pub notice: Notice,
}

/// An edit as the user made it. Later changes to the plan do not alter it.
///
/// `from`, `pins` and `pinned` are what the agent last knew, so that an edit which is taken back before
/// it goes out can be withdrawn without a trace.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Notice {
    Added { task: TaskId, title: String, description: Option<String> },
    Removed { task: TaskId, title: String },
    Edited { task: TaskId, title: String, from: Field, to: Field, pins: Pins },
    Answered { task: TaskId, title: String, text: String },
    Reordered { from: Vec<TaskId>, to: Vec<TaskId>, pinned: bool },
    Cleared,
}

impl Notice {
    pub(super) fn task(&self) -> Option<TaskId> {
        match self {
            Notice::Added { task, .. }
            | Notice::Removed { task, .. }
            | Notice::Edited { task, .. }
            | Notice::Answered { task, .. } => Some(*task),
            Notice::Reordered { .. } | Notice::Cleared => None,
        }
    }

    fn words(&self, plan: &Plan) -> String {
        let quote = |text: &str| format!("\"{}\"", text::printable(text));
        let quote_optional = |text: &Option<String>| quote(text.as_deref().unwrap_or_default());
        match self {
            Notice::Added { task, title, description } => {
                let description = description.as_deref().map(|text| format!(" | {}", text::printable(text)));
                format!("added {task} {}{}", quote(title), description.unwrap_or_default())
            }
            Notice::Removed { task, .. } => format!("removed {task}"),
            Notice::Edited { task, title, to, .. } => match to {
                Field::Title(title) => format!("renamed {task} to {}", quote(title)),
                Field::Description(text) => format!("described {task} as {}", quote_optional(text)),
                Field::Note(text) => format!("noted on {task}: {}", quote_optional(text)),
                Field::Status(status, reason) => {
                    let reason = reason.as_deref().map(|reason| format!(": {}", quote(reason)));
                    format!(
                        "marked {task} ({}) {status}{}",
                        text::clip(title, 40),
                        reason.unwrap_or_default()
                    )
                }
            },
            Notice::Answered { task, text, .. } => {
                format!("unblocked {task} with the answer {}", quote(text))
            }
            Notice::Reordered { to, .. } => {
                let is_queued = |id: &&TaskId| plan.find(**id).is_some_and(|t| t.status == Status::Queued);
                let queue: Vec<_> = to.iter().filter(is_queued).take(12).map(TaskId::to_string).collect();
                format!("reordered the tasks, so the queue begins {}", queue.join(", "))
            }
            Notice::Cleared => "cleared this plan".into(),
        }
    }

    /// Whether `other` is only the side effect of this answer: the unblocking, or its line in the note.
    fn covers(&self, other: &Notice) -> bool {
        let (Notice::Answered { task, text, .. }, Notice::Edited { task: edited, from, to, .. }) =
            (self, other)
        else {
            return false;
        };
        task == edited
            && match (from, to) {
                (Field::Status(Status::Blocked, _), Field::Status(Status::Queued, _)) => true,
                (Field::Note(old), Field::Note(Some(new))) => *new == note_with_answer(old, text),
                _ => false,
            }
    }
}

pub(super) fn note_with_answer(note: &Option<String>, answer: &str) -> String {
    note.iter().cloned().chain([format!("Answer: {answer}")]).collect::<Vec<_>>().join("\n")
}

impl Plan {
    pub fn is_untold(&self, task: TaskId) -> bool {
        self.outbox.iter().any(|message| message.notice.task() == Some(task))
    }

    pub(super) fn post(&mut self, notice: Notice, now: Millis) {
        self.outbox.push(Message { id: None, at: now, notice });
    }

    /// Removes and returns the notices that `which` picks.
    pub(super) fn withdraw(&mut self, which: impl Fn(&Notice) -> bool) -> Vec<Notice> {
        self.outbox.extract_if(.., |message| which(&message.notice)).map(|message| message.notice).collect()
    }

    /// The user's edits in words. What does not fit in one reply waits for the next.
    pub(crate) fn take_notices(&mut self) -> Option<String> {
        const ROOM: usize = 600;
        let mut told: Vec<String> = Vec::new();
        while !self.outbox.is_empty() && told.iter().map(String::len).sum::<usize>() < ROOM {
            let notice = self.outbox.remove(0).notice;
            self.withdraw(|other| notice.covers(other));
            told.push(notice.words(self));
        }
        (!told.is_empty()).then(|| format!("The user {}.", told.join("; ")))
    }
}
