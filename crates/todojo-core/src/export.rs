//! Plans and events in the forms that programs read: JSON, Markdown and CSV.

use std::fmt::Write;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::plan::{Change, Plan, Revision, Status, Task};
use crate::text::{self, timestamp};
use crate::{Activity, Millis, Records, Spent};

/// A form in which a plan can be exported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum ExportFormat {
    Markdown,
    Json,
    Csv,
}

pub fn render(records: &Records, plan: &Plan, format: ExportFormat) -> String {
    match format {
        ExportFormat::Markdown => markdown(plan, records.now.wall),
        ExportFormat::Json => format!("{:#}\n", whole(records, plan)),
        ExportFormat::Csv => csv(plan, records.now.wall),
    }
}

/// An entry of `todojo list --json`.
pub fn summary(records: &Records, plan: &Plan) -> Value {
    let now = records.now.wall;
    let location = plan.location.as_ref();
    let session = records.owner(plan).map(|session| {
        json!({
            "host": session.id.host,
            "id": session.id.id,
            "cwd": location.map(|location| &location.folder),
            "state": session.state(),
            "branch": location.and_then(|location| location.branch.as_ref()),
            "parent_id": session.parent.as_ref().map(|parent| &parent.id),
        })
    });
    json!({
        "plan_id": plan.id,
        "title": plan.title,
        "status": plan.status,
        "version": plan.version,
        "parallel": plan.flags.parallel,
        "created_at": timestamp(plan.created_at),
        "updated_at": timestamp(plan.updated_at),
        "as_of": timestamp(now),
        "work_ms": plan.work().map(|work| work.at(now)),
        "waiting_ms": plan.total(Spent::Waiting).at(now),
        "unconfirmed_ms": plan.total(Spent::Unconfirmed).at(now),
        "completed": plan.count(Status::Completed),
        "left": plan.left(),
        "current_task_id": plan.current.map(|id| id.to_string()),
        "session": session,
    })
}

/// What `todojo show --json` prints.
pub fn whole(records: &Records, plan: &Plan) -> Value {
    let mut value = summary(records, plan);
    value["tasks"] = plan.tasks.iter().map(|task| task_json(task, records.now.wall)).collect();
    value
}

fn task_json(task: &Task, now: Millis) -> Value {
    let worked = task.timeline.0.iter().filter(|interval| interval.kind == Spent::Work);
    let intervals =
        worked.map(|i| json!({"started_at": timestamp(i.start), "ended_at": i.end.map(timestamp)}));
    json!({
        "task_id": task.id.to_string(),
        "title": task.title,
        "description": task.description,
        "note": task.note,
        "answers": task.answers,
        "status": task.status,
        "reason": task.reason,
        "work_ms": task.work().map(|work| work.at(now)),
        "waiting_ms": task.timeline.total(Spent::Waiting).at(now),
        "unconfirmed_ms": task.timeline.total(Spent::Unconfirmed).at(now),
        "intervals": intervals.collect::<Vec<_>>(),
    })
}

/// A line of `todojo events --json` for a new version of a plan.
pub fn revision(change: i64, revision: &Revision) -> Value {
    json!({
        "change": change,
        "at": timestamp(revision.at),
        "kind": "plan",
        "actor": revision.actor,
        "plan_id": revision.plan,
        "version": revision.version,
        "text": revision.changes.iter().map(Change::words).collect::<Vec<_>>().join("; "),
    })
}

/// A line of `todojo events --json` for what a session did.
pub fn activity(change: i64, activity: &Activity) -> Value {
    json!({
        "change": change,
        "at": timestamp(activity.at),
        "kind": activity.kind,
        "actor": "system",
        "plan_id": activity.plan,
        "session": activity.session,
        "reason": activity.reason,
        "text": activity.text,
    })
}

fn markdown(plan: &Plan, now: Millis) -> String {
    let literal = |text: &str| -> String {
        let escape = |c: char| "\\`*_[]<>#|~&!$".contains(c).then_some('\\').into_iter().chain([c]);
        text::printable(text).chars().flat_map(escape).collect()
    };
    let work = plan.work().map(|work| format!(", {} of work", text::clock(work.at(now)))).unwrap_or_default();
    let mut page = format!("# {}\n\n{} done{work}\n\n", literal(plan.name()), plan.progress());
    for task in &plan.tasks {
        let tick = if task.status == Status::Completed { 'x' } else { ' ' };
        let status =
            (![Status::Completed, Status::Queued].contains(&task.status)).then(|| task.status.word().into());
        let facts: Vec<_> =
            status.into_iter().chain(task.work().map(|work| text::clock(work.at(now)))).collect();
        let facts = if facts.is_empty() { String::new() } else { format!(" ({})", facts.join(", ")) };
        let _ = writeln!(page, "- [{tick}] {} {}{facts}", task.id, literal(&task.title));
        for (label, detail) in
            [("Description", &task.description), ("Note", &task.note), ("Reason", &task.reason)]
        {
            if let Some(detail) = detail {
                let _ = writeln!(page, "  - {label}: {}", literal(detail));
            }
        }
        for answer in &task.answers {
            let _ = writeln!(page, "  - {}: {}", answer.label(), literal(&answer.text));
        }
    }
    page
}

fn csv(plan: &Plan, now: Millis) -> String {
    let cell = |text: &str| {
        let text = text.lines().map(text::printable).collect::<Vec<_>>().join("\n");
        // A spreadsheet would run what begins like a formula.
        let formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        if formula { format!("'{text}") } else { text }
    };
    let header =
        ["task_id", "title", "status", "description", "note", "reason", "work_ms", "waiting_ms", "answers"];
    let rows = plan.tasks.iter().map(|task| {
        let optional = |text: &Option<String>| cell(text.as_deref().unwrap_or_default());
        [
            task.id.to_string(),
            cell(&task.title),
            task.status.word().into(),
            optional(&task.description),
            optional(&task.note),
            optional(&task.reason),
            task.work().map(|work| work.at(now).to_string()).unwrap_or_default(),
            task.timeline.total(Spent::Waiting).at(now).to_string(),
            cell(&task.answers.iter().map(|answer| answer.text.as_str()).collect::<Vec<_>>().join("\n")),
        ]
    });
    // Every cell is quoted, so that none splits where a spreadsheet expects semicolons.
    let mut writer = csv::WriterBuilder::new().quote_style(csv::QuoteStyle::Always).from_writer(Vec::new());
    for row in [header.map(String::from)].into_iter().chain(rows) {
        writer.write_record(row).expect("rows of one length, written to memory");
    }
    String::from_utf8(writer.into_inner().expect("written to memory")).expect("made of text")
}
