//! A host's events, and what its agent is told in return.

use super::Ledger;
use crate::keep_going::{self, Decision, Reason};
use crate::plan::{Plan, PlanStatus, Revision};
use crate::session::{Event, Prompt, Report, State, TurnEnd};
use crate::settings::KeepGoingSettings;
use crate::{Millis, PlanId, SessionId, reply};

/// This many tool calls without a word to the plan earn one reminder.
const TOOLS_BEFORE_REMINDER: u32 = 20;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Response {
    /// Text for the agent, if the report takes context.
    pub context: Option<String>,
    /// A countdown has begun: wait this long, then call `nudge` with `due`.
    pub wait: Option<Millis>,
    pub due: Option<Millis>,
    pub created_plan: bool,
    /// The session's current plan, and its version.
    pub plan: Option<(PlanId, u32)>,
}

impl Ledger {
    /// `later` holds the revisions after the version that the report's branch names.
    pub fn report(&mut self, report: &Report, later: &[Revision], settings: &KeepGoingSettings) -> Response {
        let (id, now) = (&report.session, self.now.wall);
        let session = self.enrol(id, report.parent.as_ref(), &report.facts);
        session.last_hook = Some(now);

        self.observe(id, report.event);

        // The host has accepted its own list and branch, so nobody could act on a refusal of them.
        if let Some(branch) = &report.branch {
            let _ = self.follow_branch(id, branch, later);
        }
        let written = report.list.as_ref().and_then(|write| self.write_list(id, write, true).ok());
        let kept =
            self.current_plan(id).zip(written).and_then(|(plan, kept)| reply::kept_for_user(plan, &kept));

        let mut response = Response::default();
        if let Event::TurnEnded(end) = report.event {
            response.wait = self.begin_countdown(id, end, settings);
            response.due = response.wait.map(|wait| now + wait);
        }
        if report.takes_context {
            response.context = self.context(id, kept);
        }
        response.created_plan =
            self.plans.get(&self.spare_id).is_some_and(|plan| plan.status == PlanStatus::Active);
        response.plan = self.current_plan(id).map(|plan| (plan.id.clone(), plan.version));
        response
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
        let plan = self.plans.get_mut(session.plan.as_ref()?)?;
        let text = reply::join([session.keep_going.record(plan, now), plan.take_notices()]);
        self.log(id, "nudge", Some("work_left"), "Nudged to keep going".into());
        self.observe(id, Event::Prompt(Prompt::Automatic));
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
        let (name, words) = reason.names();
        self.log(id, kind, Some(name), format!("{verdict}: {words}"));
    }

    fn context(&mut self, id: &SessionId, kept: Option<String>) -> Option<String> {
        let session = self.sessions.get_mut(id)?;
        let mut plan = session.plan.as_ref().and_then(|plan| self.plans.get_mut(plan));
        let notices = plan.as_deref_mut().and_then(Plan::take_notices);
        let cleared = plan.as_ref().is_some_and(|plan| plan.traits.cleared_by_user);
        let live = plan.as_deref().filter(|plan| plan.status == PlanStatus::Active);

        let owed = std::mem::take(&mut session.owed_plan);
        let paused = session.state() != State::Working || !session.touched;
        let restored = live.filter(|_| owed).map(|plan| reply::restored(plan, paused));

        let wants_one = live.is_some() || (session.parent.is_none() && !cleared);
        let reminds = wants_one && !session.reminded && session.tools_since_touch >= TOOLS_BEFORE_REMINDER;
        session.reminded |= reminds;
        let parts: Vec<_> =
            [restored, notices, kept, reminds.then(|| reply::reminder(live))].into_iter().flatten().collect();
        (!parts.is_empty()).then(|| parts.join("\n"))
    }
}
