//! A host's events, and what its agent is told in return.

use strum::EnumMessage;

use super::Records;
use crate::keep_going::{self, Decision, Reason};
use crate::plan::{Kept, PlanStatus};
use crate::session::{Event, Prompt, Report, TurnEnd};
use crate::settings::KeepGoingSettings;
use crate::{Millis, PlanId, SessionId, reply};

/// After this many tool calls without a write to the plan, the agent is reminded of it once.
const TOOLS_BEFORE_REMINDER: u32 = 20;

/// What came of a `Report`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ReportOutcome {
    /// Text for the agent, if the report takes context.
    pub context: Option<String>,
    /// A countdown has begun: wait this long, then call `nudge` with `due`.
    pub wait: Option<Millis>,
    pub due: Option<Millis>,
    pub created_plan: bool,
    /// The session's current plan, and its version.
    pub plan: Option<(PlanId, u32)>,
}

impl Records {
    pub fn report(&mut self, report: &Report, settings: &KeepGoingSettings) -> ReportOutcome {
        let (id, now) = (&report.session, self.now.wall);
        let session = self.register(id, report.parent.as_ref(), &report.facts);
        session.hooks.last_at = Some(now);
        if report.turn_id.is_some() || matches!(report.event, Event::Prompt(_)) {
            session.turn.id.clone_from(&report.turn_id);
        }
        self.observe(id, report.event, report.call_id.as_deref());

        // Refusals are dropped here: the host has already accepted its own list or branch, and cannot be told.
        if let Some(branch) = &report.branch {
            let _ = self.follow_branch(id, branch);
        }
        let kept = report.list.as_ref().and_then(|write| self.write_list(id, write, None).ok().flatten());

        let mut outcome = ReportOutcome::default();
        if let Event::TurnEnded(end) = report.event {
            outcome.wait = self.begin_countdown(id, end, settings);
            outcome.due = outcome.wait.map(|wait| now + wait);
        }
        if report.takes_context {
            outcome.context = self.context(id, kept);
        }
        outcome.created_plan = self.new_plan().is_some_and(|plan| plan.status == PlanStatus::Active);
        outcome.plan = self.current_plan(id).map(|plan| (plan.id.clone(), plan.version));
        outcome
    }

    /// Ends the countdown that was `due`, and returns the nudge unless something has spoken against it.
    pub fn nudge(
        &mut self,
        id: &SessionId,
        due: Millis,
        end: TurnEnd,
        settings: &KeepGoingSettings,
    ) -> Option<String> {
        let now = self.now.wall;
        self.sessions.get_mut(id)?.keep_going.countdown.take_if(|pending| *pending == due)?;
        self.consider(id, end, settings)?;
        let session = self.sessions.get_mut(id)?;
        let nudge = session.keep_going.record(self.plans.get(session.plans.current.as_ref()?)?, now);
        let text = reply::join([nudge, self.offer(id)]);
        self.log(id, "nudge", Some("work_left"), "Nudged to keep going".into());
        self.observe(id, Event::Prompt(Prompt::Automatic), None);
        Some(text)
    }

    fn begin_countdown(
        &mut self,
        id: &SessionId,
        end: TurnEnd,
        settings: &KeepGoingSettings,
    ) -> Option<Millis> {
        let wait = self.consider(id, end, settings)?;
        self.sessions.get_mut(id)?.keep_going.countdown = Some(self.now.wall + wait);
        self.log(id, "countdown", Some("work_left"), format!("Nudge in {}", crate::text::age(wait)));
        Some(wait)
    }

    /// The wait before a nudge, if there is to be one. Any other decision is recorded.
    fn consider(&mut self, id: &SessionId, end: TurnEnd, settings: &KeepGoingSettings) -> Option<Millis> {
        let plan = self.current_plan(id);
        match keep_going::decide(self.sessions.get(id)?, plan, end, settings, self.now.wall) {
            Decision::Nudge { wait } => return Some(wait),
            Decision::Hold(Reason::Off) if plan.is_none_or(|plan| plan.left() == 0) => {}
            Decision::Hold(reason) => self.log_decision(id, "no_nudge", "No nudge", reason),
            Decision::GiveUp(reason) => {
                self.sessions.get_mut(id)?.keep_going.gave_up_at.get_or_insert(self.now.wall);
                self.log_decision(id, "gave_up", "Gave up", reason);
            }
        }
        None
    }

    /// Returns whether a countdown was running.
    pub(super) fn call_off_nudge(&mut self, id: &SessionId, reason: Reason) -> bool {
        let was_running =
            self.sessions.get_mut(id).and_then(|session| session.keep_going.countdown.take()).is_some();
        if was_running {
            self.log_decision(id, "no_nudge", "No nudge", reason);
        }
        was_running
    }

    fn log_decision(&mut self, id: &SessionId, kind: &str, verdict: &str, reason: Reason) {
        let text = format!("{verdict}: {}", reason.get_message().unwrap_or_default());
        self.log(id, kind, Some(reason.into()), text);
    }

    fn context(&mut self, id: &SessionId, kept: Option<(PlanId, Kept)>) -> Option<String> {
        let session = self.sessions.get_mut(id)?;
        let plan = session.plans.current.as_ref().and_then(|plan| self.plans.get_mut(plan));
        let removed_by_user =
            plan.as_ref().map_or(!session.plans.deleted.is_empty(), |plan| plan.flags.cleared_by_user);
        let mut live = plan.filter(|plan| plan.status == PlanStatus::Active);
        if let (true, Some(plan)) = (std::mem::take(&mut session.plans.recap_due), &mut live) {
            plan.post_recap(self.now.wall);
        }
        let wants_one = live.is_some() || (session.parent.is_none() && !removed_by_user);
        let reminds =
            wants_one && !session.plans.reminded && session.plans.tools_since_touch >= TOOLS_BEFORE_REMINDER;
        session.plans.reminded |= reminds;
        let reminder = reminds.then(|| reply::reminder(live.as_deref()));

        let messages = self.offer(id);
        let kept = kept.and_then(|(plan, kept)| self.kept_words(&plan, &kept));
        if kept.is_some() {
            self.await_answer(id);
        }
        let kept = kept.map(|kept| if messages.is_some() { kept } else { format!("From ToDoJo: {kept}") });
        let parts: Vec<_> = [messages, kept, reminder].into_iter().flatten().collect();
        (!parts.is_empty()).then(|| parts.join("\n"))
    }
}
