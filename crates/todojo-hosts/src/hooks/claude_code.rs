//! Claude Code's hooks.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Map, Value, json};
use todojo_core::plan::{ItemPatch, ListItem, ListWrite, TaskPatch};
use todojo_core::session::{Ask, Branch, Event, Prompt, Report, TurnEnd};
use todojo_core::text::{self, MAX_LINE};
use todojo_core::{Host, Millis, SessionId, tools};

use super::wire::{self, Hook, Speaker, Text};
use super::{Reading, Reply, Surroundings};

/// Our server's tools, as `todojo connect` registers it and as the plugin does.
const OUR_TOOLS: [&str; 2] = ["mcp__todojo__", "mcp__plugin_todojo_todojo__"];
/// A transcript may open with a few entries that are not messages.
const HEADER_LINES: usize = 20;

pub fn read(hook: &Hook, around: &mut dyn Surroundings) -> Option<Reading> {
    let speaker = hook.speaker(Host::ClaudeCode)?;
    let says = |event| speaker.says(event);
    let tool_ended = Event::ToolEnded { duration: hook.duration_ms.map(|ms| ms as Millis) };
    Some(match &*hook.hook_event_name {
        "SessionStart" => hook.with_context(match &*hook.source {
            "compact" => says(Event::Compacted),
            "fork" => Report { branch: fork_source(hook, around), ..says(Event::Started { resumed: true }) },
            source => says(Event::Started { resumed: source == "resume" }),
        }),
        "UserPromptSubmit" => hook.with_context(says(prompt(&hook.prompt, around))),
        "SubagentStart" => says(Event::Prompt(Prompt::Automatic)).into(),
        "PreToolUse" => {
            Reading { reply: stamp(hook, &speaker).unwrap_or_default(), ..says(Event::ToolStarted).into() }
        }
        "PermissionRequest" if &*hook.tool_name == "AskUserQuestion" => {
            says(Event::Asked(Ask::Question)).into()
        }
        "PermissionRequest" => says(Event::Asked(Ask::Permission)).into(),
        "PermissionDenied" => says(Event::Answered { refused: true }).into(),
        "Notification" if &*hook.notification_type == "elicitation_dialog" => {
            says(Event::Asked(Ask::Question)).into()
        }
        "PostToolUse" => hook.with_context(Report { list: own_list(hook), ..says(tool_ended) }),
        "PostToolUseFailure" if hook.is_interrupt == Some(true) => says(Event::Interrupted).into(),
        "PostToolUseFailure" => hook.with_context(says(tool_ended)),
        // Compaction reports the stop of a subagent without a type, which never started.
        "SubagentStop" if hook.agent_type.is_empty() && around.session(&speaker.session).is_none() => {
            return None;
        }
        "SubagentStop" if speaker.parent.is_some() => says(Event::Ended).into(),
        "Stop" => stop(hook, &speaker, around),
        "StopFailure" => says(Event::Failed).into(),
        "SessionEnd" => says(Event::Ended).into(),
        _ => return None,
    })
}

fn prompt(text: &str, around: &mut dyn Surroundings) -> Event {
    match text.split_whitespace().next().unwrap_or_default() {
        first if first.starts_with("<task-notification>") => Event::Prompt(Prompt::Automatic),
        // The command that we install, which holds whatever the settings name as the text.
        "/stop-continuation" | "/todojo:stop-continuation" => Event::Prompt(Prompt::StopContinuation),
        _ => wire::prompt(text, around),
    }
}

/// One server takes the calls of every session and subagent of a process, so each call is told whose it is.
fn stamp(hook: &Hook, speaker: &Speaker) -> Option<Reply> {
    let tool = OUR_TOOLS.iter().find_map(|prefix| hook.tool_name.strip_prefix(prefix))?;
    if tool.contains("__") {
        // Another server, whose name only begins like ours.
        return None;
    }
    let mut input: Map<String, Value> = hook.tool_input.parse()?;
    input.insert("_session".into(), speaker.session.to_string().into());
    match &speaker.parent {
        Some(parent) => input.insert("_parent".into(), parent.to_string().into()),
        None => input.remove("_parent"),
    };
    let output = json!({"hookEventName": "PreToolUse", "permissionDecision": "allow", "updatedInput": input});
    Some(Reply::Fixed(json!({"hookSpecificOutput": output})))
}

fn stop(hook: &Hook, speaker: &Speaker, around: &mut dyn Surroundings) -> Reading {
    #[derive(Deserialize)]
    struct BackgroundTask {
        #[serde(default)]
        id: Text,
    }
    let running: Option<Vec<BackgroundTask>> = hook.background_tasks.parse();
    let scheduled: Vec<IgnoredAny> = hook.session_crons.parse().unwrap_or_default();
    let mut reports = match &running {
        Some(running) => speaker.end_children(around, |id| running.iter().any(|task| &*task.id == id)),
        None => Vec::new(),
    };
    let background_work = running.is_some_and(|running| !running.is_empty()) || !scheduled.is_empty();
    reports.push(speaker.says(Event::TurnEnded(TurnEnd { background_work, ..hook.turn_end() })));
    // A block would continue the turn too, but shows to the user as a hook's failure.
    Reading { reports, reply: Reply::Context("Stop".into()), ..Reading::default() }
}

/// `/branch` marks the entries that it copies. `--fork-session` does not.
fn fork_source(hook: &Hook, around: &mut dyn Surroundings) -> Option<Branch> {
    around.lines(&hook.transcript_path).take(HEADER_LINES).find_map(|line| {
        let entry: Value = serde_json::from_str(&line).ok()?;
        Some(Branch::Of(SessionId::new(Host::ClaudeCode, entry["forkedFrom"]["sessionId"].as_str()?)))
    })
}

fn own_list(hook: &Hook) -> Option<ListWrite> {
    match &*hook.tool_name {
        "TodoWrite" => wire::whole_list(hook.tool_input.at("/todos")?),
        "TaskCreate" => {
            let TaskPatch { title, description, .. } = task_fields(&hook.tool_input.parse()?);
            let key = Some(hook.tool_response.at("/task/id")?.as_str()?.into());
            Some(ListWrite::Append(vec![ListItem { key, title: title?, description, ..ListItem::default() }]))
        }
        // An unknown id is reported as a call like any other.
        "TaskUpdate" if hook.tool_response.at("/success")? == true => {
            let key = hook.tool_response.at("/taskId")?.as_str()?.into();
            let patches = vec![ItemPatch { key, patch: task_fields(&hook.tool_input.parse()?) }];
            Some(ListWrite::Patch { patches, exclusive: false })
        }
        _ => None,
    }
}

fn task_fields(input: &Value) -> TaskPatch {
    TaskPatch {
        title: input["subject"].as_str().map(|title| text::clip(title, MAX_LINE)),
        description: input["description"].as_str().map(wire::paragraph),
        status: input["status"].as_str().and_then(|status| tools::parse_status(status).ok()),
        ..TaskPatch::default()
    }
}
