//! Codex's hooks.

use serde_json::Value;
use todojo_core::session::{Ask, Branch, Event, Prompt, Report};
use todojo_core::{Host, SessionId};

use super::wire::{self, Hook};
use super::{Reading, Reply, Surroundings};

pub fn read(hook: &Hook, around: &mut dyn Surroundings) -> Option<Reading> {
    let speaker = hook.speaker(Host::Codex)?;
    let says = |event| speaker.says(event);
    let tool_ended = Event::ToolEnded { duration: None };
    Some(match (&*hook.hook_event_name, &*hook.tool_name) {
        ("SessionStart", _) => hook.with_context(match &*hook.source {
            "compact" => says(Event::Compacted),
            "fork" => Report { branch: fork_source(hook, around), ..says(Event::Started { resumed: true }) },
            source => says(Event::Started { resumed: source == "resume" }),
        }),
        ("UserPromptSubmit", _) => hook.with_context(says(wire::prompt(&hook.prompt, around))),
        ("SubagentStart", _) => hook.with_context(says(Event::Prompt(Prompt::Automatic))),
        ("PreToolUse", "request_user_input") => says(Event::Asked(Ask::Question)).into(),
        ("PreToolUse", _) => says(Event::ToolStarted).into(),
        ("PermissionRequest", _) => says(Event::Asked(Ask::Permission)).into(),
        ("PostToolUse", "request_user_input_async") => says(Event::Asked(Ask::OpenQuestion)).into(),
        ("PostToolUse", "update_plan") => {
            let list = hook.tool_input.at("/plan").and_then(wire::whole_list);
            hook.with_context(Report { list, ..says(tool_ended) })
        }
        ("PostToolUse", _) => hook.with_context(says(tool_ended)),
        ("SubagentStop", _) => speaker.parent.as_ref().map(|_| says(Event::Ended))?.into(),
        ("Stop", _) => Reading { reply: Reply::Block, ..says(Event::TurnEnded(hook.turn_end())).into() },
        ("Interrupt", _) => says(Event::Interrupted).into(),
        ("SessionEnd", _) => says(Event::Ended).into(),
        _ => return None,
    })
}

/// Only the first line of a fork's transcript names where it came from.
fn fork_source(hook: &Hook, around: &mut dyn Surroundings) -> Option<Branch> {
    let header: Value = serde_json::from_str(&around.lines(&hook.transcript_path).next()?).ok()?;
    Some(Branch::Of(SessionId::new(Host::Codex, header["payload"]["forked_from_id"].as_str()?)))
}
