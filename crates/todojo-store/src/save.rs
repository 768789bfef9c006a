//! Writes what differs between a ledger and the records that it was loaded from.
//!
//! Columns that an index covers are set only when they change: each index page is one more to sync.

use std::collections::HashMap;

use rusqlite::{Connection, Params};
use serde::Serialize;
use todojo_core::plan::{Plan, Task};
use todojo_core::session::Session;
use todojo_core::{Ledger, MINUTE, Millis, view};

use crate::failure::Result;
use crate::load::Loader;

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
    for plan in ledger.plans.values() {
        let before = stored.plans.get(&plan.id);
        if before != Some(plan) {
            let row = save_plan(db, stored.rows.get(&plan.id).copied().zip(before), plan)?;
            save_tasks(db, row, before, plan)?;
            if before.is_none_or(|before| before.session != plan.session || !titles(before).eq(titles(plan)))
            {
                save_search_text(db, row, ledger, plan)?;
            }
            stored.rows.insert(plan.id.clone(), row);
            changed = true;
        }
    }
    for id in stored.plans.keys().filter(|id| !ledger.plans.contains_key(id)) {
        for table in ["tasks WHERE plan", "revisions WHERE plan", "search WHERE plan", "plans WHERE seq"] {
            run(db, &format!("DELETE FROM {table} = ?1"), [stored.rows[id]])?;
        }
        run(db, "DELETE FROM activity WHERE plan = ?1", [&id.0])?;
        changed = true;
    }

    let mut next = counter;
    for entry in &ledger.activity {
        next += 1;
        let (session, plan) = (entry.session.to_string(), entry.plan.as_ref().map(|plan| &plan.0));
        let sql = "INSERT INTO activity (change, at, session, plan, kind, reason, text) VALUES (?, ?, ?, ?, ?, ?, ?)";
        run(db, sql, (next, entry.at, session, plan, &entry.kind, &entry.reason, &entry.text))?;
        run(db, "DELETE FROM activity WHERE seq <= last_insert_rowid() - ?1", [ACTIVITY_KEPT])?;
    }
    for revision in &ledger.revisions {
        next += 1;
        let changes = serde_json::to_string(&revision.changes)?;
        let sql =
            "INSERT INTO revisions (change, plan, version, at, actor, changes) VALUES (?, ?, ?, ?, ?, ?)";
        run(
            db,
            sql,
            (
                next,
                stored.rows[&revision.plan],
                revision.version,
                revision.at,
                revision.actor.word(),
                changes,
            ),
        )?;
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

/// Returns the plan's row.
fn save_plan(db: &Connection, before: Option<(i64, &Plan)>, plan: &Plan) -> Result<i64> {
    let indexed = |plan: &Plan| {
        let session = plan.session.as_ref().map(ToString::to_string);
        (plan.status.word(), session, plan.dismissed, plan.unseen.then_some(plan.updated_at))
    };
    let (status, session, dismissed, unseen_since) = indexed(plan);
    let row = match before {
        Some((row, before)) if indexed(before) == indexed(plan) => row,
        Some((row, _)) => {
            let sql =
                "UPDATE plans SET status = ?, session = ?, dismissed = ?, unseen_since = ? WHERE seq = ?";
            run(db, sql, (status, session, dismissed, unseen_since, row))?;
            row
        }
        None => {
            let sql =
                "INSERT INTO plans (id, status, session, dismissed, unseen_since, created_at, updated_at,
                       version, last_number, task_order) VALUES (?, ?, ?, ?, ?, ?, 0, 0, 0, '')";
            run(db, sql, (&plan.id.0, status, session, dismissed, unseen_since, plan.created_at))?;
            db.last_insert_rowid()
        }
    };
    let sql = "UPDATE plans SET title = ?, updated_at = ?, version = ?, last_number = ?, current_task = ?,
               task_order = ?, traits = ? WHERE seq = ?";
    let (current, order) = (plan.current.map(|task| task.0), serde_json::to_string(&plan.order())?);
    run(
        db,
        sql,
        (
            &plan.title,
            plan.updated_at,
            plan.version,
            plan.last_number,
            current,
            order,
            json(&plan.traits)?,
            row,
        ),
    )?;
    Ok(row)
}

fn save_tasks(db: &Connection, row: i64, before: Option<&Plan>, plan: &Plan) -> Result<()> {
    let mut stored: HashMap<_, &Task> =
        before.iter().flat_map(|plan| &plan.tasks).map(|task| (task.id, task)).collect();
    for task in plan.tasks.iter().filter(|task| stored.remove(&task.id) != Some(task)) {
        // Not REPLACE, which would erase any column that a newer release has added.
        let sql = "INSERT INTO tasks (plan, number, title, description, note, status, reason, status_at, intervals,
                   pins, listed) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11)
                   ON CONFLICT DO UPDATE SET title = ?3, description = ?4, note = ?5, status = ?6, reason = ?7,
                   status_at = ?8, intervals = ?9, pins = ?10, listed = ?11";
        let Task { id, title, description, note, status, reason, status_at, timeline, pins, listed } = task;
        let (intervals, pins, listed) = (json(timeline)?, json(pins)?, json(listed)?);
        run(
            db,
            sql,
            (row, id.0, title, description, note, status.word(), reason, status_at, intervals, pins, listed),
        )?;
    }
    stored.keys().try_for_each(|removed| {
        run(db, "DELETE FROM tasks WHERE plan = ?1 AND number = ?2", (row, removed.0))
    })
}

fn titles(plan: &Plan) -> impl Iterator<Item = &str> {
    plan.title.iter().chain(plan.tasks.iter().map(|task| &task.title)).map(String::as_str)
}

fn save_search_text(db: &Connection, row: i64, ledger: &Ledger, plan: &Plan) -> Result<()> {
    let folder = ledger.owner(plan).and_then(|owner| view::folder(owner.facts.cwd.as_ref()?));
    let lines: Vec<_> =
        [plan.id.0.as_str()].into_iter().chain(folder.as_deref()).chain(titles(plan)).collect();
    let sql = "INSERT INTO search (plan, text) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET text = ?2";
    run(db, sql, (row, lines.join("\n").to_lowercase()))
}

/// NULL stands for the default.
fn json<T: Serialize + Default + PartialEq>(value: &T) -> Result<Option<String>> {
    Ok((*value != T::default()).then(|| serde_json::to_string(value)).transpose()?)
}

fn run(db: &Connection, sql: &str, params: impl Params) -> Result<()> {
    db.prepare_cached(sql)?.execute(params)?;
    Ok(())
}
