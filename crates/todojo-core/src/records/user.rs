//! What the user does, from the windows and from the command line.

use serde::{Deserialize, Serialize};

use super::Records;
use crate::keep_going::{KeepGoing, Reason};
use crate::outbox::Notice;
use crate::plan::{
    Actor, Command, Plan, PlanStatus, Position, Revision, Status, TaskAction, TaskPatch, title_hash,
};
use crate::{Code, Millis, PlanId, Refusal, SessionId, TaskId, reply, text};

/// One change that the user makes to a plan.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Edit {
    /// At the end, unless `after` is given.
    Add { title: String, description: Option<String>, after: Option<TaskId> },
    /// Sets any of a task's fields. It is refused if a text in `expected` is not the stored one.
    Update {
        task: TaskId,
        patch: TaskPatch,
        #[cfg_attr(test, ts(optional))]
        expected: Option<TaskPatch>,
    },
    /// One of the actions that the task's view offers.
    Act { task: TaskId, action: TaskAction },
    /// Changes the task's place in the list.
    Move { task: TaskId, to: Position },
    /// Unblocks the task, and passes the text on to the agent. It is refused if the task's reason is not `expected`.
    Answer {
        task: TaskId,
        text: String,
        #[cfg_attr(test, ts(optional = nullable))]
        expected: Option<String>,
    },
    /// Takes back the edit that made this version.
    Undo { version: u32 },
    /// Moves the plan to history.
    Clear,
    /// Brings a cleared or abandoned plan back.
    Restore,
}

impl Edit {
    /// `history` begins with the revision that an undo names.
    fn apply(&self, plan: &mut Plan, history: &[Revision], now: Millis) -> Result<(), Refusal> {
        let (task, patch) = match self.clone() {
            Edit::Update { task, patch, expected } => {
                plan.expect(task, &expected.unwrap_or_default())?;
                (task, patch)
            }
            Edit::Act { task, action } => (task, TaskPatch::status(action.result())),
            Edit::Add { title, description, after } => {
                plan.revive();
                return plan.apply(&Command::Add { title, description, after }, Actor::User, now).map(drop);
            }
            Edit::Move { task, to } => return plan.move_task(task, to),
            Edit::Answer { task, text, expected } => {
                plan.expect(task, &TaskPatch { reason: expected, ..TaskPatch::default() })?;
                return plan.answer(task, &text, now);
            }
            Edit::Undo { version } => {
                let found = history.split_first().filter(|(first, _)| first.version == version);
                let missing =
                    || Refusal::new(Code::NotFound, format!("Plan {} has no version {version}.", plan.id));
                let (revision, later) = found.ok_or_else(missing)?;
                return plan.undo(revision, later, now);
            }
            Edit::Clear => {
                plan.flags.cleared_by_user |= plan.status == PlanStatus::Active;
                plan.unseen = false;
                plan.abandon();
                return Ok(());
            }
            Edit::Restore => {
                plan.revive();
                return Ok(());
            }
        };
        // Only an edit that asks for work brings an abandoned plan back.
        if patch.status == Some(Status::Active) {
            plan.revive();
            if !plan.flags.parallel {
                plan.requeue_active_except(Some(task), now);
            }
        }
        plan.apply(&Command::Update(vec![(task, patch)]), Actor::User, now).map(drop)
    }
}

/// What came of an `Edit`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Edited {
    /// The version that it made, for an undo to name. None if nothing changed.
    pub version: Option<u32>,
    pub added: Option<TaskId>,
    /// Such as "6/12 done. Now T7: Verify the login flow".
    pub progress: String,
}

impl Records {
    pub fn edit(&mut self, id: &PlanId, edit: &Edit) -> Result<Edited, Refusal> {
        let before = self.plan(id)?.clone();
        let history =
            if let Edit::Undo { version } = edit { self.revisions_from(id, *version) } else { Vec::new() };
        self.change(id, Actor::User, |plan, now| {
            edit.apply(plan, &history, now)?;
            plan.reconcile();
            let moved = if let Edit::Move { task, .. } = edit { Some(*task) } else { None };
            plan.record_user_changes(&before, moved, now);
            Ok(())
        })?;
        if let Some(owner) = &before.session {
            self.call_off_nudge(owner, Reason::NewActivity);
            // A restored plan is its agent's again, unless that has begun another.
            let is_restored =
                before.status == PlanStatus::Abandoned && self.plan(id)?.status == PlanStatus::Active;
            if is_restored
                && self.current_plan(owner).is_none_or(|current| current.status != PlanStatus::Active)
            {
                self.set_current(owner, Some(id), Actor::User)?;
            }
        }
        let plan = self.plan(id)?;
        Ok(Edited {
            version: Some(plan.version).filter(|made| *made != before.version),
            added: matches!(edit, Edit::Add { .. }).then_some(TaskId(plan.last_number)),
            progress: reply::progress(plan),
        })
    }

    pub fn delete(&mut self, id: &PlanId) -> Result<(), Refusal> {
        let plan = self.plan(id)?.clone();
        self.plans.remove(id);
        let owner = plan.session.as_ref().and_then(|owner| self.sessions.get_mut(owner));
        if let Some(owner) = owner.filter(|owner| owner.plans.holds(id)) {
            owner.plans.current.take_if(|current| current == id);
            owner.plans.others.retain(|other| other != id);
            owner.plans.deleted = plan.listed().map(|task| title_hash(task.listed_title())).collect();
            owner.outbox.post(Notice::Deleted { plan: id.clone() }, self.now.wall);
        }
        self.each_session(|session| session.sync_timers(session.now.wall));
        Ok(())
    }

    /// Takes a row off the board until its agent needs the user or touches its plan.
    pub fn dismiss(&mut self, session: &SessionId, plan: Option<&PlanId>) -> Result<(), Refusal> {
        // Either may be gone by now, and the row should leave all the same.
        if let Some(plan) = plan.and_then(|plan| self.plans.get_mut(plan)) {
            plan.dismissed = true;
        }
        if let Some(session) = self.sessions.get_mut(session) {
            session.dismissed = true;
        }
        Ok(())
    }

    /// Sets the user's choice for one session, which comes before the setting.
    pub fn set_keep_going(&mut self, id: &SessionId, on: bool) -> Result<(), Refusal> {
        if !on {
            self.cancel_nudge(id)?;
        }
        let record = self.keep_going(id)?;
        record.choice = Some(on);
        record.cancelled &= !on;
        Ok(())
    }

    /// Returns the sessions that were switched on one by one to the setting.
    pub fn drop_choices_to_keep_going(&mut self) -> Result<(), Refusal> {
        for session in self.sessions.values_mut() {
            session.keep_going.choice.take_if(|on| *on);
        }
        Ok(())
    }

    pub fn cancel_nudge(&mut self, id: &SessionId) -> Result<(), Refusal> {
        let was_running = self.call_off_nudge(id, Reason::Cancelled);
        self.keep_going(id)?.cancelled |= was_running;
        Ok(())
    }

    fn keep_going(&mut self, id: &SessionId) -> Result<&mut KeepGoing, Refusal> {
        let missing = || {
            Refusal::new(
                Code::NotFound,
                format!("There is no session \"{}\".", text::clip(&id.to_string(), 80)),
            )
        };
        Ok(&mut self.sessions.get_mut(id).ok_or_else(missing)?.keep_going)
    }
}
