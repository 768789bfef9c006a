//! The upgrade from ToDoJo 0.2: format 1, and format 0, which lacks `plans.current_task_id`.

use std::collections::HashMap;

use rusqlite::{Connection, Row};
use todojo_core::plan::{Actor, Change, Plan, PlanStatus, Revision, Status, Task};
use todojo_core::tools::parse_status;
use todojo_core::{Interval, Millis, Now, PlanId, Records, Spent, TaskId};

use crate::failure::{Failure, Result};
use crate::save::save;

pub(super) fn has_its_tables(connection: &Connection) -> Result<bool> {
    let mut column = connection.prepare("SELECT 1 FROM pragma_table_info(?1) WHERE name = ?2")?;
    Ok(column.exists(["plans", "next_task_number"])?
        && column.exists(["tasks", "display_id"])?
        && column.exists(["intervals", "started_at"])?)
}

pub(super) fn upgrade(connection: &Connection) -> Result<()> {
    let mut plans = Vec::new();
    let mut query = connection.prepare("SELECT * FROM plans ORDER BY created_at, rowid")?;
    let mut rows = query.query([])?;
    while let Some(row) = rows.next()? {
        plans.push(plan(connection, row)?);
    }
    drop(rows);
    connection.execute_batch("DROP TABLE intervals; DROP TABLE tasks; DROP TABLE plans;")?;
    super::migrate(connection, super::FIRST - 1)?;
    let empty = Records::new(Now::default(), |_| None);
    let mut records = empty.clone();
    let mut counter = 0;
    // One at a time, as a plan's place in the history is the order in which it was saved.
    for plan in plans {
        let (id, version, at) = (plan.id.clone(), plan.version, plan.updated_at);
        records.new_revisions = vec![Revision {
            plan: id.clone(),
            version,
            at,
            actor: Actor::System,
            changes: vec![Change::Created],
        }];
        *records.plans = [(id, plan)].into();
        counter = save(connection, &empty, &records, counter)?;
    }
    Ok(connection.execute("UPDATE store SET changes = ?", [counter]).map(drop)?)
}

fn plan(connection: &Connection, row: &Row) -> Result<Plan> {
    let mut plan = Plan::new(PlanId(row.get("id")?), required_instant(row, "created_at")?);
    plan.title = row.get("title")?;
    plan.updated_at = required_instant(row, "updated_at")?;
    plan.worked_at = plan.updated_at;
    plan.version = row.get::<_, u32>("version")?.max(1);
    plan.last_number = row.get::<_, u32>("next_task_number")?.saturating_sub(1);

    let mut numbers = HashMap::new();
    let mut query =
        connection.prepare_cached("SELECT * FROM tasks WHERE plan_id = ?1 ORDER BY task_order")?;
    let mut rows = query.query([&plan.id.0])?;
    while let Some(row) = rows.next()? {
        let task = task(connection, row, plan.updated_at)?;
        numbers.insert(row.get::<_, String>("id")?, task.id);
        plan.last_number = plan.last_number.max(task.id.0);
        plan.tasks.push(task);
    }
    let current: Option<String> = row.get("current_task_id").unwrap_or_default();
    plan.current = current.and_then(|id| numbers.get(&id).copied());
    plan.flags.parallel = plan.count(Status::Active) > 1;
    if !["active", "completed"].contains(&row.get::<_, String>("status")?.as_str()) {
        plan.status = PlanStatus::Abandoned;
    }
    plan.reconcile();
    Ok(plan)
}

fn task(connection: &Connection, row: &Row, plan_updated_at: Millis) -> Result<Task> {
    let unreadable = |refusal: todojo_core::Refusal| Failure::Io(std::io::Error::other(refusal.message));
    let number: TaskId = row.get::<_, String>("display_id")?.parse().map_err(unreadable)?;
    let mut task = Task::new(number, row.get("title")?, required_instant(row, "created_at")?);
    task.description = row.get("description")?;
    task.status = parse_status(&row.get::<_, String>("status")?).map_err(unreadable)?;
    task.reason = row.get("block_reason")?;

    let mut query =
        connection.prepare_cached("SELECT * FROM intervals WHERE task_id = ?1 ORDER BY started_at, id")?;
    let mut rows = query.query([row.get::<_, String>("id")?])?;
    while let Some(row) = rows.next()? {
        let start = required_instant(row, "started_at")?;
        // Nothing shows that an open interval went on after its plan's last update.
        let end = instant(row, "ended_at")?.unwrap_or(plan_updated_at).max(start);
        task.timeline.0.push(Interval {
            kind: Spent::Work,
            start,
            end: Some(end),
            attribution: Default::default(),
        });
        task.status_at = end;
    }
    task.status_at = instant(row, "completed_at")?.or(instant(row, "skipped_at")?).unwrap_or(task.status_at);
    Ok(task)
}

fn instant(row: &Row, column: &str) -> Result<Option<Millis>> {
    let parse = |text: String| {
        text.parse::<jiff::Timestamp>().map_err(|cause| std::io::Error::other(format!("{column}: {cause}")))
    };
    Ok(row.get::<_, Option<String>>(column)?.map(parse).transpose()?.map(|at| at.as_millisecond()))
}

fn required_instant(row: &Row, column: &str) -> Result<Millis> {
    Ok(instant(row, column)?.unwrap_or_default())
}
