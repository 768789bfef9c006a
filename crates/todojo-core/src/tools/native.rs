//! ToDoJo's own eleven tools. Every word here is paid for in each session of each user.

use serde_json::{Value, json};

use super::args::{Args, LIST, Names, REASON, TASK, bad, required};
use super::{Tool, object};
use crate::plan::{Command, NewPlan, NewTask, TaskPatch};
use crate::{Call, Refusal, TaskId};

const COMPLETE: Names =
    &["complete_task_id", "completed_task_id", "complete", "completed", "done", "from", "task_id", "id"];
const START: Names = &["start_task_id", "next_task_id", "start", "next", "to"];
const AFTER: Names = &["after_task_id", "after", "after_id"];
const ORDER: Names = &["ordered_task_ids", "task_ids", "order", "ids", "tasks"];

pub(super) fn tools() -> Vec<Tool> {
    let text = || json!({"type": "string"});
    let flag = || json!({"type": "boolean"});
    let array = |items: Value| json!({"type": "array", "items": items});
    let in_plan = |name, description, mut properties: Value, required: &[&str]| {
        properties["plan_id"] = text();
        Tool::new(name, description, properties, required)
    };
    let new_task = object(json!({"title": text(), "description": text()}), &["title"]);
    let patch =
        json!({"task_id": text(), "title": text(), "description": text(), "note": text(), "status": text()});
    vec![
        Tool::new(
            "create_task_plan",
            "Plan multi-step work before you begin; the user watches. Numbers tasks T1, T2… and starts T1. Other \
             tools default to this plan.",
            json!({"tasks": array(new_task), "title": text(), "start_first": flag(), "parallel": flag()}),
            &["tasks"],
        ),
        in_plan(
            "advance_task",
            "After each task: complete it and start the next.",
            json!({"complete_task_id": text(), "start_task_id": text()}),
            &["complete_task_id"],
        ),
        in_plan("start_task", "Start or resume a task.", json!({"task_id": text()}), &["task_id"]),
        in_plan("complete_task", "Complete a task, starting none.", json!({"task_id": text()}), &["task_id"]),
        in_plan(
            "block_task",
            "A task awaits the user or an outside obstacle.",
            json!({"task_id": text(), "reason": text()}),
            &["task_id", "reason"],
        ),
        in_plan(
            "skip_task",
            "Drop an unneeded task.",
            json!({"task_id": text(), "reason": text()}),
            &["task_id"],
        ),
        in_plan(
            "add_task",
            "Queue newly found work.",
            json!({"title": text(), "description": text(), "after_task_id": text()}),
            &["title"],
        ),
        in_plan(
            "update_tasks",
            "Edit tasks. status: queued|active|blocked|completed|skipped.",
            json!({"tasks": array(object(patch, &["task_id"]))}),
            &["tasks"],
        ),
        in_plan(
            "reorder_tasks",
            "Reorder all or some queued tasks.",
            json!({"ordered_task_ids": array(text())}),
            &["ordered_task_ids"],
        ),
        in_plan("get_task_plan", "Read the whole plan.", json!({}), &[]).reading(),
        Tool::new("list_task_plans", "Find earlier plans.", json!({"query": text()}), &[]).reading(),
    ]
}

/// None if there is no such tool.
pub(super) fn parse(tool: &str, mut args: Args) -> Result<Option<Call>, Refusal> {
    let plan = match tool {
        "create_task_plan" => return new_plan(args).map(|new| Some(Call::Create(new))),
        "list_task_plans" => {
            return Ok(Some(Call::Search {
                query: args.text(&["query", "search", "q"])?.unwrap_or_default(),
            }));
        }
        _ => args.plan()?,
    };
    let command = match tool {
        "get_task_plan" => return Ok(Some(Call::Get { plan })),
        "advance_task" => {
            Command::Advance { complete: required(COMPLETE, args.task(COMPLETE)?)?, start: args.task(START)? }
        }
        "start_task" => Command::Start(task(&mut args)?),
        "complete_task" => Command::Complete(task(&mut args)?),
        "block_task" => {
            Command::Block { task: task(&mut args)?, reason: required(REASON, args.text(REASON)?)? }
        }
        "skip_task" => Command::Skip { task: task(&mut args)?, reason: args.text(REASON)? },
        "add_task" => {
            let (title, description) = args.wording()?;
            Command::Add { title, description, after: args.task(AFTER)? }
        }
        "update_tasks" => Command::Update(args.entries_or_self(TASK, patch)?),
        "reorder_tasks" => {
            Command::Reorder(required(ORDER, args.tasks(ORDER)?.filter(|ids| !ids.is_empty()))?)
        }
        _ => return Ok(None),
    };
    Ok(Some(Call::Change { plan, command }))
}

fn task(args: &mut Args) -> Result<TaskId, Refusal> {
    required(TASK, args.task(TASK)?)
}

fn patch(mut args: Args) -> Result<(TaskId, TaskPatch), Refusal> {
    let id = task(&mut args)?;
    match args.patch()? {
        patch if patch == TaskPatch::default() => Err(bad(format!("Nothing is given to change in {id}."))),
        patch => Ok((id, patch)),
    }
}

fn new_plan(mut args: Args) -> Result<NewPlan, Refusal> {
    let task = |entry| {
        let item = Args::entry(entry)?.item()?;
        Ok(NewTask { title: item.title, description: item.description, status: item.status })
    };
    Ok(NewPlan {
        tasks: required(LIST, args.list(LIST)?)?.into_iter().map(task).collect::<Result<_, Refusal>>()?,
        title: args.text(&["title", "name", "plan_title", "goal"])?,
        start_first: args.flag(&["start_first", "start", "auto_start"])?.unwrap_or(true),
        parallel: args.flag(&["parallel"])?.unwrap_or(false),
    })
}
