//! The events that `plugin/pi/todojo.ts` forwards.

use serde::Deserialize;
use serde_json::json;
use todojo_core::Millis;
use todojo_core::session::{Ask, Branch, Event, Prompt, Report, TurnEnd, TurnState};

use super::{HOST, PlanMark, Viewport, requests};
use crate::hooks::lenient::Text;
use crate::hooks::source::EventSource;
use crate::hooks::{AnswerFormat, HookContext, ParsedEvent, payload};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Payload {
    /// Pi's name for the event, or one of the extension's own requests.
    event: Text,
    session: Text,
    cwd: Text,
    reason: Text,
    /// The last mark on the conversation's branch.
    mark: Option<PlanMark>,
    /// A prompt, or the agent's last message.
    text: Text,
    /// Who wrote a prompt.
    source: Text,
    /// The kind of a dialog.
    kind: Text,
    idle: bool,
    tool_name: Text,
    tool_call_id: Text,
    /// A script made the call, not the model.
    nested: bool,
    outcome: Text,
    /// Another extension keeps the turn going.
    continues: bool,
    aborted: bool,
    /// The server's further arguments.
    args: Vec<String>,
    columns: usize,
    full: bool,
    opened_at: Millis,
}

pub fn parse(payload: &str, context: &mut dyn HookContext) -> serde_json::Result<Option<ParsedEvent>> {
    let message: Payload = serde_json::from_str(payload)?;
    let source = EventSource::new(&HOST, &message.session, "", &message.cwd);
    let report = source.and_then(|source| interpret(&message, &source.call(&message.tool_call_id), context));
    let mut parsed = ParsedEvent::new(Vec::from_iter(report), AnswerFormat::Plugin(json!({})));

    let Payload { event, args, columns, full, opened_at, .. } = message;
    let (session, viewport) = (HOST.session(&message.session), Viewport { columns, full, opened_at });
    parsed.follow_up = Some(Box::new(move |store, answer| {
        match &*event {
            "load" => return requests::setup(store, &args).map(|setup| answer["setup"] = setup),
            "clear" | "clear_finished" => requests::clear(store, &session, &*event == "clear_finished")?,
            _ => {}
        }
        requests::view(store, &session, &viewport).map(|view| answer["view"] = json!(view))
    }));
    Ok(Some(parsed))
}

fn interpret(message: &Payload, source: &EventSource, context: &mut dyn HookContext) -> Option<Report> {
    let report = |event| source.report(event);
    let with_context = |event| Report { takes_context: true, ..report(event) };
    let mut prompt = || match &*message.source {
        "extension" => Event::Prompt(Prompt::Automatic),
        _ => payload::prompt(&message.text, context),
    };
    Some(match &*message.event {
        "session_start" | "session_tree" => {
            let at = |PlanMark { plan, version }| Branch::At { plan, version };
            let resumed = message.mark.is_some() && &*message.reason != "reload";
            Report {
                branch: Some(message.mark.clone().map_or(Branch::Empty, at)),
                ..report(Event::Started { resumed })
            }
        }
        "before_agent_start" => with_context(prompt()),
        "input" => report(prompt()),
        "tool_execution_start" => source.tool_started(&message.tool_name),
        "tool_result" => Report { takes_context: !message.nested, ..source.tool_ended(None, None) },
        // A dialog that opens while the agent is idle was opened by the user, so nobody is waiting on it.
        "ui_prompt_start" if !message.idle => {
            let is_approval = matches!(&*message.kind, "confirm" | "select");
            report(Event::Asked(if is_approval { Ask::Permission } else { Ask::Question }))
        }
        "ui_prompt_end" => report(Event::PromptClosed),
        "session_compact" => report(Event::Compacted),
        "context" => with_context(Event::Noted),
        "agent_before_settle" if &*message.outcome == "error" => report(Event::Failed),
        "agent_before_settle" => report(Event::TurnEnded(TurnEnd {
            background_work: message.continues,
            ..payload::turn_end(&message.text)
        })),
        "escape" => report(Event::Interrupted),
        "agent_settled" if message.aborted => report(Event::Interrupted),
        // Our nudge reopened the turn, but Pi did not continue it.
        "agent_settled" if context.session(&source.session)?.turn.state == TurnState::Open => {
            report(Event::TurnEnded(TurnEnd::default()))
        }
        "session_shutdown" if &*message.reason != "reload" => report(Event::Ended),
        _ => return None,
    })
}
