//! The words for notices. A task is named by its title, and by the id that the agent's own list gives it.

use super::{Move, Notice, TaskName};
use crate::plan::{Answer, Field, Plan, Status};
use crate::{TaskId, reply, text};

/// The sentences for the notices about one plan, or with none for those about the session.
pub(crate) fn sentences(plan: Option<&Plan>, is_current: bool, notices: &[&Notice]) -> Vec<String> {
    let no_plan = Plan::default();
    let wording = Wording { plan: plan.unwrap_or(&no_plan), notices };
    let heading = plan.filter(|_| !is_current).map(|plan| reply::heading(plan, 60));
    let edits: Vec<_> = notices.iter().filter_map(|notice| wording.edit(notice)).collect();
    let subject = heading.map_or("The user".into(), |heading| format!("{heading}: the user"));
    let edits = (!edits.is_empty()).then(|| format!("{subject} {}.", edits.join("; ")));
    edits.into_iter().chain(notices.iter().filter_map(|notice| wording.fact(notice))).collect()
}

struct Wording<'a> {
    plan: &'a Plan,
    /// All that goes out together, so that nothing is said twice.
    notices: &'a [&'a Notice],
}

impl Wording<'_> {
    /// What the user did, as the words after "The user".
    fn edit(&self, notice: &Notice) -> Option<String> {
        if self.notices.iter().any(|answer| answer.unblocks(notice) || answer.is_noted_by(notice)) {
            return None;
        }
        let name = |task: &TaskId, title: &str| self.plan.name_for_agent(*task, title);
        Some(match notice {
            Notice::Added { task, title, description, after } => {
                let id = self.plan.id_for_agent(*task).map(|id| id + " ").unwrap_or_default();
                let description =
                    description.as_deref().map(|text| format!(", described as {}", quote(text)));
                format!(
                    "added {id}{} {}{}",
                    quote(title),
                    self.place(after, "at"),
                    description.unwrap_or_default()
                )
            }
            Notice::Removed { task, title } => format!("removed {}", name(task, title)),
            Notice::Edited { task, title, from, to, .. } => match (from, to) {
                (Field::Title(old), Field::Title(new)) => {
                    format!("renamed {} to {}", name(task, old), quote(new))
                }
                (_, Field::Description(Some(text))) => {
                    format!("described {} as {}", name(task, title), quote(text))
                }
                (_, Field::Description(None)) => format!("erased the description of {}", name(task, title)),
                (_, Field::Note(Some(text))) => format!("noted on {}: {}", name(task, title), quote(text)),
                (_, Field::Note(None)) => format!("erased the note on {}", name(task, title)),
                (Field::Status(old, _), Field::Status(new, reason)) => {
                    let reason = reason.as_deref().map(|reason| format!(": {}", quote(reason)));
                    status_change(*old, *new, &name(task, title)) + &reason.unwrap_or_default()
                }
                _ => return None,
            },
            Notice::Answered { task, title, text } => {
                match self.notices.iter().any(|other| notice.unblocks(other)) {
                    true => format!("unblocked {} with the answer {}", name(task, title), quote(text)),
                    false => format!("answered on {}: {}", name(task, title), quote(text)),
                }
            }
            Notice::AnswerWithdrawn { task, title, text } => {
                format!("took back the answer {} on {}", quote(&text::clip(text, 80)), name(task, title))
            }
            Notice::Reordered { to, moves, .. } if moves.is_empty() => {
                let queued = to
                    .iter()
                    .filter_map(|id| self.plan.find(*id))
                    .filter(|task| task.status == Status::Queued);
                let queue: Vec<_> = queued.take(5).map(|task| name(&task.id, &task.title)).collect();
                format!("reordered the tasks, so the queue begins {}", queue.join(", "))
            }
            Notice::Reordered { moves, .. } => {
                let words = |Move { moved, after }: &Move| {
                    format!("moved {} {}", name(&moved.task, &moved.title), self.place(after, "to"))
                };
                moves.iter().map(words).collect::<Vec<_>>().join("; ")
            }
            Notice::Cleared => "cleared this plan".into(),
            Notice::Restored => "restored this plan".into(),
            Notice::Deleted { plan } => format!("deleted your plan {plan}"),
            Notice::Abandoned | Notice::Recap | Notice::Instructions { .. } => return None,
        })
    }

    fn place(&self, after: &Option<TaskName>, preposition: &str) -> String {
        let behind =
            |other: &TaskName| format!("after {}", self.plan.name_for_agent(other.task, &other.title));
        after.as_ref().map_or(format!("{preposition} the top"), behind)
    }

    /// A whole sentence for a notice that is not of the user's doing.
    fn fact(&self, notice: &Notice) -> Option<String> {
        let plan = self.plan;
        match notice {
            Notice::Abandoned => Some(format!(
                "Your call abandoned plan {} {}, with {} left.",
                plan.id,
                quote(&text::clip(plan.name(), 60)),
                plan.left()
            )),
            Notice::Recap => Some(reply::recap(plan)),
            Notice::Instructions { task } => {
                let task = plan.find(*task)?;
                let told_now = |text: &String| {
                    self.notices.iter().any(|notice| match notice {
                        Notice::Answered { text: told, .. }
                        | Notice::Edited { to: Field::Note(Some(told)), .. } => {
                            notice.edited_task() == Some(task.id) && told == text
                        }
                        _ => false,
                    })
                };
                let answers = task.answers.iter().filter(|answer| !told_now(&answer.text)).map(
                    |Answer { question, text }| {
                        let question = question
                            .as_deref()
                            .map(|asked| format!(" to {}", quote(&text::clip(asked, 120))));
                        format!("answer{}: {}", question.unwrap_or_default(), quote(text))
                    },
                );
                let note = task
                    .users_note()
                    .filter(|note| !told_now(note))
                    .map(|note| format!("note: {}", quote(note)));
                let parts: Vec<_> = answers.chain(note).collect();
                let name = plan.name_for_agent(task.id, &task.title);
                (!parts.is_empty()).then(|| format!("For {name}, the user's {}.", parts.join("; their ")))
            }
            _ => None,
        }
    }
}

fn status_change(old: Status, new: Status, task: &str) -> String {
    match (old, new) {
        (Status::Active, Status::Queued) => format!("put {task} back in the queue"),
        (Status::Blocked, Status::Queued) => format!("unblocked {task}"),
        (_, Status::Queued) => format!("reopened {task}"),
        (_, Status::Active) => format!("made {task} the active task"),
        _ => format!("marked {task} {new}"),
    }
}

/// Keeps the lines apart, as they may be a list or code.
fn quote(text: &str) -> String {
    format!("\"{}\"", text.lines().map(text::printable).collect::<Vec<_>>().join("\n"))
}
