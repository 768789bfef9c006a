//! The events that `plugin/opencode/todojo.ts` forwards.

use serde::Deserialize;
use serde_json::Value;
use todojo_core::session::{Ask, Branch, Event, Prompt, Report, TurnEnd};
use todojo_core::SessionId;

use super::HOST;
use crate::hooks::payload::{self};
use crate::hooks::lenient::Text;
use crate::hooks::source::EventSource;
use crate::hooks::{AnswerFormat, HookContext, ParsedEvent};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Message {
    /// OpenCode's name for the hook or event.
    event: Text,
    session: Text,
    parent: Text,
    cwd: Text,
    agent: Text,
    /// A prompt without its synthetic parts, or the agent's last message.
    text: Text,
    /// The prompt has only parts that a program wrote.
    synthetic: bool,
    /// The session's first prompt in this process.
    first: bool,
    /// The stamp on the latest of our calls in the history that a fork was given.
    inherited: Text,
    todos: Value,
    reply: Text,
    /// The kinds of the requests that the user has still to answer.
    open: Vec<Text>,
    error: Text,
    /// The session's status before it became idle.
    status: Text,
    /// `opencode run`, which exits as soon as its session is idle.
    headless: bool,
}

pub fn parse(payload: &str, context: &mut dyn HookContext) -> serde_json::Result<Option<ParsedEvent>> {
    Ok(interpret(serde_json::from_str(payload)?, context))
}

fn interpret(mut message: Message, context: &mut dyn HookContext) -> Option<ParsedEvent> {
    let source = EventSource::new(&HOST, &message.session, &message.parent, &message.cwd)?;
    let source = source.agent(&message.agent);
    let report = |event| source.report(event);
    let with_context = |event| Report { takes_context: true, ..report(event) };
    let asked =
        |kind: &str| report(Event::Asked(if kind == "question" { Ask::Question } else { Ask::Permission }));
    let reports = match &*message.event {
        "chat.message" => {
            let automatic = message.synthetic || source.parent.is_some();
            let prompt = if automatic {
                Event::Prompt(Prompt::Automatic)
            } else {
                payload::prompt(&message.text, context)
            };
            // OpenCode has no event for a resume, and names no fork's source.
            let original = payload::non_empty(&message.inherited).map(SessionId::from_key);
            let branch = original.filter(|original| *original != source.session).map(Branch::Of);
            let start = message.first.then(|| Report { branch, ..report(Event::Started { resumed: true }) });
            start.into_iter().chain([with_context(prompt)]).collect()
        }
        "tool.execute.before" => vec![report(Event::ToolStarted)],
        "tool.execute.after" => {
            let list = payload::whole_list(message.todos.take());
            vec![Report { list, ..with_context(Event::ToolEnded { duration: None }) }]
        }
        "permission.asked" => vec![asked("permission")],
        "question.asked" => vec![asked("question")],
        "permission.replied" | "question.replied" | "question.rejected" => {
            let refused = &*message.reply == "reject" || &*message.event == "question.rejected";
            let still_open = message.open.first().map(|kind| asked(kind));
            [report(Event::Answered { refused })].into_iter().chain(still_open).collect()
        }
        "experimental.compaction.autocontinue" => vec![with_context(Event::Compacted)],
        "session.compacted" => vec![report(Event::Compacted)],
        "session.idle" => vec![report(idle(&message))],
        "session.deleted" => vec![report(Event::Ended)],
        _ => return None,
    };
    Some(ParsedEvent::new(reports, AnswerFormat::Plugin(serde_json::json!({}))))
}

fn idle(message: &Message) -> Event {
    match (&*message.error, &*message.status) {
        // An abort between retries has no error of its own.
        ("MessageAbortedError", _) | ("", "retry") => Event::Interrupted,
        ("", _) => {
            // A summary may quote a question, but asks none.
            let end = payload::turn_end(if &*message.agent == "compaction" { "" } else { &message.text });
            let max_wait = end.max_wait.filter(|_| !message.headless);
            Event::TurnEnded(TurnEnd { planning_mode: &*message.agent == "plan", max_wait, ..end })
        }
        _ => Event::Failed,
    }
}
