//! Turns the batches of events that `plugin/opencode/todojo.ts` forwards into reports.

use serde::Deserialize;
use serde_json::json;
use todojo_core::SessionId;
use todojo_core::session::{Ask, Branch, Event, Prompt, Report};

use super::HOST;
use super::events::{Properties, RawEvent};
use super::tracker::Tracker;
use crate::hooks::lenient::{LazyJson, Text};
use crate::hooks::source::EventSource;
use crate::hooks::{AnswerFormat, HookContext, ParsedEvent, payload};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Payload<'a> {
    session: Text,
    parent: Text,
    cwd: Text,
    /// OpenCode was started as `opencode run`.
    headless: bool,
    /// The [`Tracker`] from our previous answer for this session.
    #[serde(borrow)]
    state: LazyJson<'a>,
    /// The oldest first. The plugin of ToDoJo 0.3.0 sends none, so it is ignored until OpenCode restarts.
    #[serde(borrow)]
    events: Vec<LazyJson<'a>>,
}

pub fn parse(payload: &str, context: &mut dyn HookContext) -> serde_json::Result<Option<ParsedEvent>> {
    let Payload { session, parent, cwd, headless, state, events } = serde_json::from_str(payload)?;
    let Some(source) = EventSource::new(&HOST, &session, &parent, &cwd) else { return Ok(None) };
    let mut tracker: Tracker = state.parse().unwrap_or_default();
    let mut reports = Vec::new();
    // Each is parsed by itself, so that an event of an unexpected shape does not take the others with it.
    for event in events.into_iter().filter_map(LazyJson::parse::<RawEvent>) {
        let source = source.clone().turn(tracker.prompt_id.as_deref().unwrap_or_default());
        tracker.observe(&event);
        reports.extend(match &*event.kind {
            "chat.message" => prompt(&event.properties, source, &mut tracker, context),
            "session.idle" => vec![source.agent(tracker.agent()).report(tracker.end_turn(headless))],
            _ => in_turn(&event, source, &mut tracker),
        });
    }
    Ok(Some(ParsedEvent::new(reports, AnswerFormat::Plugin(json!({"state": tracker})))))
}

fn prompt(
    Properties { message, parts, .. }: &Properties,
    source: EventSource,
    tracker: &mut Tracker,
    context: &mut dyn HookContext,
) -> Vec<Report> {
    let source = source.agent(&message.agent).turn(&message.id);
    let typed: Vec<&str> = parts.iter().filter(|part| !part.synthetic).map(|part| &*part.text).collect();
    let event = match typed.is_empty() || source.parent.is_some() {
        true => Event::Prompt(Prompt::Automatic),
        false => payload::prompt(&typed.join("\n"), context),
    };
    // OpenCode has no event for a resume or a fork, so a session's first prompt in a process stands for both.
    let start = tracker.prompt_id.replace(message.id.to_string()).is_none().then(|| {
        let original = tracker.last_stamp.as_deref().and_then(payload::non_empty).map(SessionId::from_key);
        let branch = original.filter(|original| *original != source.session).map(Branch::Of);
        Report { branch, ..source.report(Event::Started { resumed: true }) }
    });
    start.into_iter().chain([with_context(source.report(event))]).collect()
}

fn in_turn(
    RawEvent { kind, properties }: &RawEvent,
    source: EventSource,
    tracker: &mut Tracker,
) -> Vec<Report> {
    let Properties { id, request_id, call_id, .. } = properties;
    let tool: Text = properties.tool.parse().unwrap_or_default();
    let asked = |(id, ask): &(String, Ask)| source.clone().call(id).report(Event::Asked(*ask));
    match &**kind {
        "tool.execute.before" => vec![source.call(call_id).tool_started(&tool)],
        "tool.execute.after" => {
            let todos = (&*tool == "todowrite").then(|| payload::whole_list(properties.args.at("/todos")?));
            vec![with_context(source.call(call_id).tool_ended(None, todos.flatten()))]
        }
        "permission.asked" | "question.asked" => {
            let request =
                (id.to_string(), if &**kind == "question.asked" { Ask::Question } else { Ask::Permission });
            tracker.open_requests.push(request.clone());
            vec![asked(&request)]
        }
        "permission.replied" | "question.replied" | "question.rejected" => {
            tracker.open_requests.retain(|(open, _)| **open != **request_id);
            let refused = &*properties.reply == "reject" || &**kind == "question.rejected";
            // An answer ends the session's wait, so a request that is still open is reported again.
            let answered = source.clone().call(request_id).report(Event::Answered { refused });
            [answered].into_iter().chain(tracker.open_requests.first().map(asked)).collect()
        }
        "experimental.compaction.autocontinue" => vec![with_context(source.report(Event::Compacted))],
        "session.compacted" => vec![source.report(Event::Compacted)],
        "session.deleted" => vec![source.report(Event::Ended)],
        _ => Vec::new(),
    }
}

fn with_context(report: Report) -> Report {
    Report { takes_context: true, ..report }
}
