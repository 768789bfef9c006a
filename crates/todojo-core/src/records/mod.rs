//! The sessions and plans that one transaction works on, and every change that spans them.
//!
//! The store loads the records, calls one method, and saves what differs. After a refusal it saves nothing.

mod agent;
mod branches;
mod delivery;
mod hooks;
mod loaded;
mod user;

use std::collections::{BTreeMap, BTreeSet};

pub use agent::{Call, CallOutcome, Caller};
pub use hooks::ReportOutcome;
pub use loaded::Loaded;
pub use user::{Edit, Edited};

use crate::keep_going::Reason;
use crate::outbox::{Message, Notice, Receipt};
use crate::plan::{Actor, Plan, PlanStatus, Revision};
use crate::session::{Event, Facts, Session, SessionWithPlans, State};
use crate::{Code, HostLookup, Millis, Now, PlanId, Refusal, SessionId};

/// A line in the log of what sessions did. It holds no text of a plan or a prompt.
#[derive(Clone, Debug, PartialEq)]
pub struct Activity {
    pub at: Millis,
    pub session: SessionId,
    pub plan: Option<PlanId>,
    /// A session state, or `countdown`, `nudge`, `no_nudge` or `gave_up`.
    pub kind: String,
    pub reason: Option<String>,
    pub text: String,
}

/// The part of the store that one transaction has loaded, and what it adds to history.
#[derive(Clone, Debug)]
pub struct Records {
    pub now: Now,
    pub hosts: HostLookup,
    pub sessions: Loaded<SessionId, Session>,
    pub plans: Loaded<PlanId, Plan>,
    /// Stored revisions, the oldest first, for an undo or a fork to read backwards.
    pub history: Loaded<PlanId, Vec<Revision>>,
    /// The id that a new plan gets, in a transaction that may make one.
    pub new_plan_id: Option<PlanId>,
    pub new_revisions: Vec<Revision>,
    pub new_activity: Vec<Activity>,
    /// For the messages that this transaction has put into its reply.
    pub receipt: Option<Receipt>,
}

impl Records {
    /// The records of an empty store.
    pub fn new(now: Now, hosts: HostLookup) -> Self {
        let (sessions, plans, history) = Default::default();
        Self {
            now,
            hosts,
            sessions,
            plans,
            history,
            new_plan_id: None,
            new_revisions: vec![],
            new_activity: vec![],
            receipt: None,
        }
    }

    /// Adds a session, with its host's capabilities.
    pub fn add_session(&mut self, session: Session) {
        let capabilities = (self.hosts)(&session.id.host).copied().unwrap_or_default();
        self.sessions.insert(session.id.clone(), Session { capabilities, ..session });
    }

    /// Accounts for the time since each session was written. Every transaction begins with it.
    pub fn settle(&mut self) {
        self.each_session(|session| session.settle());
    }

    /// For a reader: stops the timers of sessions that have been silent for too long.
    pub fn hide_silence(&mut self) {
        self.each_session(|entry| entry.hide_silence());
    }

    /// Ends the sessions whose hosts are gone, and their subagents.
    pub fn end_vanished(&mut self, mut gone: BTreeSet<SessionId>) {
        let live = self.sessions.values().filter(|session| session.ended_at.is_none());
        let orphans = live.filter(|session| self.ancestors(&session.id).iter().any(|id| gone.contains(id)));
        gone.extend(orphans.map(|session| session.id.clone()).collect::<Vec<_>>());
        gone.iter().for_each(|id| self.logging_state(id, |entry| entry.vanish()));
    }

    pub fn needs_lease(&mut self, id: &SessionId) -> bool {
        self.with_plans(id).is_some_and(|entry| entry.needs_lease())
    }

    /// A sidecar vouches for a session's running time. That is neither a change nor activity.
    pub fn renew(&mut self, id: &SessionId) {
        if let Some(mut entry) = self.with_plans(id).filter(SessionWithPlans::needs_lease) {
            entry.renew();
        }
    }

    /// A session's sidecar is exiting.
    pub fn release(&mut self, id: &SessionId) {
        self.logging_state(id, |entry| entry.release());
    }

    pub fn plan(&self, id: &PlanId) -> Result<&Plan, Refusal> {
        self.plans.get(id).ok_or_else(|| {
            Refusal::new(Code::NotFound, format!("There is no plan {id}."))
                .instead("list_task_plans, or omit plan_id")
        })
    }

    pub fn current_plan(&self, session: &SessionId) -> Option<&Plan> {
        self.plans.get(self.sessions.get(session)?.plans.current.as_ref()?)
    }

    pub fn owner(&self, plan: &Plan) -> Option<&Session> {
        self.sessions.get(plan.session.as_ref()?)
    }

    /// The session that works on the plan or waits to, from which no other may take it.
    pub fn used_by(&self, plan: &Plan) -> Option<&SessionId> {
        self.owner(plan).filter(|owner| owner.is_using(plan, self.now.wall)).map(|owner| &owner.id)
    }

    /// The session's parent, then that one's, and so on.
    pub fn ancestors(&self, id: &SessionId) -> Vec<SessionId> {
        let parent = |id: &SessionId| self.sessions.get(id)?.parent.clone();
        // Bounded, since a host could report a session as its own ancestor.
        std::iter::successors(parent(id), parent).take_while(|ancestor| ancestor != id).take(8).collect()
    }

    fn with_plans(&mut self, id: &SessionId) -> Option<SessionWithPlans<'_>> {
        let session = self.sessions.get_mut(id)?;
        let plans = self.plans.values_mut().filter(|plan| plan.session.as_ref() == Some(id)).collect();
        Some(SessionWithPlans { session, plans, now: self.now })
    }

    fn each_session(&mut self, action: impl Fn(&mut SessionWithPlans)) {
        let mut owned: BTreeMap<SessionId, Vec<&mut Plan>> = BTreeMap::new();
        for plan in self.plans.values_mut() {
            if let Some(owner) = plan.session.clone() {
                owned.entry(owner).or_default().push(plan);
            }
        }
        for (id, session) in self.sessions.iter_mut() {
            action(&mut SessionWithPlans {
                session,
                plans: owned.remove(id).unwrap_or_default(),
                now: self.now,
            });
        }
    }

    /// The plan that this transaction has made.
    fn new_plan(&self) -> Option<&Plan> {
        self.plans.get(self.new_plan_id.as_ref()?)
    }

    fn revisions_from(&self, plan: &PlanId, version: u32) -> Vec<Revision> {
        self.history.get(plan).into_iter().flatten().filter(|r| r.version >= version).cloned().collect()
    }

    /// Makes the session and its parent if they are new, and takes in what the host says of it.
    fn register(&mut self, id: &SessionId, parent: Option<&SessionId>, facts: &Facts) -> &mut Session {
        for id in parent.into_iter().chain([id]) {
            if self.sessions.get(id).is_none() {
                self.add_session(Session::new(id.clone(), self.now));
            }
        }
        let session = self.sessions.get_mut(id).expect("added above");
        session.parent = session.parent.take().or_else(|| parent.filter(|parent| *parent != id).cloned());
        session.facts.learn(facts);
        session
    }

    /// Applies an event to its session, to that one's ancestors, and to subagents that it cuts off.
    fn observe(&mut self, id: &SessionId, event: Event, call_id: Option<&str>) {
        let children =
            |records: &Self| records.sessions.get(id).map(|s| s.working_children.clone()).unwrap_or_default();
        let were_working = children(self);
        self.follow_messages(id, event);
        self.observe_in(id, event, None, call_id);
        for ancestor in self.ancestors(id) {
            self.observe_in(&ancestor, event, Some(id), call_id);
        }
        let still_working = children(self);
        for child in were_working.iter().filter(|child| !still_working.contains(child)) {
            self.observe_in(child, Event::Ended, None, None);
        }
    }

    fn observe_in(&mut self, id: &SessionId, event: Event, by: Option<&SessionId>, call_id: Option<&str>) {
        if event != Event::Noted {
            self.call_off_nudge(id, Reason::NewActivity);
        }
        self.logging_state(id, |session| session.observe(event, by, call_id));
    }

    fn logging_state(&mut self, id: &SessionId, action: impl FnOnce(&mut SessionWithPlans)) {
        let Some(mut entry) = self.with_plans(id) else { return };
        let before = entry.session.state();
        action(&mut entry);
        let state = entry.session.state();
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
        self.log(id, state.into(), None, text.into());
    }

    fn log(&mut self, session: &SessionId, kind: &str, reason: Option<&str>, text: String) {
        self.new_activity.push(Activity {
            at: self.now.wall,
            session: session.clone(),
            plan: self.sessions.get(session).and_then(|session| session.plans.current.clone()),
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
        let before = self.plan(id)?;
        let mut plan = before.clone();
        let result = change(&mut plan, now)?;
        plan.reconcile();
        let changes = plan.changes_since(before);
        plan.repeat_instructions(&changes, now);
        if plan.session != before.session {
            plan.outbox.iter_mut().for_each(Message::send_again);
        }
        if plan.status != before.status {
            let by_child = self.owner(&plan).is_some_and(|owner| owner.parent.is_some());
            plan.unseen = plan.status == PlanStatus::Completed && before.version > 0 && !by_child;
            plan.dismissed = false;
        }
        if !changes.is_empty() {
            plan.version += 1;
            plan.updated_at = now;
            if actor == Actor::Agent {
                plan.worked_at = now;
            }
            self.new_revisions.push(Revision {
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
            self.sync_timers(&owner);
        }
        Ok(result)
    }

    fn touch(&mut self, session: &SessionId) {
        if let Some(mut entry) = self.with_plans(session) {
            entry.touch();
        }
    }

    fn sync_timers(&mut self, session: &SessionId) {
        if let Some(mut entry) = self.with_plans(session) {
            entry.sync_timers(entry.now.wall);
        }
    }

    /// Makes a new plan, owned by `session` and current there.
    fn create<T>(
        &mut self,
        session: Option<&SessionId>,
        actor: Actor,
        fill: impl FnOnce(&mut Plan, Millis) -> Result<T, Refusal>,
    ) -> Result<PlanId, Refusal> {
        let id = self.new_plan_id.clone().expect("the operation asked for a new plan's id");
        let location = session.and_then(|id| self.sessions.get(id)?.facts.location.clone());
        self.plans.insert(id.clone(), Plan { location, ..Plan::new(id.clone(), self.now.wall) });
        self.change(&id, actor, |plan, now| {
            plan.session = session.cloned();
            fill(plan, now)
        })
        // A refused list from a host does not undo its report, so the empty plan must not stay.
        .inspect_err(|_| drop(self.plans.remove(&id)))?;
        if let Some(session) = session {
            self.set_current(session, Some(&id), actor)?;
            if actor == Actor::Agent {
                // After the switch, so that the turn's time so far does not go to the previous plan.
                self.touch(session);
                self.sync_timers(session);
            }
        }
        Ok(id)
    }

    /// Sets a session's current plan. The previous one is abandoned, unless it may be another chat's.
    fn set_current(&mut self, id: &SessionId, plan: Option<&PlanId>, actor: Actor) -> Result<(), Refusal> {
        let Some(session) = self.sessions.get_mut(id) else { return Ok(()) };
        let previous = std::mem::replace(&mut session.plans.current, plan.cloned());
        let left_behind = previous.filter(|previous| Some(previous) != plan);
        session.plans.others.retain(|other| Some(other) != plan);
        if plan.is_some() {
            session.plans.deleted.clear();
        }
        if session.anonymous {
            session.plans.others.extend(left_behind);
        } else if let Some(previous) =
            left_behind.filter(|p| self.plans.get(p).is_some_and(|p| p.session.as_ref() == Some(id)))
        {
            self.change(&previous, Actor::System, |plan, now| {
                if actor == Actor::Agent && plan.status == PlanStatus::Active {
                    plan.outbox.post(Notice::Abandoned, now);
                }
                plan.abandon();
                Ok(())
            })?;
        }
        self.sync_timers(id);
        Ok(())
    }

    /// Stops the old owner's time on a plan that is about to move to `to`.
    fn disown(&mut self, id: &PlanId, to: &SessionId) {
        let owner = self.plans.get(id).and_then(|plan| plan.session.clone()).filter(|owner| owner != to);
        if let Some(mut entry) = owner.and_then(|owner| self.with_plans(&owner)) {
            if entry.session.plans.holds(id) {
                entry.session.outbox.post(Notice::TakenOver { plan: id.clone() }, entry.now.wall);
            }
            entry.let_go(id);
        }
    }
}
