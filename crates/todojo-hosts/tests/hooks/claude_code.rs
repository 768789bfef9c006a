use serde_json::json;
use todojo_core::SessionId;
use todojo_core::session::{Ask, Branch, Event::*, Prompt, Session, TurnEnd, TurnState, Wait};

use crate::{Known, PLAIN_END, check, mirrored, read};

const HOST: &str = "claude-code";

fn id(id: &str) -> SessionId {
    SessionId::new(HOST, id)
}

#[test]
#[rustfmt::skip]
fn events() {
    let busy = Some(TurnEnded(TurnEnd { background_work: true, ..PLAIN_END }));
    let said = "It is fixed.";
    check(HOST, vec![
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
        read(HOST, "PreToolUse", fields).answer.with(None)["hookSpecificOutput"].take()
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
    let parsed = known.read(HOST, "Stop", json!({"background_tasks": [{"id": "running"}]}));
    assert_eq!(parsed.reports.len(), 2);
    assert_eq!((&parsed.reports[0].session, parsed.reports[0].event), (&id("killed"), Ended));
    assert_eq!(parsed.answer.with(Some("Go"))["hookSpecificOutput"]["additionalContext"], "Go");
}

#[test]
fn a_subagent_without_a_type_ends_if_it_was_seen_to_work() {
    let mut known = Known { session: Some(Session::default()), ..Known::default() };
    assert_eq!(crate::events(&known.read(HOST, "SubagentStop", json!({"agent_id": "a"}))), [Ended]);
}

#[test]
fn todo_write_is_mirrored() {
    let todos = json!([{"content": "Write it", "status": "completed", "activeForm": "Writing it"}]);
    let parsed = read(HOST, "PostToolUse", json!({"tool_name": "TodoWrite", "tool_input": {"todos": todos}}));
    assert_eq!(mirrored(&parsed.reports[0]), ["completed Write it"]);
}

#[test]
fn a_branch_names_its_source_in_its_transcript() {
    let mut known = Known::transcript([json!({"type": "mode"}), json!({"forkedFrom": {"sessionId": "old"}})]);
    let parsed = known.read(HOST, "SessionStart", json!({"source": "fork"}));
    assert_eq!(parsed.reports[0].branch, Some(Branch::Of(id("old"))));
}

#[test]
fn the_status_file_adds_only_what_hooks_have_missed() {
    let status_file = todojo_hosts::find(HOST).unwrap().status_file.as_ref().unwrap();
    let mut working = Session { id: id("s"), ..Session::default() };
    (working.turn.state, working.turn.changed_at, working.hooks.last_at) = (TurnState::Open, 10, Some(10));
    let [mut stopped, mut unhooked, mut waiting] = [working.clone(), working.clone(), working.clone()];
    stopped.turn.state = TurnState::Finished;
    unhooked.hooks.last_at = None;
    waiting.waits.open.push(Wait { id: 1, ask: Ask::Permission, since: 20, by: None, call_id: None });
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
        assert_eq!((status_file.session)(file.as_bytes()), Some(id("s")));
        let missed = (status_file.missed)(file.as_bytes(), written_at, session);
        assert_eq!(missed.first().map(|report| report.event), event, "row {row}");
    }
}
