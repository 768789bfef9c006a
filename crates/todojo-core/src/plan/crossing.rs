//! An agent's write that crosses an edit of the user's. Until the agent has heard of the edit, the
//! parts of the write that contradict it are not applied.

use super::{Answer, Field, Plan, Status, Task};
use crate::outbox::Notice;
use crate::{Refusal, TaskId};

/// The parts of an agent's write that were not applied.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Kept {
    /// Those that stay as the user set them.
    pub tasks: Vec<TaskId>,
    /// One that was not started, as the user has chosen another.
    pub not_started: Option<TaskId>,
    pub order: bool,
}

impl Plan {
    /// Makes an agent's write, and takes back what the user's edits forbid. `write` returns the tasks
    /// that their pins have kept. A list may have several tasks in progress, which a command may not.
    pub(crate) fn write_as_agent(
        &mut self,
        is_list: bool,
        write: impl FnOnce(&mut Plan) -> Result<Vec<TaskId>, Refusal>,
    ) -> Result<Kept, Refusal> {
        let before = self.clone();
        let mut kept = Kept { tasks: write(self)?, ..Kept::default() };
        for notice in before.outbox.notices() {
            match notice {
                Notice::Edited { task, from, to, .. } => {
                    // An edit that the user has since replaced has a later notice.
                    let Some(was) = before.find(*task).filter(|was| was.fields().contains(to)) else {
                        continue;
                    };
                    let task = self.task_mut(*task)?;
                    if !task.fields().contains(to) && contradicts(from, to, task) {
                        task.restore(to, was);
                        kept.tasks.push(task.id);
                    }
                }
                Notice::Reordered { .. } if !self.has_order_of(&before.order()) => {
                    self.arrange(&before.order());
                    kept.order = true;
                }
                _ => {}
            }
        }
        kept.tasks.sort();
        kept.tasks.dedup();

        let was_active = |id| before.find(id).is_some_and(|was| was.status == Status::Active);
        let started: Vec<_> =
            self.with_status(Status::Active).map(|task| task.id).filter(|id| !was_active(*id)).collect();
        // A list that still shows the user's choice as queued has not caught up, whatever its agent has heard.
        let is_users_choice = |task: &Task| {
            let chosen = before
                .find(task.id)
                .is_some_and(|was| was.status == Status::Active && was.pins.overruled.is_some());
            chosen && (before.outbox.has_unheard_edit(task.id) || (is_list && task.pins.overruled.is_some()))
        };
        if !self.flags.parallel && self.with_status(Status::Active).any(is_users_choice) {
            for id in started {
                let task = self.task_mut(id)?;
                match before.find(id) {
                    Some(was) => task.restore(&Field::Status(was.status, was.reason.clone()), was),
                    None => task.status = Status::Queued,
                }
                kept.not_started = Some(id);
            }
        } else if is_list {
            self.flags.parallel |= self.count(Status::Active) > 1;
        } else if let Some(last) = started.last() {
            self.check_alone(*last)?;
        }
        self.keep_replaced_notes(&before);
        self.withdraw_outdated_statuses();
        Ok(kept)
    }

    /// A note of the user's is a standing instruction, so an agent's own note does not erase it.
    fn keep_replaced_notes(&mut self, before: &Plan) {
        for (id, text) in before.tasks.iter().filter_map(|was| Some((was.id, was.users_note()?))) {
            if let Some(task) = self.task_mut(id).ok().filter(|task| !task.pins.note && task.note.is_some()) {
                task.answers.push(Answer { question: None, text: text.into(), was_note: true });
            }
        }
    }

    /// That the user queued or started a task would mislead an agent that has since finished or blocked it.
    fn withdraw_outdated_statuses(&mut self) {
        let is_workable = |status| matches!(status, Status::Queued | Status::Active);
        let tasks = &self.tasks;
        self.outbox.withdraw(|notice| match *notice {
            Notice::Edited { task, to: Field::Status(set, _), .. } => {
                is_workable(set)
                    && tasks
                        .iter()
                        .any(|now| now.id == task && !is_workable(now.status) && now.pins.overruled.is_none())
            }
            _ => false,
        });
    }
}

/// Whether an agent that changed this field went against the user's edit. It may go on from a status.
fn contradicts(from: &Field, to: &Field, task: &Task) -> bool {
    let (&Field::Status(known, ref reason), &Field::Status(set, _)) = (from, to) else { return true };
    let new = task.status;
    match set {
        Status::Blocked | Status::Completed | Status::Skipped => true,
        // It asks a new question, which the user must see.
        _ if new == Status::Blocked && task.reason.is_some() && task.reason != *reason => false,
        // To close it again would undo a reopening.
        _ if !known.is_open() && !new.is_open() => true,
        Status::Active => new == known || matches!(new, Status::Queued | Status::Skipped),
        Status::Queued => new == known,
    }
}

impl Task {
    /// Puts one field back, with its pin.
    fn restore(&mut self, field: &Field, was: &Task) {
        self.set(field.clone(), was.status_at);
        self.pins.copy(field, &was.pins);
        if matches!(field, Field::Status(..)) {
            self.status_at = was.status_at;
        }
    }
}
