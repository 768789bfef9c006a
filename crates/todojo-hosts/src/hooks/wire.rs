//! What the hosts' payloads have in common.

use std::fmt;
use std::ops::Deref;

use serde::Deserialize;
use serde::de::{self, DeserializeOwned, Deserializer, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;
use todojo_core::keep_going::{classify_last_words, classify_prompt};
use todojo_core::plan::ListWrite;
use todojo_core::session::{Event, Report, TurnEnd};
use todojo_core::text::{self, MAX_LINE, MAX_PARAGRAPH};
use todojo_core::{Host, SessionId, tools};

use super::{PATIENCE, Reading, Reply, Surroundings};

/// Longer than any system allows a path to be.
const MAX_PATH: usize = 32 << 10;

/// The payload of Claude Code, whose form Codex and Gemini CLI have taken over.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Hook<'a> {
    pub hook_event_name: Text,
    pub session_id: Text,
    pub agent_id: Text,
    pub agent_type: Text,
    pub cwd: Text,
    pub transcript_path: Text,
    pub permission_mode: Text,
    pub source: Text,
    pub trigger: Text,
    pub prompt: Text,
    pub notification_type: Text,
    pub tool_name: Text,
    pub duration_ms: Option<f64>,
    pub is_interrupt: Option<bool>,
    #[serde(alias = "prompt_response")]
    pub last_assistant_message: Text,
    #[serde(borrow)]
    pub tool_input: Unread<'a>,
    #[serde(borrow)]
    pub tool_response: Unread<'a>,
    #[serde(borrow)]
    pub details: Unread<'a>,
    #[serde(borrow)]
    pub background_tasks: Unread<'a>,
    #[serde(borrow)]
    pub session_crons: Unread<'a>,
}

impl Hook<'_> {
    /// The subagent that the event names, or else the session.
    pub fn speaker(&self, host: Host) -> Option<Speaker> {
        let speaker = match &*self.agent_id {
            "" => Speaker::new(host, &self.session_id, "", &self.cwd),
            child => Speaker::new(host, child, &self.session_id, &self.cwd),
        };
        Some(speaker?.of_kind(&self.agent_type))
    }

    pub fn turn_end(&self) -> TurnEnd {
        TurnEnd { planning_mode: &*self.permission_mode == "plan", ..turn_end(&self.last_assistant_message) }
    }

    /// For an event whose reply can add context.
    pub fn with_context(&self, report: Report) -> Reading {
        let reply = Reply::Context(self.hook_event_name.to_string());
        Reading { reply, ..Report { takes_context: true, ..report }.into() }
    }
}

/// The session that an event belongs to.
#[derive(Clone)]
pub struct Speaker {
    pub session: SessionId,
    pub parent: Option<SessionId>,
    cwd: Option<String>,
    agent: Option<String>,
}

impl Speaker {
    /// None without an id. Any other text that is empty is unknown.
    pub fn new(host: Host, id: &str, parent: &str, cwd: &str) -> Option<Self> {
        Some(Self {
            session: SessionId::new(host, given(id)?),
            parent: given(parent).map(|parent| SessionId::new(host, parent)),
            cwd: given(cwd).filter(|cwd| cwd.len() <= MAX_PATH).map(Into::into),
            agent: None,
        })
    }

    pub fn of_kind(self, agent: &str) -> Self {
        Self { agent: given(agent).map(|agent| text::clip(agent, 60)), ..self }
    }

    pub fn child(&self, id: SessionId) -> Self {
        Self { session: id, parent: Some(self.session.clone()), cwd: self.cwd.clone(), agent: None }
    }

    /// Only events that may be the first to put a session on the board carry its folder, since the
    /// folder sets off the slower look-ups of branch, process and terminal.
    pub fn says(&self, event: Event) -> Report {
        let mut report = Report { parent: self.parent.clone(), ..Report::new(self.session.clone(), event) };
        report.facts.agent.clone_from(&self.agent);
        if matches!(event, Event::Started { .. } | Event::Prompt(_) | Event::Asked(_)) {
            report.facts.cwd.clone_from(&self.cwd);
        }
        report
    }

    /// Ends the subagents that are on record as working, though the host no longer runs them.
    pub fn end_children(&self, around: &mut dyn Surroundings, runs: impl Fn(&str) -> bool) -> Vec<Report> {
        let children = around.session(&self.session).into_iter().flat_map(|session| session.working_children);
        children.filter(|child| !runs(&child.id)).map(|child| self.child(child).says(Event::Ended)).collect()
    }
}

impl From<Report> for Reading {
    fn from(report: Report) -> Self {
        Self { reports: vec![report], ..Self::default() }
    }
}

pub fn given(text: &str) -> Option<&str> {
    Some(text).filter(|text| !text.is_empty())
}

pub fn prompt(text: &str, around: &mut dyn Surroundings) -> Event {
    Event::Prompt(classify_prompt(text, around.keep_going()))
}

pub fn turn_end(last_message: &str) -> TurnEnd {
    TurnEnd { last_words: classify_last_words(last_message), patience: Some(PATIENCE), ..TurnEnd::default() }
}

/// A host's whole list. Hosts know none of our limits, so what is too long is cut, not refused.
pub fn whole_list(mut list: Value) -> Option<ListWrite> {
    list.as_array_mut()?.truncate(text::MAX_TASKS);
    let mut items = tools::list_items(&list).ok()?;
    for item in &mut items {
        item.title = text::clip(&item.title, MAX_LINE);
        item.description = item.description.as_deref().map(paragraph);
    }
    Some(ListWrite::Replace(items))
}

pub fn paragraph(text: &str) -> String {
    text.chars().take(MAX_PARAGRAPH).collect()
}

/// A part of a payload that may be huge, and is parsed only for the few events that need it.
#[derive(Clone, Copy, Default, Deserialize)]
pub struct Unread<'a>(#[serde(borrow)] Option<&'a RawValue>);

impl Unread<'_> {
    pub fn parse<T: DeserializeOwned>(self) -> Option<T> {
        serde_json::from_str(self.json()).ok()
    }

    pub fn json(&self) -> &str {
        self.0.map_or("", RawValue::get)
    }

    pub fn at(self, pointer: &str) -> Option<Value> {
        self.parse::<Value>()?.pointer_mut(pointer).map(Value::take)
    }
}

/// A string that may be null, or hold half a surrogate pair, as JavaScript leaves when it cuts text.
#[derive(Clone, Debug, Default)]
pub struct Text(String);

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_option(TextVisitor)
    }
}

struct TextVisitor;

impl<'de> Visitor<'de> for TextVisitor {
    type Value = Text;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_none<E: de::Error>(self) -> Result<Text, E> {
        Ok(Text::default())
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<Text, D::Error> {
        deserializer.deserialize_bytes(self)
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<Text, E> {
        Ok(Text(String::from_utf8_lossy(bytes).into_owned()))
    }
}
