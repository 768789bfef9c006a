//! What an agent is told about its plan. Only `whole` grows with the plan.

use std::fmt::Write;

use crate::plan::{Plan, Status, Task};
use crate::text::{self, clip_bytes};
use crate::{Millis, TaskId};

const TITLE_BYTES: usize = 100;

/// `6/12 done. Now T7: Verify the login flow`
pub fn progress(plan: &Plan) -> String {
    progress_naming(plan, |task| task.id.to_string())
}

/// As `progress`, for a caller that has its own ids.
pub(crate) fn progress_naming(plan: &Plan, id: impl Fn(&Task) -> String) -> String {
    let named = |task: &Task| format!("{}: {}", id(task), clip_bytes(&task.title, TITLE_BYTES));
    let done = format!("{} done.", plan.progress());
    let next = plan.first(Status::Queued).map(|task| format!("Next {}", named(task)));
    match plan.focus() {
        None => format!("{done} Plan complete."),
        Some(task) => match (task.status, next) {
            (Status::Active, _) => format!("{done} Now {}", named(task)),
            (Status::Blocked, Some(next)) => format!("{done} {} blocked. {next}", id(task)),
            (_, Some(next)) => format!("{done} {next}"),
            (_, None) => format!("{done} {} blocked.", id(task)),
        },
    }
}

/// Joins sentences, the first of which may end in a title.
pub(crate) fn join(parts: impl IntoIterator<Item = Option<String>>) -> String {
    parts.into_iter().flatten().fold(String::new(), |text, part| match text.chars().last() {
        None => part,
        Some('.' | '\n') => format!("{text} {part}"),
        Some(_) => format!("{text}. {part}"),
    })
}

pub(crate) fn kept_for_user(plan: &Plan, kept: &[TaskId]) -> Option<String> {
    let kept = kept.iter().take(5).filter_map(|id| plan.find(*id));
    let kept: Vec<_> =
        kept.map(|t| format!("{} ({}) {}", t.id, clip_bytes(&t.title, 40), t.status.word())).collect();
    (!kept.is_empty()).then(|| format!("Kept as the user set it: {}.", kept.join(", ")))
}

fn heading(plan: &Plan, title_bytes: usize) -> String {
    let title = plan.title.as_deref().map(|title| format!(" \"{}\"", clip_bytes(title, title_bytes)));
    format!("Plan {}{}", plan.id, title.unwrap_or_default())
}

/// What follows a task's title in a full listing.
pub(crate) fn details(task: &Task) -> String {
    let parts = [("", &task.description), ("note: ", &task.note), ("reason: ", &task.reason)];
    let parts = parts
        .into_iter()
        .filter_map(|(label, text)| Some(format!(" | {label}{}", text::printable(text.as_ref()?))));
    parts.collect()
}

/// The plan, a line per task.
pub fn whole(plan: &Plan) -> String {
    let mut lines = format!("{}, {}, {} done", heading(plan, usize::MAX), plan.status, plan.progress());
    for task in &plan.tasks {
        let _ = write!(
            lines,
            "\n{} {}: {}{}",
            task.id,
            task.status.word(),
            text::printable(&task.title),
            details(task)
        );
    }
    lines
}

pub fn summaries<'a>(plans: impl Iterator<Item = &'a Plan>, now: Millis) -> String {
    let line = |plan: &Plan| {
        let (name, age) = (clip_bytes(plan.name(), TITLE_BYTES), text::age(now - plan.updated_at));
        format!("{} {} {} {age} ago: {name}", plan.id, plan.status, plan.progress())
    };
    let lines: Vec<_> = plans.map(line).collect();
    if lines.is_empty() { "No plans found.".into() } else { lines.join("\n") }
}

/// The plan as fact, after compaction or a resume. It gives no order to carry on.
pub(crate) fn recap(plan: &Plan, paused: bool) -> String {
    // In bytes, which keeps the recap under about 500 tokens in any script.
    const ROOM: usize = 560;
    let pause = if paused { " Work on it is paused." } else { "" };
    let mut lines =
        format!("For reference, from ToDoJo: {}, {} done.{pause}", heading(plan, 60), plan.progress());
    let mut open =
        [Status::Active, Status::Blocked, Status::Queued].into_iter().flat_map(|s| plan.with_status(s));
    while lines.len() < ROOM
        && let Some(task) = open.next()
    {
        let reason = task.reason.as_deref().map(|reason| format!(" ({})", clip_bytes(reason, 60)));
        let title = clip_bytes(&task.title, 70);
        let _ = write!(lines, "\n{} {}: {title}{}", task.id, task.status.word(), reason.unwrap_or_default());
    }
    if let more @ 1.. = open.count() {
        let _ = write!(lines, "\n{more} more are open.");
    }
    lines
}

pub(crate) fn reminder(plan: Option<&Plan>) -> String {
    match plan.and_then(Plan::focus) {
        Some(task) => {
            let title = clip_bytes(&task.title, TITLE_BYTES);
            format!(
                "ToDoJo still shows the user {}: {title}. If that is out of date, update the plan.",
                task.id
            )
        }
        None => "ToDoJo shows the user no plan for this work. If several steps remain, create one.".into(),
    }
}
