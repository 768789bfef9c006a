//! Reads sessions and plans, each with all that a change to it can reach.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use rusqlite::types::FromSql;
use rusqlite::{Connection, Params, Row};
use serde::de::DeserializeOwned;
use todojo_core::plan::{Actor, Plan, PlanStatus, Revision, Status, Task};
use todojo_core::session::Session;
use todojo_core::{Activity, Ledger, Now, PlanId, SessionId, TaskId};

use crate::failure::{Failure, Result};

/// A plan's revisions from version `?2` on, as the table `chain`. `?1` is the plan's row.
pub(crate) const CHAIN: &str = "WITH RECURSIVE chain AS (
    SELECT revisions.* FROM plans JOIN revisions ON change = last_revision WHERE seq = ?1 AND revisions.version >= ?2
    UNION ALL SELECT earlier.* FROM chain JOIN revisions earlier ON earlier.change = chain.previous
    WHERE earlier.version >= ?2)";

/// Where a plan is stored.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct PlanRow {
    /// By which other tables refer to it.
    pub seq: i64,
    /// The change counter at its last write.
    pub saved: i64,
    pub last_revision: Option<i64>,
}

/// Plans as one transaction left them. The next need not read those that nobody has written since.
#[derive(Default)]
pub(crate) struct Recent(BTreeMap<PlanId, (PlanRow, Vec<Arc<Task>>)>);

/// Holds records as they are stored, so that a save writes only what differs.
pub(crate) struct Loader<'a> {
    pub connection: &'a Connection,
    pub sessions: BTreeMap<SessionId, Session>,
    pub plans: BTreeMap<PlanId, Plan>,
    pub rows: BTreeMap<PlanId, PlanRow>,
    recent: Recent,
}

impl<'a> Loader<'a> {
    pub fn new(connection: &'a Connection, recent: Recent) -> Self {
        Self { connection, sessions: BTreeMap::new(), plans: BTreeMap::new(), rows: BTreeMap::new(), recent }
    }

    /// Only once the transaction is committed.
    pub fn into_recent(self) -> Recent {
        if self.plans.is_empty() {
            return self.recent;
        }
        Recent(
            self.plans
                .into_values()
                .map(|plan| (plan.id.clone(), (self.rows[&plan.id], plan.tasks)))
                .collect(),
        )
    }

    pub fn ledger(&self, now: Now) -> Ledger {
        Ledger { now, sessions: self.sessions.clone(), plans: self.plans.clone(), ..Ledger::default() }
    }

    /// The first column of each row.
    pub fn column<T: FromSql>(&self, sql: &str, params: impl Params) -> Result<Vec<T>> {
        Ok(self
            .connection
            .prepare_cached(sql)?
            .query_map(params, |row| row.get(0))?
            .collect::<Result<_, _>>()?)
    }

    pub fn each<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.connection.prepare_cached(sql)?.query_and_then(params, read)?.collect()
    }

    /// With its plans, its ancestors and its working subagents.
    pub fn session(&mut self, id: &SessionId) -> Result<()> {
        if self.sessions.contains_key(id) {
            return Ok(());
        }
        let key = id.to_string();
        let found =
            self.each("SELECT state FROM sessions WHERE key = ?1", [&key], |row| json::<Session>(row, 0))?;
        let Some(mut session) = found.into_iter().next() else { return Ok(()) };
        session.id = id.clone();
        let relatives: Vec<_> = session.parent.iter().chain(&session.working_children).cloned().collect();
        let plans: Vec<_> = session.plan.iter().chain(&session.other_plans).cloned().collect();
        self.sessions.insert(id.clone(), session);
        plans.iter().try_for_each(|plan| self.plan(plan))?;
        relatives.iter().try_for_each(|relative| self.session(relative))
    }

    pub fn sessions_from(&mut self, sql: &str, params: impl Params) -> Result<()> {
        self.column::<String>(sql, params)?.iter().try_for_each(|key| self.session(&SessionId::from_key(key)))
    }

    /// Returns the ids in the query's order.
    pub fn plans_from(&mut self, sql: &str, params: impl Params) -> Result<Vec<PlanId>> {
        let ids: Vec<_> = self.column(sql, params)?.into_iter().map(PlanId).collect();
        ids.iter().try_for_each(|id| self.plan(id))?;
        Ok(ids)
    }

    /// With its owner.
    pub fn plan(&mut self, id: &PlanId) -> Result<()> {
        if self.plans.contains_key(id) {
            return Ok(());
        }
        let sql =
            "SELECT seq, title, status, session, dismissed, unseen_since, created_at, updated_at, version,
                   last_number, current_task, traits, task_order, saved, last_revision FROM plans WHERE id = ?1";
        let mut recent = self.recent.0.remove(id);
        let found = self.each(sql, [&id.0], |row| {
            let place = PlanRow { seq: row.get(0)?, saved: row.get(13)?, last_revision: row.get(14)? };
            let plan = Plan {
                id: id.clone(),
                title: row.get(1)?,
                status: word(row, 2, PlanStatus::ALL, PlanStatus::word)?,
                session: row.get::<_, Option<String>>(3)?.as_deref().map(SessionId::from_key),
                dismissed: row.get(4)?,
                unseen: row.get::<_, Option<i64>>(5)?.is_some(),
                created_at: row.get(6)?,
                updated_at: row.get(7)?,
                version: row.get(8)?,
                last_number: row.get(9)?,
                current: row.get::<_, Option<u32>>(10)?.map(TaskId),
                traits: json(row, 11)?,
                tasks: match recent.take() {
                    Some((was, tasks)) if was == place => tasks,
                    _ => self.tasks(place.seq, &json::<Vec<TaskId>>(row, 12)?)?,
                },
            };
            Ok((place, plan))
        })?;
        let Some((place, plan)) = found.into_iter().next() else { return Ok(()) };
        let owner = plan.session.clone();
        self.rows.insert(id.clone(), place);
        self.plans.insert(id.clone(), plan);
        owner.iter().try_for_each(|owner| self.session(owner))
    }

    fn tasks(&self, plan: i64, order: &[TaskId]) -> Result<Vec<Arc<Task>>> {
        let sql =
            "SELECT key & 0xffffffff, title, description, note, status, reason, status_at, intervals, pins, listed
                   FROM tasks WHERE key >= ?1 << 32 AND key < (?1 + 1) << 32 ORDER BY key";
        let mut tasks = self.each(sql, [plan], |row| {
            Ok(Arc::new(Task {
                id: TaskId(row.get(0)?),
                title: row.get(1)?,
                description: row.get(2)?,
                note: row.get(3)?,
                status: word(row, 4, Status::ALL, Status::word)?,
                reason: row.get(5)?,
                status_at: row.get(6)?,
                timeline: json(row, 7)?,
                pins: json(row, 8)?,
                listed: json(row, 9)?,
            }))
        })?;
        if !order.is_sorted() {
            let positions: HashMap<_, _> = order.iter().zip(0..).collect();
            tasks.sort_by_cached_key(|task| positions.get(&task.id).copied());
        }
        Ok(tasks)
    }

    /// A loaded plan's revisions from `first` on, oldest first.
    pub fn revisions(&self, plan: &PlanId, first: u32) -> Result<Vec<Revision>> {
        let sql = format!("{CHAIN} SELECT version, at, actor, changes FROM chain ORDER BY version");
        self.each(&sql, (self.rows.get(plan).map(|row| row.seq), first), |row| revision(plan.clone(), row))
    }
}

/// From a row that begins `version, at, actor, changes`.
pub(crate) fn revision(plan: PlanId, row: &Row) -> Result<Revision> {
    let actor = word(row, 2, Actor::ALL, Actor::word)?;
    Ok(Revision { plan, version: row.get(0)?, at: row.get(1)?, actor, changes: json(row, 3)? })
}

/// From a row that begins `at, session, plan, kind, reason, text`.
pub(crate) fn activity(row: &Row) -> Result<Activity> {
    Ok(Activity {
        at: row.get(0)?,
        session: SessionId::from_key(&row.get::<_, String>(1)?),
        plan: row.get::<_, Option<String>>(2)?.map(PlanId),
        kind: row.get(3)?,
        reason: row.get(4)?,
        text: row.get(5)?,
    })
}

/// NULL stands for the default.
fn json<T: DeserializeOwned + Default>(row: &Row, column: usize) -> Result<T> {
    let text = row.get_ref(column)?.as_str_or_null().map_err(rusqlite::Error::from)?;
    Ok(text.map(serde_json::from_str).transpose()?.unwrap_or_default())
}

fn word<T: Copy, const N: usize>(
    row: &Row,
    column: usize,
    all: [T; N],
    word: fn(T) -> &'static str,
) -> Result<T> {
    let stored = row.get_ref(column)?.as_str().map_err(rusqlite::Error::from)?;
    let unknown = || Failure::Io(std::io::Error::other(format!("it holds the unknown word \"{stored}\"")));
    all.into_iter().find(|candidate| word(*candidate) == stored).ok_or_else(unknown)
}
