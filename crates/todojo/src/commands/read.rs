//! `list`, `show` and `export`.

use clap::{Args, ValueEnum};
use todojo_core::export::{self, Format};
use todojo_core::text::{self, printable};
use todojo_core::view::PlanDetail;
use todojo_core::{Millis, PlanId, Settings, Timer};
use todojo_store::Store;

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
        let page = store.search(&self.query.join(" "), None, self.limit)?;
        if self.json {
            return Ok(output::json(
                &page.plans().map(|plan| export::summary(&page.ledger, plan)).collect(),
            )?);
        }
        let now = page.ledger.now.wall;
        let lines = page.summaries().into_iter().map(|plan| {
            let folder = plan.folder.map(|folder| format!(" · {}", printable(&folder))).unwrap_or_default();
            let (status, work, age) =
                (plan.status.word(), clock(plan.work, now), text::age(now - plan.created_at));
            format!(
                "{}  {status:9} {:>7} {work:>8} {age:>4} ago  {}{folder}",
                plan.id,
                plan.progress,
                text::clip(&plan.name, 100)
            )
        });
        let lines: Vec<_> = lines.collect();
        Ok(output::line(if lines.is_empty() { "No plans.".into() } else { lines.join("\n") })?)
    }
}

impl Show {
    pub fn run(self, store: &mut Store) -> anyhow::Result<()> {
        let ledger = store.plan(&self.plan)?;
        let (plan, now) = (ledger.plan(&self.plan)?, ledger.now.wall);
        if self.json {
            return Ok(output::json(&export::whole(&ledger, plan))?);
        }
        let detail = PlanDetail::new(&ledger, plan, &Settings::default());
        let session = detail
            .row
            .session
            .iter()
            .flat_map(|session| session.folder.iter().chain([&session.host]))
            .cloned();
        let times = [
            ("work", plan.work().unwrap_or_default()),
            ("waiting", detail.waiting),
            ("unconfirmed", detail.unconfirmed),
        ];
        let times = times
            .into_iter()
            .filter(|(_, timer)| timer.at(now) > 0)
            .map(|(what, timer)| format!("{} {what}", clock(Some(timer), now)));
        let facts = [format!("{} done", plan.progress()), detail.row.status.at(now)]
            .into_iter()
            .chain(times)
            .chain(session);
        let facts: Vec<_> = facts.filter(|fact| !fact.is_empty()).collect();

        let mut lines = vec![
            format!("{} ({}, version {})", plan.name(), plan.id, plan.version),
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
        }
        Ok(output::line(lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n"))?)
    }
}

impl Export {
    pub fn run(self, store: &mut Store) -> anyhow::Result<()> {
        let format = match self.format {
            FormatName::Markdown if !self.json => Format::Markdown,
            FormatName::Csv => Format::Csv,
            _ => return Show { plan: self.plan, json: true }.run(store),
        };
        let ledger = store.plan(&self.plan)?;
        Ok(output::line(export::render(&ledger, ledger.plan(&self.plan)?, format).trim_end())?)
    }
}

/// Empty where the time is unknown.
pub fn clock(timer: Option<Timer>, now: Millis) -> String {
    timer.map(|timer| text::clock(timer.at(now))).unwrap_or_default()
}
