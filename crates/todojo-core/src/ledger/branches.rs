//! Forks, and conversations that go back in time. A copy carries no time, so none is counted twice.

use super::Ledger;
use crate::plan::{Actor, PlanStatus, Revision};
use crate::session::Branch;
use crate::{PlanId, Refusal, SessionId};

impl Ledger {
    /// Makes an independent plan from `source` as it was before the revisions in `later`.
    pub fn fork(&mut self, source: &PlanId, later: &[Revision]) -> Result<PlanId, Refusal> {
        let source = self.plan(source)?.clone();
        self.create(None, Actor::User, |plan, now| plan.copy_from(&source, later, now))
    }

    pub(super) fn follow_branch(
        &mut self,
        id: &SessionId,
        branch: &Branch,
        later: &[Revision],
    ) -> Result<(), Refusal> {
        let source = match branch {
            Branch::Empty => None,
            Branch::At { plan, .. } => self.plans.get(plan),
            Branch::Of(_) if self.current_plan(id).is_some() => return Ok(()),
            Branch::Of(parent) => self.current_plan(parent).filter(|plan| plan.status == PlanStatus::Active),
        };
        let Some(source) = source.cloned() else { return self.point(id, None) };

        // The user's later edits belong to this branch too. Only the agent's belong to another.
        let at_tip = later.iter().all(|revision| revision.actor != Actor::Agent);
        if at_tip && source.session.as_ref() == Some(id) {
            if !source.traits.cleared_by_user {
                self.change(&source.id, Actor::System, |plan, _| {
                    plan.revive();
                    Ok(())
                })?;
            }
            return self.point(id, Some(&source.id));
        }
        let later = if at_tip { &[] } else { later };
        let mut copy = source.clone();
        copy.copy_from(&source, later, self.now.wall)?;
        if copy.left() == 0 || (at_tip && source.traits.cleared_by_user) {
            return self.point(id, None);
        }
        if let Some(session) = self.sessions.get_mut(id) {
            session.touched = false;
        }
        self.create(Some(id), Actor::System, |plan, now| plan.copy_from(&copy, &[], now)).map(drop)
    }
}
