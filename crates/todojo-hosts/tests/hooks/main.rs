//! Tables of each host's payloads, and what they mean.

mod claude_code;
mod codex;
mod gemini;
mod opencode;
mod pi;

use serde_json::{Value, json};
use todojo_core::plan::ListWrite;
use todojo_core::session::{Event, LastWords, Report, Session, TurnEnd};
use todojo_core::settings::KeepGoingSettings;
use todojo_core::{Host, SessionId};
use todojo_hosts::hooks::{self, Lines, PATIENCE, Reading, Surroundings};

const TOOL_ENDED: Event = Event::ToolEnded { duration: None };
const PLAIN_END: TurnEnd = TurnEnd {
    last_words: LastWords::Statement,
    background_work: false,
    planning_mode: false,
    patience: Some(PATIENCE),
};
const ASKING_END: TurnEnd = TurnEnd { last_words: LastWords::Request, ..PLAIN_END };

#[derive(Default)]
struct Known {
    settings: KeepGoingSettings,
    session: Option<Session>,
    transcript: Vec<Value>,
}

impl Surroundings for Known {
    fn keep_going(&mut self) -> &KeepGoingSettings {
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
    fn read(&mut self, host: Host, name: &str, mut fields: Value) -> Reading {
        let is_plugin = matches!(host, Host::OpenCode | Host::Pi);
        let [event, session] =
            if is_plugin { ["event", "session"] } else { ["hook_event_name", "session_id"] };
        fields[event] = name.into();
        fields[session] = "s".into();
        fields["cwd"] = "/project".into();
        hooks::read(host, fields.to_string().as_bytes(), self).unwrap()
    }
}

fn read(host: Host, name: &str, fields: Value) -> Reading {
    Known::default().read(host, name, fields)
}

fn events(reading: &Reading) -> Vec<Event> {
    reading.reports.iter().map(|report| report.event).collect()
}

/// Each row is an event's name, its fields, what it means, and whether its reply can bring text.
fn check(host: Host, rows: Vec<(&str, Value, Option<Event>, bool)>) {
    for (name, fields, event, takes_context) in rows {
        let reading = read(host, name, fields.clone());
        assert_eq!(events(&reading), Vec::from_iter(event), "{name} {fields}");
        for report in &reading.reports {
            assert_eq!(report.session, SessionId::new(host, "s"));
            assert_eq!(report.takes_context, takes_context, "{name} {fields}");
            assert!(!takes_context || reading.reply.with(Some("news")).to_string().contains("news"));
        }
    }
}

fn mirrored(report: &Report) -> Vec<String> {
    let Some(ListWrite::Replace(items)) = &report.list else { return Vec::new() };
    items.iter().map(|item| format!("{} {}", item.status.word(), item.title)).collect()
}

#[test]
fn every_subscribed_event_is_understood() {
    for host in Host::KNOWN {
        for event in hooks::subscriptions(host) {
            let kind = event.matcher.unwrap_or("ToolPermission");
            let fields =
                json!({"agent_id": "a", "agent_type": "t", "notification_type": kind, "trigger": kind});
            assert!(!read(host, event.name, fields).reports.is_empty(), "{host:?} {}", event.name);
        }
    }
}

#[test]
fn a_payload_survives_a_byte_order_mark_nulls_and_broken_text() {
    let payload =
        b"\xef\xbb\xbf{\"session_id\": \"s\", \"hook_event_name\": \"Stop\", \"transcript_path\": null,\r\n\
        \"tool_input\": \"\\udc00\", \"last_assistant_message\": \"Cut \\ud83d and \xff. Is it fine?\"}\r\n";
    let reading = hooks::read(Host::Codex, payload, &mut Known::default()).unwrap();
    assert_eq!(events(&reading), [Event::TurnEnded(ASKING_END)]);
}

#[test]
fn a_list_past_our_limits_is_cut_and_not_lost() {
    let plan = vec![json!({"step": "x".repeat(900)}); 1200];
    let reading =
        read(Host::Codex, "PostToolUse", json!({"tool_name": "update_plan", "tool_input": {"plan": plan}}));
    let Some(ListWrite::Replace(items)) = &reading.reports[0].list else { panic!("no list") };
    assert_eq!((items.len(), items[0].title.chars().count()), (1000, 500));
}
