//! Keeps the timers of a session's tasks honest: the lease, silence, sleep and clock jumps.

use super::{Lease, Session, Turn};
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

/// A session with the plans that it owns.
pub(crate) struct Desk<'a> {
    pub session: &'a mut Session,
    pub plans: Vec<&'a mut Plan>,
    pub now: Now,
}

impl Desk<'_> {
    /// Accounts for the time since the last write. Readers do this too, on their own copy.
    pub fn settle(&mut self) {
        let elapsed = self.now.steady - self.session.seen.steady;
        let expected = self.session.seen.wall + elapsed;
        let jump = self.now.wall - expected;
        self.session.seen = self.now;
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
        let expired = matches!(self.session.lease, Lease::Renewed(at) if self.now.wall - at > LEASE);
        match self.session.spending() {
            Some(Spent::Work) if expired || jump > DRIFT => self.lapse(),
            Some(Spent::Waiting) if jump > DRIFT => {
                self.each_timeline(|timeline| timeline.run(None, expected));
                self.sync(self.now.wall);
            }
            _ => {}
        }
    }

    /// For readers only: the gap stays in the store, as a later event may confirm it.
    pub fn hide_silence(&mut self) {
        if self.session.is_quiet(self.now.wall) {
            self.recount(Spent::Work, None, self.session.last_event);
        }
    }

    /// Whether there is running time for a sidecar to vouch for.
    pub fn needs_lease(&self) -> bool {
        let has_active = |plan: &&mut Plan| self.session.drives(plan) && plan.first(Status::Active).is_some();
        self.session.is_busy() && self.session.waits.is_empty() && self.plans.iter().any(has_active)
    }

    pub fn renew(&mut self) {
        if let Lease::Lapsed(at) = self.session.lease {
            self.session.lapsed_for += self.now.wall - at;
        }
        self.session.lease = Lease::Renewed(self.now.wall);
        self.sync(self.now.wall);
    }

    /// Its sidecar is exiting, so nobody vouches for what follows.
    pub fn release(&mut self) {
        if self.needs_lease() && self.session.spending().is_some() {
            self.session.lease = Lease::Renewed(self.now.wall);
            self.lapse();
        }
        if self.session.anonymous {
            self.vanish();
        }
    }

    /// Ends a session whose host is gone without a word.
    pub fn vanish(&mut self) {
        let at = self.session.stopped_at();
        if self.session.is_quiet(at) {
            self.recount(Spent::Work, None, self.session.last_event);
        }
        self.end(at);
    }

    pub(super) fn end(&mut self, at: Millis) {
        let session = &mut *self.session;
        session.ended_at.get_or_insert(at);
        session.waits.clear();
        session.working_children.clear();
        session.keep_going.countdown = None;
        if session.turn == Turn::Open {
            session.turn = Turn::Finished;
        }
        if session.parent.is_some() {
            self.plans.iter_mut().for_each(|plan| plan.dismissed = true);
        }
        self.sync(at);
    }

    /// The agent writes to its plan, so this turn's time belongs to the tasks that were active in it.
    pub fn touch(&mut self) {
        let unclaimed = std::mem::take(&mut self.session.unclaimed);
        for plan in self.plans.iter_mut().filter(|plan| self.session.drives(plan)) {
            for task in plan.tasks_mut(|task| task.status == Status::Active) {
                task.timeline.absorb(&unclaimed, task.status_at);
            }
        }
        self.session.touched = true;
        self.session.tools_since_touch = 0;
        self.session.reminded = false;
        self.session.dismissed = false;
    }

    /// Stops counting on a plan that another session takes over.
    pub fn let_go(&mut self, id: &PlanId) {
        self.session.plan.take_if(|current| current == id);
        self.session.other_plans.retain(|other| other != id);
        self.plans.retain(|plan| plan.id == *id);
        self.hide_silence();
        let now = self.now.wall;
        self.plans.iter_mut().flat_map(|plan| timelines(plan)).for_each(|timeline| timeline.run(None, now));
    }

    /// On a shared connection, one chat's calls do not show for long that another chat works.
    pub fn drop_silent_chats(&mut self) {
        let (now, others) = (self.now.wall, &mut self.session.other_plans);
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

    /// From `at` on, each active task counts time as the session spends it, and no other task does.
    pub fn sync(&mut self, at: Millis) {
        let session = &mut *self.session;
        let spending = session.spending();
        let quiet = session.is_quiet(at);
        let mut any_active = false;
        for plan in &mut self.plans {
            let driven = session.drives(plan);
            for task in
                plan.tasks_mut(|task| task.status == Status::Active || task.timeline.running().is_some())
            {
                let active = driven && task.status == Status::Active;
                any_active |= active;
                if !active && quiet && task.timeline.running().is_some() {
                    task.timeline.recount(Spent::Work, None, session.last_event);
                }
                task.timeline.run(spending.filter(|_| active && session.touched), at);
            }
        }
        session.unclaimed.run(spending.filter(|_| any_active && !session.touched), at);
        if (spending != Some(Spent::Work) || !any_active) && matches!(session.lease, Lease::Renewed(_)) {
            session.lease = Lease::None;
        }
    }

    pub(super) fn recount(&mut self, from: Spent, to: Option<Spent>, after: Millis) {
        self.each_timeline(|timeline| timeline.recount(from, to, after));
    }

    fn lapse(&mut self) {
        let at = self.session.stopped_at();
        self.session.lease = Lease::Lapsed(at);
        self.recount(Spent::Work, None, at);
    }

    /// The clock was set back: restate the past in the new time, so that durations stay as they were.
    fn shift(&mut self, by: Millis) {
        self.each_timeline(|timeline| timeline.shift(by));
        for plan in &mut self.plans {
            plan.updated_at += by;
            plan.tasks_mut(|_| true).for_each(|task| task.status_at += by);
        }
        let session = &mut *self.session;
        session.turn_at += by;
        session.last_event += by;
        session.waits.iter_mut().for_each(|wait| wait.since += by);
        session.keep_going.shift(by);
        if let Lease::Renewed(at) | Lease::Lapsed(at) = &mut session.lease {
            *at += by;
        }
    }

    fn each_timeline(&mut self, mut change: impl FnMut(&mut Timeline)) {
        change(&mut self.session.unclaimed);
        self.plans.iter_mut().flat_map(|plan| timelines(plan)).for_each(change);
    }
}

fn timelines(plan: &mut Plan) -> impl Iterator<Item = &mut Timeline> {
    plan.tasks_mut(|task| !task.timeline.0.is_empty()).map(|task| &mut task.timeline)
}
