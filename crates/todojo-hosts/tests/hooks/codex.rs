use serde_json::json;
use todojo_core::SessionId;
use todojo_core::session::{Ask, Branch, Event::*, Prompt, TurnEnd};

use crate::{ASKING_END, Known, PLAIN_END, TOOL_ENDED, check, mirrored, read};

const HOST: &str = "codex";

#[test]
#[rustfmt::skip]
fn events() {
    let planning = TurnEnd { planning_mode: true, ..PLAIN_END };
    check(HOST, vec![
        ("SessionStart", json!({"source": "startup"}), Some(Started { resumed: false }), true),
        ("SessionStart", json!({"source": "clear"}), Some(Started { resumed: false }), true),
        ("SessionStart", json!({"source": "resume"}), Some(Started { resumed: true }), true),
        ("SessionStart", json!({"source": "compact"}), Some(Compacted), true),
        ("UserPromptSubmit", json!({"prompt": "Fix it"}), Some(Prompt(Prompt::User)), true),
        ("UserPromptSubmit", json!({"prompt": " /stop-continuation"}), Some(Prompt(Prompt::StopContinuation)), true),
        ("PreToolUse", json!({"tool_name": "Bash"}), Some(ToolStarted), false),
        ("PreToolUse", json!({"tool_name": "request_user_input"}), Some(Asked(Ask::Question)), false),
        ("PermissionRequest", json!({"tool_name": "Bash"}), Some(Asked(Ask::Permission)), false),
        ("PostToolUse", json!({"tool_name": "Bash"}), Some(TOOL_ENDED), true),
        ("PostToolUse", json!({"tool_name": "request_user_input_async"}), Some(Asked(Ask::OpenQuestion)), false),
        ("Stop", json!({"last_assistant_message": "It is fixed."}), Some(TurnEnded(PLAIN_END)), false),
        ("Stop", json!({"last_assistant_message": "Shall I push?"}), Some(TurnEnded(ASKING_END)), false),
        ("Stop", json!({"last_assistant_message": "It is fixed.", "permission_mode": "plan"}), Some(TurnEnded(planning)), false),
        ("Interrupt", json!({}), Some(Interrupted), false),
        ("SubagentStop", json!({}), None, false),
        ("PreCompact", json!({}), None, false),
        ("SessionEnd", json!({}), Some(Ended), false),
    ]);
}

#[test]
fn a_nudge_blocks_the_stop() {
    let answer = read(HOST, "Stop", json!({})).answer;
    assert_eq!(answer.with(Some("Go")), json!({"decision": "block", "reason": "Go"}));
    assert_eq!(answer.with(None), json!({}));
}

#[test]
fn a_subagent_speaks_for_itself() {
    let report =
        read(HOST, "SubagentStop", json!({"agent_id": "kid", "agent_type": "explorer"})).reports.remove(0);
    assert_eq!((&*report.session.id, report.parent), ("kid", Some(SessionId::new(HOST, "s"))));
    assert_eq!((report.event, report.facts.agent.as_deref()), (Ended, Some("explorer")));
}

#[test]
fn update_plan_is_mirrored() {
    let plan = json!([{"step": "A", "status": "in_progress"}, {"step": "B", "status": "pending"}]);
    let parsed = read(HOST, "PostToolUse", json!({"tool_name": "update_plan", "tool_input": {"plan": plan}}));
    assert_eq!(mirrored(&parsed.reports[0]), ["active A", "queued B"]);
}

#[test]
fn a_fork_names_its_source_in_its_transcript() {
    let branch = |mut known: Known| {
        known.read(HOST, "SessionStart", json!({"source": "fork"})).reports.remove(0).branch
    };
    let header = json!({"type": "session_meta", "payload": {"forked_from_id": "old"}});
    assert_eq!(branch(Known::transcript([header])), Some(Branch::Of(SessionId::new(HOST, "old"))));
    assert_eq!(branch(Known::default()), None);
}
