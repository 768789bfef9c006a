//! Forks, and conversations that go back in time. A copy carries no time, so none is counted twice.

use super::Records;
use crate::plan::{Actor, PlanStatus};
use crate::session::Branch;
use crate::{Code, PlanId, Refusal, SessionId};

impl Records {
    /// Makes an independent plan from a version of another, by default its latest.
    pub fn fork(&mut self, id: &PlanId, at: Option<u32>) -> Result<PlanId, Refusal> {
        let source = self.plan(id)?.clone();
        let (at, all) = (at.unwrap_or(source.version), self.revisions_from(id, 0));
        let Some(position) = all.iter().position(|revision| revision.version == at) else {
            let first = all.first().map_or(source.version, |revision| revision.version);
            let message = format!("Plan {id} has no version {at}; it has {first} to {}.", source.version);
            return Err(Refusal::new(Code::NotFound, message));
        };
        self.create(None, Actor::User, |plan, now| plan.copy_from(&source, &all[position + 1..], now))
    }

    pub(super) fn follow_branch(&mut self, id: &SessionId, branch: &Branch) -> Result<(), Refusal> {
        let source = match branch {
            Branch::Empty => None,
            Branch::At { plan, .. } => self.plans.get(plan),
            Branch::Of(_) if self.current_plan(id).is_some() => return Ok(()),
            Branch::Of(parent) => self.current_plan(parent).filter(|plan| plan.status == PlanStatus::Active),
        };
        let Some(source) = source.cloned() else { return self.set_current(id, None, Actor::System) };

        let later = match branch {
            Branch::At { plan, version } => self.revisions_from(plan, version.saturating_add(1)),
            _ => Vec::new(),
        };
        // Later changes by the agent were made on another branch of the conversation. The user's apply to all.
        let at_tip = later.iter().all(|revision| revision.actor != Actor::Agent);
        if at_tip && source.session.as_ref() == Some(id) {
            if !source.flags.cleared_by_user {
                self.change(&source.id, Actor::System, |plan, _| {
                    plan.revive();
                    Ok(())
                })?;
            }
            return self.set_current(id, Some(&source.id), Actor::System);
        }
        let later = if at_tip { &[] } else { &later[..] };
        let mut copy = source.clone();
        copy.copy_from(&source, later, self.now.wall)?;
        if copy.left() == 0 || (at_tip && source.flags.cleared_by_user) {
            return self.set_current(id, None, Actor::System);
        }
        if let Some(session) = self.sessions.get_mut(id) {
            session.plans.touched = false;
        }
        self.create(Some(id), Actor::System, |plan, now| plan.copy_from(&copy, &[], now)).map(drop)
    }
}
