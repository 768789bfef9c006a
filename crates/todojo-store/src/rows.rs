//! Turns one row into its value. Each query begins with the key by which a bad row is named in the log.

use std::str::FromStr;
use std::sync::Arc;

use rusqlite::Row;
use serde::de::DeserializeOwned;
use todojo_core::outbox::{Message, Outbox};
use todojo_core::plan::{Plan, Revision, Task};
use todojo_core::session::Session;
use todojo_core::{Activity, Attribution, Interval, Location, PlanId, SessionId, TaskId, Timeline};

use crate::failure::{Failure, Result};

pub(crate) const SESSION: &str = "SELECT key, state FROM sessions";

pub(crate) fn session(row: &Row) -> Result<Session> {
    Ok(Session { id: SessionId::from_key(&row.get::<_, String>(0)?), ..json(row, 1)? })
}

pub(crate) const PLAN: &str = "SELECT id, title, status, session, folder, repository, branch, dismissed,
    unseen_since IS NOT NULL, created_at, updated_at, worked_at, version, last_number, current_task, flags,
    task_order FROM plans";

/// The plan without its tasks and its outbox, and the order of its tasks.
pub(crate) fn plan(row: &Row) -> Result<(Plan, Vec<TaskId>)> {
    let plan = Plan {
        id: PlanId(row.get(0)?),
        title: row.get(1)?,
        status: word(row, 2)?,
        session: session_id(row, 3)?,
        location: location(row, 4)?,
        dismissed: row.get(7)?,
        unseen: row.get(8)?,
        created_at: row.get(9)?,
        updated_at: row.get(10)?,
        worked_at: row.get(11)?,
        version: row.get(12)?,
        last_number: row.get(13)?,
        current: row.get::<_, Option<u32>>(14)?.map(TaskId),
        flags: json_or_default(row, 15)?,
        tasks: Vec::new(),
        outbox: Outbox::default(),
    };
    Ok((plan, json_or_default(row, 16)?))
}

pub(crate) const TASK: &str = "SELECT plan, number, title, description, note, status, reason, status_at, pins, listed, answers FROM tasks";

/// The task without its intervals.
pub(crate) fn task(row: &Row) -> Result<Task> {
    Ok(Task {
        id: TaskId(row.get(1)?),
        title: row.get(2)?,
        description: row.get(3)?,
        note: row.get(4)?,
        status: word(row, 5)?,
        reason: row.get(6)?,
        status_at: row.get(7)?,
        pins: json_or_default(row, 8)?,
        listed: json_or_default(row, 9)?,
        answers: json_or_default(row, 10)?,
        timeline: Timeline::default(),
    })
}

pub(crate) const INTERVAL: &str =
    "SELECT plan, task, kind, started_at, ended_at, session, folder, repository, branch FROM intervals";

pub(crate) fn interval(row: &Row) -> Result<(TaskId, Interval)> {
    let attribution = Arc::new(Attribution { session: session_id(row, 5)?, location: location(row, 6)? });
    Ok((
        TaskId(row.get(1)?),
        Interval { kind: word(row, 2)?, start: row.get(3)?, end: row.get(4)?, attribution },
    ))
}

pub(crate) const MESSAGE: &str = "SELECT plan, id, at, notice, offered_at, sent_at FROM outbox";

pub(crate) fn message(row: &Row) -> Result<Message> {
    Ok(Message {
        id: row.get(1)?,
        at: row.get(2)?,
        notice: json(row, 3)?,
        offered_at: row.get(4)?,
        sent_at: row.get(5)?,
    })
}

pub(crate) const REVISION: &str = "SELECT plan, version, at, actor, changes, change FROM revisions";

pub(crate) fn revision(row: &Row) -> Result<Revision> {
    let (plan, actor) = (PlanId(row.get(0)?), word(row, 3)?);
    Ok(Revision { plan, version: row.get(1)?, at: row.get(2)?, actor, changes: json(row, 4)? })
}

pub(crate) const ACTIVITY: &str = "SELECT session, plan, at, kind, reason, text, change FROM activity";

pub(crate) fn activity(row: &Row) -> Result<Activity> {
    Ok(Activity {
        session: session_id(row, 0)?.unwrap_or_default(),
        plan: row.get::<_, Option<String>>(1)?.map(PlanId),
        at: row.get(2)?,
        kind: row.get(3)?,
        reason: row.get(4)?,
        text: row.get(5)?,
    })
}

fn text<'a>(row: &'a Row, column: usize) -> Result<Option<&'a str>> {
    Ok(row.get_ref(column)?.as_str_or_null().map_err(rusqlite::Error::from)?)
}

fn session_id(row: &Row, column: usize) -> Result<Option<SessionId>> {
    Ok(text(row, column)?.map(SessionId::from_key))
}

/// From the three columns `folder, repository, branch`.
fn location(row: &Row, first: usize) -> Result<Option<Location>> {
    let (repository, branch) = (row.get(first + 1)?, row.get(first + 2)?);
    Ok(text(row, first)?.map(|folder| Location { folder: folder.into(), repository, branch }))
}

fn word<T: FromStr>(row: &Row, column: usize) -> Result<T> {
    text(row, column)?.and_then(|word| word.parse().ok()).ok_or(Failure::Unreadable)
}

fn json<T: DeserializeOwned>(row: &Row, column: usize) -> Result<T> {
    Ok(serde_json::from_str(text(row, column)?.unwrap_or_default())?)
}

fn json_or_default<T: DeserializeOwned + Default>(row: &Row, column: usize) -> Result<T> {
    if text(row, column)?.is_some() { json(row, column) } else { Ok(T::default()) }
}
