//! Loads what an operation says that it needs, with all that a change to it can reach.

use std::collections::HashMap;

use rusqlite::{Connection, Params};
use todojo_core::plan::Plan;
use todojo_core::{HostLookup, Loaded, Now, PlanId, Records, SessionId};

use crate::failure::Result;
use crate::{rows, sql};

/// Something that an operation reads or changes. A session always comes with the plans that it works on or
/// has messages about, its ancestors and its working subagents. A plan comes with its owner.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Need<'a> {
    Session(&'a SessionId),
    /// A session whose own host or sidecar is asking, which proves that it is alive.
    Caller(&'a SessionId),
    LiveSessions,
    /// The sessions for which the user switched keep going on one by one.
    KeptGoing,
    Plan(&'a PlanId),
    /// The newest few, which is enough to see that there are several.
    ActivePlansOf(&'a SessionId),
    /// A plan's revisions from this version on.
    History(&'a PlanId, u32),
    /// An unused id, as the operation may make a plan.
    NewPlan,
}

/// The records exactly as they are stored.
pub(crate) fn load(db: &Connection, needs: &[Need], now: Now, hosts: HostLookup) -> Result<Records> {
    let (sessions, plans, history) = (Loaded::partial(), Loaded::partial(), Loaded::partial());
    let mut loader = Loader { db, records: Records { sessions, plans, history, ..Records::new(now, hosts) } };
    for need in needs {
        match *need {
            Need::Session(id) | Need::Caller(id) => loader.session(id)?,
            Need::LiveSessions => loader.sessions("SELECT key FROM sessions WHERE live", [])?,
            Need::KeptGoing => loader.sessions("SELECT key FROM sessions WHERE keep_going", [])?,
            Need::Plan(id) => loader.plan(id)?,
            Need::ActivePlansOf(session) => {
                let query =
                    "SELECT id FROM plans WHERE session = ? AND status = 'active' ORDER BY seq DESC LIMIT 5";
                for id in sql::column(db, query, [session.to_string()])? {
                    loader.plan(&PlanId(id))?;
                }
            }
            Need::History(plan, first) => {
                let query = format!("{} WHERE plan = ? AND version >= ? ORDER BY version", rows::REVISION);
                loader.records.history.look_up(plan);
                loader
                    .records
                    .history
                    .insert(plan.clone(), sql::each(db, &query, (&plan.0, first), rows::revision)?);
            }
            Need::NewPlan => {
                let id = unused_plan_id(db)?;
                loader.records.plans.look_up(&id);
                loader.records.new_plan_id = Some(id);
            }
        }
    }
    Ok(loader.records)
}

struct Loader<'a> {
    db: &'a Connection,
    records: Records,
}

impl Loader<'_> {
    fn sessions(&mut self, query: &str, params: impl Params) -> Result<()> {
        let keys: Vec<String> = sql::column(self.db, query, params)?;
        keys.iter().try_for_each(|key| self.session(&SessionId::from_key(key)))
    }

    fn session(&mut self, id: &SessionId) -> Result<()> {
        if !self.records.sessions.look_up(id) {
            return Ok(());
        }
        let query = format!("{} WHERE key = ?", rows::SESSION);
        let Some(mut session) = sql::each(self.db, &query, [id.to_string()], rows::session)?.pop() else {
            return Ok(());
        };
        let relatives: Vec<_> = session.parent.iter().chain(&session.working_children).cloned().collect();
        let mut plans: Vec<_> = session.plans.current.iter().chain(&session.plans.others).cloned().collect();
        let query = format!("{} WHERE session = ? ORDER BY id", rows::MESSAGE);
        for (plan, message) in sql::each(self.db, &query, [id.to_string()], |row| {
            Ok((row.get::<_, Option<String>>(0)?, rows::message(row)?))
        })? {
            match plan {
                Some(plan) => plans.push(PlanId(plan)),
                None => session.outbox.push(message),
            }
        }
        self.records.add_session(session);
        plans.iter().try_for_each(|plan| self.plan(plan))?;
        relatives.iter().try_for_each(|relative| self.session(relative))
    }

    fn plan(&mut self, id: &PlanId) -> Result<()> {
        if !self.records.plans.look_up(id) {
            return Ok(());
        }
        let Some(plan) = whole_plan(self.db, id)? else { return Ok(()) };
        let owner = plan.session.clone();
        self.records.plans.insert(id.clone(), plan);
        owner.iter().try_for_each(|owner| self.session(owner))
    }
}

fn whole_plan(db: &Connection, PlanId(id): &PlanId) -> Result<Option<Plan>> {
    let of_plan = |select, order| format!("{select} WHERE plan = ? ORDER BY {order}");
    let found = sql::each(db, &format!("{} WHERE id = ?", rows::PLAN), [id], rows::plan)?;
    let Some((mut plan, order)) = found.into_iter().next() else { return Ok(None) };
    *plan.outbox = sql::each(db, &of_plan(rows::MESSAGE, "id"), [id], rows::message)?;
    plan.tasks = sql::each(db, &of_plan(rows::TASK, "number"), [id], rows::task)?;
    for (task, interval) in
        sql::each(db, &of_plan(rows::INTERVAL, "task, started_at, id"), [id], rows::interval)?
    {
        if let Ok(position) = plan.tasks.binary_search_by_key(&task, |task| task.id) {
            plan.tasks[position].timeline.0.push(interval);
        }
    }
    let positions: HashMap<_, _> = order.iter().zip(0..).collect();
    plan.tasks.sort_by_cached_key(|task| positions.get(&task.id).copied());
    Ok(Some(plan))
}

fn unused_plan_id(db: &Connection) -> Result<PlanId> {
    // A letter comes first, so that no id reads as a number. Characters that look alike are left out.
    const LETTERS: &[u8] = b"abcdefghjkmnpqrstuvwxyz";
    const SYMBOLS: &[u8] = b"abcdefghjkmnpqrstuvwxyz23456789";
    loop {
        let pick = |from: &[u8]| char::from(from[fastrand::usize(..from.len())]);
        let id: String = [LETTERS].into_iter().chain([SYMBOLS; 5]).map(pick).collect();
        if sql::column::<i64>(db, "SELECT 1 FROM plans WHERE id = ?", [&id])?.is_empty() {
            return Ok(PlanId(id));
        }
    }
}
