//! Every change to the store. Each is one transaction.

use todojo_core::session::{Branch, Report, TurnEnd};
use todojo_core::settings::KeepGoingSettings;
use todojo_core::view::Action;
use todojo_core::{Call, Caller, Code, Edit, Ledger, Millis, PlanId, Refusal, Response, SessionId, reply};

use crate::Store;
use crate::failure::Result;
use crate::save::count_change;
use crate::store::Transaction;

/// How many plans `list_task_plans` names.
const PLANS_FOR_AGENT: usize = 10;

#[derive(Clone, Debug, PartialEq)]
pub struct Reply {
    pub text: String,
    /// The plan that the call created.
    pub created: Option<PlanId>,
}

impl Transaction<'_> {
    /// Readies `ledger` for making a plan.
    fn with_spare_id(&self, ledger: Ledger) -> Result<Ledger> {
        // A letter first, so that no id reads as a number; none that looks like another.
        const LETTERS: &[u8] = b"abcdefghjkmnpqrstuvwxyz";
        const SYMBOLS: &[u8] = b"abcdefghjkmnpqrstuvwxyz23456789";
        loop {
            let pick = |from: &[u8]| char::from(from[fastrand::usize(..from.len())]);
            let id: String = [LETTERS].into_iter().chain([SYMBOLS; 5]).map(pick).collect();
            if self.stored.column::<i64>("SELECT 1 FROM plans WHERE id = ?1", [&id])?.is_empty() {
                return Ok(Ledger { spare_id: PlanId(id), ..ledger });
            }
        }
    }

    fn on_ledger<T>(
        &mut self,
        mut ledger: Ledger,
        change: impl FnOnce(&mut Ledger) -> Result<T, Refusal>,
    ) -> Result<T> {
        let result = change(&mut ledger)?;
        self.save(&ledger)?;
        Ok(result)
    }
}

impl Store {
    /// An agent's call to one of our tools.
    pub fn call(&mut self, caller: &Caller, call: &Call) -> Result<Reply, Refusal> {
        if let Call::Search { query } = call {
            let page = self.search(query, None, PLANS_FOR_AGENT)?;
            let plans: Vec<_> = page.plans().cloned().collect();
            return Ok(Reply { text: reply::summaries(&plans, page.ledger.now.wall), created: None });
        }
        self.write(|tx| {
            [&caller.session].into_iter().chain(&caller.parent).try_for_each(|id| tx.stored.session(id))?;
            call.plan().into_iter().try_for_each(|id| tx.stored.plan(id))?;
            if caller.anonymous && call.omits_plan() {
                let active =
                    "SELECT id FROM plans WHERE session = ?1 AND status = 'active' ORDER BY seq DESC LIMIT 5";
                tx.stored.plans_from(active, [caller.session.to_string()])?;
            }
            let creates = matches!(call, Call::Create(_) | Call::WriteList(..));
            let ledger = if creates { tx.with_spare_id(tx.ledger())? } else { tx.ledger() };
            tx.on_ledger(ledger, |ledger| {
                let text = ledger.call(caller, call)?;
                Ok(Reply { text, created: ledger.plans.get(&ledger.spare_id).map(|plan| plan.id.clone()) })
            })
        })
    }

    /// One event of a host.
    pub fn report(&mut self, report: &Report, settings: &KeepGoingSettings) -> Result<Response, Refusal> {
        self.write(|tx| {
            [&report.session].into_iter().chain(&report.parent).try_for_each(|id| tx.stored.session(id))?;
            let mut later = Vec::new();
            match &report.branch {
                Some(Branch::At { plan, version }) => {
                    tx.stored.plan(plan)?;
                    later = tx.stored.revisions(plan, version.saturating_add(1))?;
                }
                Some(Branch::Of(session)) => tx.stored.session(session)?,
                Some(Branch::Empty) | None => {}
            }
            let creates = report.list.is_some() || report.branch.is_some();
            let ledger = if creates { tx.with_spare_id(tx.ledger())? } else { tx.ledger() };
            tx.on_ledger(ledger, |ledger| Ok(ledger.report(report, &later, settings)))
        })
    }

    /// Ends the countdown that a report began. Returns the nudge, unless it has been called off.
    pub fn nudge(
        &mut self,
        session: &SessionId,
        due: Millis,
        end: TurnEnd,
        settings: &KeepGoingSettings,
    ) -> Result<Option<String>, Refusal> {
        self.on_sessions([session], |ledger| ledger.nudge(session, due, end, settings))
    }

    /// Vouches for the running time of a sidecar's sessions. It writes only if some is running.
    pub fn renew(&mut self, sessions: &[SessionId]) -> Result<(), Refusal> {
        let mut ledger = self.read(|tx| {
            sessions.iter().try_for_each(|id| tx.stored.session(id))?;
            Ok(tx.ledger())
        })?;
        let running: Vec<_> = sessions.iter().filter(|id| ledger.needs_lease(id)).collect();
        if running.is_empty() {
            return Ok(());
        }
        self.on_sessions(running.clone(), |ledger| running.iter().for_each(|id| ledger.renew(id)))
    }

    /// A sidecar's last word for its sessions.
    pub fn release(&mut self, sessions: &[SessionId]) -> Result<(), Refusal> {
        self.on_sessions(sessions, |ledger| sessions.iter().for_each(|id| ledger.release(id)))
    }

    /// Records the end of sessions whose hosts are gone, and forgets old ones that left nothing.
    /// Readers see those ends without this; it keeps the set of live sessions small.
    pub fn sweep(&mut self) -> Result<(), Refusal> {
        let gone: Vec<SessionId> = self.read(|tx| {
            tx.stored.sessions_from("SELECT key FROM sessions WHERE live", [])?;
            let was_live = |id: &SessionId| tx.stored.sessions[id].ended_at.is_none();
            let ended =
                tx.checked_ledger().sessions.into_values().filter(|session| session.ended_at.is_some());
            Ok(ended.map(|session| session.id).filter(was_live).collect())
        })?;
        if gone.is_empty() {
            return Ok(());
        }
        self.write(|tx| {
            gone.iter().try_for_each(|id| tx.stored.session(id))?;
            tx.save(&tx.checked_ledger())?;
            let forget = "DELETE FROM sessions WHERE expires_at < ?1 AND NOT EXISTS (SELECT 1 FROM plans WHERE session = key)";
            Ok(tx.stored.connection.execute(forget, [tx.now.wall]).map(drop)?)
        })
    }

    /// As `sweep`, for a process that is in a hurry.
    pub fn sweep_if_crowded(&mut self) -> Result<(), Refusal> {
        let past_a_few = self
            .read(|tx| tx.stored.column::<i64>("SELECT 1 FROM sessions WHERE live LIMIT 1 OFFSET 8", []))?;
        if past_a_few.is_empty() { Ok(()) } else { self.sweep() }
    }

    /// Does what the user asks. An edit returns the version that it made, for an undo to name.
    pub fn act(&mut self, action: &Action) -> Result<Option<u32>, Refusal> {
        match action {
            Action::Edit { plan, edit } => return self.edit(plan, edit),
            Action::Delete { plan } => self.delete(plan)?,
            Action::Dismiss { session, plan } => self.write(|tx| {
                tx.stored.session(session)?;
                plan.iter().try_for_each(|plan| tx.stored.plan(plan))?;
                tx.on_ledger(tx.checked_ledger(), |ledger| {
                    ledger.dismiss(session, plan.as_ref());
                    Ok(())
                })
            })?,
            Action::Seen { plan } => self.mark_seen(plan.as_ref())?,
            Action::KeepGoing { session, on } => {
                self.on_sessions([session], |l| l.set_keep_going(session, Some(*on)))?
            }
            Action::CancelNudge { session } => {
                self.on_sessions([session], |ledger| ledger.cancel_nudge(session))?
            }
        }
        Ok(None)
    }

    /// Switches keep going for all. Off also overrides sessions that were switched on one by one,
    /// but on leaves a stopped session stopped until it is switched on by name.
    pub fn set_keep_going(&mut self, on: bool) -> Result<(), Refusal> {
        crate::config::set(self.paths(), "keep_going.enabled", &on.into())?;
        if on {
            return Ok(());
        }
        self.write(|tx| {
            tx.stored.sessions_from("SELECT key FROM sessions WHERE state ->> '$.keep_going.choice'", [])?;
            tx.on_ledger(tx.ledger(), |ledger| {
                let chosen =
                    ledger.sessions.values().filter(|session| session.keep_going.choice == Some(true));
                for id in chosen.map(|session| session.id.clone()).collect::<Vec<_>>() {
                    ledger.set_keep_going(&id, None);
                }
                Ok(())
            })
        })
    }

    /// Makes an independent plan from a version of another, by default its latest.
    pub fn fork(&mut self, id: &PlanId, at: Option<u32>) -> Result<PlanId, Refusal> {
        self.write(|tx| {
            tx.stored.plan(id)?;
            let ledger = tx.with_spare_id(tx.checked_ledger())?;
            let latest = ledger.plan(id)?.version;
            let at = at.unwrap_or(latest);
            let revisions = tx.stored.revisions(id, at)?;
            if revisions.first().is_none_or(|revision| revision.version != at) {
                let first = tx.stored.revisions(id, 0)?.first().map_or(latest, |revision| revision.version);
                let message = format!("Plan {id} has no version {at}; it has {first} to {latest}.");
                return Err(Refusal::new(Code::NotFound, message).into());
            }
            tx.on_ledger(ledger, |ledger| ledger.fork(id, &revisions[1..]))
        })
    }

    fn edit(&mut self, id: &PlanId, edit: &Edit) -> Result<Option<u32>, Refusal> {
        self.write(|tx| {
            tx.stored.plan(id)?;
            let undone = match edit {
                Edit::Undo { version } => {
                    tx.stored.revisions(id, *version)?.into_iter().find(|r| r.version == *version)
                }
                _ => None,
            };
            tx.on_ledger(tx.checked_ledger(), |ledger| ledger.edit(id, edit, undone.as_ref()))
        })
    }

    fn delete(&mut self, id: &PlanId) -> Result<(), Refusal> {
        self.write(|tx| {
            tx.stored.plan(id)?;
            tx.on_ledger(tx.checked_ledger(), |ledger| ledger.delete(id))
        })?;
        // The WAL still holds earlier copies of its pages, and so does the file until they are written back.
        self.with_database(|database, _| {
            let _turn = database.await_turn()?;
            if database.connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))? {
                let message = format!(
                    "Plan {id} is deleted, but its text stays in the file until another program stops reading it."
                );
                return Err(Refusal::new(Code::Unavailable, message).into());
            }
            Ok(())
        })
    }

    fn mark_seen(&mut self, plan: Option<&PlanId>) -> Result<(), Refusal> {
        self.write(|tx| {
            let db = tx.stored.connection;
            let sql = "UPDATE plans SET unseen_since = NULL WHERE unseen_since IS NOT NULL";
            tx.changed = 0 < match plan {
                Some(plan) => db.execute(&format!("{sql} AND id = ?1"), [&plan.0])?,
                None => db.execute(sql, [])?,
            };
            if tx.changed { count_change(db, tx.counter + 1) } else { Ok(()) }
        })
    }

    fn on_sessions<'a, T>(
        &mut self,
        sessions: impl IntoIterator<Item = &'a SessionId>,
        change: impl FnOnce(&mut Ledger) -> T,
    ) -> Result<T, Refusal> {
        self.write(|tx| {
            sessions.into_iter().try_for_each(|id| tx.stored.session(id))?;
            tx.on_ledger(tx.ledger(), |ledger| Ok(change(ledger)))
        })
    }
}
