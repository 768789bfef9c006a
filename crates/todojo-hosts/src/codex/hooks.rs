//! Codex's hooks.

use serde_json::Value;
use todojo_core::session::{Ask, Branch, Event, Prompt};

use super::HOST;
use crate::hooks::payload::{self, Hook};
use crate::hooks::subscription::{EXIT_TIMEOUT, Subscription, TURN_END_TIMEOUT, on};
use crate::hooks::{HookContext, ParsedEvent};

/// Codex asks the user to trust a hook again whenever its definition changes, so leave these as they are.
pub const SUBSCRIPTIONS: &[Subscription] = &[
    on("SessionStart"),
    on("UserPromptSubmit"),
    on("PreToolUse"),
    on("PermissionRequest"),
    on("PostToolUse"),
    on("SubagentStart"),
    on("SubagentStop"),
    on("Stop").timeout(TURN_END_TIMEOUT),
    on("Interrupt").timeout(EXIT_TIMEOUT),
    on("SessionEnd").timeout(EXIT_TIMEOUT),
];

pub fn parse(payload: &str, context: &mut dyn HookContext) -> serde_json::Result<Option<ParsedEvent>> {
    Ok(interpret(&serde_json::from_str(payload)?, context))
}

fn interpret(hook: &Hook, context: &mut dyn HookContext) -> Option<ParsedEvent> {
    let source = hook.event_source(&HOST)?;
    let report = |event| source.report(event);
    Some(match (&*hook.hook_event_name, &*hook.tool_name) {
        ("SessionStart", _) => hook.session_start(&source, || fork_source(hook, context)),
        ("UserPromptSubmit", _) => hook.with_context(report(payload::prompt(&hook.prompt, context))),
        ("SubagentStart", _) => hook.with_context(report(Event::Prompt(Prompt::Automatic))),
        ("PreToolUse", "request_user_input") => report(Event::Asked(Ask::Question)).into(),
        ("PreToolUse", tool) => source.tool_started(tool).into(),
        ("PermissionRequest", _) => report(Event::Asked(Ask::Permission)).into(),
        ("PostToolUse", "request_user_input_async") => report(Event::Asked(Ask::OpenQuestion)).into(),
        ("PostToolUse", "update_plan") => {
            let list = hook.tool_input.at("/plan").and_then(payload::whole_list);
            hook.with_context(source.tool_ended(None, list))
        }
        ("PostToolUse", _) => hook.with_context(source.tool_ended(None, None)),
        ("SubagentStop", _) => source.parent.as_ref().map(|_| report(Event::Ended))?.into(),
        ("Stop", _) => ParsedEvent::new([report(Event::TurnEnded(hook.turn_end()))], payload::block_stop()),
        ("Interrupt", _) => report(Event::Interrupted).into(),
        ("SessionEnd", _) => report(Event::Ended).into(),
        _ => return None,
    })
}

/// The payload does not name the session that was forked, but the first line of the transcript does.
fn fork_source(hook: &Hook, context: &mut dyn HookContext) -> Option<Branch> {
    let header: Value = serde_json::from_str(&context.lines(&hook.transcript_path).next()?).ok()?;
    Some(Branch::Of(HOST.session(header["payload"]["forked_from_id"].as_str()?)))
}
