//! A plan as JSON, Markdown or CSV.

use std::fmt::Write;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::plan::{Plan, Status, Task};
use crate::text::{self, timestamp};
use crate::{Ledger, Millis, Spent};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Markdown,
    Json,
    Csv,
}

pub fn render(ledger: &Ledger, plan: &Plan, format: Format) -> String {
    match format {
        Format::Markdown => markdown(plan, ledger.now.wall),
        Format::Json => format!("{:#}\n", whole(ledger, plan)),
        Format::Csv => csv(plan, ledger.now.wall),
    }
}

/// An entry of `todojo list --json`.
pub fn summary(ledger: &Ledger, plan: &Plan) -> Value {
    let now = ledger.now.wall;
    let session = ledger.owner(plan).map(|session| {
        json!({
            "host": session.id.host,
            "id": session.id.id,
            "cwd": session.facts.cwd,
            "state": session.state(),
            "branch": session.facts.branch,
            "parent_id": session.parent.as_ref().map(|parent| &parent.id),
        })
    });
    json!({
        "plan_id": plan.id,
        "title": plan.title,
        "status": plan.status,
        "version": plan.version,
        "parallel": plan.traits.parallel,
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
pub fn whole(ledger: &Ledger, plan: &Plan) -> Value {
    let mut value = summary(ledger, plan);
    value["tasks"] = plan.tasks.iter().map(|task| task_json(task, ledger.now.wall)).collect();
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
        "status": task.status,
        "reason": task.reason,
        "work_ms": task.work().map(|work| work.at(now)),
        "waiting_ms": task.timeline.total(Spent::Waiting).at(now),
        "unconfirmed_ms": task.timeline.total(Spent::Unconfirmed).at(now),
        "intervals": intervals.collect::<Vec<_>>(),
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
    let header = ["task_id", "title", "status", "description", "note", "reason", "work_ms", "waiting_ms"];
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
        ]
    });
    // Every cell is quoted, so that none splits where a spreadsheet expects semicolons.
    let mut writer = csv::WriterBuilder::new().quote_style(csv::QuoteStyle::Always).from_writer(Vec::new());
    for row in [header.map(String::from)].into_iter().chain(rows) {
        writer.write_record(row).expect("rows of one length, written to memory");
    }
    String::from_utf8(writer.into_inner().expect("written to memory")).expect("made of text")
}
