//! Gemini CLI's hooks. They name neither subagents nor compression, so both are inferred.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde_json::Value;
use todojo_core::session::{Ask, Event, Prompt, Report, TurnEnd};
use todojo_core::{Host, Millis, SessionId};

use super::wire::{self, Hook, Speaker};
use super::{Reading, Reply, Surroundings};

/// What `AfterAgent` carries when the model's API failed before it said anything.
const NO_RESPONSE: &str = "[no response text]";
/// What Gemini CLI has the model say after the summary that replaces its history.
const AFTER_SUMMARY: &str = "Got it. Thanks for the additional context!";
/// What the model is told when plan mode ends or begins.
const PLAN_MODE: [(&str, bool); 3] = [
    ("Plan approved.", false),
    ("User has manually exited Plan Mode.", false),
    ("Switching to Plan mode.", true),
];

pub fn read(hook: &Hook, around: &mut dyn Surroundings) -> Option<Reading> {
    let main = hook.speaker(Host::Gemini)?;
    Some(match &*hook.hook_event_name {
        "SessionStart" => hook.with_context(main.says(Event::Started { resumed: &*hook.source == "resume" })),
        "BeforeAgent" => {
            // What hooks added at the session's start comes first, and is not the user's.
            let added = hook
                .prompt
                .strip_prefix("<hook_context>")
                .and_then(|rest| rest.split_once("</hook_context>"));
            hook.with_context(main.says(wire::prompt(added.map_or(&hook.prompt, |(_, typed)| typed), around)))
        }
        "PreCompress" if &*hook.trigger == "manual" => main.says(Event::Compacted).into(),
        "BeforeTool" | "AfterTool" | "Notification" | "AfterAgent" => in_turn(hook, &main, around)?,
        "SessionEnd" => main.says(Event::Ended).into(),
        _ => return None,
    })
}

fn in_turn(hook: &Hook, main: &Speaker, around: &mut dyn Surroundings) -> Option<Reading> {
    let session = around.session(&main.session);
    // A subagent's events look like its parent's, and come while `invoke_agent` runs.
    let child = session.as_ref().and_then(|session| session.working_children.last());
    let acting = child.map_or_else(|| main.clone(), |child| main.child(child.clone()));
    let tool_ended = Event::ToolEnded { duration: None };
    let mut reading = match (&*hook.hook_event_name, &*hook.tool_name) {
        ("BeforeTool", "invoke_agent") => subagent(hook, main).says(Event::Prompt(Prompt::Automatic)).into(),
        ("BeforeTool", _) => acting.says(Event::ToolStarted).into(),
        ("AfterTool", "invoke_agent") => {
            let mut reading = hook.with_context(main.says(tool_ended));
            reading.reports.insert(0, subagent(hook, main).says(Event::Ended));
            reading
        }
        ("AfterTool", tool) => {
            let keeps_list = tool == "write_todos" || tool.starts_with("tracker_");
            let list = keeps_list.then(|| wire::whole_list(hook.tool_response.at("/returnDisplay/todos")?));
            hook.with_context(Report { list: list.flatten(), ..acting.says(tool_ended) })
        }
        ("AfterAgent", _) => {
            // An `invoke_agent` that was refused has no `AfterTool`.
            let mut reports = main.end_children(around, |_| false);
            let may_nudge = session.as_ref().is_some_and(|known| known.keep_going.is_on(around.keep_going()));
            let planning_mode = may_nudge && is_planning(hook, around);
            reports.push(main.says(turn_end(hook, planning_mode, around)));
            Reading {
                reports,
                reply: Reply::Block,
                transcript: Some(hook.transcript_path.to_string()),
                screen: None,
            }
        }
        _ if &*hook.notification_type == "ToolPermission" => {
            let is_question = hook.details.at("/type").is_some_and(|kind| kind == "ask_user");
            acting.says(Event::Asked(if is_question { Ask::Question } else { Ask::Permission })).into()
        }
        _ => return None,
    };
    let follows_request = matches!(&*hook.hook_event_name, "BeforeTool" | "AfterAgent");
    let last_hook = session.and_then(|session| session.last_hook).filter(|_| follows_request);
    if last_hook.is_some_and(|since| was_compressed(hook, since, around)) {
        reading.reports.insert(0, main.says(Event::Compacted));
    }
    Some(reading)
}

/// A call has no id, but its start and its end carry the same input.
fn subagent(hook: &Hook, main: &Speaker) -> Speaker {
    let mut hasher = DefaultHasher::new();
    hook.tool_input.json().hash(&mut hasher);
    let id = SessionId::new(Host::Gemini, &format!("{:08x}-{}", hasher.finish() as u32, main.session.id));
    main.child(id).of_kind(hook.tool_input.at("/agent_name").unwrap_or_default().as_str().unwrap_or_default())
}

/// The payload runs together all that the model said in the turn, even if its last request failed.
fn turn_end(hook: &Hook, planning_mode: bool, around: &mut dyn Surroundings) -> Event {
    let last = messages(&hook.transcript_path, around).find(is_spoken);
    let unanswered = last.as_ref().is_some_and(|last| last["type"] == "user");
    if unanswered || &*hook.last_assistant_message == NO_RESPONSE {
        return Event::Failed;
    }
    let said = last.as_ref().and_then(|last| last["content"].as_str());
    // The transcript stands in for the payload only where the two agree.
    let said = said.filter(|said| hook.last_assistant_message.trim_end().ends_with(said.trim_end()));
    Event::TurnEnded(TurnEnd {
        planning_mode,
        ..wire::turn_end(said.unwrap_or(&hook.last_assistant_message))
    })
}

/// Only a plan mode that the agent entered leaves a trace. This may read the whole transcript.
fn is_planning(hook: &Hook, around: &mut dyn Surroundings) -> bool {
    let switch = |line: String| {
        let (_, planning) = PLAN_MODE.into_iter().find(|(words, _)| line.contains(words))?;
        Some(planning)
    };
    around.lines_backwards(&hook.transcript_path).find_map(switch).unwrap_or(false)
}

pub fn was_cancelled(transcript: &str, around: &mut dyn Surroundings) -> bool {
    messages(transcript, around)
        .take_while(|message| !is_spoken(message))
        .any(|notice| notice["content"] == "Request cancelled.")
}

/// As opposed to the notices that the interface shows.
fn is_spoken(message: &Value) -> bool {
    message["type"] == "user" || message["type"] == "gemini"
}

fn was_compressed(hook: &Hook, since: Millis, around: &mut dyn Surroundings) -> bool {
    let written_at = |message: &Value| message["timestamp"].as_str()?.parse::<jiff::Timestamp>().ok();
    messages(&hook.transcript_path, around)
        .take_while(|message| written_at(message).is_some_and(|at| at.as_millisecond() >= since))
        .any(|message| message["content"][0]["text"] == AFTER_SUMMARY)
}

/// The transcript's messages, the latest first. Lines that amend earlier ones begin with `$`.
fn messages(path: &str, around: &mut dyn Surroundings) -> impl Iterator<Item = Value> + use<> {
    let lines = around.lines_backwards(path).filter(|line| !line.starts_with("{\"$"));
    lines.map_while(|line| serde_json::from_str(&line).ok())
}
