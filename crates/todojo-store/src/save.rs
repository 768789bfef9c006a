//! Writes what differs between the records as they were loaded and as they are now.
//!
//! Rows are updated and never replaced, which would erase any column that a newer release has added.

use std::collections::BTreeMap;

use rusqlite::{Connection, params};
use serde::Serialize;
use todojo_core::outbox::Message;
use todojo_core::plan::{Plan, Revision, Task};
use todojo_core::session::Session;
use todojo_core::{Activity, Interval, Location, MINUTE, Millis, PlanId, Records, SessionId, TaskId};

use crate::failure::Result;
use crate::sql::run;

const ACTIVITY_KEPT: i64 = 10_000;
const PLANLESS_SESSION_KEPT: Millis = 30 * 24 * 60 * MINUTE;

/// Returns the change counter's new value, which is `counter` itself if readers have nothing new to see.
pub(crate) fn save(db: &Connection, stored: &Records, records: &Records, counter: i64) -> Result<i64> {
    let mut changed = false;
    for session in records.sessions.values() {
        let before = stored.sessions.get(&session.id);
        if before != Some(session) {
            save_session(db, session)?;
            save_outbox(
                db,
                &Some(session.id.clone()),
                None,
                before.map_or(&[], |before| &before.outbox),
                &session.outbox,
            )?;
            changed |= before.is_none_or(|before| !is_only_renewed(before, session));
        }
    }
    for plan in records.plans.values() {
        let before = stored.plans.get(&plan.id);
        if before != Some(plan) {
            save_plan(db, before.unwrap_or(&Plan::default()), plan)?;
            changed = true;
        }
    }
    let mut next = counter;
    for entry in &records.new_activity {
        next += 1;
        save_activity(db, next, entry)?;
    }
    for Revision { plan, version, at, actor, changes } in &records.new_revisions {
        next += 1;
        let sql =
            "INSERT INTO revisions (change, plan, version, at, actor, changes) VALUES (?, ?, ?, ?, ?, ?)";
        run(db, sql, (next, &plan.0, version, at, actor.to_string(), serde_json::to_string(changes)?))?;
    }
    for id in stored.plans.keys().filter(|id| records.plans.get(id).is_none()) {
        erase(db, id)?;
        changed = true;
    }
    Ok(next.max(counter + i64::from(changed)))
}

fn is_only_renewed(before: &Session, after: &Session) -> bool {
    let mut renewed = before.clone();
    (renewed.clock.lease, renewed.clock.seen) = (after.clock.lease, after.clock.seen);
    before.state() == after.state() && *after == renewed
}

fn save_session(db: &Connection, session: &Session) -> Result<()> {
    let forgettable = session.plans.current.is_none() && session.keep_going.choice.is_none();
    run(
        db,
        "INSERT INTO sessions (key, host, id, live, pid, last_hook_at, keep_going, expires_at, state)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)
         ON CONFLICT DO UPDATE SET live = ?4, pid = ?5, last_hook_at = ?6, keep_going = ?7, expires_at = ?8, state = ?9",
        params![
            session.id.to_string(),
            session.id.host.0,
            session.id.id,
            session.ended_at.is_none(),
            session.facts.process.as_ref().map(|process| process.pid),
            session.hooks.last_at,
            session.keep_going.choice,
            session.ended_at.filter(|_| forgettable).map(|at| at + PLANLESS_SESSION_KEPT),
            serde_json::to_string(session)?,
        ],
    )
    .map(drop)
}

fn save_activity(db: &Connection, change: i64, entry: &Activity) -> Result<()> {
    let (session, plan) = (entry.session.to_string(), entry.plan.as_ref().map(|plan| &plan.0));
    let sql =
        "INSERT INTO activity (change, at, session, plan, kind, reason, text) VALUES (?, ?, ?, ?, ?, ?, ?)";
    run(db, sql, (change, entry.at, session, plan, &entry.kind, &entry.reason, &entry.text))?;
    run(db, "DELETE FROM activity WHERE seq <= last_insert_rowid() - ?", [ACTIVITY_KEPT]).map(drop)
}

fn save_plan(db: &Connection, before: &Plan, plan: &Plan) -> Result<()> {
    let [folder, repository, branch] = location_columns(&plan.location);
    run(
        db,
        "INSERT INTO plans (id, created_at, folder, repository, branch, title, status, session, dismissed,
           unseen_since, updated_at, worked_at, version, last_number, current_task, task_order, flags)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17)
         ON CONFLICT DO UPDATE SET title = ?6, status = ?7, session = ?8, dismissed = ?9, unseen_since = ?10,
           updated_at = ?11, worked_at = ?12, version = ?13, last_number = ?14, current_task = ?15,
           task_order = ?16, flags = ?17",
        params![
            plan.id.0,
            plan.created_at,
            folder,
            repository,
            branch,
            plan.title,
            plan.status.to_string(),
            key(&plan.session),
            plan.dismissed,
            plan.unseen.then_some(plan.updated_at),
            plan.updated_at,
            plan.worked_at,
            plan.version,
            plan.last_number,
            plan.current.map(|task| task.0),
            json_unless_default(&Some(plan.order()).filter(|order| !order.is_sorted()))?,
            json_unless_default(&plan.flags)?,
        ],
    )?;
    save_tasks(db, before, plan)?;
    save_outbox(db, &plan.session, Some(&plan.id), &before.outbox, &plan.outbox)?;
    if before.session != plan.session {
        run(db, "UPDATE outbox SET session = ? WHERE plan = ?", (key(&plan.session), &plan.id.0))?;
    }
    if !searchable(before).eq(searchable(plan)) {
        let sql = "INSERT INTO search (seq, text) SELECT seq, ?2 FROM plans WHERE id = ?1
                   ON CONFLICT DO UPDATE SET text = ?2";
        run(db, sql, (&plan.id.0, searchable(plan).collect::<Vec<_>>().join("\n").to_lowercase()))?;
    }
    Ok(())
}

fn searchable(plan: &Plan) -> impl Iterator<Item = &str> {
    let titles = plan.title.iter().chain(plan.tasks.iter().map(|task| &task.title)).map(String::as_str);
    [plan.id.0.as_str()].into_iter().chain(plan.location.as_ref().map(Location::name)).chain(titles)
}

fn save_tasks(db: &Connection, before: &Plan, plan: &Plan) -> Result<()> {
    let mut stored: BTreeMap<_, _> = before.tasks.iter().map(|task| (task.id, task)).collect();
    for task in &plan.tasks {
        let was = stored.remove(&task.id);
        if was == Some(task) {
            continue;
        }
        let Task { id, title, description, note, answers, status, reason, status_at, timeline, pins, listed } =
            task;
        let (pins, listed) = (json_unless_default(pins)?, json_unless_default(listed)?);
        run(
            db,
            "INSERT INTO tasks (plan, number, title, description, note, status, reason, status_at, pins, listed, answers)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11)
             ON CONFLICT DO UPDATE SET title = ?3, description = ?4, note = ?5, status = ?6, reason = ?7,
               status_at = ?8, pins = ?9, listed = ?10, answers = ?11",
            (&plan.id.0, id.0, title, description, note, status.word(), reason, status_at, pins, listed, json_unless_default(answers)?),
        )?;
        save_intervals(db, &plan.id, *id, was.map_or(&[], |was| &was.timeline.0), &timeline.0)?;
    }
    for removed in stored.values() {
        run(db, "DELETE FROM tasks WHERE plan = ? AND number = ?", (&plan.id.0, removed.id.0))?;
        save_intervals(db, &plan.id, removed.id, &removed.timeline.0, &[])?;
    }
    Ok(())
}

/// Writes a timeline anew from its first difference on, which is nearly always its last interval.
fn save_intervals(
    db: &Connection,
    plan: &PlanId,
    task: TaskId,
    old: &[Interval],
    new: &[Interval],
) -> Result<()> {
    let mut kept = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    if let Some(Interval { start, .. }) = old.get(kept) {
        run(
            db,
            "DELETE FROM intervals WHERE plan = ? AND task = ? AND started_at >= ?",
            (&plan.0, task.0, start),
        )?;
        // Intervals of no length may share that start, and have gone too.
        kept = old.partition_point(|interval| interval.start < *start);
    }
    for Interval { kind, start, end, attribution } in &new[kept..] {
        let [folder, repository, branch] = location_columns(&attribution.location);
        run(
            db,
            "INSERT INTO intervals (plan, task, kind, started_at, ended_at, session, folder, repository, branch)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (&plan.0, task.0, <&str>::from(kind), start, end, key(&attribution.session), folder, repository, branch),
        )?;
    }
    Ok(())
}

fn save_outbox(
    db: &Connection,
    session: &Option<SessionId>,
    plan: Option<&PlanId>,
    old: &[Message],
    new: &[Message],
) -> Result<()> {
    let mut stored: BTreeMap<_, _> = old.iter().map(|message| (message.id, message)).collect();
    for message in new.iter().filter(|message| stored.remove(&message.id) != Some(message)) {
        let Message { id, at, notice, offered_at, sent_at } = message;
        run(
            db,
            "INSERT INTO outbox (id, session, plan, at, notice, offered_at, sent_at) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
             ON CONFLICT DO UPDATE SET offered_at = ?6, sent_at = ?7",
            (id, key(session), plan.map(|plan| &plan.0), at, serde_json::to_string(notice)?, offered_at, sent_at),
        )?;
    }
    stored.keys().try_for_each(|id| run(db, "DELETE FROM outbox WHERE id = ?", [id]).map(drop))
}

fn erase(db: &Connection, PlanId(id): &PlanId) -> Result<()> {
    for table in ["tasks", "intervals", "outbox", "revisions", "activity"] {
        run(db, &format!("DELETE FROM {table} WHERE plan = ?"), [id])?;
    }
    run(db, "DELETE FROM search WHERE seq = (SELECT seq FROM plans WHERE id = ?)", [id])?;
    run(db, "DELETE FROM plans WHERE id = ?", [id]).map(drop)
}

fn key(session: &Option<SessionId>) -> Option<String> {
    session.as_ref().map(ToString::to_string)
}

fn location_columns(location: &Option<Location>) -> [Option<&String>; 3] {
    location.as_ref().map_or([None; 3], |at| [Some(&at.folder), at.repository.as_ref(), at.branch.as_ref()])
}

fn json_unless_default<T: Serialize + Default + PartialEq>(value: &T) -> Result<Option<String>> {
    Ok((*value != T::default()).then(|| serde_json::to_string(value)).transpose()?)
}
