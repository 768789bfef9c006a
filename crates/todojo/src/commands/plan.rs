//! `plan fork`, `plan clear` and `plan delete`.

use clap::{Args, Subcommand};
use serde_json::json;
use todojo_core::view::Action;
use todojo_core::{Edit, PlanId, export};
use todojo_store::Store;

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
    /// Erase a plan for good
    Delete { plan: PlanId },
}

impl Options {
    pub fn run(self, store: &mut Store) -> anyhow::Result<()> {
        let (id, words) = match self.command {
            Command::Fork { plan, at } => {
                store.fork(&plan, at).map(|fork| (fork.clone(), fork.to_string()))?
            }
            Command::Clear { plan } => {
                store.act(&Action::Edit { plan: plan.clone(), edit: Edit::Clear })?;
                (plan.clone(), format!("Plan {plan} is in history."))
            }
            Command::Delete { plan } => {
                store.act(&Action::Delete { plan: plan.clone() })?;
                let deleted = json!({"plan_id": plan, "deleted": true});
                return Ok(if self.json {
                    output::json(&deleted)
                } else {
                    output::line(format!("Plan {plan} is erased."))
                }?);
            }
        };
        if !self.json {
            return Ok(output::line(words)?);
        }
        let ledger = store.plan(&id)?;
        Ok(output::json(&export::whole(&ledger, ledger.plan(&id)?))?)
    }
}
