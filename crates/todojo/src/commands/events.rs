//! `events`: the store's feed of changes, which `watch --json` streams too.

use clap::Args;
use serde_json::Value;
use todojo_core::api::Request;
use todojo_core::text::printable;
use todojo_store::Store;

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
        for event in feed(store, self.after, self.limit)? {
            if self.json {
                output::json_text(&event.to_string())?;
            } else {
                let [at, plan, actor, text] =
                    ["at", "plan_id", "actor", "text"].map(|name| event[name].as_str().unwrap_or("-"));
                output::line(printable(&format!("{at} {plan:6} {actor:6} {text}")))?;
            }
        }
        Ok(())
    }
}

pub fn feed(store: &mut Store, after: i64, limit: u32) -> anyhow::Result<Vec<Value>> {
    Ok(serde_json::from_value(store.ask(Request::Feed { after, limit })?)?)
}
