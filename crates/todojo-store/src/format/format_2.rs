//! The upgrade from ToDoJo 0.3.

use rusqlite::Connection;

use crate::failure::Result;

const TABLES: [&str; 7] = ["store", "sessions", "plans", "tasks", "revisions", "activity", "search"];
/// Format 3 uses some of these names again.
const INDEXES: [&str; 5] =
    ["live_sessions", "expiring_sessions", "session_plans", "live_plans", "unseen_plans"];

pub(super) fn upgrade(connection: &Connection) -> Result<()> {
    let for_each = |names: &[&str], sql: &str| {
        names.iter().try_for_each(|name| connection.execute_batch(&sql.replace("{}", name)))
    };
    for_each(&INDEXES, "DROP INDEX {}")?;
    for_each(&TABLES, "ALTER TABLE {} RENAME TO old_{}")?;
    connection.execute_batch(super::MIGRATIONS[0])?;
    connection.execute_batch(include_str!("2_to_3.sql"))?;
    for_each(&TABLES, "DROP TABLE old_{}")?;
    super::migrate(connection, super::FIRST)
}
