//! `list`, `show` and `export`.

use anyhow::Context;
use clap::{Args, ValueEnum};
use todojo_core::api::Request;
use todojo_core::export::ExportFormat;
use todojo_core::text::{self, printable};
use todojo_core::view::{PlanDetail, Summary};
use todojo_core::{Millis, PlanId, Timer};
use todojo_store::{Store, system};

use crate::output;

#[derive(Args)]
pub struct List {
    /// Only plans with all of these words in their titles or folder
    query: Vec<String>,
    #[arg(long, default_value_t = 50)]
    limit: usize,
    #[arg(long)]
    json: bool,
}

#[derive(Args)]
pub struct Show {
    plan: PlanId,
    #[arg(long)]
    json: bool,
}

#[derive(Args)]
pub struct Export {
    plan: PlanId,
    #[arg(long, value_enum, default_value = "markdown")]
    format: FormatName,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum FormatName {
    #[value(alias = "md")]
    Markdown,
    Json,
    Csv,
}

impl List {
    pub fn run(self, store: &mut Store) -> anyhow::Result<()> {
        let (query, limit) = (self.query.join(" "), self.limit);
        if self.json {
            return Ok(output::json(&store.ask(Request::List { query, limit })?)?);
        }
        let plans: Vec<Summary> = store.ask(Request::Search { query, before: None, limit })?;
        let now = system::now().wall;
        let lines = plans.into_iter().map(|plan| {
            let Summary { id, status, progress, .. } = plan;
            let folder = plan.folder.map(|folder| format!(" · {}", printable(&folder))).unwrap_or_default();
            let (work, age, name) =
                (clock(plan.work, now), text::age(now - plan.created_at), text::clip(&plan.name, 100));
            format!("{id}  {status:9} {progress:>7} {work:>8} {age:>4} ago  {name}{folder}")
        });
        let lines: Vec<_> = lines.collect();
        Ok(output::line(if lines.is_empty() { "No plans.".into() } else { lines.join("\n") })?)
    }
}

impl Show {
    pub fn run(self, store: &mut Store) -> anyhow::Result<()> {
        if self.json {
            return print_json(store, self.plan);
        }
        let detail: PlanDetail = store.ask(Request::Detail { plan: self.plan })?;
        let (row, now) = (&detail.row, system::now().wall);
        let plan = row.plan.as_ref().context("The plan is missing from its own row.")?;
        let folder = row.location.iter().map(|location| location.name.clone());
        let session = folder.chain(row.session.iter().map(|session| session.host.clone()));
        let times = [
            ("work", plan.work.unwrap_or_default()),
            ("waiting", detail.waiting),
            ("unconfirmed", detail.unconfirmed),
        ];
        let times = times
            .into_iter()
            .filter(|(_, timer)| timer.at(now) > 0)
            .map(|(what, timer)| format!("{} {what}", clock(Some(timer), now)));
        let facts =
            [format!("{} done", plan.progress), row.status.at(now)].into_iter().chain(times).chain(session);
        let facts: Vec<_> = facts.filter(|fact| !fact.is_empty()).collect();

        let mut lines = vec![
            format!("{} ({}, version {})", plan.name, plan.id, plan.version),
            facts.join(" · "),
            String::new(),
        ];
        for task in &detail.tasks {
            let edited = task.edited.as_ref().map(|edited| format!(" ({edited})")).unwrap_or_default();
            let (glyph, id, status) = (task.status.glyph(), task.id.to_string(), task.status.word());
            lines.push(format!(
                "{glyph} {id:5} {status:9} {:>8}  {}{edited}",
                clock(task.work, now),
                task.title
            ));
            let details = [("", &task.description), ("Note: ", &task.note), ("Reason: ", &task.reason)];
            lines.extend(
                details
                    .iter()
                    .filter_map(|(label, text)| Some(format!("{:28}{label}{}", "", text.as_ref()?))),
            );
            lines.extend(
                task.answers.iter().map(|answer| format!("{:28}{}: {}", "", answer.label(), answer.text)),
            );
        }
        Ok(output::line(lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n"))?)
    }
}

impl Export {
    pub fn run(self, store: &mut Store) -> anyhow::Result<()> {
        let format = match self.format {
            FormatName::Markdown if !self.json => ExportFormat::Markdown,
            FormatName::Csv => ExportFormat::Csv,
            _ => return print_json(store, self.plan),
        };
        Ok(output::line(store.ask::<String>(Request::Export { plan: self.plan, format })?.trim_end())?)
    }
}

pub fn print_json(store: &mut Store, plan: PlanId) -> anyhow::Result<()> {
    Ok(output::json_text(&store.ask::<String>(Request::Export { plan, format: ExportFormat::Json })?)?)
}

/// Empty where the time is unknown.
pub fn clock(timer: Option<Timer>, now: Millis) -> String {
    timer.map(|timer| text::clock(timer.at(now))).unwrap_or_default()
}
