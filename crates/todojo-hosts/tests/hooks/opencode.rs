use serde_json::{Value, json};
use todojo_core::SessionId;
use todojo_core::session::{Ask, Branch, Event::*, LastWords, Prompt, Report, TurnEnd};

use crate::{ASKING_END, Known, PLAIN_END, TOOL_ENDED, check, mirrored, read};

const HOST: &str = "opencode";

fn event(kind: &str, properties: Value) -> Value {
    json!({"type": kind, "properties": properties})
}

fn status(kind: &str) -> Value {
    event("session.status", json!({"status": {"type": kind}}))
}

fn error(name: &str) -> Value {
    event("session.error", json!({"error": {"name": name, "data": {"message": "secret"}}}))
}

fn message(id: &str, agent: &str) -> Value {
    event("message.updated", json!({"info": {"id": id, "role": "assistant", "agent": agent}}))
}

fn text(message: &str, text: &str) -> Value {
    event("message.part.updated", json!({"part": {"type": "text", "messageID": message, "text": text}}))
}

fn prompt() -> Value {
    event("chat.message", json!({"message": {"id": "m0"}, "parts": [{"text": "Fix the secret"}]}))
}

/// The reports of these events. They must not depend on how the plugin divides the events into batches.
fn reports(events: &[Value], headless: bool) -> Vec<Report> {
    let in_batches_of = |size| {
        let (mut state, mut reports) = (Value::Null, Vec::new());
        for batch in events.chunks(size) {
            let parsed =
                Known::default().parse(HOST, json!({"state": state, "events": batch, "headless": headless}));
            state = parsed.answer.with(None)["state"].take();
            assert!(!state.to_string().contains("secret"), "{state}");
            reports.extend(parsed.reports);
        }
        reports
    };
    assert_eq!(in_batches_of(1), in_batches_of(events.len()));
    in_batches_of(1)
}

#[test]
#[rustfmt::skip]
fn events() {
    let (typed, synthetic) = (json!({"text": "Fix it"}), json!({"text": "/stop-continuation", "synthetic": true}));
    check(HOST, vec![
        ("chat.message", json!({"parts": [typed, synthetic]}), Some(Prompt(Prompt::User)), true),
        ("chat.message", json!({"parts": [synthetic]}), Some(Prompt(Prompt::Automatic)), true),
        ("tool.execute.before", json!({}), Some(ToolStarted), false),
        ("tool.execute.after", json!({}), Some(TOOL_ENDED), true),
        ("permission.asked", json!({}), Some(Asked(Ask::Permission)), false),
        ("permission.replied", json!({"reply": "once"}), Some(Answered { refused: false }), false),
        ("permission.replied", json!({"reply": "reject"}), Some(Answered { refused: true }), false),
        ("question.asked", json!({}), Some(Asked(Ask::Question)), false),
        ("question.rejected", json!({}), Some(Answered { refused: true }), false),
        ("session.compacted", json!({}), Some(Compacted), false),
        ("experimental.compaction.autocontinue", json!({}), Some(Compacted), true),
        ("session.deleted", json!({}), Some(Ended), false),
        ("session.status", json!({"status": {"type": "busy"}}), None, false),
    ]);
}

#[test]
#[rustfmt::skip]
fn the_events_before_idle_tell_how_a_turn_ended() {
    let (fixed, asks) = ("The secret is fixed.", "Shall I push the secret?");
    let unclear = TurnEnded(TurnEnd { last_words: LastWords::Unclear, ..PLAIN_END });
    let rows = [
        (vec![message("a", "build"), text("a", fixed)], TurnEnded(PLAIN_END)),
        (vec![message("a", "build"), text("a", fixed), text("a", asks), message("a", "build")], TurnEnded(ASKING_END)),
        (vec![message("a", "build"), text("a", fixed), text("the user's", asks)], TurnEnded(PLAIN_END)),
        (vec![message("a", "build"), text("a", asks), message("b", "build")], unclear),
        (vec![message("a", "plan"), text("a", fixed)], TurnEnded(TurnEnd { planning_mode: true, ..PLAIN_END })),
        (vec![message("a", "compaction"), text("a", asks)], unclear),
        (vec![message("a", "build"), error("MessageAbortedError"), message("a", "build")], Interrupted),
        (vec![status("retry")], Interrupted),
        (vec![status("retry"), error("APIError")], Failed),
        (vec![event("session.error", json!({}))], Failed),
        (vec![status("retry"), status("busy"), message("a", "build"), text("a", fixed)], TurnEnded(PLAIN_END)),
        (vec![error("ContextOverflowError"), message("b", "build"), text("b", fixed)], TurnEnded(PLAIN_END)),
        (vec![json!({"type": 5}), message("a", "build"), text("a", fixed)], TurnEnded(PLAIN_END)),
    ];
    let turn = |events| [vec![status("busy")], events, vec![status("idle"), event("session.idle", json!({}))]].concat();
    for (row, (events, expected)) in rows.into_iter().enumerate() {
        assert_eq!(reports(&turn(events), false)[0].event, expected, "row {row}");
    }
    let headless = reports(&turn(vec![message("a", "build"), text("a", fixed)]), true);
    assert_eq!(headless[0].event, TurnEnded(TurnEnd { max_wait: None, ..PLAIN_END }));
}

#[test]
fn nothing_of_an_aborted_turn_reaches_the_next() {
    let idle = event("session.idle", json!({}));
    let aborted = [
        status("busy"),
        event("question.asked", json!({"id": "q"})),
        error("MessageAbortedError"),
        idle.clone(),
    ];
    let late = [message("a", "plan"), text("a", "Shall I?")];
    let next = [status("busy"), event("permission.replied", json!({"requestID": "p"})), idle];
    let events: Vec<_> =
        reports(&[&aborted[..], &late, &next].concat(), false).iter().map(|report| report.event).collect();
    let unclear = TurnEnded(TurnEnd { last_words: LastWords::Unclear, ..PLAIN_END });
    assert_eq!(events, [Asked(Ask::Question), Interrupted, Answered { refused: false }, unclear]);
}

#[test]
fn one_answer_leaves_another_request_waiting() {
    let events = [
        event("permission.asked", json!({"id": "p"})),
        event("question.asked", json!({"id": "q"})),
        event("permission.replied", json!({"requestID": "p", "reply": "once"})),
        event("question.replied", json!({"requestID": "q"})),
    ];
    let reports = reports(&events, false);
    let after: Vec<_> =
        reports[2..].iter().map(|report| (report.event, report.call_id.as_deref().unwrap())).collect();
    let answered = Answered { refused: false };
    assert_eq!(after, [(answered, "p"), (Asked(Ask::Question), "q"), (answered, "q")]);
}

#[test]
fn a_first_prompt_resumes_or_forks() {
    let events: Vec<_> = reports(&[prompt(), prompt()], false).iter().map(|report| report.event).collect();
    assert_eq!(events, [Started { resumed: true }, Prompt(Prompt::User), Prompt(Prompt::User)]);

    let call =
        |input| event("message.part.updated", json!({"part": {"type": "tool", "state": {"input": input}}}));
    let branch = |stamp: &str| {
        let history =
            [json!({"_session": "opencode:older"}), json!({"_session": stamp}), json!({"command": "secret"})];
        reports(&[&history.map(call)[..], &[prompt()]].concat(), false).remove(0).branch
    };
    assert_eq!(branch("opencode:s"), None);
    assert_eq!(branch("opencode:old"), Some(Branch::Of(SessionId::new(HOST, "old"))));
}

#[test]
fn todowrite_is_mirrored() {
    let todos = json!([{"content": "A", "status": "in_progress", "priority": "high"}]);
    let parsed = read(HOST, "tool.execute.after", json!({"tool": "todowrite", "args": {"todos": todos}}));
    assert_eq!(mirrored(&parsed.reports[0]), ["active A"]);
}

/// Taking its `session.idle` for a plain end of turn would nudge an agent that the user has stopped.
#[test]
fn the_released_plugins_payloads_are_ignored() {
    for name in ["chat.message", "tool.execute.after", "permission.replied", "session.idle"] {
        let payload =
            json!({"event": name, "text": "Go", "first": true, "error": "MessageAbortedError", "open": []});
        let parsed = Known::default().parse(HOST, payload);
        assert!(parsed.reports.is_empty() && parsed.answer.with(None)["text"].is_null(), "{name}");
    }
}
