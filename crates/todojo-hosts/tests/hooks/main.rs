//! Tables of each host's payloads, and what they mean.

mod claude_code;
mod codex;
mod gemini;
mod opencode;
mod pi;

use serde_json::{Value, json};
use todojo_core::plan::ListWrite;
use todojo_core::session::{Event, LastWords, Report, Session, TurnEnd};
use todojo_core::{SessionId, Settings};
use todojo_hosts::hooks::{self, HookContext, Lines, MAX_COUNTDOWN, ParsedEvent};
use todojo_hosts::{HOSTS, find};

const TOOL_ENDED: Event = Event::ToolEnded { duration: None };
const PLAIN_END: TurnEnd = TurnEnd {
    last_words: LastWords::Statement,
    background_work: false,
    planning_mode: false,
    max_wait: Some(MAX_COUNTDOWN),
};
const ASKING_END: TurnEnd = TurnEnd { last_words: LastWords::Request, ..PLAIN_END };

#[derive(Default)]
struct Known {
    settings: Settings,
    session: Option<Session>,
    transcript: Vec<Value>,
}

impl HookContext for Known {
    fn settings(&mut self) -> &Settings {
        &self.settings
    }

    fn session(&mut self, _: &SessionId) -> Option<Session> {
        self.session.clone()
    }

    fn lines(&mut self, _: &str) -> Lines {
        Box::new(self.transcript.clone().into_iter().map(|line| line.to_string()))
    }

    fn lines_backwards(&mut self, _: &str) -> Lines {
        Box::new(self.transcript.clone().into_iter().rev().map(|line| line.to_string()))
    }
}

impl Known {
    fn transcript(transcript: impl Into<Vec<Value>>) -> Self {
        Self { transcript: transcript.into(), ..Self::default() }
    }

    /// Reads the event `name` of the session `s`, with these further fields.
    fn read(&mut self, host: &str, name: &str, mut fields: Value) -> ParsedEvent {
        match host {
            "opencode" => {
                fields =
                    json!({"state": {"prompt_id": "turn"}, "events": [{"type": name, "properties": fields}]});
            }
            "pi" => fields["event"] = name.into(),
            _ => fields["hook_event_name"] = name.into(),
        }
        self.parse(host, fields)
    }

    fn parse(&mut self, host: &str, mut payload: Value) -> ParsedEvent {
        payload[if matches!(host, "opencode" | "pi") { "session" } else { "session_id" }] = "s".into();
        payload["cwd"] = "/project".into();
        hooks::parse(find(host).unwrap(), payload.to_string().as_bytes(), self).unwrap()
    }
}

fn read(host: &str, name: &str, fields: Value) -> ParsedEvent {
    Known::default().read(host, name, fields)
}

fn events(parsed: &ParsedEvent) -> Vec<Event> {
    parsed.reports.iter().map(|report| report.event).collect()
}

/// Each row is an event's name, its fields, what it means, and whether its reply can bring text.
fn check(host: &str, rows: Vec<(&str, Value, Option<Event>, bool)>) {
    for (name, fields, event, takes_context) in rows {
        let parsed = read(host, name, fields.clone());
        assert_eq!(events(&parsed), Vec::from_iter(event), "{name} {fields}");
        for report in &parsed.reports {
            assert_eq!(report.session, SessionId::new(host, "s"));
            assert_eq!(report.takes_context, takes_context, "{name} {fields}");
            assert!(!takes_context || parsed.answer.with(Some("news")).to_string().contains("news"));
        }
    }
}

fn mirrored(report: &Report) -> Vec<String> {
    let Some(ListWrite::Replace(items)) = &report.list else { return Vec::new() };
    items.iter().map(|item| format!("{} {}", item.status.word(), item.title)).collect()
}

#[test]
fn every_subscribed_event_is_understood() {
    for host in HOSTS {
        for event in host.subscriptions {
            let kind = event.matcher.unwrap_or("ToolPermission");
            let fields =
                json!({"agent_id": "a", "agent_type": "t", "notification_type": kind, "trigger": kind});
            assert!(!read(host.id, event.name, fields).reports.is_empty(), "{host:?} {}", event.name);
        }
    }
}

#[test]
fn a_payload_survives_a_byte_order_mark_nulls_and_broken_text() {
    let payload =
        b"\xef\xbb\xbf{\"session_id\": \"s\", \"hook_event_name\": \"Stop\", \"transcript_path\": null,\r\n\
        \"tool_input\": \"\\udc00\", \"last_assistant_message\": \"Cut \\ud83d and \xff. Is it fine?\"}\r\n";
    let parsed = hooks::parse(find("codex").unwrap(), payload, &mut Known::default()).unwrap();
    assert_eq!(events(&parsed), [Event::TurnEnded(ASKING_END)]);
}

#[test]
fn a_list_past_our_limits_is_cut_and_not_lost() {
    let plan = vec![json!({"step": "x".repeat(900)}); 1200];
    let parsed =
        read("codex", "PostToolUse", json!({"tool_name": "update_plan", "tool_input": {"plan": plan}}));
    let Some(ListWrite::Replace(items)) = &parsed.reports[0].list else { panic!("no list") };
    assert_eq!((items.len(), items[0].title.chars().count()), (1000, 500));
}

#[test]
#[rustfmt::skip]
fn reports_carry_the_hosts_ids_for_the_turn_and_the_call() {
    let rows = [
        ("codex", "PreToolUse", json!({"turn_id": "turn", "tool_use_id": "call"}), [Some("turn"), Some("call")]),
        ("codex", "Stop", json!({"turn_id": "turn"}), [Some("turn"), None]),
        ("claude-code", "PostToolUse", json!({"prompt_id": "turn", "tool_use_id": "call"}), [Some("turn"), Some("call")]),
        ("claude-code", "SessionStart", json!({}), [None, None]),
        ("opencode", "chat.message", json!({"message": {"id": "next"}}), [Some("next"), None]),
        ("opencode", "tool.execute.before", json!({"callID": "call"}), [Some("turn"), Some("call")]),
        ("opencode", "tool.execute.after", json!({"callID": "call"}), [Some("turn"), Some("call")]),
        ("opencode", "permission.asked", json!({"id": "request", "tool": {"callID": "call"}}), [Some("turn"), Some("request")]),
        ("opencode", "question.replied", json!({"requestID": "request"}), [Some("turn"), Some("request")]),
        ("opencode", "session.idle", json!({}), [Some("turn"), None]),
        ("pi", "tool_execution_start", json!({"toolCallId": "call"}), [None, Some("call")]),
        ("pi", "tool_result", json!({"toolCallId": "call"}), [None, Some("call")]),
    ];
    for (host, name, fields, expected) in rows {
        let report = read(host, name, fields).reports.remove(0);
        assert_eq!([report.turn_id.as_deref(), report.call_id.as_deref()], expected, "{host} {name}");
    }
}

#[test]
#[rustfmt::skip]
fn of_tool_events_only_those_that_may_precede_a_plan_carry_the_folder() {
    let todos = json!({"todos": [{"content": "A"}]});
    let rows = [
        ("codex", "PreToolUse", "tool_name", "mcp__todojo__create_task_plan", json!({})),
        ("codex", "PostToolUse", "tool_name", "update_plan", json!({"tool_input": {"plan": [{"step": "A"}]}})),
        ("claude-code", "PreToolUse", "tool_name", "mcp__plugin_todojo_todojo__create_task_plan", json!({})),
        ("claude-code", "PostToolUse", "tool_name", "TodoWrite", json!({"tool_input": todos})),
        ("gemini", "BeforeTool", "tool_name", "mcp_todojo_create_task_plan", json!({})),
        ("gemini", "AfterTool", "tool_name", "write_todos", json!({"tool_response": {"returnDisplay": todos}})),
        ("opencode", "tool.execute.before", "tool", "todojo_create_task_plan", json!({})),
        ("opencode", "tool.execute.after", "tool", "todowrite", json!({"args": todos})),
        ("pi", "tool_execution_start", "toolName", "mcp__todojo__create_task_plan", json!({})),
    ];
    for (host, name, key, tool, mut fields) in rows {
        for (tool, expected) in [(tool, Some("/project")), ("bash", None)] {
            fields[key] = tool.into();
            let location = read(host, name, fields.clone()).reports.remove(0).facts.location;
            assert_eq!(location.map(|location| location.folder).as_deref(), expected, "{host} {name} {tool}");
        }
    }
}
