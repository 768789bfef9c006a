//! Gemini CLI's hooks. They report neither subagents nor automatic compression, so both are inferred.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde_json::Value;
use todojo_core::Millis;
use todojo_core::session::{Ask, Event, Prompt, TurnEnd};

use super::HOST;
use crate::hooks::payload::{self, Hook};
use crate::hooks::source::EventSource;
use crate::hooks::subscription::{EXIT_TIMEOUT, Subscription, TURN_END_TIMEOUT, on};
use crate::hooks::{HookContext, ParsedEvent};

pub const SUBSCRIPTIONS: &[Subscription] = &[
    on("SessionStart"),
    on("BeforeAgent"),
    on("BeforeTool"),
    on("Notification"),
    on("AfterTool"),
    // `auto` fires before every request to the model, whether or not the history is compressed.
    on("PreCompress").matching("manual"),
    on("AfterAgent").timeout(TURN_END_TIMEOUT),
    on("SessionEnd").timeout(EXIT_TIMEOUT),
];

/// What `AfterAgent` carries when the model's API failed before it said anything.
const NO_RESPONSE: &str = "[no response text]";
/// The message that Gemini CLI inserts after the summary that replaces the history.
const AFTER_SUMMARY: &str = "Got it. Thanks for the additional context!";
/// What the model is told when plan mode ends or begins.
const PLAN_MODE: [(&str, bool); 3] = [
    ("Plan approved.", false),
    ("User has manually exited Plan Mode.", false),
    ("Switching to Plan mode.", true),
];

pub fn parse(payload: &str, context: &mut dyn HookContext) -> serde_json::Result<Option<ParsedEvent>> {
    Ok(interpret(&serde_json::from_str(payload)?, context))
}

fn interpret(hook: &Hook, context: &mut dyn HookContext) -> Option<ParsedEvent> {
    let main = hook.event_source(&HOST)?;
    Some(match &*hook.hook_event_name {
        "SessionStart" => {
            hook.with_context(main.report(Event::Started { resumed: &*hook.source == "resume" }))
        }
        "BeforeAgent" => {
            // Context that hooks added at the session's start precedes the text that the user typed.
            let added = hook
                .prompt
                .strip_prefix("<hook_context>")
                .and_then(|rest| rest.split_once("</hook_context>"));
            hook.with_context(
                main.report(payload::prompt(added.map_or(&hook.prompt, |(_, typed)| typed), context)),
            )
        }
        "PreCompress" if &*hook.trigger == "manual" => main.report(Event::Compacted).into(),
        "BeforeTool" | "AfterTool" | "Notification" | "AfterAgent" => in_turn(hook, &main, context)?,
        "SessionEnd" => main.report(Event::Ended).into(),
        _ => return None,
    })
}

fn in_turn(hook: &Hook, main: &EventSource, context: &mut dyn HookContext) -> Option<ParsedEvent> {
    let session = context.session(&main.session);
    // A subagent's events look like its parent's, and come while `invoke_agent` runs.
    let child = session.as_ref().and_then(|session| session.working_children.last());
    let acting = child.map_or_else(|| main.clone(), |child| main.child(child.clone()));
    let mut parsed = match (&*hook.hook_event_name, &*hook.tool_name) {
        ("BeforeTool", "invoke_agent") => {
            subagent(hook, main).report(Event::Prompt(Prompt::Automatic)).into()
        }
        ("BeforeTool", tool) => acting.tool_started(tool).into(),
        ("AfterTool", "invoke_agent") => {
            let mut parsed = hook.with_context(main.tool_ended(None, None));
            parsed.reports.insert(0, subagent(hook, main).report(Event::Ended));
            parsed
        }
        ("AfterTool", tool) => {
            let keeps_list = tool == "write_todos" || tool.starts_with("tracker_");
            let list =
                keeps_list.then(|| payload::whole_list(hook.tool_response.at("/returnDisplay/todos")?));
            hook.with_context(acting.tool_ended(None, list.flatten()))
        }
        ("AfterAgent", _) => {
            // An `invoke_agent` that was refused has no `AfterTool`.
            let mut reports = main.end_children(context, |_| false);
            let may_nudge =
                session.as_ref().is_some_and(|known| known.keep_going.is_on(&context.settings().keep_going));
            let planning_mode = may_nudge && is_planning(hook, context);
            reports.push(main.report(turn_end(hook, planning_mode, context)));
            let transcript = hook.transcript_path.clone();
            ParsedEvent {
                was_interrupted: Some(Box::new(move |context| was_cancelled(&transcript, context))),
                ..ParsedEvent::new(reports, payload::block_stop())
            }
        }
        _ if &*hook.notification_type == "ToolPermission" => {
            let is_question = hook.details.text("/type") == "ask_user";
            acting.report(Event::Asked(if is_question { Ask::Question } else { Ask::Permission })).into()
        }
        _ => return None,
    };
    let follows_request = matches!(&*hook.hook_event_name, "BeforeTool" | "AfterAgent");
    let last_hook = session.and_then(|session| session.hooks.last_at).filter(|_| follows_request);
    if last_hook.is_some_and(|since| was_compressed(hook, since, context)) {
        parsed.reports.insert(0, main.report(Event::Compacted));
    }
    Some(parsed)
}

/// Derives a subagent's id from the input of `invoke_agent`, which is all that its start and end share.
fn subagent(hook: &Hook, main: &EventSource) -> EventSource {
    let mut hasher = DefaultHasher::new();
    hook.tool_input.json().hash(&mut hasher);
    let id = HOST.session(&format!("{:08x}-{}", hasher.finish() as u32, main.session.id));
    main.child(id).agent(&hook.tool_input.text("/agent_name"))
}

/// The payload joins all of the turn's messages and hides a failed last request, so the transcript is read too.
fn turn_end(hook: &Hook, planning_mode: bool, context: &mut dyn HookContext) -> Event {
    let last = messages(&hook.transcript_path, context).find(is_conversation);
    let unanswered = last.as_ref().is_some_and(|last| last["type"] == "user");
    if unanswered || &*hook.last_assistant_message == NO_RESPONSE {
        return Event::Failed;
    }
    let said = last.as_ref().and_then(|last| last["content"].as_str());
    // The transcript's last message is used only if the payload ends with it.
    let said = said.filter(|said| hook.last_assistant_message.trim_end().ends_with(said.trim_end()));
    Event::TurnEnded(TurnEnd {
        planning_mode,
        ..payload::turn_end(said.unwrap_or(&hook.last_assistant_message))
    })
}

/// Finds a plan mode that the agent entered; one that the user chose is not in the transcript. Can be slow.
fn is_planning(hook: &Hook, context: &mut dyn HookContext) -> bool {
    let switch = |line: String| {
        let (_, planning) = PLAN_MODE.into_iter().find(|(words, _)| line.contains(words))?;
        Some(planning)
    };
    context.lines_backwards(&hook.transcript_path).find_map(switch).unwrap_or(false)
}

/// An Esc during the countdown to a nudge shows only in the transcript.
fn was_cancelled(transcript: &str, context: &mut dyn HookContext) -> bool {
    messages(transcript, context)
        .take_while(|message| !is_conversation(message))
        .any(|notice| notice["content"] == "Request cancelled.")
}

/// Whether the user or the model wrote it. The rest are notices of the terminal interface.
fn is_conversation(message: &Value) -> bool {
    message["type"] == "user" || message["type"] == "gemini"
}

fn was_compressed(hook: &Hook, since: Millis, context: &mut dyn HookContext) -> bool {
    let written_at = |message: &Value| message["timestamp"].as_str()?.parse::<jiff::Timestamp>().ok();
    messages(&hook.transcript_path, context)
        .take_while(|message| written_at(message).is_some_and(|at| at.as_millisecond() >= since))
        .any(|message| message["content"][0]["text"] == AFTER_SUMMARY)
}

/// The transcript's messages, the latest first. Lines that amend earlier ones begin with `$`.
fn messages(path: &str, context: &mut dyn HookContext) -> impl Iterator<Item = Value> + use<> {
    let lines = context.lines_backwards(path).filter(|line| !line.starts_with("{\"$"));
    lines.map_while(|line| serde_json::from_str(&line).ok())
}
