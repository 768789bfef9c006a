//! The events that `plugin/pi/todojo.ts` forwards, and what it is given to draw.

mod view;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use todojo_core::plan::Plan;
use todojo_core::session::{Ask, Branch, Event, Prompt, Report, Turn, TurnEnd};
use todojo_core::settings::PiSettings;
use todojo_core::tools::Dialect;
use todojo_core::{Host, Millis, PlanId, SessionId};

pub use view::{Line, Tone, View};

use super::wire::{self, Speaker, Text};
use super::{Reading, Reply, Surroundings};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Message {
    /// Pi's name for the event, or one of the extension's own requests.
    event: Text,
    session: Text,
    cwd: Text,
    reason: Text,
    /// The last mark on the conversation's branch.
    mark: Option<Mark>,
    /// A prompt, or the agent's last message.
    text: Text,
    /// Who wrote a prompt.
    source: Text,
    /// The kind of a dialog.
    kind: Text,
    idle: bool,
    /// A script made the call.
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

/// The plan as of one point in a conversation. The extension keeps these in Pi's session file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub plan: PlanId,
    pub version: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Screen {
    pub session: SessionId,
    pub request: Request,
    /// Zero where Pi has no terminal.
    pub columns: usize,
    /// The full list is open.
    pub full: bool,
    /// When the conversation was opened, or last moved to another branch.
    pub opened_at: Millis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// The extension is loading.
    Load(Dialect),
    Refresh,
    Clear,
    ClearFinished,
}

pub(super) fn read(message: Message, around: &mut dyn Surroundings) -> Option<Reading> {
    let request = match &*message.event {
        "load" => {
            let named = message.args.iter().find_map(|word| word.trim_start_matches("--tools=").parse().ok());
            Request::Load(named.unwrap_or_default())
        }
        "clear" => Request::Clear,
        "clear_finished" => Request::ClearFinished,
        _ => Request::Refresh,
    };
    let speaker = Speaker::new(Host::Pi, &message.session, "", &message.cwd);
    let screen = Screen {
        session: SessionId::new(Host::Pi, &message.session),
        request,
        columns: message.columns,
        full: message.full,
        opened_at: message.opened_at,
    };
    let reports = speaker.and_then(|speaker| report(&message, &speaker, around)).into_iter().collect();
    Some(Reading { reports, reply: Reply::Plugin, screen: Some(screen), ..Reading::default() })
}

fn report(message: &Message, speaker: &Speaker, around: &mut dyn Surroundings) -> Option<Report> {
    let says = |event| speaker.says(event);
    let with_context = |event| Report { takes_context: true, ..says(event) };
    let mut prompt = || match &*message.source {
        "extension" => Event::Prompt(Prompt::Automatic),
        _ => wire::prompt(&message.text, around),
    };
    Some(match &*message.event {
        "session_start" | "session_tree" => {
            let at = |Mark { plan, version }| Branch::At { plan, version };
            let resumed = message.mark.is_some() && &*message.reason != "reload";
            Report {
                branch: Some(message.mark.clone().map_or(Branch::Empty, at)),
                ..says(Event::Started { resumed })
            }
        }
        "before_agent_start" => with_context(prompt()),
        "input" => says(prompt()),
        "tool_execution_start" => says(Event::ToolStarted),
        "tool_result" => {
            Report { takes_context: !message.nested, ..says(Event::ToolEnded { duration: None }) }
        }
        // A dialog that opens while the agent rests is one that the user called up.
        "ui_prompt_start" if !message.idle => {
            let gates = matches!(&*message.kind, "confirm" | "select");
            says(Event::Asked(if gates { Ask::Permission } else { Ask::Question }))
        }
        "ui_prompt_end" => says(Event::PromptClosed),
        "session_compact" => says(Event::Compacted),
        "context" => with_context(Event::Noted),
        "agent_before_settle" if &*message.outcome == "error" => says(Event::Failed),
        "agent_before_settle" => says(Event::TurnEnded(TurnEnd {
            background_work: message.continues,
            ..wire::turn_end(&message.text)
        })),
        "escape" => says(Event::Interrupted),
        "agent_settled" if message.aborted => says(Event::Interrupted),
        // Pi did not act on a nudge.
        "agent_settled" if around.session(&speaker.session)?.turn == Turn::Open => {
            says(Event::TurnEnded(TurnEnd::default()))
        }
        "session_shutdown" if &*message.reason != "reload" => says(Event::Ended),
        _ => return None,
    })
}

/// What the extension needs before any session. `doorbell` is a folder that changes when the store does.
pub fn setup(dialect: Dialect, settings: &PiSettings, doorbell: &str) -> Value {
    json!({
        // Pi does not pass on the instructions of a server whose tools it declares up front.
        "instructions": dialect.instructions(),
        "toggleShortcut": settings.toggle_shortcut,
        "clearShortcut": settings.clear_shortcut,
        "doorbell": doorbell,
    })
}

impl Mark {
    pub fn of(plan: &Plan) -> Self {
        Self { plan: plan.id.clone(), version: plan.version }
    }
}
