//! Turns the batches of events that `plugin/opencode/todojo.ts` forwards into reports.

use serde::Deserialize;
use serde_json::json;
use todojo_core::SessionId;
use todojo_core::session::{Ask, Branch, Event, Prompt, Report};

use super::HOST;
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
    /// Each has a `type` and `properties`, which for a plugin hook are its arguments. The oldest comes first.
    /// The plugin of ToDoJo 0.3.0 sends none, so it is ignored until OpenCode restarts.
    #[serde(borrow)]
    events: Vec<LazyJson<'a>>,
}

pub fn parse(payload: &str, context: &mut dyn HookContext) -> serde_json::Result<Option<ParsedEvent>> {
    let Payload { session, parent, cwd, headless, state, events } = serde_json::from_str(payload)?;
    let Some(source) = EventSource::new(&HOST, &session, &parent, &cwd) else { return Ok(None) };
    let mut tracker: Tracker = state.parse().unwrap_or_default();
    let mut reports = Vec::new();
    for event in events {
        let (kind, properties) = (event.text("/type"), event.field("/properties"));
        let source = source.clone().turn(tracker.prompt_id.as_deref().unwrap_or_default());
        tracker.observe(&kind, properties);
        reports.extend(match kind.as_str() {
            "chat.message" => prompt(properties, source, &mut tracker, context),
            "session.idle" => vec![source.agent(tracker.agent()).report(tracker.end_turn(headless))],
            kind => in_turn(kind, properties, source, &mut tracker),
        });
    }
    Ok(Some(ParsedEvent::new(reports, AnswerFormat::Plugin(json!({"state": tracker})))))
}

fn prompt(
    properties: LazyJson,
    source: EventSource,
    tracker: &mut Tracker,
    context: &mut dyn HookContext,
) -> Vec<Report> {
    let id = properties.text("/message/id");
    let source = source.agent(&properties.text("/message/agent")).turn(&id);
    // A synthetic part was written by a program, not by the user.
    let parts: Vec<LazyJson> = properties.field("/parts").parse().unwrap_or_default();
    let typed = parts.into_iter().filter(|part| part.at("/synthetic") != Some(true.into()));
    let typed: Vec<_> = typed.map(|part| part.text("/text")).collect();
    let event = match typed.is_empty() || source.parent.is_some() {
        true => Event::Prompt(Prompt::Automatic),
        false => payload::prompt(&typed.join("\n"), context),
    };
    // OpenCode has no event for a resume or a fork, so a session's first prompt in a process stands for both.
    let start = tracker.prompt_id.replace(id).is_none().then(|| {
        let original = tracker.last_stamp.as_deref().and_then(payload::non_empty).map(SessionId::from_key);
        let branch = original.filter(|original| *original != source.session).map(Branch::Of);
        Report { branch, ..source.report(Event::Started { resumed: true }) }
    });
    start.into_iter().chain([with_context(source.report(event))]).collect()
}

fn in_turn(kind: &str, properties: LazyJson, source: EventSource, tracker: &mut Tracker) -> Vec<Report> {
    let text = |pointer| properties.text(pointer);
    let asked = |(id, ask): &(String, Ask)| source.clone().call(id).report(Event::Asked(*ask));
    match kind {
        "tool.execute.before" => vec![source.call(&text("/callID")).tool_started(&text("/tool"))],
        "tool.execute.after" => {
            let todos =
                (text("/tool") == "todowrite").then(|| payload::whole_list(properties.at("/args/todos")?));
            vec![with_context(source.call(&text("/callID")).tool_ended(None, todos.flatten()))]
        }
        "permission.asked" | "question.asked" => {
            let ask = if kind == "question.asked" { Ask::Question } else { Ask::Permission };
            vec![asked(tracker.open_requests.push_mut((text("/id"), ask)))]
        }
        "permission.replied" | "question.replied" | "question.rejected" => {
            let (id, refused) =
                (text("/requestID"), text("/reply") == "reject" || kind == "question.rejected");
            tracker.open_requests.retain(|(open, _)| *open != id);
            // An answer ends the session's wait, so a request that is still open is reported again.
            let answered = source.clone().call(&id).report(Event::Answered { refused });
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
