//! The few ways in which the store runs SQL.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use rusqlite::types::FromSql;
use rusqlite::{Connection, Params, Row};

use crate::failure::Result;

pub(crate) fn run(db: &Connection, sql: &str, params: impl Params) -> Result<usize> {
    Ok(db.prepare_cached(sql)?.execute(params)?)
}

/// The first column of each row.
pub(crate) fn column<T: FromSql>(db: &Connection, sql: &str, params: impl Params) -> Result<Vec<T>> {
    each(db, sql, params, |row| Ok(row.get(0)?))
}

/// Reads each row. One that cannot be read is skipped and logged, so that it does not hide all the others.
pub(crate) fn each<T>(
    db: &Connection,
    sql: &str,
    params: impl Params,
    mut read: impl FnMut(&Row) -> Result<T>,
) -> Result<Vec<T>> {
    let mut query = db.prepare_cached(sql)?;
    let mut rows = query.query(params)?;
    let mut found = Vec::new();
    while let Some(row) = rows.next()? {
        match read(row) {
            Ok(value) => found.push(value),
            Err(failure) => {
                let table = sql.split("FROM ").nth(1).and_then(|rest| rest.split_whitespace().next());
                let key = row.get::<_, String>(0).unwrap_or_default();
                warn_once(format!(
                    "a row of {} for {key:?} was skipped: {failure}",
                    table.unwrap_or_default()
                ));
            }
        }
    }
    Ok(found)
}

/// The app reads the same rows every second or two.
fn warn_once(message: String) {
    static WARNED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if WARNED.lock().unwrap_or_else(PoisonError::into_inner).insert(message.clone()) {
        tracing::warn!("{message}");
    }
}
