//! `task …`. These edits count as the user's.

use clap::{ArgGroup, Args, Subcommand};
use todojo_core::api::Request;
use todojo_core::plan::{Position, Status, TaskPatch};
use todojo_core::{Edit, Edited, PlanId, TaskId};
use todojo_store::Store;

use super::read::print_json;
use crate::output;

#[derive(Args)]
pub struct Options {
    /// Print the plan as it is afterwards
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    command: Command,
}

#[derive(Args)]
struct Which {
    plan: PlanId,
    /// Such as T3, or 3
    task: TaskId,
}

#[derive(Subcommand)]
enum Command {
    /// Queue a new task
    Add {
        plan: PlanId,
        title: String,
        #[arg(long)]
        description: Option<String>,
        /// Put it behind this task instead of last
        #[arg(long, value_name = "TASK")]
        after: Option<TaskId>,
    },
    /// Make a task active, in place of the one that is
    Start(Which),
    /// Mark a task as completed
    Done(Which),
    /// Drop a task
    Skip {
        #[command(flatten)]
        which: Which,
        reason: Option<String>,
    },
    /// Put a task back in the queue
    Reopen(Which),
    /// Mark a task as waiting on something outside
    Block {
        #[command(flatten)]
        which: Which,
        reason: Option<String>,
    },
    /// Unblock a task, and pass an answer to its agent
    Answer {
        #[command(flatten)]
        which: Which,
        text: String,
    },
    /// Change a task's title
    Rename {
        #[command(flatten)]
        which: Which,
        title: String,
    },
    /// Set a task's note; empty text erases it
    Note {
        #[command(flatten)]
        which: Which,
        text: String,
    },
    /// Change a task's place
    #[command(group(ArgGroup::new("place").required(true).args(["position", "after", "before"])))]
    Move {
        #[command(flatten)]
        which: Which,
        /// Counted from 1
        #[arg(value_parser = clap::value_parser!(u32).range(1..))]
        position: Option<u32>,
        #[arg(long, value_name = "TASK")]
        after: Option<TaskId>,
        #[arg(long, value_name = "TASK")]
        before: Option<TaskId>,
    },
}

impl Options {
    pub fn run(self, store: &mut Store) -> anyhow::Result<()> {
        let update = |Which { plan, task }, patch| (plan, Edit::Update { task, patch, expected: None });
        let with_reason = |status, reason| TaskPatch { reason, ..TaskPatch::status(status) };
        let (id, edit) = match self.command {
            Command::Add { plan, title, description, after } => {
                (plan, Edit::Add { title, description, after })
            }
            Command::Start(which) => update(which, TaskPatch::status(Status::Active)),
            Command::Done(which) => update(which, TaskPatch::status(Status::Completed)),
            Command::Reopen(which) => update(which, TaskPatch::status(Status::Queued)),
            Command::Skip { which, reason } => update(which, with_reason(Status::Skipped, reason)),
            Command::Block { which, reason } => update(which, with_reason(Status::Blocked, reason)),
            Command::Rename { which, title } => {
                update(which, TaskPatch { title: Some(title), ..TaskPatch::default() })
            }
            Command::Note { which, text } => {
                update(which, TaskPatch { note: Some(text), ..TaskPatch::default() })
            }
            Command::Answer { which: Which { plan, task }, text } => {
                (plan, Edit::Answer { task, text, expected: None })
            }
            Command::Move { which: Which { plan, task }, position, after, before } => {
                let index = Position::Index(position.unwrap_or_default() as usize);
                let to = after.map(Position::After).or(before.map(Position::Before)).unwrap_or(index);
                (plan, Edit::Move { task, to })
            }
        };
        let Edited { added, progress, .. } = store.ask(Request::Edit { plan: id.clone(), edit })?;
        if self.json {
            return print_json(store, id);
        }
        let added = added.map(|task| format!("Added {task}. ")).unwrap_or_default();
        Ok(output::line(format!("{added}{progress}"))?)
    }
}
