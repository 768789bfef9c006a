//! Reads what several hosts' payloads have in common.

use serde::Deserialize;
use serde_json::{Value, json};
use todojo_core::keep_going::{classify_last_words, classify_prompt};
use todojo_core::plan::ListWrite;
use todojo_core::session::{Branch, Event, Report, TurnEnd};
use todojo_core::text::{self, MAX_LINE, MAX_PARAGRAPH};
use todojo_core::tools;

use super::lenient::{LazyJson, Text};
use super::source::EventSource;
use super::{AnswerFormat, HookContext, MAX_COUNTDOWN, ParsedEvent};
use crate::Host;

/// The hook payload that Claude Code introduced, and that other hosts have adopted.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Hook<'a> {
    pub hook_event_name: Text,
    pub session_id: Text,
    pub agent_id: Text,
    pub agent_type: Text,
    pub turn_id: Text,
    pub prompt_id: Text,
    pub tool_use_id: Text,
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
    pub tool_input: LazyJson<'a>,
    #[serde(borrow)]
    pub tool_response: LazyJson<'a>,
    #[serde(borrow)]
    pub details: LazyJson<'a>,
    #[serde(borrow)]
    pub background_tasks: LazyJson<'a>,
    #[serde(borrow)]
    pub session_crons: LazyJson<'a>,
}

impl Hook<'_> {
    /// The subagent that the event names, or else the session.
    pub fn event_source(&self, host: &Host) -> Option<EventSource> {
        let source = match &*self.agent_id {
            "" => EventSource::new(host, &self.session_id, "", &self.cwd),
            child => EventSource::new(host, child, &self.session_id, &self.cwd),
        };
        let turn = non_empty(&self.turn_id).unwrap_or(&self.prompt_id);
        Some(source?.agent(&self.agent_type).turn(turn).call(&self.tool_use_id))
    }

    /// `original` finds the session that a fork was made from.
    pub fn session_start(
        &self,
        source: &EventSource,
        original: impl FnOnce() -> Option<Branch>,
    ) -> ParsedEvent {
        self.with_context(match &*self.source {
            "compact" => source.report(Event::Compacted),
            "fork" => Report { branch: original(), ..source.report(Event::Started { resumed: true }) },
            cause => source.report(Event::Started { resumed: cause == "resume" }),
        })
    }

    pub fn turn_end(&self) -> TurnEnd {
        TurnEnd { planning_mode: &*self.permission_mode == "plan", ..turn_end(&self.last_assistant_message) }
    }

    /// For an event whose answer can add to the agent's context.
    pub fn with_context(&self, report: Report) -> ParsedEvent {
        ParsedEvent::new([Report { takes_context: true, ..report }], self.additional_context())
    }

    pub fn additional_context(&self) -> AnswerFormat {
        let event = self.hook_event_name.to_string();
        AnswerFormat::Text(Box::new(
            move |text| json!({"hookSpecificOutput": {"hookEventName": event, "additionalContext": text}}),
        ))
    }
}

/// The answer that keeps a turn from ending, and gives the agent the text as the reason.
pub fn block_stop() -> AnswerFormat {
    AnswerFormat::Text(Box::new(|text| json!({"decision": "block", "reason": text})))
}

pub fn non_empty(text: &str) -> Option<&str> {
    Some(text).filter(|text| !text.is_empty())
}

pub fn prompt(text: &str, context: &mut dyn HookContext) -> Event {
    Event::Prompt(classify_prompt(text, &context.settings().keep_going))
}

pub fn turn_end(last_message: &str) -> TurnEnd {
    let last_words = classify_last_words(last_message);
    TurnEnd { last_words, max_wait: Some(MAX_COUNTDOWN), ..TurnEnd::default() }
}

/// Reads a host's whole todo list. Hosts do not know our limits, so what is too long is cut, not refused.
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
