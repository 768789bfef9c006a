//! What an agent is told about its plan. Only `whole` grows with the plan.

use std::fmt::Write;

use crate::plan::{Kept, Plan, Status, Task};
use crate::text::{self, clip_bytes};
use crate::{Records, SessionId, TaskId};

const TITLE_BYTES: usize = 100;

/// `6/12 done. Now T7: Verify the login flow`, with our own numbers.
pub fn progress(plan: &Plan) -> String {
    progress_naming(plan, |id| Some(id.to_string()))
}

/// As `progress`, with the ids of the agent's own list.
pub(crate) fn progress_for_agent(plan: &Plan) -> String {
    progress_naming(plan, |id| plan.id_for_agent(id))
}

fn progress_naming(plan: &Plan, id: impl Fn(TaskId) -> Option<String>) -> String {
    let title = |task: &Task| clip_bytes(&task.title, TITLE_BYTES);
    let named = |task: &Task| {
        format!("{}: {}", id(task.id).map(|id| format!(" {id}")).unwrap_or_default(), title(task))
    };
    let blocked =
        |task: &Task| format!("{} blocked.", id(task.id).unwrap_or_else(|| format!("\"{}\"", title(task))));
    let done = format!("{} done.", plan.progress());
    let next = plan.first(Status::Queued).map(|task| format!("Next{}", named(task)));
    match plan.focus() {
        None => format!("{done} Plan complete."),
        Some(task) => match (task.status, next) {
            (Status::Active, _) => format!("{done} Now{}", named(task)),
            (Status::Blocked, Some(next)) => format!("{done} {} {next}", blocked(task)),
            (_, Some(next)) => format!("{done} {next}"),
            (_, None) => format!("{done} {}", blocked(task)),
        },
    }
}

/// Joins sentences, the first of which may end in a title.
pub(crate) fn join(parts: impl IntoIterator<Item = Option<String>>) -> String {
    parts.into_iter().flatten().filter(|part| !part.is_empty()).fold(String::new(), |text, part| {
        match text.chars().last() {
            None => part,
            Some('.' | '\n') => format!("{text} {part}"),
            Some(_) => format!("{text}. {part}"),
        }
    })
}

/// Says which parts of a write were not applied. `told` picks the tasks whose edits the same reply tells.
pub(crate) fn kept_for_user(plan: &Plan, kept: &Kept, told: impl Fn(TaskId) -> bool) -> Option<String> {
    let name = |task: &Task| plan.name_for_agent(task.id, &task.title);
    let tasks = kept.tasks.iter().take(5).filter_map(|id| plan.find(*id)).map(|task| {
        let reason = task.reason.as_deref().map(|reason| format!(" ({})", clip_bytes(reason, 200)));
        match task.pins.overruled.is_some() && !told(task.id) {
            true => format!("{}, {}{}", name(task), task.status, reason.unwrap_or_default()),
            false => name(task),
        }
    });
    let active = plan
        .first(Status::Active)
        .filter(|task| kept.not_started.is_some() && !kept.tasks.contains(&task.id));
    let active = active.map(|task| format!("{} as the active task", name(task)));
    let parts: Vec<_> = tasks.chain(active).chain(kept.order.then(|| "the order".into())).collect();
    (!parts.is_empty())
        .then(|| format!("Not applied in full. Kept as the user set it: {}.", parts.join("; ")))
}

pub(crate) fn heading(plan: &Plan, title_bytes: usize) -> String {
    let title = plan.title.as_deref().map(|title| format!(" \"{}\"", clip_bytes(title, title_bytes)));
    format!("Plan {}{}", plan.id, title.unwrap_or_default())
}

/// What follows a task's title in a full listing.
pub(crate) fn details(task: &Task) -> String {
    let parts = [("", &task.description), ("note: ", &task.note), ("reason: ", &task.reason)];
    let parts = parts
        .into_iter()
        .filter_map(|(label, text)| Some(format!(" | {label}{}", text::printable(text.as_ref()?))));
    let answers = task.answers.iter().map(|answer| {
        let question = answer.question.as_deref().map(|asked| format!(" to \"{}\"", text::clip(asked, 120)));
        format!(
            " | the user's {}{}: {}",
            answer.kind(),
            question.unwrap_or_default(),
            text::printable(&answer.text)
        )
    });
    parts.chain(answers).collect()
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

/// A line for each plan: `k7m2qd active 3/9 2m ago, in /home/user/shop, in use: Fix the race`.
pub fn summaries<'a>(records: &Records, caller: &SessionId, plans: impl Iterator<Item = &'a Plan>) -> String {
    let line = |plan: &Plan| {
        let (name, age) =
            (clip_bytes(plan.name(), TITLE_BYTES), text::age(records.now.wall - plan.updated_at));
        let folder = plan
            .location
            .as_ref()
            .map(|at| format!(", in {}", clip_bytes(&at.folder, 200)))
            .unwrap_or_default();
        let user = match records.used_by(plan) {
            Some(user) if user == caller => ", yours",
            Some(_) => ", in use by another session",
            None => "",
        };
        format!("{} {} {} {age} ago{folder}{user}: {name}", plan.id, plan.status, plan.progress())
    };
    let lines: Vec<_> = plans.map(line).collect();
    if lines.is_empty() { "No plans found.".into() } else { lines.join("\n") }
}

/// The plan as fact, after compaction or a resume. It gives no order to carry on.
pub(crate) fn recap(plan: &Plan) -> String {
    // In bytes, which keeps the recap under about 500 tokens in any script.
    const ROOM: usize = 500;
    let mut lines = format!("For reference, {} has {} done.", heading(plan, 60), plan.progress());
    let mut open = plan.open_tasks();
    while lines.len() < ROOM
        && let Some(task) = open.next()
    {
        let id = plan.id_for_agent(task.id).map(|id| id + " ").unwrap_or_default();
        let reason = task.reason.as_deref().map(|reason| format!(" ({})", clip_bytes(reason, 120)));
        let _ = write!(
            lines,
            "\n{id}{}: {}{}",
            task.status,
            clip_bytes(&task.title, 70),
            reason.unwrap_or_default()
        );
    }
    if let more @ 1.. = open.count() {
        let _ = write!(lines, "\n{more} more are open.");
    }
    lines
}

pub(crate) fn reminder(plan: Option<&Plan>) -> String {
    match plan.and_then(|plan| Some(plan.name_for_agent(plan.focus()?.id, &plan.focus()?.title))) {
        Some(task) => format!("ToDoJo still shows the user {task}. If that is out of date, update the plan."),
        None => "ToDoJo shows the user no plan for this work. If several steps remain, create one.".into(),
    }
}
