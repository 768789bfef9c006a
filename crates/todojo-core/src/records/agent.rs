//! An agent's calls to our tools.

use super::Records;
use crate::outbox::Notice;
use crate::plan::{Actor, Command, Kept, ListWrite, NewPlan, Plan, PlanStatus};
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
    /// The reply to the agent, or what follows the refusal.
    pub text: String,
    /// The call was refused, and only its messages have gone out.
    pub refusal: Option<Refusal>,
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
        let hook_carries_messages = session.capabilities.may_drop_replies && session.hooks.last_at.is_some();
        self.observe(id, Event::Called, None);

        // A refused call changes nothing, but is often refused because of an edit, so it still tells of those.
        let unchanged = self.has_due_messages(id).then(|| self.clone());
        let (reply, kept) = match (self.carry_out(id, call), unchanged) {
            (Ok((text, kept)), _) => (Ok(text), kept),
            (Err(refusal), None) => return Err(refusal),
            (Err(refusal), Some(unchanged)) => {
                *self = unchanged;
                (Err(refusal), None)
            }
        };
        self.renew(id);
        let needs_explaining =
            reply.is_err() || kept.as_ref().is_some_and(|(_, kept)| *kept != Kept::default());
        if needs_explaining || matches!(call, Call::Get { .. } | Call::ReadList(_)) {
            self.await_answer(id);
        }
        let messages = (needs_explaining || !hook_carries_messages).then(|| self.offer(id)).flatten();
        let kept = kept.and_then(|(plan, kept)| self.kept_words(&plan, &kept));
        if hook_carries_messages && self.receipt.take().is_some() {
            self.send_again(id);
        }
        let with_messages = |text: String| match messages {
            Some(messages) if text.contains('\n') => format!("{text}\n{messages}"),
            messages => reply::join([Some(text), messages]),
        };
        let (text, refusal) = match reply {
            Ok(text) => (with_messages(reply::join([Some(text), kept])), None),
            Err(refusal) => (with_messages(String::new()), Some(refusal)),
        };
        Ok(CallOutcome { text, refusal, created: self.new_plan().map(|plan| plan.id.clone()) })
    }

    /// Returns the reply, and the parts of a write that were not applied to its plan.
    fn carry_out(
        &mut self,
        id: &SessionId,
        call: &Call,
    ) -> Result<(String, Option<(PlanId, Kept)>), Refusal> {
        Ok(match call {
            Call::Create(new) => {
                let plan = self.create(Some(id), Actor::Agent, |plan, now| plan.fill(new, now))?;
                (format!("Plan {plan}. {}", reply::progress(self.plan(&plan)?)), None)
            }
            Call::Change { plan, command } => {
                let plan = self.choose_plan(id, plan.as_ref(), true)?;
                let (text, kept) = self.command(id, &plan, command)?;
                (text, Some((plan, kept)))
            }
            Call::Get { plan } => {
                (reply::whole(self.plan(&self.choose_plan(id, plan.as_ref(), false)?)?), None)
            }
            Call::WriteList(dialect, write) => {
                let kept = self.write_list(id, write, Some(*dialect))?;
                (dialect.after_write(self.current_plan(id), write), kept)
            }
            Call::ReadList(dialect) => (dialect.listing(self.current_plan(id)), None),
            Call::Search { .. } => (String::new(), None),
        })
    }

    /// Call it after `offer`, so that it does not repeat what the same reply tells.
    pub(super) fn kept_words(&self, id: &PlanId, kept: &Kept) -> Option<String> {
        let (plan, offered_at) =
            (self.plans.get(id)?, self.receipt.as_ref().map(|receipt| receipt.offered_at));
        let in_this_reply =
            || plan.outbox.iter().filter(|message| offered_at.is_some() && message.offered_at == offered_at);
        reply::kept_for_user(plan, kept, |task| {
            in_this_reply().any(|message| message.notice.edited_task() == Some(task))
        })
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
            ([], Some(plan)) if writes && plan.status == PlanStatus::Abandoned => Err(in_history(plan)),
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

    fn command(
        &mut self,
        caller: &SessionId,
        id: &PlanId,
        command: &Command,
    ) -> Result<(String, Kept), Refusal> {
        let plan = self.plan(id)?;
        if plan.status == PlanStatus::Abandoned
            && plan.outbox.notices().any(|notice| *notice == Notice::Cleared)
        {
            return Err(in_history(plan));
        }
        let owner = plan.session.clone();
        let for_ancestor = owner.as_ref().is_some_and(|owner| self.ancestors(caller).contains(owner));
        let takes_over = command.starts_a_task() && !for_ancestor;
        if takes_over && self.used_by(plan).is_some_and(|user| user != caller) {
            let message =
                format!("Plan {id} is in use by another session, which is working or waits for the user.");
            return Err(Refusal::new(Code::Conflict, message).instead("create_task_plan for your own work"));
        }
        let driver =
            if takes_over { Some(caller.clone()) } else { owner.filter(|o| o == caller || for_ancestor) };
        if let Some(driver) = &driver {
            self.touch(driver);
            self.disown(id, driver);
        }
        let kept = self.change(id, Actor::Agent, |plan, now| {
            plan.revive();
            plan.dismissed = false;
            (plan.flags.mirrored, plan.flags.dialect) = (false, None);
            plan.session = driver.clone().or(plan.session.take());
            plan.write_as_agent(false, |plan| plan.apply(command, Actor::Agent, now))
        })?;
        if driver.as_ref() == Some(caller) && self.plan(id)?.status == PlanStatus::Active {
            self.set_current(caller, Some(id), Actor::Agent)?;
        }
        let plan = self.plan(id)?;
        let added =
            matches!(command, Command::Add { .. }).then(|| format!("Added {}.", TaskId(plan.last_number)));
        Ok((reply::join([added, Some(reply::progress(plan))]), kept))
    }

    /// Writes a list to the session's current plan, or to a new one if it is new work. Without a dialect,
    /// it is the host's own list. Returns the parts that were not applied.
    pub(super) fn write_list(
        &mut self,
        id: &SessionId,
        write: &ListWrite,
        dialect: Option<Dialect>,
    ) -> Result<Option<(PlanId, Kept)>, Refusal> {
        let (current, mirrored) = (self.current_plan(id), dialect.is_none());
        let is_new = write.is_new_work(current);
        let target = current.filter(|plan| plan.status != PlanStatus::Abandoned).map(|plan| plan.id.clone());
        let Some(session) = self.sessions.get(id) else { return Ok(None) };
        // A plan made with our tools wins over the host's own list, also for the rest of its last turn.
        let wins = |plan: &Plan| {
            !plan.flags.mirrored && (plan.status == PlanStatus::Active || session.plans.touched || !is_new)
        };
        if mirrored && current.is_some_and(wins) {
            return Ok(None);
        }
        if write.continues(&session.plans.deleted) {
            return Err(Refusal::new(
                Code::Conflict,
                "This list is no longer shown, and was not saved. Write another only for new work.",
            ));
        }
        let apply = |plan: &mut Plan, now| {
            (plan.flags.mirrored, plan.flags.dialect, plan.dismissed) = (mirrored, dialect, false);
            plan.write_as_agent(true, |plan| plan.write(write, now))
        };
        if is_new {
            return self.create(Some(id), Actor::Agent, apply).map(|_| None);
        }
        let Some(target) = target else {
            return match write {
                ListWrite::Replace(_) | ListWrite::Clear => Ok(None),
                _ => Err(Refusal::new(Code::NotFound, "The list is empty. Add an item first.")),
            };
        };
        self.touch(id);
        let kept = self.change(&target, Actor::Agent, apply)?;
        if *write == ListWrite::Clear || *write == ListWrite::Replace(Vec::new()) {
            self.set_current(id, None, Actor::Agent)?;
        }
        Ok(Some((target, kept)))
    }
}

fn in_history(plan: &Plan) -> Refusal {
    Refusal::new(Code::Conflict, plan.why_in_history()).instead("create_task_plan for new work")
}
