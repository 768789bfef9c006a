//! What the user may do to a task: the status changes on offer, moves and answers.

use serde::{Deserialize, Serialize};

use super::{Answer, Plan, Status, TaskPatch};
use crate::text::{self, MAX_PARAGRAPH};
use crate::{Code, Millis, Refusal, TaskId};

/// A change of status that views offer as a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum TaskAction {
    Start,
    Complete,
    Skip,
    Block,
    Unblock,
    Reopen,
    /// Puts the active task back.
    Requeue,
}

impl TaskAction {
    /// Those worth offering for a task of this status, the likeliest first.
    pub(crate) fn offered(status: Status) -> &'static [TaskAction] {
        use TaskAction::*;
        match status {
            Status::Queued => &[Complete, Skip, Start, Block],
            Status::Active => &[Complete, Skip, Requeue, Block],
            Status::Blocked => &[Unblock, Skip, Complete],
            Status::Completed | Status::Skipped => &[Reopen],
        }
    }

    pub(crate) fn result(self) -> Status {
        match self {
            TaskAction::Start => Status::Active,
            TaskAction::Complete => Status::Completed,
            TaskAction::Skip => Status::Skipped,
            TaskAction::Block => Status::Blocked,
            TaskAction::Unblock | TaskAction::Reopen | TaskAction::Requeue => Status::Queued,
        }
    }
}

/// Where a task is to go. A step past either end of the list leaves it where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Position {
    Up,
    Down,
    After(TaskId),
    Before(TaskId),
    /// Counted from 1.
    Index(usize),
}

impl Plan {
    /// Unblocks a task, and keeps the answer with it.
    pub(crate) fn answer(&mut self, id: TaskId, answer: &str, now: Millis) -> Result<(), Refusal> {
        let text = text::required("answer", answer, MAX_PARAGRAPH)?;
        let task = self.task_mut(id)?;
        let is_blocked = task.status == Status::Blocked;
        task.answers.push(Answer {
            question: task.reason.clone().filter(|_| is_blocked),
            text,
            was_note: false,
        });
        if is_blocked {
            task.set_status(Status::Queued, now);
        }
        Ok(())
    }

    /// Refuses if a text is no longer the one that the user began to edit.
    pub(crate) fn expect(&mut self, id: TaskId, expected: &TaskPatch) -> Result<(), Refusal> {
        let task = self.task_mut(id)?;
        let texts = [
            ("title", &expected.title, Some(&task.title)),
            ("description", &expected.description, task.description.as_ref()),
            ("note", &expected.note, task.note.as_ref()),
            ("reason", &expected.reason, task.reason.as_ref()),
        ];
        for (name, expected, stored) in texts {
            if expected.as_deref().is_some_and(|expected| expected != stored.map_or("", String::as_str)) {
                return Err(Refusal::new(
                    Code::Conflict,
                    format!("The {name} of {id} has changed meanwhile."),
                ));
            }
        }
        Ok(())
    }

    pub(crate) fn move_task(&mut self, id: TaskId, to: Position) -> Result<(), Refusal> {
        let (from, count) = (self.position(id)?, self.tasks.len());
        // A gap is counted before the task leaves its own place, and the result after.
        let at_gap = |gap: usize| if gap > from { gap - 1 } else { gap };
        let to = match to {
            Position::Up => from.saturating_sub(1),
            Position::Down => (from + 1).min(count - 1),
            Position::After(other) => at_gap(self.position(other)? + 1),
            Position::Before(other) => at_gap(self.position(other)?),
            Position::Index(index) if (1..=count).contains(&index) => index - 1,
            Position::Index(_) => {
                let message = format!("Plan {} has only {count} tasks, counted from 1.", self.id);
                return Err(Refusal::new(Code::BadInput, message));
            }
        };
        let task = self.tasks.remove(from);
        self.tasks.insert(to, task);
        Ok(())
    }
}
