//! What a host can report, in the same words for every host.

use serde::{Deserialize, Serialize};

use crate::plan::ListWrite;
use crate::{Location, Millis, PlanId, SessionId};

/// Something that happened in a session.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The session opened. It is not working yet.
    Started {
        resumed: bool,
    },
    /// The agent's context was summarised, so it may have lost its plan.
    Compacted,
    Prompt(Prompt),
    /// Also a subagent's start.
    ToolStarted,
    ToolEnded {
        duration: Option<Millis>,
    },
    /// A call to one of our own tools.
    Called,
    Asked(Ask),
    /// `refused` also for a question that the user dismissed.
    Answered {
        refused: bool,
    },
    /// A prompt went away, and the host does not say with which answer.
    PromptClosed,
    TurnEnded(TurnEnd),
    Interrupted,
    /// The model's API failed.
    Failed,
    Ended,
    /// Nothing happened: the report only carries a list, a branch or facts, or asks for context.
    Noted,
}

impl Event {
    pub(super) fn begins_work(self) -> bool {
        matches!(self, Event::Prompt(_) | Event::ToolStarted | Event::Called)
    }

    pub(super) fn ends_turn(self) -> bool {
        matches!(self, Event::TurnEnded(_) | Event::Interrupted | Event::Failed | Event::Ended)
    }
}

/// Who wrote a prompt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    User,
    /// From the user, and holding the text that stops continuation.
    StopContinuation,
    /// Our nudge, or a background task's notification.
    Automatic,
}

/// What the user is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ask {
    Permission,
    Question,
    /// A question that returns at once, and is answered by the next prompt.
    OpenQuestion,
}

/// How a turn ended, as far as that bears on nudging.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TurnEnd {
    pub last_words: LastWords,
    pub background_work: bool,
    pub planning_mode: bool,
    /// How long the host will wait for a nudge. None where it cannot be continued.
    pub max_wait: Option<Millis>,
}

/// What the agent's last message wants of the user. The message itself is never kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LastWords {
    Statement,
    #[default]
    Unclear,
    Request,
}

/// What a host's hook tells of its session. A fact that is left out stays as it was.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Facts {
    pub location: Option<Location>,
    /// The host's name for the kind of agent, such as `plan` or `explore`.
    pub agent: Option<String>,
    /// The name of an MCP client that is none of the known hosts.
    pub client: Option<String>,
    /// The session ends when this process does.
    pub process: Option<Process>,
    pub terminal: Option<Terminal>,
}

impl Facts {
    pub(crate) fn learn(&mut self, new: &Facts) {
        fn take<T: Clone>(known: &mut Option<T>, new: &Option<T>) {
            if new.is_some() {
                known.clone_from(new);
            }
        }
        // The old terminal was the old process's.
        if new.process.is_some() && new.process != self.process {
            self.terminal = None;
        }
        take(&mut self.location, &new.location);
        take(&mut self.agent, &new.agent);
        take(&mut self.client, &new.client);
        take(&mut self.process, &new.process);
        take(&mut self.terminal, &new.terminal);
    }
}

/// A process on this machine.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Process {
    pub pid: u32,
    /// In seconds. Tells it from a later process that is given the same id.
    pub started: u64,
}

/// Where the user can find the session, as its host's environment says.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Terminal {
    pub tmux_socket: Option<String>,
    pub tmux_pane: Option<String>,
    pub x11_window: Option<u64>,
    pub macos_bundle: Option<String>,
}

/// Where a conversation's plan comes from after the conversation has branched.
#[derive(Clone, Debug, PartialEq)]
pub enum Branch {
    /// A point before any plan.
    Empty,
    /// A point at which the plan had this version.
    At { plan: PlanId, version: u32 },
    /// A new session forked from this one.
    Of(SessionId),
}

/// One event of one session.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub session: SessionId,
    /// For a subagent. It is remembered, so later reports may leave it out.
    pub parent: Option<SessionId>,
    pub event: Event,
    /// The host's id for the turn.
    pub turn_id: Option<String>,
    /// The host's id for the tool call, or for the request that waits for the user.
    pub call_id: Option<String>,
    pub facts: Facts,
    /// A write to the host's own list, to mirror.
    pub list: Option<ListWrite>,
    pub branch: Option<Branch>,
    /// Whether the reply to this event can bring text to the agent.
    pub takes_context: bool,
}

impl Report {
    pub fn new(session: SessionId, event: Event) -> Self {
        Self {
            session,
            parent: None,
            event,
            turn_id: None,
            call_id: None,
            facts: Facts::default(),
            list: None,
            branch: None,
            takes_context: false,
        }
    }
}
