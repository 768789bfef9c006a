//! One conversation with one host, and what its events do to its state and its timers.

mod batch;
mod event;
mod states;
mod timers;
mod waits;

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

pub use batch::Batch;
pub use event::{Ask, Branch, Event, Facts, LastWords, Process, Prompt, Report, Terminal, TurnEnd};
pub(crate) use timers::SessionWithPlans;
pub use timers::{Clock, LEASE, Lease, QUIET, RENEWAL};
pub use waits::{Wait, Waits};

use crate::keep_going::KeepGoing;
use crate::outbox::Outbox;
use crate::plan::{Plan, PlanStatus, Status};
use crate::{Attribution, Capabilities, HostId, Millis, Now, PlanId, SessionId, Spent};

/// What a session is doing, as derived from its turn, its waits and its subagents.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum State {
    Working,
    NeedsYou,
    Stopped,
    Ended,
}

/// One conversation with one host. A subagent is a session with a parent.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Session {
    #[serde(skip)]
    pub id: SessionId,
    /// Its host's. They belong to the program, so they are not stored.
    #[serde(skip)]
    pub capabilities: Capabilities,
    pub parent: Option<SessionId>,
    /// An MCP connection that stands for a session because the host names none.
    pub anonymous: bool,
    pub facts: Facts,
    pub hooks: Hooks,
    pub plans: SessionPlans,
    pub turn: Turn,
    pub waits: Waits,
    pub working_children: Vec<SessionId>,
    pub clock: Clock,
    pub keep_going: KeepGoing,
    /// Messages that belong to no plan. They are stored as rows of their own.
    #[serde(skip)]
    pub outbox: Outbox,
    pub ended_at: Option<Millis>,
    /// The user took its row off the board.
    pub dismissed: bool,
}

/// Whether a session's hooks run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Hooks {
    /// `todojo connect` set up the host, so hooks should arrive.
    pub expected: bool,
    pub last_at: Option<Millis>,
}

/// Which plans a session works on, and how well its agent keeps them up to date.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SessionPlans {
    pub current: Option<PlanId>,
    /// On a connection that several chats may share: the other plans that were written lately.
    pub others: Vec<PlanId>,
    /// The agent has written to a plan since the user's last prompt.
    pub touched: bool,
    pub tools_since_touch: u32,
    /// The agent has been reminded of its plan since it last wrote to it.
    pub reminded: bool,
    /// A compaction or a resume may have cost the agent its plan, so it is to be told again.
    pub recap_due: bool,
    /// Hashes of the titles in a list that the user deleted, which its next update must not bring back.
    pub deleted: Vec<u64>,
}

impl SessionPlans {
    pub(crate) fn holds(&self, plan: &PlanId) -> bool {
        self.current.as_ref() == Some(plan) || self.others.contains(plan)
    }
}

/// A session's latest turn: the agent's work on one prompt.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Turn {
    pub state: TurnState,
    /// When it began or, once it is over, ended.
    pub changed_at: Millis,
    /// The host's id for it.
    pub id: Option<String>,
    pub batch: Batch,
}

/// Whether a turn is running, or else how it ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TurnState {
    #[default]
    NotBegun,
    Open,
    Finished,
    /// Finished with a question or a request.
    Asked,
    Interrupted,
    Failed,
}

impl Session {
    pub fn new(id: SessionId, now: Now) -> Self {
        let turn = Turn { changed_at: now.wall, ..Turn::default() };
        let clock = Clock { last_event: now.wall, seen: now, ..Clock::default() };
        Self { id, turn, clock, ..Self::default() }
    }

    pub fn state(&self) -> State {
        if self.ended_at.is_some() {
            State::Ended
        } else if !self.waits.open.is_empty() {
            State::NeedsYou
        } else if self.is_busy() && !matches!(self.clock.lease, Lease::Lapsed(_)) {
            State::Working
        } else {
            State::Stopped
        }
    }

    /// Its host's name for people, or the best stand-in where this release does not know the host.
    pub fn host_label(&self) -> &str {
        match self.capabilities.label {
            "" if self.id.host == HostId::default() => self.facts.client.as_deref().unwrap_or("MCP client"),
            "" => self.id.host.as_str(),
            label => label,
        }
    }

    /// Whether its time runs on this plan.
    pub fn drives(&self, plan: &Plan) -> bool {
        plan.status == PlanStatus::Active
            && plan.session.as_ref() == Some(&self.id)
            && self.plans.holds(&plan.id)
    }

    /// Whether it works on this plan, or waits for the user in order to go on with it.
    pub(crate) fn is_using(&self, plan: &Plan, now: Millis) -> bool {
        let stopped_at_block =
            self.turn.state == TurnState::Finished && plan.first(Status::Blocked).is_some();
        self.drives(plan)
            && match self.state() {
                State::Working => !self.is_quiet(now),
                State::NeedsYou => true,
                State::Stopped => self.turn.state == TurnState::Asked || stopped_at_block,
                State::Ended => false,
            }
    }

    /// Whether it claims to work but has been silent for so long that its timer stands still.
    pub fn is_quiet(&self, now: Millis) -> bool {
        self.is_busy() && self.waits.open.is_empty() && self.clock.silent_for(now) > QUIET
    }

    fn is_busy(&self) -> bool {
        self.ended_at.is_none() && (self.turn.state == TurnState::Open || !self.working_children.is_empty())
    }

    fn spending(&self) -> Option<Spent> {
        match self.state() {
            State::Working => Some(Spent::Work),
            State::NeedsYou => Some(Spent::Waiting),
            State::Stopped | State::Ended => None,
        }
    }

    fn attribution(&self) -> Attribution {
        Attribution { session: Some(self.id.clone()), location: self.facts.location.clone() }
    }
}
