//! An agent's calls to our tools.

use super::Records;
use crate::plan::{Actor, Command, ListWrite, NewPlan, Plan, PlanStatus};
use crate::session::{Event, Facts};
use crate::tools::Dialect;
use crate::{Code, PlanId, Refusal, SessionId, TaskId, reply};

/// Who makes a call.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Caller {
    pub session: SessionId,
    pub parent: Option<SessionId>,
    /// The session stands for an MCP connection, because the host names none.
    pub anonymous: bool,
    pub expects_hooks: bool,
    pub facts: Facts,
}

/// What an agent asks through one of our tools. A plan that is left out is the session's current one.
#[derive(Clone, Debug, PartialEq)]
pub enum Call {
    Create(NewPlan),
    Change {
        plan: Option<PlanId>,
        command: Command,
    },
    Get {
        plan: Option<PlanId>,
    },
    WriteList(Dialect, ListWrite),
    ReadList(Dialect),
    /// The store finds the plans, as the records hold only a few.
    Search {
        query: String,
    },
}

/// What came of a `Call`.
#[derive(Clone, Debug, PartialEq)]
pub struct CallOutcome {
    /// The reply to the agent.
    pub text: String,
    /// The plan that the call made.
    pub created: Option<PlanId>,
}

impl Records {
    pub fn call(&mut self, caller: &Caller, call: &Call) -> Result<CallOutcome, Refusal> {
        let id = &caller.session;
        let mut facts = caller.facts.clone();
        // The server stays in the folder in which it was launched, but hooks follow the agent.
        let family = [id].into_iter().chain(&caller.parent).filter_map(|id| self.sessions.get(id));
        let reported = family.filter(|s| s.hooks.last_at.is_some()).find_map(|s| s.facts.location.clone());
        facts.location = reported.or(facts.location);
        let session = self.register(id, caller.parent.as_ref(), &facts);
        session.anonymous = caller.anonymous;
        session.hooks.expected = caller.expects_hooks;
        let carries_edits = !session.capabilities.may_drop_replies || session.hooks.last_at.is_none();
        self.observe(id, Event::Called, None);

        let (plan, text) = match call {
            Call::Create(new) => {
                let plan = self.create(Some(id), Actor::Agent, |plan, now| plan.fill(new, now))?;
                let text = format!("Plan {plan}. {}", reply::progress(self.plan(&plan)?));
                (Some(plan), text)
            }
            Call::Change { plan, command } => {
                let plan = self.choose_plan(id, plan.as_ref(), true)?;
                let text = self.command(id, &plan, command)?;
                (Some(plan), text)
            }
            Call::Get { plan } => {
                let plan = self.choose_plan(id, plan.as_ref(), false)?;
                let text = reply::whole(self.plan(&plan)?);
                (Some(plan), text)
            }
            Call::WriteList(dialect, write) => {
                let kept = self.write_list(id, write, false)?;
                let plan = self.current_plan(id);
                let kept = plan.and_then(|plan| reply::kept_for_user(plan, &kept));
                (
                    plan.map(|plan| plan.id.clone()),
                    reply::join([Some(dialect.after_write(plan, write)), kept]),
                )
            }
            Call::ReadList(dialect) => {
                let plan = self.current_plan(id);
                (plan.map(|plan| plan.id.clone()), dialect.listing(plan))
            }
            Call::Search { .. } => (None, String::new()),
        };
        self.renew(id);
        // Only the plan's own agent takes the notices, or another that reads the plan would use them up.
        let own =
            plan.and_then(|plan| self.plans.get_mut(&plan)).filter(|plan| plan.session.as_ref() == Some(id));
        let notices = own.filter(|_| carries_edits).and_then(Plan::take_notices);
        let text = match notices {
            Some(notices) if text.contains('\n') => format!("{text}\n{notices}"),
            notices => reply::join([Some(text), notices]),
        };
        Ok(CallOutcome { text, created: self.new_plan().map(|plan| plan.id.clone()) })
    }

    /// The plan that a call means.
    fn choose_plan(&self, id: &SessionId, named: Option<&PlanId>, writes: bool) -> Result<PlanId, Refusal> {
        if let Some(named) = named {
            return self.plan(named).map(|plan| plan.id.clone());
        }
        let session = self.sessions.get(id);
        let could_mean = |plan: &&Plan| {
            let is_own = plan.status == PlanStatus::Active && plan.session.as_ref() == Some(id);
            is_own && session.is_some_and(|session| session.anonymous || session.drives(plan))
        };
        let candidates: Vec<_> = self.plans.values().filter(could_mean).collect();
        match (&candidates[..], self.current_plan(id)) {
            ([only], _) => Ok(only.id.clone()),
            ([], Some(plan)) if writes && plan.status == PlanStatus::Abandoned => {
                let by = if plan.flags.cleared_by_user { " by the user" } else { "" };
                let message = format!("Plan {} was cleared{by}.", plan.id);
                Err(Refusal::new(Code::Conflict, message).instead("create_task_plan for new work"))
            }
            ([], Some(plan)) => Ok(plan.id.clone()),
            ([], None) => Err(Refusal::new(Code::NotFound, "This session has no plan.")
                .instead("create_task_plan, or pass a plan_id from list_task_plans")),
            (several, _) => {
                let named = several
                    .iter()
                    .take(10)
                    .map(|p| format!("{} ({})", p.id, crate::text::clip(p.name(), 40)));
                let message = format!("Several plans are active: {}.", named.collect::<Vec<_>>().join(", "));
                Err(Refusal::new(Code::Ambiguous, message).instead("it again with plan_id"))
            }
        }
    }

    fn command(&mut self, caller: &SessionId, id: &PlanId, command: &Command) -> Result<String, Refusal> {
        let owner = self.plan(id)?.session.clone();
        let for_ancestor = owner.as_ref().is_some_and(|owner| self.ancestors(caller).contains(owner));
        let takes_over = command.starts_a_task() && !for_ancestor;
        let driver =
            if takes_over { Some(caller.clone()) } else { owner.filter(|o| o == caller || for_ancestor) };
        if let Some(driver) = &driver {
            self.touch(driver);
            self.disown(id, driver);
        }
        let kept = self.change(id, Actor::Agent, |plan, now| {
            plan.revive();
            plan.dismissed = false;
            plan.flags.mirrored = false;
            plan.session = driver.clone().or(plan.session.take());
            plan.apply(command, Actor::Agent, now)
        })?;
        if driver.as_ref() == Some(caller) && self.plan(id)?.status == PlanStatus::Active {
            self.set_current(caller, Some(id))?;
        }
        let plan = self.plan(id)?;
        let added =
            matches!(command, Command::Add { .. }).then(|| format!("Added {}.", TaskId(plan.last_number)));
        Ok(reply::join([added, Some(reply::progress(plan)), reply::kept_for_user(plan, &kept)]))
    }

    /// Writes a list to the session's current plan, or to a new one if it is new work.
    /// Returns the tasks that were kept as the user had set them.
    pub(super) fn write_list(
        &mut self,
        id: &SessionId,
        write: &ListWrite,
        mirrored: bool,
    ) -> Result<Vec<TaskId>, Refusal> {
        let current = self.current_plan(id);
        let is_new = write.is_new_work(current);
        let target = current.filter(|plan| plan.status != PlanStatus::Abandoned).map(|plan| plan.id.clone());
        // A plan made with our tools wins over the host's own list, also for the rest of its last turn.
        let same_turn = self.sessions.get(id).is_some_and(|session| session.plans.touched);
        let wins =
            |plan: &Plan| !plan.flags.mirrored && (plan.status == PlanStatus::Active || same_turn || !is_new);
        if mirrored && current.is_some_and(wins) {
            return Ok(Vec::new());
        }
        if is_new {
            self.create(Some(id), Actor::Agent, |plan, now| {
                plan.flags.mirrored = mirrored;
                plan.write(write, now)
            })?;
            return Ok(Vec::new());
        }
        let Some(target) = target else {
            return match write {
                ListWrite::Replace(_) | ListWrite::Clear => Ok(Vec::new()),
                _ => Err(Refusal::new(Code::NotFound, "The list is empty. Add an item first.")),
            };
        };
        self.touch(id);
        let kept = self.change(&target, Actor::Agent, |plan, now| {
            plan.dismissed = false;
            plan.write(write, now)
        })?;
        if *write == ListWrite::Clear || *write == ListWrite::Replace(Vec::new()) {
            self.set_current(id, None)?;
        }
        Ok(kept)
    }
}
