//! `events`: the store's feed of changes, which `watch --json` streams too.

use clap::Args;
use serde_json::{Value, json};
use todojo_core::plan::Change;
use todojo_core::text::{printable, timestamp};
use todojo_store::{FeedEntry, Store};

use crate::output;

#[derive(Args)]
pub struct Options {
    /// How many of the latest
    #[arg(long, default_value_t = 200)]
    limit: u32,
    /// Only those after this value of `change`
    #[arg(long, value_name = "CHANGE", default_value_t = 0)]
    after: i64,
    /// As JSON Lines
    #[arg(long)]
    json: bool,
}

impl Options {
    pub fn run(self, store: &mut Store) -> anyhow::Result<()> {
        for (change, entry) in store.feed(self.after, self.limit)? {
            let event = to_json(change, &entry);
            let field = |name: &str| event[name].as_str().unwrap_or("-");
            let words = || {
                printable(&format!(
                    "{} {:6} {:6} {}",
                    field("at"),
                    field("plan_id"),
                    field("actor"),
                    field("text")
                ))
            };
            output::line(if self.json { output::json_text(&event, false) } else { words() })?;
        }
        Ok(())
    }
}

pub fn to_json(change: i64, entry: &FeedEntry) -> Value {
    match entry {
        FeedEntry::Revision(revision) => json!({
            "change": change,
            "at": timestamp(revision.at),
            "kind": "plan",
            "actor": revision.actor,
            "plan_id": revision.plan,
            "version": revision.version,
            "text": revision.changes.iter().map(Change::words).collect::<Vec<_>>().join("; "),
        }),
        FeedEntry::Activity(activity) => json!({
            "change": change,
            "at": timestamp(activity.at),
            "kind": activity.kind,
            "actor": "system",
            "plan_id": activity.plan,
            "session": activity.session,
            "reason": activity.reason,
            "text": activity.text,
        }),
    }
}
