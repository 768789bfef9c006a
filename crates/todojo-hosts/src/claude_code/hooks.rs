//! Claude Code's hooks.

use serde_json::{Map, Value, json};
use todojo_core::plan::{ItemPatch, ListItem, ListWrite, TaskPatch};
use todojo_core::session::{Ask, Branch, Event, Prompt, TurnEnd};
use todojo_core::text::{self, MAX_LINE};
use todojo_core::{Millis, tools};

use super::HOST;
use crate::hooks::lenient::LazyJson;
use crate::hooks::payload::{self, Hook};
use crate::hooks::source::EventSource;
use crate::hooks::subscription::{EXIT_TIMEOUT, Subscription, TURN_END_TIMEOUT, on};
use crate::hooks::{AnswerFormat, HookContext, ParsedEvent};

pub const SUBSCRIPTIONS: &[Subscription] = &[
    on("SessionStart"),
    on("UserPromptSubmit"),
    on("PreToolUse"),
    on("PermissionRequest"),
    on("PermissionDenied"),
    on("Notification").matching("elicitation_dialog"),
    on("PostToolUse"),
    on("PostToolUseFailure"),
    on("SubagentStart"),
    on("SubagentStop"),
    on("Stop").timeout(TURN_END_TIMEOUT),
    on("StopFailure"),
    on("SessionEnd").timeout(EXIT_TIMEOUT),
];

/// The prefix of our tools' names: after `todojo connect`, and with the plugin.
const OUR_TOOLS: [&str; 2] = ["mcp__todojo__", "mcp__plugin_todojo_todojo__"];
/// A transcript may open with a few entries that are not messages.
const HEADER_LINES: usize = 20;

pub fn parse(payload: &str, context: &mut dyn HookContext) -> serde_json::Result<Option<ParsedEvent>> {
    Ok(interpret(&serde_json::from_str(payload)?, context))
}

fn interpret(hook: &Hook, context: &mut dyn HookContext) -> Option<ParsedEvent> {
    let source = hook.event_source(&HOST)?;
    let report = |event| source.report(event);
    let tool_ended = |list| source.tool_ended(hook.duration_ms.map(|ms| ms as Millis), list);
    Some(match &*hook.hook_event_name {
        "SessionStart" => hook.session_start(&source, || fork_source(hook, context)),
        "UserPromptSubmit" => hook.with_context(report(prompt(&hook.prompt, context))),
        "SubagentStart" => report(Event::Prompt(Prompt::Automatic)).into(),
        "PreToolUse" => {
            ParsedEvent::new([source.tool_started(&hook.tool_name)], stamp(hook, &source).unwrap_or_default())
        }
        "PermissionRequest" if &*hook.tool_name == "AskUserQuestion" => {
            report(Event::Asked(Ask::Question)).into()
        }
        "PermissionRequest" => report(Event::Asked(Ask::Permission)).into(),
        "PermissionDenied" => report(Event::Answered { refused: true }).into(),
        "Notification" if &*hook.notification_type == "elicitation_dialog" => {
            report(Event::Asked(Ask::Question)).into()
        }
        "PostToolUse" => hook.with_context(tool_ended(own_list(hook))),
        "PostToolUseFailure" if hook.is_interrupt == Some(true) => report(Event::Interrupted).into(),
        "PostToolUseFailure" => hook.with_context(tool_ended(None)),
        // A compaction ends with the stop of a subagent that has no type and never started.
        "SubagentStop" if hook.agent_type.is_empty() && context.session(&source.session).is_none() => {
            return None;
        }
        "SubagentStop" if source.parent.is_some() => report(Event::Ended).into(),
        "Stop" => stop(hook, &source, context),
        "StopFailure" => report(Event::Failed).into(),
        "SessionEnd" => report(Event::Ended).into(),
        _ => return None,
    })
}

fn prompt(text: &str, context: &mut dyn HookContext) -> Event {
    match text.split_whitespace().next().unwrap_or_default() {
        first if first.starts_with("<task-notification>") => Event::Prompt(Prompt::Automatic),
        // The slash command that we install works whatever stop text the settings name.
        "/stop-continuation" | "/todojo:stop-continuation" => Event::Prompt(Prompt::StopContinuation),
        _ => payload::prompt(text, context),
    }
}

/// Adds the session's id to a call of our tools, since one server serves a process's sessions and subagents.
fn stamp(hook: &Hook, source: &EventSource) -> Option<AnswerFormat> {
    let tool = OUR_TOOLS.iter().find_map(|prefix| hook.tool_name.strip_prefix(prefix))?;
    if tool.contains("__") {
        // Another server, whose name only begins like ours.
        return None;
    }
    let mut input: Map<String, Value> = hook.tool_input.parse()?;
    input.insert("_session".into(), source.session.to_string().into());
    match &source.parent {
        Some(parent) => input.insert("_parent".into(), parent.to_string().into()),
        None => input.remove("_parent"),
    };
    let output = json!({"hookEventName": "PreToolUse", "permissionDecision": "allow", "updatedInput": input});
    Some(AnswerFormat::Fixed(json!({"hookSpecificOutput": output})))
}

fn stop(hook: &Hook, source: &EventSource, context: &mut dyn HookContext) -> ParsedEvent {
    let running: Option<Vec<LazyJson>> = hook.background_tasks.parse();
    let scheduled: Vec<LazyJson> = hook.session_crons.parse().unwrap_or_default();
    let mut reports = match &running {
        Some(running) => source.end_children(context, |id| running.iter().any(|task| task.text("/id") == id)),
        None => Vec::new(),
    };
    let background_work = running.is_some_and(|running| !running.is_empty()) || !scheduled.is_empty();
    reports.push(source.report(Event::TurnEnded(TurnEnd { background_work, ..hook.turn_end() })));
    // Blocking the stop would also continue the turn, but Claude Code shows that as a failed hook.
    ParsedEvent::new(reports, hook.additional_context())
}

/// `/branch` names the original session in the transcript entries that it copies. `--fork-session` does not.
fn fork_source(hook: &Hook, context: &mut dyn HookContext) -> Option<Branch> {
    context.lines(&hook.transcript_path).take(HEADER_LINES).find_map(|line| {
        let entry: Value = serde_json::from_str(&line).ok()?;
        Some(Branch::Of(HOST.session(entry["forkedFrom"]["sessionId"].as_str()?)))
    })
}

fn own_list(hook: &Hook) -> Option<ListWrite> {
    match &*hook.tool_name {
        "TodoWrite" => payload::whole_list(hook.tool_input.at("/todos")?),
        "TaskCreate" => {
            let TaskPatch { title, description, .. } = task_fields(&hook.tool_input.parse()?);
            let key = Some(hook.tool_response.field("/task/id").parse()?);
            Some(ListWrite::Append(vec![ListItem { key, title: title?, description, ..ListItem::default() }]))
        }
        // An update of an unknown task also ends in `PostToolUse`, with `success` false.
        "TaskUpdate" if hook.tool_response.at("/success")? == true => {
            let key = hook.tool_response.field("/taskId").parse()?;
            let patches = vec![ItemPatch { key, patch: task_fields(&hook.tool_input.parse()?) }];
            Some(ListWrite::Patch { patches, exclusive: false })
        }
        _ => None,
    }
}

fn task_fields(input: &Value) -> TaskPatch {
    TaskPatch {
        title: input["subject"].as_str().map(|title| text::clip(title, MAX_LINE)),
        description: input["description"].as_str().map(payload::paragraph),
        status: input["status"].as_str().and_then(|status| tools::parse_status(status).ok()),
        ..TaskPatch::default()
    }
}
