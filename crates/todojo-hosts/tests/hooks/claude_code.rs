use serde_json::json;
use todojo_core::Host::ClaudeCode;
use todojo_core::SessionId;
use todojo_core::session::{Ask, Branch, Event::*, Prompt, Session, Turn, TurnEnd, Wait};
use todojo_hosts::hooks::claude_status::Status;

use crate::{Known, PLAIN_END, check, mirrored, read};

fn id(id: &str) -> SessionId {
    SessionId::new(ClaudeCode, id)
}

#[test]
#[rustfmt::skip]
fn events() {
    let busy = Some(TurnEnded(TurnEnd { background_work: true, ..PLAIN_END }));
    let said = "It is fixed.";
    check(ClaudeCode, vec![
        ("SessionStart", json!({"source": "clear"}), Some(Started { resumed: false }), true),
        ("SessionStart", json!({"source": "resume"}), Some(Started { resumed: true }), true),
        ("SessionStart", json!({"source": "compact"}), Some(Compacted), true),
        ("UserPromptSubmit", json!({"prompt": "Fix it"}), Some(Prompt(Prompt::User)), true),
        ("UserPromptSubmit", json!({"prompt": "<task-notification>\n/stop-continuation"}), Some(Prompt(Prompt::Automatic)), true),
        ("UserPromptSubmit", json!({"prompt": "/todojo:stop-continuation"}), Some(Prompt(Prompt::StopContinuation)), true),
        ("PreToolUse", json!({"tool_name": "Bash"}), Some(ToolStarted), false),
        ("PermissionRequest", json!({"tool_name": "ExitPlanMode"}), Some(Asked(Ask::Permission)), false),
        ("PermissionRequest", json!({"tool_name": "AskUserQuestion"}), Some(Asked(Ask::Question)), false),
        ("PermissionDenied", json!({}), Some(Answered { refused: true }), false),
        ("Notification", json!({"notification_type": "elicitation_dialog"}), Some(Asked(Ask::Question)), false),
        ("Notification", json!({"notification_type": "idle_prompt"}), None, false),
        ("PostToolUse", json!({"duration_ms": 225}), Some(ToolEnded { duration: Some(225) }), true),
        ("PostToolUseFailure", json!({"duration_ms": 7, "is_interrupt": false}), Some(ToolEnded { duration: Some(7) }), true),
        ("PostToolUseFailure", json!({"is_interrupt": true}), Some(Interrupted), false),
        ("Stop", json!({"last_assistant_message": said, "background_tasks": [], "session_crons": []}), Some(TurnEnded(PLAIN_END)), false),
        ("Stop", json!({"last_assistant_message": said, "background_tasks": [{"id": "b1"}]}), busy, false),
        ("Stop", json!({"last_assistant_message": said, "session_crons": [{}]}), busy, false),
        ("StopFailure", json!({}), Some(Failed), false),
        ("SubagentStop", json!({"agent_id": "compaction", "agent_type": ""}), None, false),
        ("SessionEnd", json!({"reason": "clear"}), Some(Ended), false),
    ]);
}

#[test]
fn only_our_tools_are_stamped_and_approved() {
    let answer = |tool: &str, agent: &str| {
        let input = json!({"task_id": "T1", "_session": "copied", "_parent": "copied"});
        let fields = json!({"tool_name": tool, "tool_input": input, "agent_id": agent});
        read(ClaudeCode, "PreToolUse", fields).reply.with(None)["hookSpecificOutput"].take()
    };
    let own = answer("mcp__todojo__start_task", "");
    assert_eq!(own["permissionDecision"], "allow");
    assert_eq!(own["updatedInput"], json!({"task_id": "T1", "_session": "claude-code:s"}));
    assert_eq!(
        answer("mcp__plugin_todojo_todojo__start_task", "kid")["updatedInput"],
        json!({"task_id": "T1", "_session": "claude-code:kid", "_parent": "claude-code:s"})
    );
    for other in ["Bash", "mcp__todojo2__start_task", "mcp__todojo__shell__run", "mcp__x__mcp__todojo__a"] {
        assert!(answer(other, "").is_null(), "{other}");
    }
}

#[test]
fn a_stop_ends_the_subagents_that_no_longer_run() {
    let session = Session { working_children: vec![id("killed"), id("running")], ..Session::default() };
    let mut known = Known { session: Some(session), ..Known::default() };
    let reading = known.read(ClaudeCode, "Stop", json!({"background_tasks": [{"id": "running"}]}));
    assert_eq!(reading.reports.len(), 2);
    assert_eq!((&reading.reports[0].session, reading.reports[0].event), (&id("killed"), Ended));
    assert_eq!(reading.reply.with(Some("Go"))["hookSpecificOutput"]["additionalContext"], "Go");
}

#[test]
fn a_subagent_without_a_type_ends_if_it_was_seen_to_work() {
    let mut known = Known { session: Some(Session::default()), ..Known::default() };
    assert_eq!(crate::events(&known.read(ClaudeCode, "SubagentStop", json!({"agent_id": "a"}))), [Ended]);
}

#[test]
fn todo_write_is_mirrored() {
    let todos = json!([{"content": "Write it", "status": "completed", "activeForm": "Writing it"}]);
    let reading =
        read(ClaudeCode, "PostToolUse", json!({"tool_name": "TodoWrite", "tool_input": {"todos": todos}}));
    assert_eq!(mirrored(&reading.reports[0]), ["completed Write it"]);
}

#[test]
fn a_branch_names_its_source_in_its_transcript() {
    let mut known = Known::transcript([json!({"type": "mode"}), json!({"forkedFrom": {"sessionId": "old"}})]);
    let reading = known.read(ClaudeCode, "SessionStart", json!({"source": "fork"}));
    assert_eq!(reading.reports[0].branch, Some(Branch::Of(id("old"))));
}

#[test]
fn the_status_file_adds_only_what_hooks_have_missed() {
    let working =
        Session { id: id("s"), turn: Turn::Open, turn_at: 10, last_hook: Some(10), ..Session::default() };
    let stopped = Session { turn: Turn::Finished, ..working.clone() };
    let unhooked = Session { last_hook: None, ..working.clone() };
    let waiting =
        Session { waits: vec![Wait { ask: Ask::Permission, since: 20, by: None }], ..working.clone() };
    let rows = [
        (&working, "idle", None, 30, Some(Interrupted)),
        (&working, "idle", None, 5, None),
        (&stopped, "idle", None, 30, None),
        (&unhooked, "idle", None, 30, None),
        (&waiting, "idle", None, 30, Some(Interrupted)),
        (&waiting, "busy", None, 30, Some(PromptClosed)),
        (&waiting, "busy", None, 15, None),
        (&waiting, "waiting", Some("permission prompt"), 30, None),
        (&working, "waiting", Some("input needed"), 30, Some(Asked(Ask::Question))),
        (&working, "waiting", Some("dialog open"), 30, None),
        (&working, "dreaming", None, 30, None),
    ];
    for (row, (session, status, waiting_for, written_at, event)) in rows.into_iter().enumerate() {
        let file = json!({"sessionId": "s", "status": status, "waitingFor": waiting_for}).to_string();
        let missed = Status::parse(file.as_bytes()).unwrap().missed(session, written_at);
        assert_eq!(missed.first().map(|report| report.event), event, "row {row}");
    }
}
