//! Writes what differs between a ledger and the records that it was loaded from.
//!
//! Columns that an index covers are set only when they change: each index page is one more to sync.

use std::collections::BTreeMap;

use rusqlite::{Connection, Params};
use serde::Serialize;
use todojo_core::plan::{Plan, Revision, Task};
use todojo_core::session::Session;
use todojo_core::{Activity, Ledger, MINUTE, Millis, PlanId, view};

use crate::failure::Result;
use crate::load::{CHAIN, Loader, PlanRow};

const ACTIVITY_KEPT: i64 = 10_000;
const PLANLESS_SESSION_KEPT: Millis = 30 * 24 * 60 * MINUTE;

/// Returns whether readers have anything new to see. `counter` is the store's change counter.
pub(crate) fn save(stored: &mut Loader, ledger: &Ledger, counter: i64) -> Result<bool> {
    let db = stored.connection;
    let mut changed = false;
    for session in ledger.sessions.values() {
        let before = stored.sessions.get(&session.id);
        if before != Some(session) {
            save_session(db, before, session)?;
            changed |= before.is_none_or(|before| !is_renewal(before, session));
        }
    }
    let mut next = counter;
    for entry in &ledger.activity {
        next += 1;
        save_activity(db, next, entry)?;
    }
    let revisions: Vec<_> = (next + 1..).zip(&ledger.revisions).collect();
    for plan in ledger.plans.values() {
        if stored.plans.get(&plan.id) != Some(plan) {
            save_plan(stored, ledger, plan, counter + 1, &revisions)?;
            changed = true;
        }
    }
    for (id, _) in stored.plans.extract_if(.., |id, _| !ledger.plans.contains_key(id)) {
        erase(db, &id, stored.rows[&id].seq)?;
        changed = true;
    }
    // The last revision carries the counter itself, which saves a page in most commits.
    if changed && ledger.revisions.is_empty() {
        count_change(db, next.max(counter + 1))?;
    }
    Ok(changed)
}

pub(crate) fn count_change(db: &Connection, counter: i64) -> Result<()> {
    run(db, "UPDATE store SET changes = ?1", [counter])
}

fn save_activity(db: &Connection, change: i64, entry: &Activity) -> Result<()> {
    let (session, plan) = (entry.session.to_string(), entry.plan.as_ref().map(|plan| &plan.0));
    let sql =
        "INSERT INTO activity (change, at, session, plan, kind, reason, text) VALUES (?, ?, ?, ?, ?, ?, ?)";
    run(db, sql, (change, entry.at, session, plan, &entry.kind, &entry.reason, &entry.text))?;
    run(db, "DELETE FROM activity WHERE seq <= last_insert_rowid() - ?1", [ACTIVITY_KEPT])
}

fn save_revision(db: &Connection, change: i64, row: PlanRow, revision: &Revision) -> Result<()> {
    let sql = "INSERT INTO revisions (change, plan, previous, version, at, actor, changes) VALUES (?, ?, ?, ?, ?, ?, ?)";
    let Revision { version, at, actor, changes, .. } = revision;
    run(
        db,
        sql,
        (change, row.seq, row.last_revision, version, at, actor.word(), serde_json::to_string(changes)?),
    )
}

fn erase(db: &Connection, plan: &PlanId, seq: i64) -> Result<()> {
    run(db, &format!("{CHAIN} DELETE FROM revisions WHERE change IN (SELECT change FROM chain)"), (seq, 0))?;
    run(db, "DELETE FROM tasks WHERE key >= ?1 << 32 AND key < (?1 + 1) << 32", [seq])?;
    run(db, "DELETE FROM search WHERE plan = ?1", [seq])?;
    run(db, "DELETE FROM plans WHERE seq = ?1", [seq])?;
    run(db, "DELETE FROM activity WHERE plan = ?1", [&plan.0])
}

fn is_renewal(before: &Session, after: &Session) -> bool {
    before.state() == after.state()
        && *after == Session { lease: after.lease, seen: after.seen, ..before.clone() }
}

fn save_session(db: &Connection, before: Option<&Session>, session: &Session) -> Result<()> {
    let indexed = |session: &Session| {
        let forgettable = session.plan.is_none() && session.keep_going.choice.is_none();
        (
            session.ended_at.is_none(),
            session.ended_at.filter(|_| forgettable).map(|at| at + PLANLESS_SESSION_KEPT),
        )
    };
    let (key, state, (live, expires_at)) =
        (session.id.to_string(), serde_json::to_string(session)?, indexed(session));
    if before.is_some_and(|before| indexed(before) == (live, expires_at)) {
        return run(db, "UPDATE sessions SET state = ?2 WHERE key = ?1", (key, state));
    }
    let sql = "INSERT INTO sessions (key, state, live, expires_at) VALUES (?1, ?2, ?3, ?4)
               ON CONFLICT DO UPDATE SET state = ?2, live = ?3, expires_at = ?4";
    run(db, sql, (key, state, live, expires_at))
}

/// `revisions` are those of the whole ledger, each with its value of the change counter.
fn save_plan(
    stored: &mut Loader,
    ledger: &Ledger,
    plan: &Plan,
    saved: i64,
    revisions: &[(i64, &Revision)],
) -> Result<()> {
    let db = stored.connection;
    let before = stored.rows.get(&plan.id).copied().zip(stored.plans.get(&plan.id));
    let seq = save_indexed_columns(db, before, plan)?;
    let mut row = PlanRow { seq, saved, last_revision: before.and_then(|(row, _)| row.last_revision) };
    for (change, revision) in revisions.iter().filter(|(_, revision)| revision.plan == plan.id) {
        save_revision(db, *change, row, revision)?;
        row.last_revision = Some(*change);
    }
    save_other_columns(db, row, plan)?;
    let before = before.map(|(_, before)| before);
    save_tasks(db, seq, before.unwrap_or(&Plan::default()), plan)?;
    if before.is_none_or(|before| before.session != plan.session || !titles(before).eq(titles(plan))) {
        save_search_text(db, seq, ledger, plan)?;
    }
    stored.rows.insert(plan.id.clone(), row);
    stored.plans.insert(plan.id.clone(), plan.clone());
    Ok(())
}

/// Returns the plan's `seq`.
fn save_indexed_columns(db: &Connection, before: Option<(PlanRow, &Plan)>, plan: &Plan) -> Result<i64> {
    let indexed = |plan: &Plan| {
        let session = plan.session.as_ref().map(ToString::to_string);
        (plan.status.word(), session, plan.dismissed, plan.unseen.then_some(plan.updated_at))
    };
    let (status, session, dismissed, unseen_since) = indexed(plan);
    Ok(match before {
        Some((row, before)) if indexed(before) == indexed(plan) => row.seq,
        Some((row, _)) => {
            let sql =
                "UPDATE plans SET status = ?, session = ?, dismissed = ?, unseen_since = ? WHERE seq = ?";
            run(db, sql, (status, session, dismissed, unseen_since, row.seq))?;
            row.seq
        }
        None => {
            let sql =
                "INSERT INTO plans (id, status, session, dismissed, unseen_since, created_at, updated_at,
                       version, last_number, saved) VALUES (?, ?, ?, ?, ?, ?, 0, 0, 0, 0)";
            run(db, sql, (&plan.id.0, status, session, dismissed, unseen_since, plan.created_at))?;
            db.last_insert_rowid()
        }
    })
}

fn save_other_columns(db: &Connection, row: PlanRow, plan: &Plan) -> Result<()> {
    let sql = "UPDATE plans SET title = ?, updated_at = ?, version = ?, last_number = ?, current_task = ?,
               task_order = ?, traits = ?, saved = ?, last_revision = ? WHERE seq = ?";
    let Plan { title, updated_at, version, last_number, .. } = plan;
    let order = Some(plan.order()).filter(|order| !order.is_sorted());
    let (current, order) = (plan.current.map(|task| task.0), json(&order)?);
    let (traits, PlanRow { seq, saved, last_revision }) = (json(&plan.traits)?, row);
    run(db, sql, (title, updated_at, version, last_number, current, order, traits, saved, last_revision, seq))
}

fn save_tasks(db: &Connection, row: i64, before: &Plan, plan: &Plan) -> Result<()> {
    // Not REPLACE, which would erase any column that a newer release has added.
    let sql = "INSERT INTO tasks (key, title, description, note, status, reason, status_at, intervals,
               pins, listed) VALUES (?1 << 32 | ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11)
               ON CONFLICT DO UPDATE SET title = ?3, description = ?4, note = ?5, status = ?6, reason = ?7,
               status_at = ?8, intervals = ?9, pins = ?10, listed = ?11";
    let mut upsert = db.prepare_cached(sql)?;
    let mut stored: BTreeMap<_, _> = before.tasks_unlike(plan).map(|(_, task)| (task.id, task)).collect();
    for (_, task) in plan.tasks_unlike(before).filter(|(_, task)| stored.remove(&task.id) != Some(task)) {
        let Task { id, title, description, note, status, reason, status_at, timeline, pins, listed } =
            &**task;
        let (status, intervals, pins, listed) = (status.word(), json(timeline)?, json(pins)?, json(listed)?);
        upsert.execute((
            row,
            id.0,
            title,
            description,
            note,
            status,
            reason,
            status_at,
            intervals,
            pins,
            listed,
        ))?;
    }
    stored
        .keys()
        .try_for_each(|removed| run(db, "DELETE FROM tasks WHERE key = ?1 << 32 | ?2", (row, removed.0)))
}

fn titles(plan: &Plan) -> impl Iterator<Item = &str> {
    plan.title.iter().chain(plan.tasks.iter().map(|task| &task.title)).map(String::as_str)
}

fn save_search_text(db: &Connection, row: i64, ledger: &Ledger, plan: &Plan) -> Result<()> {
    let folder = ledger.owner(plan).and_then(|owner| view::folder(owner.facts.cwd.as_ref()?));
    let lines = [plan.id.0.as_str()].into_iter().chain(folder.as_deref()).chain(titles(plan));
    let lines: Vec<_> = lines.map(str::to_lowercase).collect();
    let sql = "INSERT INTO search (plan, text) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET text = ?2";
    run(db, sql, (row, lines.join("\n")))
}

/// NULL stands for the default.
fn json<T: Serialize + Default + PartialEq>(value: &T) -> Result<Option<String>> {
    Ok((*value != T::default()).then(|| serde_json::to_string(value)).transpose()?)
}

fn run(db: &Connection, sql: &str, params: impl Params) -> Result<()> {
    db.prepare_cached(sql)?.execute(params)?;
    Ok(())
}
