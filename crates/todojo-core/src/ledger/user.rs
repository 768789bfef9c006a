//! What the user does, from the windows and from the command line.

use serde::Deserialize;

use super::Ledger;
use crate::keep_going::Reason;
use crate::plan::{Actor, Command, PlanStatus, Revision, TaskPatch};
use crate::{Code, PlanId, Refusal, SessionId, TaskId};

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Edit {
    /// At the end, unless `after` is given.
    Add {
        title: String,
        description: Option<String>,
        after: Option<TaskId>,
    },
    Update {
        task: TaskId,
        patch: TaskPatch,
    },
    /// To the top, unless `after` is given.
    Move {
        task: TaskId,
        after: Option<TaskId>,
    },
    /// Unblocks the task, and passes the text on to the agent.
    Answer {
        task: TaskId,
        text: String,
    },
    /// Takes back the edit that made this version.
    Undo {
        version: u32,
    },
    /// Moves the plan to history.
    Clear,
}

impl Ledger {
    /// `undone` is the revision that an undo names. Returns the version made, if anything changed.
    pub fn edit(
        &mut self,
        id: &PlanId,
        edit: &Edit,
        undone: Option<&Revision>,
    ) -> Result<Option<u32>, Refusal> {
        let version = self.plan(id)?.version;
        self.change(id, Actor::User, |plan, now| {
            if *edit != Edit::Clear {
                plan.revive();
            }
            let command = match edit.clone() {
                Edit::Add { title, description, after } => Command::Add { title, description, after },
                Edit::Update { task, patch } => Command::Update(vec![(task, patch)]),
                Edit::Move { task, after } => return plan.place(task, after),
                Edit::Answer { task, text } => return plan.answer(task, &text, now),
                Edit::Undo { version } => {
                    let missing =
                        || Refusal::new(Code::NotFound, format!("Plan {id} has no version {version}."));
                    return plan.undo(undone.ok_or_else(missing)?, now);
                }
                Edit::Clear => {
                    plan.traits.cleared_by_user |= plan.status == PlanStatus::Active;
                    plan.unseen = false;
                    plan.abandon();
                    return Ok(());
                }
            };
            plan.apply(&command, Actor::User, now).map(drop)
        })?;
        if let Some(owner) = self.plan(id)?.session.clone() {
            self.call_off_nudge(&owner, Reason::NewActivity);
        }
        Ok(Some(self.plan(id)?.version).filter(|made| *made != version))
    }

    pub fn delete(&mut self, id: &PlanId) -> Result<(), Refusal> {
        self.plan(id)?;
        self.plans.remove(id);
        for session in self.sessions.values_mut() {
            session.plan.take_if(|current| current == id);
        }
        self.each_desk(|desk| desk.sync(desk.now.wall));
        Ok(())
    }

    /// Takes a row off the board until its agent needs the user or touches its plan.
    pub fn dismiss(&mut self, session: &SessionId, plan: Option<&PlanId>) {
        if let Some(plan) = plan.and_then(|plan| self.plans.get_mut(plan)) {
            plan.dismissed = true;
        }
        if let Some(session) = self.sessions.get_mut(session) {
            session.dismissed = true;
        }
    }

    /// Sets the user's choice for one session, or with none returns it to the setting.
    pub fn set_keep_going(&mut self, id: &SessionId, choice: Option<bool>) {
        if choice == Some(false) {
            self.cancel_nudge(id);
        }
        if let Some(session) = self.sessions.get_mut(id) {
            session.keep_going.choice = choice;
            session.keep_going.cancelled &= choice != Some(true);
        }
    }

    pub fn cancel_nudge(&mut self, id: &SessionId) {
        if self.call_off_nudge(id, Reason::Cancelled) {
            self.sessions.entry(id.clone()).and_modify(|session| session.keep_going.cancelled = true);
        }
    }
}
