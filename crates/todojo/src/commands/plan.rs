//! `plan fork`, `plan clear`, `plan restore` and `plan delete`.

use clap::{Args, Subcommand};
use serde_json::json;
use todojo_core::api::Request;
use todojo_core::{Edit, Edited, PlanId};
use todojo_store::Store;

use super::read::print_json;
use crate::output;

#[derive(Args)]
pub struct Options {
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Make an independent copy, with no time on it, and print its id
    Fork {
        plan: PlanId,
        /// Copy this earlier version
        #[arg(long, value_name = "VERSION")]
        at: Option<u32>,
    },
    /// Move a plan to history
    Clear { plan: PlanId },
    /// Bring a cleared or abandoned plan back
    Restore { plan: PlanId },
    /// Erase a plan for good
    Delete { plan: PlanId },
}

impl Options {
    pub fn run(self, store: &mut Store) -> anyhow::Result<()> {
        let (plan, words) = match self.command {
            Command::Fork { plan, at } => {
                let fork: PlanId = store.ask(Request::Fork { plan, at })?;
                (fork.clone(), fork.to_string())
            }
            Command::Clear { plan } => {
                store.handle(Request::Edit { plan: plan.clone(), edit: Edit::Clear })?;
                (plan.clone(), format!("Plan {plan} is in history."))
            }
            Command::Restore { plan } => {
                let Edited { version, .. } =
                    store.ask(Request::Edit { plan: plan.clone(), edit: Edit::Restore })?;
                let words = if version.is_some() { "is restored" } else { "was not cleared or abandoned" };
                (plan.clone(), format!("Plan {plan} {words}."))
            }
            Command::Delete { plan } => {
                store.handle(Request::Delete { plan: plan.clone() })?;
                if self.json {
                    return Ok(output::json(&json!({"plan_id": plan, "deleted": true}))?);
                }
                (plan.clone(), format!("Plan {plan} is erased."))
            }
        };
        if self.json { print_json(store, plan) } else { Ok(output::line(words)?) }
    }
}
