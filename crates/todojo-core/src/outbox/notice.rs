//! The things that an agent is told, as they are stored.

use serde::{Deserialize, Serialize};

use crate::plan::{Field, Pins, Status, Task};
use crate::{PlanId, TaskId};

/// Something to tell an agent. An edit is kept as the user made it, so later changes do not alter it.
///
/// `from`, `pins` and `pinned` are what the agent last knew, so that an edit which is taken back before
/// it goes out can be withdrawn without a trace.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Notice {
    /// `after` is none for the top of the list.
    Added {
        task: TaskId,
        title: String,
        description: Option<String>,
        after: Option<TaskName>,
    },
    Removed {
        task: TaskId,
        title: String,
    },
    Edited {
        task: TaskId,
        title: String,
        from: Field,
        to: Field,
        pins: Pins,
    },
    Answered {
        task: TaskId,
        title: String,
        question: Option<String>,
        text: String,
    },
    AnswerWithdrawn {
        task: TaskId,
        title: String,
        text: String,
    },
    /// `moves` is empty where it is not known which task was moved.
    Reordered {
        from: Vec<TaskId>,
        to: Vec<TaskId>,
        pinned: bool,
        moves: Vec<Move>,
    },
    Cleared,
    Restored,
    /// It names no title, as a deleted plan leaves no text behind.
    Deleted {
        plan: PlanId,
    },
    /// Another session now has the plan.
    TakenOver {
        plan: PlanId,
    },
    /// The agent's own call left the plan unfinished.
    Abandoned,
    /// The plan as it is when this goes out.
    Recap,
    /// The user's note and answers on a task, as they are when this goes out.
    Instructions {
        task: TaskId,
    },
}

/// A task, with the title that it had at the time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TaskName {
    pub task: TaskId,
    pub title: String,
}

impl From<&Task> for TaskName {
    fn from(task: &Task) -> Self {
        Self { task: task.id, title: task.title.clone() }
    }
}

/// One task's move to behind another, or to the top.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Move {
    pub moved: TaskName,
    pub after: Option<TaskName>,
}

impl Notice {
    /// Whether it tells of something that the user did.
    pub(crate) fn is_the_users(&self) -> bool {
        !matches!(
            self,
            Notice::TakenOver { .. } | Notice::Abandoned | Notice::Recap | Notice::Instructions { .. }
        )
    }

    pub(crate) fn edited_task(&self) -> Option<TaskId> {
        match self {
            Notice::Added { task, .. }
            | Notice::Removed { task, .. }
            | Notice::Edited { task, .. }
            | Notice::Answered { task, .. }
            | Notice::AnswerWithdrawn { task, .. } => Some(*task),
            _ => None,
        }
    }

    pub(crate) fn moves(&self, task: TaskId) -> bool {
        matches!(self, Notice::Reordered { moves, .. } if moves.iter().any(|each| each.moved.task == task))
    }

    /// Whether `self` is an answer, and `other` the unblocking that came with it.
    pub(super) fn unblocks(&self, other: &Notice) -> bool {
        matches!(
            (self, other),
            (
                Notice::Answered { task, .. },
                Notice::Edited { task: edited, from: Field::Status(Status::Blocked, _), to: Field::Status(Status::Queued, _), .. },
            ) if task == edited
        )
    }

    /// Whether `self` is an answer, and `other` its line in the note, where ToDoJo 0.3 kept answers.
    pub(crate) fn is_noted_by(&self, other: &Notice) -> bool {
        matches!(
            (self, other),
            (
                Notice::Answered { task, text, .. },
                Notice::Edited { task: edited, from: Field::Note(old), to: Field::Note(Some(new)), .. },
            ) if task == edited
                && new.strip_prefix(old.as_deref().unwrap_or_default()).map(str::trim) == Some(&format!("Answer: {text}"))
        )
    }
}
