//! One conversation with one host, and what its events do to its state and its timers.

mod clock;
mod event;
mod states;

use serde::{Deserialize, Serialize};

pub(crate) use clock::Desk;
pub use clock::{LEASE, QUIET, RENEWAL};
pub use event::{Ask, Branch, Event, Facts, LastWords, Process, Prompt, Report, Terminal, TurnEnd};

use crate::keep_going::KeepGoing;
use crate::plan::{Plan, PlanStatus};
use crate::{Millis, Now, PlanId, SessionId, Spent, Timeline};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum State {
    Working,
    NeedsYou,
    Stopped,
    Ended,
}

impl State {
    pub fn word(self) -> &'static str {
        match self {
            State::Working => "working",
            State::NeedsYou => "needs_you",
            State::Stopped => "stopped",
            State::Ended => "ended",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Turn {
    #[default]
    NotBegun,
    Open,
    Finished,
    /// Finished with a question or a request.
    Asked,
    Interrupted,
    Failed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lease {
    /// No sidecar vouches for the running time.
    #[default]
    None,
    Renewed(Millis),
    Lapsed(Millis),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wait {
    pub ask: Ask,
    pub since: Millis,
    /// The subagent that asks, if it is not the session itself.
    pub by: Option<SessionId>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Session {
    #[serde(skip)]
    pub id: SessionId,
    pub parent: Option<SessionId>,
    /// An MCP connection that stands for a session because the host names none.
    pub anonymous: bool,
    pub facts: Facts,
    /// The current plan.
    pub plan: Option<PlanId>,
    /// On a connection that several chats may share: the other plans that were written lately.
    pub other_plans: Vec<PlanId>,
    /// `todojo connect` set up the host, so hooks should arrive.
    pub expects_hooks: bool,
    pub last_hook: Option<Millis>,

    pub turn: Turn,
    /// When the turn began or, once it is over, ended.
    pub turn_at: Millis,
    pub ended_at: Option<Millis>,
    pub waits: Vec<Wait>,
    pub working_children: Vec<SessionId>,
    pub last_event: Millis,
    /// The clocks as of the last write, to notice a jump by.
    pub seen: Now,
    pub lease: Lease,
    /// Time since the last event in which the lease had lapsed. It is no silence of the agent's.
    pub lapsed_for: Millis,

    /// The agent has written to the plan since the user's last prompt.
    pub touched: bool,
    /// This turn's time, which goes to the active tasks once the turn touches the plan.
    pub unclaimed: Timeline,
    pub tools_since_touch: u32,
    pub reminded: bool,
    pub owed_plan: bool,
    pub dismissed: bool,
    pub keep_going: KeepGoing,
}

impl Session {
    pub fn new(id: SessionId, now: Now) -> Self {
        Self { id, turn_at: now.wall, last_event: now.wall, seen: now, ..Self::default() }
    }

    pub fn state(&self) -> State {
        if self.ended_at.is_some() {
            State::Ended
        } else if !self.waits.is_empty() {
            State::NeedsYou
        } else if self.is_busy() && !matches!(self.lease, Lease::Lapsed(_)) {
            State::Working
        } else {
            State::Stopped
        }
    }

    /// Whether its time runs on this plan.
    pub fn drives(&self, plan: &Plan) -> bool {
        plan.status == PlanStatus::Active
            && plan.session.as_ref() == Some(&self.id)
            && (self.plan.as_ref() == Some(&plan.id) || self.other_plans.contains(&plan.id))
    }

    /// Whether it claims to work but has been silent for so long that its timer stands still.
    pub fn is_quiet(&self, now: Millis) -> bool {
        let until = if let Lease::Lapsed(at) = self.lease { at } else { now };
        self.is_busy() && self.waits.is_empty() && until - self.last_event - self.lapsed_for > QUIET
    }

    /// When it was last known to work.
    pub fn stopped_at(&self) -> Millis {
        match self.lease {
            Lease::Lapsed(at) | Lease::Renewed(at) => at.max(self.last_event),
            Lease::None => self.last_event,
        }
    }

    fn is_busy(&self) -> bool {
        self.ended_at.is_none() && (self.turn == Turn::Open || !self.working_children.is_empty())
    }

    fn spending(&self) -> Option<Spent> {
        match self.state() {
            State::Working => Some(Spent::Work),
            State::NeedsYou => Some(Spent::Waiting),
            State::Stopped | State::Ended => None,
        }
    }
}
