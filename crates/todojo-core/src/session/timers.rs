//! Keeps the timers of a session's tasks honest: the lease, silence, sleep and clock jumps.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Session, TurnState};
use crate::plan::{Plan, PlanStatus, Status};
use crate::{MINUTE, Millis, Now, PlanId, SECOND, Spent, Timeline};

/// How often a sidecar vouches for running time, and how long that holds.
pub const RENEWAL: Millis = 5 * SECOND;
pub const LEASE: Millis = 15 * SECOND;
/// Silence past this stops the timer until an event confirms the gap.
pub const QUIET: Millis = 10 * MINUTE;
/// The two clocks may drift apart by this much between writes without it being a jump.
const DRIFT: Millis = SECOND;

/// How many plans besides the current one may run on a shared connection. It bounds the cost of a call.
const MAX_CHATS: usize = 4;

/// A sidecar's promise that its session's timer is rightly running. It lapses unless it is renewed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lease {
    #[default]
    None,
    Renewed(Millis),
    Lapsed(Millis),
}

/// The evidence for a session's time: when it was last heard from, and who vouches for the rest.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Clock {
    pub last_event: Millis,
    /// Both clocks at the last write. Comparing them with the present shows a sleep or a jump.
    pub seen: Now,
    pub lease: Lease,
    /// For how long the lease was lapsed since the last event. The machine may have slept then, so
    /// that time does not count towards the agent being quiet.
    pub lapsed_for: Millis,
    /// This turn's time so far. It goes to the active tasks if the turn writes to the plan.
    pub unclaimed: Timeline,
}

impl Clock {
    /// When the session was last known to work.
    pub fn proven_until(&self) -> Millis {
        match self.lease {
            Lease::Lapsed(at) | Lease::Renewed(at) => at.max(self.last_event),
            Lease::None => self.last_event,
        }
    }

    pub(super) fn silent_for(&self, now: Millis) -> Millis {
        let until = if let Lease::Lapsed(at) = self.lease { at } else { now };
        until - self.last_event - self.lapsed_for
    }
}

/// A session with the plans that it owns, borrowed together because its events move their timers.
pub(crate) struct SessionWithPlans<'a> {
    pub session: &'a mut Session,
    pub plans: Vec<&'a mut Plan>,
    pub now: Now,
}

impl SessionWithPlans<'_> {
    /// Accounts for the time since the last write. Readers do this too, on their own copy.
    pub fn settle(&mut self) {
        let elapsed = self.now.steady - self.session.clock.seen.steady;
        let expected = self.session.clock.seen.wall + elapsed;
        let jump = self.now.wall - expected;
        self.session.clock.seen = self.now;
        if self.session.ended_at.is_some() {
            return;
        }
        if elapsed < 0 {
            // The steady clock only goes back when the machine restarts.
            return self.vanish();
        }
        if jump < -DRIFT {
            self.shift(jump);
        }
        let expired = matches!(self.session.clock.lease, Lease::Renewed(at) if self.now.wall - at > LEASE);
        match self.session.spending() {
            Some(Spent::Work) if expired || jump > DRIFT => self.lapse(),
            Some(Spent::Waiting) if jump > DRIFT => {
                self.each_timeline(|timeline| _ = timeline.stop(expected));
                self.sync_timers(self.now.wall);
            }
            _ => {}
        }
    }

    /// Stops a quiet session's timers at its last event. Readers do this on their own copy only, as a
    /// later event may yet prove that the gap was work.
    pub fn hide_silence(&mut self) {
        if self.session.is_quiet(self.now.wall) {
            self.recount(Spent::Work, None, self.session.clock.last_event);
        }
    }

    /// Whether there is running time for a sidecar to vouch for.
    pub fn needs_lease(&self) -> bool {
        let has_active = |plan: &&mut Plan| self.session.drives(plan) && plan.first(Status::Active).is_some();
        self.session.is_busy() && self.session.waits.open.is_empty() && self.plans.iter().any(has_active)
    }

    pub fn renew(&mut self) {
        if let Lease::Lapsed(at) = self.session.clock.lease {
            self.session.clock.lapsed_for += self.now.wall - at;
        }
        self.session.clock.lease = Lease::Renewed(self.now.wall);
        self.sync_timers(self.now.wall);
    }

    /// Its sidecar is exiting, so nobody vouches for what follows.
    pub fn release(&mut self) {
        if self.needs_lease() && self.session.spending().is_some() {
            self.session.clock.lease = Lease::Renewed(self.now.wall);
            self.lapse();
        }
        if self.session.anonymous {
            self.vanish();
        }
    }

    /// Ends a session whose host is gone without a word.
    pub fn vanish(&mut self) {
        let at = self.session.clock.proven_until();
        if self.session.is_quiet(at) {
            self.recount(Spent::Work, None, self.session.clock.last_event);
        }
        self.end(at);
    }

    pub(super) fn end(&mut self, at: Millis) {
        let session = &mut *self.session;
        session.ended_at.get_or_insert(at);
        session.waits.open.clear();
        session.working_children.clear();
        session.keep_going.countdown = None;
        if session.turn.state == TurnState::Open {
            session.turn.state = TurnState::Finished;
        }
        if session.parent.is_some() {
            self.plans.iter_mut().for_each(|plan| plan.dismissed = true);
        }
        self.sync_timers(at);
    }

    /// The agent writes to its plan, so this turn's time belongs to the tasks that were active in it.
    pub fn touch(&mut self) {
        let unclaimed = std::mem::take(&mut self.session.clock.unclaimed);
        for plan in self.plans.iter_mut().filter(|plan| self.session.drives(plan)) {
            for task in plan.tasks.iter_mut().filter(|task| task.status == Status::Active) {
                task.timeline.absorb(&unclaimed, task.status_at);
            }
        }
        self.session.plans.touched = true;
        self.session.plans.tools_since_touch = 0;
        self.session.plans.reminded = false;
        self.session.dismissed = false;
    }

    /// Stops counting on a plan that another session takes over.
    pub fn let_go(&mut self, id: &PlanId) {
        self.plans.retain(|plan| plan.id == *id);
        self.hide_silence();
        self.session.plans.current.take_if(|current| current == id);
        self.session.plans.others.retain(|other| other != id);
        let now = self.now.wall;
        self.plans.iter_mut().flat_map(|plan| timelines(plan)).for_each(|timeline| _ = timeline.stop(now));
    }

    /// Stops the timers of plans that have not been written for a while. Where chats share a connection,
    /// one chat's calls would otherwise keep every chat's timer running.
    pub fn drop_silent_chats(&mut self) {
        let (now, others) = (self.now.wall, &mut self.session.plans.others);
        others.drain(..others.len().saturating_sub(MAX_CHATS));
        for plan in self
            .plans
            .iter_mut()
            .filter(|plan| plan.status != PlanStatus::Active || now - plan.updated_at > QUIET)
        {
            if others.extract_if(.., |other| *other == plan.id).count() > 0 {
                let since = plan.updated_at;
                timelines(plan)
                    .for_each(|timeline| timeline.recount(Spent::Work, Some(Spent::Unconfirmed), since));
            }
        }
    }

    /// From `at` on, the active tasks' timers run as the session's state says, and all others stand still.
    pub fn sync_timers(&mut self, at: Millis) {
        let session = &mut *self.session;
        let (spending, by) = (session.spending(), Arc::new(session.attribution()));
        let quiet = session.is_quiet(at);
        let mut any_active = false;
        for plan in &mut self.plans {
            let driven = session.drives(plan);
            for task in &mut plan.tasks {
                let active = driven && task.status == Status::Active;
                any_active |= active;
                if !active && quiet && task.timeline.running().is_some() {
                    task.timeline.recount(Spent::Work, None, session.clock.last_event);
                }
                task.timeline.run(spending.filter(|_| active && session.plans.touched), at, &by);
            }
        }
        session.clock.unclaimed.run(spending.filter(|_| any_active && !session.plans.touched), at, &by);
        if (spending != Some(Spent::Work) || !any_active) && matches!(session.clock.lease, Lease::Renewed(_))
        {
            session.clock.lease = Lease::None;
        }
    }

    pub(super) fn recount(&mut self, from: Spent, to: Option<Spent>, after: Millis) {
        self.each_timeline(|timeline| timeline.recount(from, to, after));
    }

    fn lapse(&mut self) {
        let at = self.session.clock.proven_until();
        self.session.clock.lease = Lease::Lapsed(at);
        self.recount(Spent::Work, None, at);
    }

    /// The clock was set back: restate the past in the new time, so that durations stay as they were.
    fn shift(&mut self, by: Millis) {
        self.each_timeline(|timeline| timeline.shift(by));
        for plan in self.plans.iter_mut().filter(|plan| self.session.plans.holds(&plan.id)) {
            plan.updated_at += by;
            plan.worked_at += by;
            plan.tasks.iter_mut().for_each(|task| task.status_at += by);
        }
        let session = &mut *self.session;
        session.turn.changed_at += by;
        session.clock.last_event += by;
        session.waits.open.iter_mut().for_each(|wait| wait.since += by);
        session.keep_going.shift(by);
        if let Lease::Renewed(at) | Lease::Lapsed(at) = &mut session.clock.lease {
            *at += by;
        }
    }

    /// Time on a plan that the session has left is final, so its timelines are not among these.
    fn each_timeline(&mut self, mut change: impl FnMut(&mut Timeline)) {
        change(&mut self.session.clock.unclaimed);
        let held = self.plans.iter_mut().filter(|plan| self.session.plans.holds(&plan.id));
        held.flat_map(|plan| timelines(plan)).for_each(change);
    }
}

fn timelines(plan: &mut Plan) -> impl Iterator<Item = &mut Timeline> {
    plan.tasks.iter_mut().map(|task| &mut task.timeline)
}
