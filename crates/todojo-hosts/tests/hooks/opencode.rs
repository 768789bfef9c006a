use serde_json::json;
use todojo_core::Host::OpenCode;
use todojo_core::SessionId;
use todojo_core::session::{Ask, Branch, Event::*, LastWords, Prompt, TurnEnd};

use crate::{PLAIN_END, TOOL_ENDED, check, mirrored, read};

#[test]
#[rustfmt::skip]
fn events() {
    let text = "It is fixed.";
    check(OpenCode, vec![
        ("chat.message", json!({"text": "Fix it"}), Some(Prompt(Prompt::User)), true),
        ("chat.message", json!({"synthetic": true}), Some(Prompt(Prompt::Automatic)), true),
        ("tool.execute.before", json!({}), Some(ToolStarted), false),
        ("tool.execute.after", json!({}), Some(TOOL_ENDED), true),
        ("permission.asked", json!({}), Some(Asked(Ask::Permission)), false),
        ("permission.replied", json!({"reply": "once"}), Some(Answered { refused: false }), false),
        ("permission.replied", json!({"reply": "reject"}), Some(Answered { refused: true }), false),
        ("question.asked", json!({}), Some(Asked(Ask::Question)), false),
        ("question.rejected", json!({}), Some(Answered { refused: true }), false),
        ("session.compacted", json!({}), Some(Compacted), false),
        ("experimental.compaction.autocontinue", json!({}), Some(Compacted), true),
        ("session.idle", json!({"text": text, "status": "busy"}), Some(TurnEnded(PLAIN_END)), false),
        ("session.idle", json!({"text": text, "agent": "plan"}), Some(TurnEnded(TurnEnd { planning_mode: true, ..PLAIN_END })), false),
        ("session.idle", json!({"text": text, "headless": true}), Some(TurnEnded(TurnEnd { patience: None, ..PLAIN_END })), false),
        ("session.idle", json!({"text": "Goal: why?", "agent": "compaction"}), Some(TurnEnded(TurnEnd { last_words: LastWords::Unclear, ..PLAIN_END })), false),
        ("session.idle", json!({"error": "MessageAbortedError"}), Some(Interrupted), false),
        ("session.idle", json!({"status": "retry"}), Some(Interrupted), false),
        ("session.idle", json!({"error": "APIError", "status": "retry"}), Some(Failed), false),
        ("session.deleted", json!({}), Some(Ended), false),
    ]);
}

#[test]
fn one_answer_leaves_another_request_waiting() {
    let reading = read(OpenCode, "permission.replied", json!({"reply": "once", "open": ["question"]}));
    assert_eq!(crate::events(&reading), [Answered { refused: false }, Asked(Ask::Question)]);
}

#[test]
fn a_first_prompt_resumes_or_forks() {
    let start = |stamp| read(OpenCode, "chat.message", json!({"first": true, "inherited": stamp}));
    assert_eq!(crate::events(&start("")), [Started { resumed: true }, Prompt(Prompt::User)]);
    assert_eq!(start("opencode:s").reports[0].branch, None);
    assert_eq!(start("opencode:old").reports[0].branch, Some(Branch::Of(SessionId::new(OpenCode, "old"))));
}

#[test]
fn todowrite_is_mirrored() {
    let todos = json!([{"content": "A", "status": "in_progress", "priority": "high"}]);
    assert_eq!(
        mirrored(&read(OpenCode, "tool.execute.after", json!({"todos": todos})).reports[0]),
        ["active A"]
    );
}
