//! The events that `plugin/opencode/todojo.ts` forwards.

use serde::Deserialize;
use serde_json::Value;
use todojo_core::session::{Ask, Branch, Event, Prompt, Report, TurnEnd};
use todojo_core::{Host, SessionId};

use super::wire::{self, Speaker, Text};
use super::{Reading, Reply, Surroundings};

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

pub fn read(mut message: Message, around: &mut dyn Surroundings) -> Option<Reading> {
    let speaker = Speaker::new(Host::OpenCode, &message.session, &message.parent, &message.cwd)?;
    let speaker = speaker.of_kind(&message.agent);
    let says = |event| speaker.says(event);
    let with_context = |event| Report { takes_context: true, ..says(event) };
    let asked =
        |kind: &str| says(Event::Asked(if kind == "question" { Ask::Question } else { Ask::Permission }));
    let reports = match &*message.event {
        "chat.message" => {
            let automatic = message.synthetic || speaker.parent.is_some();
            let prompt = if automatic {
                Event::Prompt(Prompt::Automatic)
            } else {
                wire::prompt(&message.text, around)
            };
            // OpenCode has no event for a resume, and names no fork's source.
            let source = wire::given(&message.inherited).map(SessionId::from_key);
            let branch = source.filter(|source| *source != speaker.session).map(Branch::Of);
            let start = message.first.then(|| Report { branch, ..says(Event::Started { resumed: true }) });
            start.into_iter().chain([with_context(prompt)]).collect()
        }
        "tool.execute.before" => vec![says(Event::ToolStarted)],
        "tool.execute.after" => {
            let list = wire::whole_list(message.todos.take());
            vec![Report { list, ..with_context(Event::ToolEnded { duration: None }) }]
        }
        "permission.asked" => vec![asked("permission")],
        "question.asked" => vec![asked("question")],
        "permission.replied" | "question.replied" | "question.rejected" => {
            let refused = &*message.reply == "reject" || &*message.event == "question.rejected";
            let still_open = message.open.first().map(|kind| asked(kind));
            [says(Event::Answered { refused })].into_iter().chain(still_open).collect()
        }
        "experimental.compaction.autocontinue" => vec![with_context(Event::Compacted)],
        "session.compacted" => vec![says(Event::Compacted)],
        "session.idle" => vec![says(idle(&message))],
        "session.deleted" => vec![says(Event::Ended)],
        _ => return None,
    };
    Some(Reading { reports, reply: Reply::Plugin, ..Reading::default() })
}

fn idle(message: &Message) -> Event {
    match (&*message.error, &*message.status) {
        // An abort between retries has no error of its own.
        ("MessageAbortedError", _) | ("", "retry") => Event::Interrupted,
        ("", _) => {
            // A summary may quote a question, but asks none.
            let end = wire::turn_end(if &*message.agent == "compaction" { "" } else { &message.text });
            let patience = end.patience.filter(|_| !message.headless);
            Event::TurnEnded(TurnEnd { planning_mode: &*message.agent == "plan", patience, ..end })
        }
        _ => Event::Failed,
    }
}
