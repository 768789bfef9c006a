//! The sessions and plans that one transaction works on, and every change that spans them.
//!
//! The store loads a ledger, calls one method, and saves what differs. After a refusal it saves nothing.

mod agent;
mod branches;
mod hooks;
mod user;

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

pub use agent::{Call, Caller};
pub use hooks::Response;
pub use user::Edit;

use crate::keep_going::Reason;
use crate::plan::{Actor, Plan, PlanStatus, Revision};
use crate::session::{Desk, Event, Facts, Session, State};
use crate::{Code, Millis, Now, PlanId, Refusal, SessionId};

/// A line in the log of what sessions did. It holds no text of a plan or a prompt.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Activity {
    pub at: Millis,
    pub session: SessionId,
    pub plan: Option<PlanId>,
    /// A session state, or `countdown`, `nudge`, `no_nudge` or `gave_up`.
    pub kind: String,
    pub reason: Option<String>,
    pub text: String,
}

#[derive(Clone, Debug, Default)]
pub struct Ledger {
    pub now: Now,
    pub sessions: BTreeMap<SessionId, Session>,
    pub plans: BTreeMap<PlanId, Plan>,
    /// The id that a new plan gets.
    pub spare_id: PlanId,
    /// What this transaction adds to history.
    pub revisions: Vec<Revision>,
    pub activity: Vec<Activity>,
}

impl Ledger {
    /// Accounts for the time since each session was written. Every use of a ledger begins with it.
    pub fn settle(&mut self) {
        self.each_desk(|desk| desk.settle());
    }

    /// For a reader: stops the timers of sessions that have been silent for too long.
    pub fn hide_silence(&mut self) {
        self.each_desk(|desk| desk.hide_silence());
    }

    /// Ends the sessions whose hosts are gone, and their subagents.
    pub fn vanish(&mut self, mut is_gone: impl FnMut(&Session) -> bool) {
        let live = || self.sessions.values().filter(|session| session.ended_at.is_none());
        let mut gone: BTreeSet<_> =
            live().filter(|session| is_gone(session)).map(|session| session.id.clone()).collect();
        let orphans = live().filter(|session| self.ancestors(&session.id).iter().any(|id| gone.contains(id)));
        gone.extend(orphans.map(|session| session.id.clone()).collect::<Vec<_>>());
        if !gone.is_empty() {
            self.each_desk(|desk| {
                if gone.contains(&desk.session.id) {
                    desk.vanish();
                }
            });
            gone.iter().for_each(|id| self.log_state(id, State::Ended));
        }
    }

    pub fn needs_lease(&mut self, id: &SessionId) -> bool {
        self.desk(id).is_some_and(|desk| desk.needs_lease())
    }

    /// A sidecar vouches for a session's running time. That is neither a change nor activity.
    pub fn renew(&mut self, id: &SessionId) {
        if let Some(mut desk) = self.desk(id).filter(Desk::needs_lease) {
            desk.renew();
        }
    }

    /// A session's sidecar is exiting.
    pub fn release(&mut self, id: &SessionId) {
        self.logging_state(id, |desk| desk.release());
    }

    pub fn plan(&self, id: &PlanId) -> Result<&Plan, Refusal> {
        self.plans.get(id).ok_or_else(|| {
            Refusal::new(Code::NotFound, format!("There is no plan {id}."))
                .instead("list_task_plans, or omit plan_id")
        })
    }

    pub fn current_plan(&self, session: &SessionId) -> Option<&Plan> {
        self.plans.get(self.sessions.get(session)?.plan.as_ref()?)
    }

    pub fn owner(&self, plan: &Plan) -> Option<&Session> {
        self.sessions.get(plan.session.as_ref()?)
    }

    /// The session's parent, then that one's, and so on.
    pub fn ancestors(&self, id: &SessionId) -> Vec<SessionId> {
        let parent = |id: &SessionId| self.sessions.get(id)?.parent.clone();
        // Bounded, since a host could report a session as its own ancestor.
        std::iter::successors(parent(id), parent).take_while(|ancestor| ancestor != id).take(8).collect()
    }

    fn desk(&mut self, id: &SessionId) -> Option<Desk<'_>> {
        let session = self.sessions.get_mut(id)?;
        let plans = self.plans.values_mut().filter(|plan| plan.session.as_ref() == Some(id)).collect();
        Some(Desk { session, plans, now: self.now })
    }

    fn each_desk(&mut self, action: impl Fn(&mut Desk)) {
        let mut owned: BTreeMap<SessionId, Vec<&mut Plan>> = BTreeMap::new();
        for plan in self.plans.values_mut() {
            if let Some(owner) = plan.session.clone() {
                owned.entry(owner).or_default().push(plan);
            }
        }
        for (id, session) in &mut self.sessions {
            action(&mut Desk { session, plans: owned.remove(id).unwrap_or_default(), now: self.now });
        }
    }

    fn enrol(&mut self, id: &SessionId, parent: Option<&SessionId>, facts: &Facts) -> &mut Session {
        let now = self.now;
        if let Some(parent) = parent {
            self.sessions.entry(parent.clone()).or_insert_with(|| Session::new(parent.clone(), now));
        }
        let session = self.sessions.entry(id.clone()).or_insert_with(|| Session::new(id.clone(), now));
        session.parent = session.parent.take().or_else(|| parent.filter(|parent| *parent != id).cloned());
        session.facts.learn(facts);
        session
    }

    /// Applies an event to its session, to that one's ancestors, and to subagents that it cuts off.
    fn observe(&mut self, id: &SessionId, event: Event) {
        let children =
            |ledger: &Self| ledger.sessions.get(id).map(|s| s.working_children.clone()).unwrap_or_default();
        let were_working = children(self);
        self.observe_in(id, event, None);
        for ancestor in self.ancestors(id) {
            self.observe_in(&ancestor, event, Some(id));
        }
        let still_working = children(self);
        for child in were_working.iter().filter(|child| !still_working.contains(child)) {
            self.observe_in(child, Event::Ended, None);
        }
    }

    fn observe_in(&mut self, id: &SessionId, event: Event, by: Option<&SessionId>) {
        if event != Event::Noted {
            self.call_off_nudge(id, Reason::NewActivity);
        }
        self.logging_state(id, |desk| desk.observe(event, by));
    }

    fn logging_state(&mut self, id: &SessionId, action: impl FnOnce(&mut Desk)) {
        let Some(mut desk) = self.desk(id) else { return };
        let before = desk.session.state();
        action(&mut desk);
        let state = desk.session.state();
        if state != before {
            self.log_state(id, state);
        }
    }

    fn log_state(&mut self, id: &SessionId, state: State) {
        let text = match state {
            State::Working => "Agent working",
            State::NeedsYou => "Agent needs you",
            State::Stopped => "Agent stopped",
            State::Ended => "Session ended",
        };
        self.log(id, state.word(), None, text.into());
    }

    fn log(&mut self, session: &SessionId, kind: &str, reason: Option<&str>, text: String) {
        self.activity.push(Activity {
            at: self.now.wall,
            session: session.clone(),
            plan: self.sessions.get(session).and_then(|session| session.plan.clone()),
            kind: kind.into(),
            reason: reason.map(Into::into),
            text,
        });
    }

    /// The one way in which a plan changes: on a copy, with a revision, and with its timers following.
    fn change<T>(
        &mut self,
        id: &PlanId,
        actor: Actor,
        change: impl FnOnce(&mut Plan, Millis) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let now = self.now.wall;
        let blank = Plan::new(self.spare_id.clone(), now);
        let before = if *id == blank.id && !self.plans.contains_key(id) { &blank } else { self.plan(id)? };
        let mut plan = before.clone();
        let result = change(&mut plan, now)?;
        plan.reconcile();
        let changes = plan.changes_since(before);
        if actor == Actor::User && before.version > 0 {
            plan.credit_user(&changes);
        }
        if plan.status != before.status {
            let by_child = self.owner(&plan).is_some_and(|owner| owner.parent.is_some());
            plan.unseen = plan.status == PlanStatus::Completed && before.version > 0 && !by_child;
            plan.dismissed = false;
        }
        if !changes.is_empty() {
            plan.version += 1;
            plan.updated_at = now;
            self.revisions.push(Revision {
                plan: id.clone(),
                version: plan.version,
                at: now,
                actor,
                changes,
            });
        }
        let owner = plan.session.clone();
        self.plans.insert(id.clone(), plan);
        if let Some(owner) = owner {
            self.sync(&owner);
        }
        Ok(result)
    }

    fn touch(&mut self, session: &SessionId) {
        if let Some(mut desk) = self.desk(session) {
            desk.touch();
        }
    }

    fn sync(&mut self, session: &SessionId) {
        if let Some(mut desk) = self.desk(session) {
            desk.sync(desk.now.wall);
        }
    }

    /// Makes a new plan, owned by `session` and current there.
    fn create<T>(
        &mut self,
        session: Option<&SessionId>,
        actor: Actor,
        fill: impl FnOnce(&mut Plan, Millis) -> Result<T, Refusal>,
    ) -> Result<PlanId, Refusal> {
        let id = self.spare_id.clone();
        self.change(&id, actor, |plan, now| {
            plan.session = session.cloned();
            fill(plan, now)
        })?;
        if let Some(session) = session {
            self.point(session, Some(&id))?;
            if actor == Actor::Agent {
                // Only now, as the turn so far was no work on the plan that it leaves behind.
                self.touch(session);
                self.sync(session);
            }
        }
        Ok(id)
    }

    /// Moves a session's pointer. Its unfinished plan is abandoned, unless other chats may share it.
    fn point(&mut self, id: &SessionId, plan: Option<&PlanId>) -> Result<(), Refusal> {
        let Some(session) = self.sessions.get_mut(id) else { return Ok(()) };
        let previous = std::mem::replace(&mut session.plan, plan.cloned());
        let left_behind = previous.filter(|previous| Some(previous) != plan);
        session.other_plans.retain(|other| Some(other) != plan);
        if session.anonymous {
            session.other_plans.extend(left_behind);
        } else if let Some(previous) =
            left_behind.filter(|p| self.plans.get(p).is_some_and(|p| p.session.as_ref() == Some(id)))
        {
            self.change(&previous, Actor::System, |plan, _| {
                plan.abandon();
                Ok(())
            })?;
        }
        self.sync(id);
        Ok(())
    }

    /// Stops the old owner's time on a plan that is about to move to `to`.
    fn disown(&mut self, id: &PlanId, to: &SessionId) {
        let owner = self.plans.get(id).and_then(|plan| plan.session.clone()).filter(|owner| owner != to);
        if let Some(mut desk) = owner.and_then(|owner| self.desk(&owner)) {
            desk.let_go(id);
        }
    }
}
