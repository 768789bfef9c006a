//! The words for notices. A task is named by its title, and by the id that the agent's own list gives it.

use super::{Move, Notice, TaskName};
use crate::plan::{Field, Plan, Status};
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
            Notice::Edited { task, title, from, to, pins } => match (from, to) {
                (_, Field::Note(Some(text)))
                    if let Some(added) = pins.agents_words(from).and_then(|own| own.addition_in(text)) =>
                {
                    match added {
                        "" => format!("took back their note on {}", name(task, title)),
                        _ => format!("added to your note on {}: {}", name(task, title), quote(added)),
                    }
                }
                (_, Field::Status(..)) if pins.agents_words(from) == Some(to) => {
                    format!("brought back your block of {}", name(task, title))
                }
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
            Notice::Answered { task, title, question, text } => {
                let (task, text, question) = (name(task, title), quote(text), to_question(question));
                match self.notices.iter().any(|other| notice.unblocks(other)) {
                    true => format!("unblocked {task} with the answer {text}{question}"),
                    false => format!("answered on {task} with {text}{question}"),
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
            Notice::TakenOver { .. } | Notice::Abandoned | Notice::Recap | Notice::Instructions { .. } => {
                return None;
            }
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
            Notice::TakenOver { plan } => Some(format!("Another session has taken over your plan {plan}.")),
            Notice::Recap => Some(reply::recap(plan)),
            Notice::Instructions { task } => {
                let task = plan.find(*task)?;
                let told_now = |text: &str| {
                    self.notices.iter().filter(|notice| notice.edited_task() == Some(task.id)).any(|notice| {
                        match notice {
                            Notice::Answered { text: told, .. } => told == text,
                            Notice::Edited { to: Field::Note(Some(told)), .. } => told.ends_with(text),
                            _ => false,
                        }
                    })
                };
                let answers = task.answers.iter().filter(|answer| !told_now(&answer.text)).map(|answer| {
                    format!("{}{}: {}", answer.kind(), to_question(&answer.question), quote(&answer.text))
                });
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

/// An answer always names its question, as the agent may have asked another since.
fn to_question(question: &Option<String>) -> String {
    question.as_deref().map(|asked| format!(" to {}", quote(&text::clip(asked, 120)))).unwrap_or_default()
}

/// Keeps the lines apart, as they may be a list or code.
fn quote(text: &str) -> String {
    format!("\"{}\"", text.lines().map(text::printable).collect::<Vec<_>>().join("\n"))
}
