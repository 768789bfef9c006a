use serde_json::{Value, json};
use todojo_core::session::{Ask, Event::*, Prompt, Session, TurnEnd};

use crate::{ASKING_END, Known, PLAIN_END, TOOL_ENDED, check, mirrored, read};

const HOST: &str = "gemini";

fn message(second: u32, kind: &str, content: Value) -> Value {
    json!({"timestamp": format!("1970-01-01T00:00:{second:02}Z"), "type": kind, "content": content})
}

#[test]
#[rustfmt::skip]
fn events() {
    let asks = |kind| json!({"notification_type": "ToolPermission", "details": {"type": kind}});
    check(HOST, vec![
        ("SessionStart", json!({"source": "startup"}), Some(Started { resumed: false }), true),
        ("SessionStart", json!({"source": "resume"}), Some(Started { resumed: true }), true),
        ("BeforeAgent", json!({"prompt": "Fix it"}), Some(Prompt(Prompt::User)), true),
        ("BeforeAgent", json!({"prompt": "[ToDoJo] Next is T2."}), Some(Prompt(Prompt::Automatic)), true),
        ("BeforeAgent", json!({"prompt": "<hook_context>T1: Add /stop-continuation</hook_context>\n\nGo"}), Some(Prompt(Prompt::User)), true),
        ("BeforeTool", json!({"tool_name": "read_file"}), Some(ToolStarted), false),
        ("Notification", asks("exec"), Some(Asked(Ask::Permission)), false),
        ("Notification", asks("ask_user"), Some(Asked(Ask::Question)), false),
        ("Notification", json!({"notification_type": "Other"}), None, false),
        ("AfterTool", json!({"tool_name": "read_file"}), Some(TOOL_ENDED), true),
        ("PreCompress", json!({"trigger": "manual"}), Some(Compacted), false),
        ("PreCompress", json!({"trigger": "auto"}), None, false),
        ("AfterAgent", json!({"prompt_response": "Shall I push?"}), Some(TurnEnded(ASKING_END)), false),
        ("AfterAgent", json!({"prompt_response": "[no response text]"}), Some(Failed), false),
        ("SessionEnd", json!({"reason": "exit"}), Some(Ended), false),
    ]);
}

#[test]
fn what_happens_inside_invoke_agent_is_the_subagents() {
    let call =
        json!({"tool_name": "invoke_agent", "tool_input": {"agent_name": "generalist", "prompt": "Look"}});
    let start = read(HOST, "BeforeTool", call.clone()).reports.remove(0);
    assert_eq!((&*start.parent.unwrap().id, start.facts.agent.as_deref()), ("s", Some("generalist")));

    let session = Session { working_children: vec![start.session.clone()], ..Session::default() };
    let mut known = Known { session: Some(session), ..Known::default() };
    let todos = json!({"returnDisplay": {"todos": [{"description": "A", "status": "cancelled"}]}});
    let write = known.read(HOST, "AfterTool", json!({"tool_name": "write_todos", "tool_response": todos}));
    assert_eq!(write.reports[0].session, start.session);
    assert_eq!(mirrored(&write.reports[0]), ["skipped A"]);

    let end = known.read(HOST, "AfterTool", call);
    assert_eq!(crate::events(&end), [Ended, TOOL_ENDED]);
    assert_eq!((&end.reports[0].session, &*end.reports[1].session.id), (&start.session, "s"));
}

#[test]
fn the_transcript_tells_how_a_turn_ended() {
    let said = |text: &str| message(1, "gemini", text.into());
    let told = |text: &str| message(1, "user", json!([{"text": text}]));
    let fixed = said("It is fixed.");
    let rows = [
        (vec![fixed.clone(), json!({"$set": {}})], TurnEnded(PLAIN_END)),
        (vec![said("Something else.")], TurnEnded(ASKING_END)),
        (vec![fixed.clone(), told("a result"), message(1, "error", "400".into())], Failed),
        (
            vec![told("Switching to Plan mode."), fixed.clone()],
            TurnEnded(TurnEnd { planning_mode: true, ..PLAIN_END }),
        ),
        (vec![told("Switching to Plan mode."), told("Plan approved."), fixed], TurnEnded(PLAIN_END)),
    ];
    for (row, (transcript, event)) in rows.into_iter().enumerate() {
        let mut known = Known { session: Some(Session::default()), ..Known::transcript(transcript) };
        known.settings.keep_going.enabled = true;
        let parsed =
            known.read(HOST, "AfterAgent", json!({"prompt_response": "Why does it fail?\nIt is fixed."}));
        assert_eq!(crate::events(&parsed), [event], "row {row}");
    }
}

#[test]
fn only_a_cancel_after_the_last_message_interrupts_a_countdown() {
    let was_interrupted = read(HOST, "AfterAgent", json!({})).was_interrupted.unwrap();
    let (said, cancel) =
        (message(1, "gemini", "Done.".into()), message(1, "info", "Request cancelled.".into()));
    assert!(was_interrupted(&mut Known::transcript([said.clone(), cancel.clone()])));
    assert!(!was_interrupted(&mut Known::transcript([cancel, said])));
}

#[test]
fn a_compression_since_the_last_hook_is_noticed() {
    let summary = message(5, "gemini", json!([{"text": "Got it. Thanks for the additional context!"}]));
    for (last_hook, expected) in [(4000, vec![Compacted, ToolStarted]), (6000, vec![ToolStarted])] {
        let mut session = Session::default();
        session.hooks.last_at = Some(last_hook);
        let mut known = Known {
            session: Some(session),
            ..Known::transcript([summary.clone(), message(7, "gemini", "".into())])
        };
        assert_eq!(crate::events(&known.read(HOST, "BeforeTool", json!({}))), expected);
    }
}
