//! What `todojo hook` and the hosts' parsers exchange. Parsers do no I/O of their own: they use a [`HookContext`].

pub(crate) mod lenient;
pub(crate) mod payload;
pub(crate) mod source;
pub(crate) mod subscription;

use serde_json::{Value, json};
use todojo_core::api::Request;
use todojo_core::session::{Report, Session};
use todojo_core::{Code, Millis, Records, Refusal, SessionId, Settings};

use crate::Host;
pub use subscription::{MAX_COUNTDOWN, Subscription};

/// Parses one payload of a host. None for an event that means nothing to us.
pub type Parser = fn(&str, &mut dyn HookContext) -> serde_json::Result<Option<ParsedEvent>>;
/// The lines of a file.
pub type Lines = Box<dyn Iterator<Item = String>>;
/// Tells whether the user has interrupted the turn since it ended.
pub type InterruptCheck = Box<dyn Fn(&mut dyn HookContext) -> bool>;
/// Runs once the reports are stored, and may add to the answer.
pub type FollowUp = Box<dyn FnOnce(&mut dyn HookStore, &mut Value) -> Result<(), Refusal>>;

/// What a parser may look up besides its payload. Whatever cannot be read comes back empty.
pub trait HookContext {
    fn settings(&mut self) -> &Settings;
    fn session(&mut self, id: &SessionId) -> Option<Session>;
    /// The lines of a host's transcript.
    fn lines(&mut self, path: &str) -> Lines;
    fn lines_backwards(&mut self, path: &str) -> Lines;
}

/// The store, as a [`FollowUp`] uses it.
pub trait HookStore: HookContext {
    fn records(&mut self, session: &SessionId) -> Result<Records, Refusal>;
    fn report(&mut self, report: &Report) -> Result<(), Refusal>;
    fn request(&mut self, request: Request) -> Result<(), Refusal>;
    /// A folder that changes whenever the store does.
    fn doorbell(&mut self) -> Result<String, Refusal>;
}

/// What one payload means, and how to answer it.
#[derive(Default)]
pub struct ParsedEvent {
    /// In order. Only the last may take context, or end a turn that can be continued.
    pub reports: Vec<Report>,
    pub answer: AnswerFormat,
    /// Polled during the countdown to a nudge, for a host that neither stops the hook nor runs another on Esc.
    pub was_interrupted: Option<InterruptCheck>,
    pub follow_up: Option<FollowUp>,
}

impl ParsedEvent {
    pub(crate) fn new(reports: impl Into<Vec<Report>>, answer: AnswerFormat) -> Self {
        Self { reports: reports.into(), answer, ..Self::default() }
    }
}

impl From<Report> for ParsedEvent {
    fn from(report: Report) -> Self {
        Self::new([report], AnswerFormat::default())
    }
}

/// The JSON in which a host takes the answer to one event.
pub enum AnswerFormat {
    /// Always this, since the event cannot bring text to the agent.
    Fixed(Value),
    /// What the function makes of the text for the agent, or `{}` if there is none.
    Text(Box<dyn Fn(&str) -> Value>),
    /// For our own plugins: this object, with any text as `text`.
    Plugin(Value),
}

impl Default for AnswerFormat {
    fn default() -> Self {
        Self::Fixed(json!({}))
    }
}

impl AnswerFormat {
    /// The answer that brings `text` to the agent.
    pub fn with(&self, text: Option<&str>) -> Value {
        match (self, text) {
            (Self::Fixed(answer), _) | (Self::Plugin(answer), None) => answer.clone(),
            (Self::Text(format), text) => text.map_or(json!({}), format),
            (Self::Plugin(answer), Some(text)) => with_field(answer, "text", text.into()),
        }
    }

    /// A line to print before a countdown, which tells a plugin not to hold back further events.
    pub fn countdown(&self, wait: Millis) -> Option<Value> {
        let Self::Plugin(answer) = self else { return None };
        Some(with_field(answer, "countdown", wait.into()))
    }
}

fn with_field(object: &Value, key: &str, value: Value) -> Value {
    let mut object = object.clone();
    object[key] = value;
    object
}

/// Parses a host's payload. An event that means nothing to us has no reports.
pub fn parse(host: &Host, payload: &[u8], context: &mut dyn HookContext) -> Result<ParsedEvent, Refusal> {
    let payload = String::from_utf8_lossy(payload);
    // PowerShell puts a byte order mark before what it pipes.
    let payload = payload.trim_start_matches('\u{feff}');
    // Serde's own message is not passed on, because it quotes the payload.
    (host.parse)(payload, context).map(Option::unwrap_or_default).map_err(|error| {
        let (host, kind, line, column) = (host.label(), error.classify(), error.line(), error.column());
        Refusal::new(Code::BadInput, format!("Not an event of {host}: {kind:?} error at {line}:{column}."))
    })
}
