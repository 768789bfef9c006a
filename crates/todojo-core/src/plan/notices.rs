//! Turns a plan's changes into the notices that its agent is to hear.

use std::mem::discriminant;

use super::{Answer, Change, Field, Pins, Plan, PlanStatus, Status};
use crate::outbox::{Move, Notice, TaskName};
use crate::{Millis, TaskId};

impl Plan {
    /// Pins what the user has just changed, and posts the notices of it. `moved` is the task that they moved.
    pub(crate) fn record_user_changes(&mut self, before: &Plan, moved: Option<TaskId>, now: Millis) {
        let changes = self.changes_since(before);
        let removes = changes.iter().any(|change| matches!(change, Change::Removed { .. }));
        for change in &changes {
            let notice = match change {
                Change::Added { task } => self.pin_added(*task),
                Change::Removed { task, .. } => self.pin_removed(*task, before),
                Change::Edited { task, from: Field::Answers(old), to: Field::Answers(new) } => {
                    self.answer_notice(*task, old, new)
                }
                Change::Edited { task, from, to } => self.pin_field(*task, from, to, before),
                Change::Reordered { from } if !removes => self.pin_order(from, moved),
                Change::Plan { to: PlanStatus::Abandoned, .. } => {
                    self.unless_cancelled(Notice::Cleared, &Notice::Restored)
                }
                Change::Plan { from: PlanStatus::Abandoned, to: PlanStatus::Active } => {
                    self.unless_cancelled(Notice::Restored, &Notice::Cleared)
                }
                _ => None,
            };
            notice.into_iter().for_each(|notice| self.outbox.post(notice, now));
        }
    }

    /// The user's note and answers are standing instructions, so they are told again when their task starts.
    pub(crate) fn repeat_instructions(&mut self, changes: &[Change], now: Millis) {
        for change in changes {
            if let Change::Edited { task, to: Field::Status(status, _), .. } = *change {
                self.outbox.withdraw(|notice| *notice == Notice::Instructions { task });
                if status == Status::Active {
                    self.post_instructions(task, now);
                }
            }
        }
    }

    /// The plan, then the instructions on every open task, those on the active ones first.
    pub(crate) fn post_recap(&mut self, now: Millis) {
        self.outbox.retain(|message| !matches!(message.notice, Notice::Recap | Notice::Instructions { .. }));
        self.outbox.post(Notice::Recap, now);
        let open: Vec<_> = self.open_tasks().map(|task| task.id).collect();
        open.into_iter().for_each(|task| self.post_instructions(task, now));
    }

    fn post_instructions(&mut self, id: TaskId, now: Millis) {
        let notice = Notice::Instructions { task: id };
        if self.find(id).is_some_and(|task| task.users_note().is_some() || !task.answers.is_empty()) {
            self.outbox.retain(|message| message.notice != notice);
            self.outbox.post(notice, now);
        }
    }

    fn unless_cancelled(&mut self, notice: Notice, opposite: &Notice) -> Option<Notice> {
        self.outbox.withdraw(|earlier| earlier == opposite).is_empty().then_some(notice)
    }

    fn predecessor(&self, id: TaskId) -> Option<TaskName> {
        Some((&self.tasks[self.position(id).ok()?.checked_sub(1)?]).into())
    }

    fn pin_added(&mut self, id: TaskId) -> Option<Notice> {
        let after = self.predecessor(id);
        let task = self.task_mut(id).ok()?;
        task.pins.added = true;
        Some(Notice::Added {
            task: id,
            title: task.title.clone(),
            description: task.description.clone(),
            after,
        })
    }

    fn pin_removed(&mut self, id: TaskId, before: &Plan) -> Option<Notice> {
        let untold = self.outbox.withdraw(|notice| notice.edited_task() == Some(id));
        let agent_knows_it = !untold.iter().any(|notice| matches!(notice, Notice::Added { .. }));
        let task = before.find(id).filter(|_| agent_knows_it)?;
        self.flags.removed.extend([task.title.as_str(), task.listed_title()].map(super::title_hash));
        self.flags.removed.extend(&task.pins.former_titles);
        self.flags.removed.dedup();
        Some(Notice::Removed { task: id, title: task.title.clone() })
    }

    /// An edit adds one answer, and an undo takes one away.
    fn answer_notice(&mut self, task: TaskId, old: &[Answer], new: &[Answer]) -> Option<Notice> {
        let title = self.find(task)?.title.clone();
        if new.len() > old.len() {
            let Answer { question, text, .. } = new.last()?.clone();
            return Some(Notice::Answered { task, title, question, text });
        }
        let text = old.last()?.text.clone();
        let is_it = |notice: &Notice| matches!(notice, Notice::Answered { task: on, text: given, .. } if (*on, given) == (task, &text));
        let untold =
            self.outbox.iter().rposition(|message| message.offered_at.is_none() && is_it(&message.notice));
        untold.map(|at| self.outbox.remove(at)).is_none().then_some(Notice::AnswerWithdrawn {
            task,
            title,
            text,
        })
    }

    /// Merges the edit with one of the same field that has not gone out. There is no notice if the two cancel out.
    fn pin_field(&mut self, id: TaskId, from: &Field, to: &Field, before: &Plan) -> Option<Notice> {
        // An agent's change in between ends the earlier edit, which is then told by itself.
        let continues =
            |notice: &Notice| matches!(notice, Notice::Edited { task, to, .. } if *task == id && to == from);
        let last = self.outbox.iter().rposition(|message| {
            matches!(&message.notice, Notice::Edited { task, to, .. } if *task == id && discriminant(to) == discriminant(from))
        });
        let last =
            last.filter(|at| self.outbox[*at].offered_at.is_none() && continues(&self.outbox[*at].notice));
        if let Field::Title(former) = from {
            self.task_mut(id).ok()?.pins.former_titles.push(super::title_hash(former));
        }
        let earlier = last.map(|at| self.outbox.remove(at).notice);
        let (from, pins) = match &earlier {
            Some(Notice::Edited { from, pins, .. }) => (from.clone(), pins.clone()),
            _ => (from.clone(), before.find(id)?.pins.clone()),
        };
        if from == *to {
            self.outbox
                .withdraw(|answer| earlier.as_ref().is_some_and(|earlier| answer.is_noted_by(earlier)));
            self.task_mut(id).ok()?.pins.copy(to, &pins);
            return None;
        }
        let overruled = if let Field::Status(status, _) = from { Some(status) } else { None };
        let task = self.task_mut(id).ok()?;
        task.pins
            .copy(to, &Pins { title: true, description: true, note: true, overruled, ..Pins::default() });
        task.pins.agents_words.retain(|kept| discriminant(kept) != discriminant(to));
        if matches!(to, Field::Note(_) | Field::Status(..)) {
            task.pins.agents_words.extend(pins.agents_words(&from).cloned());
        }
        Some(Notice::Edited { task: id, title: task.title.clone(), from, to: to.clone(), pins })
    }

    /// As `pin_field`, for the order of the tasks.
    fn pin_order(&mut self, old: &[TaskId], moved: Option<TaskId>) -> Option<Notice> {
        let (from, pinned, mut moves) =
            match self.outbox.withdraw(|notice| matches!(notice, Notice::Reordered { .. })).pop() {
                Some(Notice::Reordered { from, pinned, moves, .. }) => (from, pinned, moves),
                _ => (old.to_vec(), self.flags.ordered_by_user, Vec::new()),
            };
        // An undo names no task, but mostly moves a single one back.
        let explains_it = |id: &TaskId| {
            self.has_order_of(&old.iter().copied().filter(|other| other != id).collect::<Vec<_>>())
        };
        let to = self.order();
        let first_difference =
            old.iter().zip(&to).find(|(old, new)| old != new).map(|(old, new)| [*new, *old]);
        match moved.or_else(|| first_difference?.into_iter().find(explains_it)).and_then(|id| self.find(id)) {
            Some(task) => {
                moves.pop_if(|last| last.moved.task == task.id);
                moves.push(Move { moved: task.into(), after: self.predecessor(task.id) });
            }
            None => moves.clear(),
        }
        let differs = !self.has_order_of(&from);
        self.flags.ordered_by_user = pinned || differs;
        differs.then_some(Notice::Reordered { from, to, pinned, moves })
    }
}
