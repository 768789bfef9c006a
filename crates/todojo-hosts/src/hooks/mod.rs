//! Reads each host's events, and words the reply to them. What lies outside a payload comes through
//! [`Surroundings`], so nothing here does I/O.

mod claude_code;
mod codex;
mod events;
mod gemini;
mod opencode;
mod wire;

pub mod claude_status;
pub mod pi;

use serde_json::{Value, json};
use todojo_core::session::{Report, Session};
use todojo_core::settings::KeepGoingSettings;
use todojo_core::{Code, Host, Millis, Refusal, SessionId};

pub use events::{PATIENCE, Subscription, subscriptions};

pub type Lines = Box<dyn Iterator<Item = String>>;

/// What a payload may refer to. Whatever cannot be had is empty.
pub trait Surroundings {
    fn keep_going(&mut self) -> &KeepGoingSettings;
    fn session(&mut self, id: &SessionId) -> Option<Session>;
    /// The lines of a host's transcript.
    fn lines(&mut self, path: &str) -> Lines;
    fn lines_backwards(&mut self, path: &str) -> Lines;
}

/// What one payload means.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reading {
    /// In order. Only the last may take context or end a turn that can be continued.
    pub reports: Vec<Report>,
    pub reply: Reply,
    /// What Pi's extension wants drawn.
    pub screen: Option<pi::Screen>,
    /// Gemini CLI's, where alone an Esc shows while a countdown runs.
    pub transcript: Option<String>,
}

impl Reading {
    /// Whether the user has since interrupted the turn, without the host ending this hook or running another.
    pub fn was_interrupted(&self, around: &mut dyn Surroundings) -> bool {
        self.transcript.as_ref().is_some_and(|path| gemini::was_cancelled(path, around))
    }
}

/// The form in which a host takes its answer.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Reply {
    #[default]
    Nothing,
    /// The same whatever the store says.
    Fixed(Value),
    /// Text is added to the context of the event of this name.
    Context(String),
    /// Text keeps the turn from ending.
    Block,
    /// Our own plugin reads it.
    Plugin,
}

impl Reply {
    /// The answer that brings `text` to the agent, or nothing.
    pub fn with(&self, text: Option<&str>) -> Value {
        match (self, text) {
            (Reply::Fixed(answer), _) => answer.clone(),
            (Reply::Nothing, _) | (_, None) => json!({}),
            (Reply::Context(event), Some(text)) => {
                json!({"hookSpecificOutput": {"hookEventName": event, "additionalContext": text}})
            }
            (Reply::Block, Some(text)) => json!({"decision": "block", "reason": text}),
            (Reply::Plugin, Some(text)) => json!({"text": text}),
        }
    }

    /// A line ahead of the answer, which lets a plugin send further events during a countdown.
    pub fn countdown(&self, wait: Millis) -> Option<Value> {
        (*self == Reply::Plugin).then(|| json!({"countdown": wait}))
    }
}

/// An event that means nothing to us gives an empty reading.
pub fn read(host: Host, payload: &[u8], around: &mut dyn Surroundings) -> Result<Reading, Refusal> {
    let payload = String::from_utf8_lossy(payload);
    // PowerShell puts a byte order mark before what it pipes.
    let payload = payload.trim_start_matches('\u{feff}');
    let reading = match host {
        Host::Codex => serde_json::from_str(payload).map(|hook| codex::read(&hook, around)),
        Host::ClaudeCode => serde_json::from_str(payload).map(|hook| claude_code::read(&hook, around)),
        Host::Gemini => serde_json::from_str(payload).map(|hook| gemini::read(&hook, around)),
        Host::OpenCode => serde_json::from_str(payload).map(|message| opencode::read(message, around)),
        Host::Pi => serde_json::from_str(payload).map(|message| pi::read(message, around)),
        Host::Other => Ok(None),
    };
    // Not serde's message, which quotes the payload.
    reading.map(Option::unwrap_or_default).map_err(|error| {
        let (host, kind, line, column) = (host.label(), error.classify(), error.line(), error.column());
        Refusal::new(Code::BadInput, format!("Not an event of {host}: {kind:?} error at {line}:{column}."))
    })
}
