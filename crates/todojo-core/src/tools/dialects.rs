//! Other todo tools' interfaces, each a thin reading of the same lists.

use serde_json::{Value, json};

use super::args::{Args, LIST, Names, TASK, TITLE, bad, plain, required};
use super::{Dialect, Tool, object};
use crate::plan::{ItemPatch, ListItem, ListWrite, Plan, PlanStatus, Status, Task, TaskPatch};
use crate::{Call, Refusal, reply, text};

const ACTION: Names = &["action", "operation", "op", "command"];

pub(super) fn tool_name(dialect: Dialect) -> &'static str {
    match dialect {
        Dialect::Copilot => "manage_todo_list",
        Dialect::PiTodo => "pi_todo",
        Dialect::Todo | Dialect::Todojo => "todo",
    }
}

pub(super) fn tool(dialect: Dialect) -> Tool {
    let text = || json!({"type": "string"});
    let choice = |words: &[&str]| json!({"type": "string", "enum": words});
    let array = |items: Value| json!({"type": "array", "items": items});
    match dialect {
        Dialect::Copilot => {
            let status = choice(&["not-started", "in-progress", "completed"]);
            let item =
                json!({"id": {"type": "number"}, "title": text(), "description": text(), "status": status});
            Tool::new(
                tool_name(dialect),
                "Track multi-step work in a list that the user watches live. write replaces the whole list: send it \
                 as each item starts or is completed. read returns it.",
                json!({"operation": choice(&["read", "write"]), "todoList": array(object(item, &["id", "title", "status"]))}),
                &["operation"],
            )
        }
        Dialect::PiTodo => {
            let status = || choice(&["pending", "in_progress", "done", "blocked"]);
            let item = json!({"id": text(), "text": text(), "status": status(), "note": text()});
            Tool::new(
                tool_name(dialect),
                "Track multi-step work in a list that the user watches live. set replaces it, append adds items, \
                 update changes one item or several by id or position. At most one is in_progress.",
                json!({
                    "action": choice(&["set", "append", "update", "list", "clear"]),
                    "items": array(object(item, &[])), "id": text(), "status": status(), "text": text(), "note": text(),
                }),
                &["action"],
            )
        }
        Dialect::Todo | Dialect::Todojo => Tool::new(
            tool_name(dialect),
            "Track multi-step work in a list that the user watches live. add takes text; toggle takes an id, and \
             marks it done or not.",
            json!({"action": choice(&["list", "add", "toggle", "clear"]), "text": text(), "id": {"type": "number"}}),
            &["action"],
        ),
    }
}

/// None if there is no such tool.
pub(super) fn parse(dialect: Dialect, name: &str, mut args: Args) -> Result<Option<Call>, Refusal> {
    if name != tool_name(dialect) {
        return Ok(None);
    }
    let implied = (dialect == Dialect::Copilot && args.has(LIST)).then(|| "write".into());
    let action = required(
        if dialect == Dialect::Copilot { &["operation"] } else { ACTION },
        args.text(ACTION)?.or(implied),
    )?;
    let write = match (dialect, plain(&action).as_str()) {
        (_, "read" | "list" | "get") => return Ok(Some(Call::ReadList(dialect))),
        (_, "clear") => ListWrite::Clear,
        (Dialect::Copilot | Dialect::PiTodo, "write" | "set") => {
            let entries = required(
                if dialect == Dialect::Copilot { &["todoList"] } else { &["items"] },
                args.list(LIST)?,
            )?;
            ListWrite::Replace(
                entries.into_iter().map(|entry| Args::entry(entry)?.item()).collect::<Result<_, _>>()?,
            )
        }
        (Dialect::PiTodo | Dialect::Todo, "append" | "add") => {
            ListWrite::Append(args.entries_or_self(TITLE, Args::item)?)
        }
        (Dialect::PiTodo, "update") => {
            ListWrite::Patch { patches: args.entries_or_self(TASK, item_patch)?, exclusive: true }
        }
        (Dialect::Todo, "toggle") => ListWrite::Toggle(required(&["id"], args.task(TASK)?)?),
        _ => {
            let tool = tool(dialect);
            let (_, choices) =
                tool.schema["properties"].as_object().and_then(|all| all.iter().next()).unzip();
            let choices = choices.map(|schema| schema["enum"].to_string()).unwrap_or_default();
            return Err(bad(format!("\"{}\" is not one of {choices}.", text::clip(&action, 40))));
        }
    };
    if dialect == Dialect::PiTodo {
        check_pi_rules(&write)?;
    }
    Ok(Some(Call::WriteList(dialect, write)))
}

fn item_patch(mut args: Args) -> Result<ItemPatch, Refusal> {
    let key = required(&["id"], args.key()?)?;
    match args.patch()? {
        patch if patch == TaskPatch::default() => {
            Err(bad(format!("Nothing is given to change in {}.", text::clip(&key, 40))))
        }
        patch => Ok(ItemPatch { key, patch }),
    }
}

fn check_pi_rules(write: &ListWrite) -> Result<(), Refusal> {
    let (items, patches): (&[ListItem], &[ItemPatch]) = match write {
        ListWrite::Replace(items) | ListWrite::Append(items) => (items, &[]),
        ListWrite::Patch { patches, .. } => (&[], patches),
        _ => return Ok(()),
    };
    let statuses =
        items.iter().map(|item| item.status).chain(patches.iter().filter_map(|item| item.patch.status));
    if statuses.filter(|status| *status == Status::Active).count() > 1 {
        return Err(bad("At most one item may be in_progress.".into()));
    }
    let mut keys = std::collections::HashSet::new();
    match items.iter().filter_map(|item| item.key.as_deref()).find(|key| !keys.insert(*key)) {
        Some(key) => Err(bad(format!("The id \"{}\" is given twice.", text::clip(key, 40)))),
        None => Ok(()),
    }
}

impl Dialect {
    /// The id by which the caller names the item at a position counted from 1.
    fn id(self, task: &Task, position: usize) -> String {
        match (self, task.key()) {
            (Dialect::Todo, _) => task.id.0.to_string(),
            (_, Some(key)) => text::clip(key, 40),
            (_, None) => position.to_string(),
        }
    }

    fn status_word(self, status: Status) -> &'static str {
        match (self, status) {
            (Dialect::Copilot, Status::Queued) => "not-started",
            (Dialect::Copilot, Status::Active) => "in-progress",
            (Dialect::Copilot, _) | (_, Status::Blocked | Status::Skipped) => status.word(),
            (_, Status::Queued) => "pending",
            (_, Status::Active) => "in_progress",
            (_, Status::Completed) => "done",
        }
    }

    pub(crate) fn listing(self, plan: Option<&Plan>) -> String {
        let Some(plan) = plan.filter(|plan| plan.status != PlanStatus::Abandoned) else {
            return "The list is empty.".into();
        };
        let lines = plan.listed().zip(1..).map(|(task, position)| {
            let (id, title) = (self.id(task, position), text::printable(&task.title));
            format!("\n#{id} {}: {title}{}", self.status_word(task.status), reply::details(task))
        });
        format!("{}{}", reply::progress_for_agent(plan), lines.collect::<String>())
    }

    pub(crate) fn after_write(self, plan: Option<&Plan>, write: &ListWrite) -> String {
        let Some(plan) = plan else { return "The list is cleared.".into() };
        if plan.status == PlanStatus::Abandoned {
            return format!("{} It was not changed.", plan.why_in_history());
        }
        let (added, remark) = match write {
            ListWrite::Append(_) if self == Dialect::Todo => {
                (Some(format!("Added #{}.", plan.last_number)), None)
            }
            ListWrite::Replace(items) if self == Dialect::Copilot && items.len() < 3 => {
                (None, Some("Work this small may not need a list.".into()))
            }
            _ => (None, None),
        };
        reply::join([added, Some(reply::progress_for_agent(plan)), remark])
    }
}
