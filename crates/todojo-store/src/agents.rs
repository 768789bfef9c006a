//! The agents' side of the store: tool calls, hosts' events, and the upkeep of sessions.

use todojo_core::session::{Branch, Report, Session, TurnEnd};
use todojo_core::settings::KeepGoingSettings;
use todojo_core::{
    Call, CallOutcome, Caller, HostId, Millis, Records, Refusal, ReportOutcome, SessionId, reply,
};

use crate::load::Need;
use crate::{Store, history, sql};

/// How many plans `list_task_plans` names.
const PLANS_FOR_AGENT: usize = 10;

fn callers<'a>(ids: impl IntoIterator<Item = &'a SessionId>) -> Vec<Need<'a>> {
    ids.into_iter().map(Need::Caller).collect()
}

impl Store {
    /// An agent's call to one of our tools.
    pub fn call(&mut self, caller: &Caller, call: &Call) -> Result<CallOutcome, Refusal> {
        let mut needs = callers([&caller.session].into_iter().chain(&caller.parent));
        match call {
            Call::Search { query } => {
                let found = self.read(|tx| history::search(tx, query, None, PLANS_FOR_AGENT))?;
                return Ok(CallOutcome {
                    text: reply::summaries(&found.records, &caller.session, found.plans()),
                    refusal: None,
                    created: None,
                });
            }
            Call::Create(_) | Call::WriteList(..) => needs.push(Need::NewPlan),
            Call::Change { plan: Some(plan), .. } | Call::Get { plan: Some(plan) } => {
                needs.push(Need::Plan(plan))
            }
            Call::Change { .. } | Call::Get { .. } if caller.anonymous => {
                needs.push(Need::ActivePlansOf(&caller.session))
            }
            Call::Change { .. } | Call::Get { .. } | Call::ReadList(_) => {}
        }
        self.write(&needs, |records| records.call(caller, call))
    }

    /// One event of a host.
    pub fn report(
        &mut self,
        report: &Report,
        settings: &KeepGoingSettings,
    ) -> Result<ReportOutcome, Refusal> {
        let mut needs = callers([&report.session].into_iter().chain(&report.parent));
        match &report.branch {
            Some(Branch::At { plan, version }) => {
                needs.extend([Need::Plan(plan), Need::History(plan, *version)])
            }
            Some(Branch::Of(session)) => needs.push(Need::Session(session)),
            Some(Branch::Empty) | None => {}
        }
        needs.extend((report.list.is_some() || report.branch.is_some()).then_some(Need::NewPlan));
        self.write(&needs, |records| Ok(records.report(report, settings)))
    }

    /// Ends the countdown that a report began. Returns the nudge, unless it has been called off.
    pub fn nudge(
        &mut self,
        session: &SessionId,
        due: Millis,
        end: TurnEnd,
        settings: &KeepGoingSettings,
    ) -> Result<Option<String>, Refusal> {
        self.write(&[Need::Caller(session)], |records| Ok(records.nudge(session, due, end, settings)))
    }

    /// Call it once the text of the last call, report or nudge has been written to the host. The user's
    /// edits in that text go out again otherwise.
    pub fn confirm_written(&mut self) -> Result<(), Refusal> {
        let Some(receipt) = self.receipt.take() else { return Ok(()) };
        self.write(&[Need::Caller(&receipt.session)], |records| {
            records.confirm(&receipt);
            Ok(())
        })
    }

    /// The client gave up on a call, so the messages in its reply go out again.
    pub fn call_cancelled(&mut self, sessions: &[SessionId]) -> Result<(), Refusal> {
        self.for_each_caller(sessions, Records::call_cancelled)
    }

    /// Vouches for the running time of a sidecar's sessions. It writes only if some is running.
    pub fn renew(&mut self, sessions: &[SessionId]) -> Result<(), Refusal> {
        let mut seen = self.read(|tx| tx.view(&callers(sessions)))?;
        let running: Vec<_> = sessions.iter().filter(|id| seen.needs_lease(id)).cloned().collect();
        self.for_each_caller(&running, Records::renew)
    }

    /// Tells the store that the sidecar of these sessions is exiting.
    pub fn release(&mut self, sessions: &[SessionId]) -> Result<(), Refusal> {
        self.for_each_caller(sessions, Records::release)
    }

    fn for_each_caller(
        &mut self,
        sessions: &[SessionId],
        change: fn(&mut Records, &SessionId),
    ) -> Result<(), Refusal> {
        if sessions.is_empty() {
            return Ok(());
        }
        self.write(&callers(sessions), |records| {
            sessions.iter().for_each(|id| change(records, id));
            Ok(())
        })
    }

    /// Records the end of sessions whose hosts are gone, and forgets old ones that left nothing.
    /// Readers see those ends without this; it keeps the set of live sessions small.
    pub fn sweep(&mut self) -> Result<(), Refusal> {
        let (stored_as_live, seen) = self.read(|tx| {
            Ok((
                sql::column::<String>(tx.db, "SELECT key FROM sessions WHERE live", [])?,
                tx.view(&[Need::LiveSessions])?,
            ))
        })?;
        let live: Vec<_> = stored_as_live.iter().map(|key| SessionId::from_key(key)).collect();
        let has_ended =
            |id: &&SessionId| seen.sessions.get(id).is_some_and(|session| session.ended_at.is_some());
        let gone: Vec<_> = live.iter().filter(has_ended).map(Need::Session).collect();
        if !gone.is_empty() {
            // Every write ends the loaded sessions that have vanished.
            self.write(&gone, |_| Ok(()))?;
        }
        self.forget_expired()
    }

    /// As `sweep`, for a hook or a sidecar, which looks for dead hosts only once there may be many.
    pub fn sweep_if_crowded(&mut self) -> Result<(), Refusal> {
        let past_a_few = "SELECT 1 FROM sessions WHERE live LIMIT 1 OFFSET 8";
        match self.read(|tx| sql::column::<i64>(tx.db, past_a_few, []))?.is_empty() {
            true => self.forget_expired(),
            false => self.sweep(),
        }
    }

    fn forget_expired(&mut self) -> Result<(), Refusal> {
        let expired =
            "FROM sessions WHERE expires_at < ? AND NOT EXISTS (SELECT 1 FROM plans WHERE session = key)";
        // A read first, so that the usual case takes no write lock.
        let (any, now) = self.read(|tx| {
            Ok((
                sql::column::<i64>(tx.db, &format!("SELECT 1 {expired} LIMIT 1"), [tx.now.wall])?,
                tx.now.wall,
            ))
        })?;
        if any.is_empty() { Ok(()) } else { self.write_in_bulk(&format!("DELETE {expired}"), [now]) }
    }

    /// Records that hold the session, if there is one, and its current plan.
    pub fn session(&mut self, id: &SessionId) -> Result<Records, Refusal> {
        self.read(|tx| tx.view(&[Need::Session(id)]))
    }

    /// The live session that hooks last reported from a host's process, leaving out subagents.
    pub fn session_of_process(&mut self, host: &HostId, pid: u32) -> Result<Option<Session>, Refusal> {
        self.read(|tx| {
            let query =
                "SELECT key FROM sessions WHERE live AND host = ? AND pid = ? AND last_hook_at IS NOT NULL";
            let ids: Vec<_> = sql::column::<String>(tx.db, query, (&host.0, pid))?
                .iter()
                .map(|key| SessionId::from_key(key))
                .collect();
            let records = tx.view(&callers(&ids))?;
            let own = ids.iter().filter_map(|id| records.sessions.get(id));
            let own = own.filter(|session| session.parent.is_none() && session.ended_at.is_none());
            Ok(own.max_by_key(|session| session.hooks.last_at).cloned())
        })
    }

    /// When a hook of this host last ran.
    pub fn last_hook(&mut self, host: &HostId) -> Result<Option<Millis>, Refusal> {
        let query = "SELECT max(last_hook_at) FROM sessions WHERE host = ?";
        self.read(|tx| Ok(sql::column(tx.db, query, [&host.0])?.pop().flatten()))
    }
}
