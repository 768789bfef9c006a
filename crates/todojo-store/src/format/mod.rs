//! Recognises a database's format, and creates or upgrades it.

mod backup;
mod format_2;
mod typescript_era;

use std::path::Path;

use rusqlite::{Connection, TransactionBehavior};

pub(crate) use backup::beside;

use crate::failure::{Failure, Result};

/// "TDJO".
const APPLICATION_ID: i64 = 0x5444_4A4F;
/// The oldest format with a script. Each earlier one has a module that converts it.
const FIRST: u32 = 3;
/// One script per format. A script that older programs cannot work beside raises `oldest_writer`.
const MIGRATIONS: [&str; 1] = [include_str!("3.sql")];
const CURRENT: u32 = FIRST + MIGRATIONS.len() as u32 - 1;

#[derive(Clone, Copy, PartialEq)]
enum Found {
    Empty,
    /// An earlier format, by its number.
    Older(u32),
    Ready,
}

/// Returns the change counter, if this program may use the file. Every transaction asks.
pub(crate) fn admit(connection: &Connection) -> Result<i64> {
    let row = connection
        .prepare_cached("SELECT oldest_writer, changes FROM store")
        .and_then(|mut query| query.query_row([], |row| Ok((row.get::<_, u32>(0)?, row.get(1)?))));
    match row {
        Ok((oldest_writer, changes)) if oldest_writer <= CURRENT => Ok(changes),
        Err(error) if pragma(connection, "user_version")? <= i64::from(CURRENT) => Err(error.into()),
        _ => Err(Failure::Newer(pragma(connection, "user_version")? as u32)),
    }
}

pub(crate) fn bring_up_to_date(connection: &mut Connection, path: &Path) -> Result<()> {
    if recognise(&*connection.transaction()?)? == Found::Ready {
        return Ok(());
    }
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    // Asked again under the lock, as another process may have done the work meanwhile.
    let found = recognise(&transaction)?;
    make_own_folder_private(path);
    let format = match found {
        Found::Ready => return Ok(()),
        Found::Empty => {
            remove_leftover_index(&transaction, path)?;
            migrate(&transaction, FIRST - 1)?;
            return Ok(transaction.commit()?);
        }
        Found::Older(format) => format,
    };
    let upgraded = backup::take(path, format).and_then(|()| match format {
        0 | 1 => typescript_era::upgrade(&transaction),
        2 => format_2::upgrade(&transaction),
        _ => migrate(&transaction, format),
    });
    upgraded.map_err(|failure| Failure::Upgrade(failure.cause()))?;
    transaction.commit()?;
    backup::keep(path, format);
    Ok(())
}

fn recognise(connection: &Connection) -> Result<Found> {
    let version = pragma(connection, "user_version")?;
    match (pragma(connection, "application_id")?, u32::try_from(version)) {
        (APPLICATION_ID, Ok(version @ FIRST..)) => {
            admit(connection)?;
            Ok(if version < CURRENT { Found::Older(version) } else { Found::Ready })
        }
        (APPLICATION_ID, Ok(2)) => Ok(Found::Older(2)),
        (0, Ok(0)) if !connection.prepare("SELECT 1 FROM sqlite_schema")?.exists([])? => Ok(Found::Empty),
        (0, Ok(version @ 0..=1)) if typescript_era::has_its_tables(connection)? => Ok(Found::Older(version)),
        _ => Err(Failure::Foreign),
    }
}

fn migrate(connection: &Connection, from: u32) -> Result<()> {
    for script in &MIGRATIONS[(from + 1 - FIRST) as usize..] {
        connection.execute_batch(script)?;
    }
    connection.pragma_update(None, "application_id", APPLICATION_ID)?;
    Ok(connection.pragma_update(None, "user_version", CURRENT)?)
}

/// A process that still has a deleted database open keeps its WAL index alive, which a new one would trust.
fn remove_leftover_index(connection: &Connection, path: &Path) -> Result<()> {
    if connection.pragma_query_value(None, "journal_mode", |row| row.get::<_, String>(0))? != "wal" {
        let _ = std::fs::remove_file(beside(path, "-shm"));
    }
    Ok(())
}

/// It may have been made by ToDoJo 0.2 or by hand. A folder of another name is the user's to manage.
fn make_own_folder_private(database: &Path) {
    #[cfg(unix)]
    if let Some(folder) = database.parent().filter(|folder| folder.ends_with(".todojo")) {
        let _ = std::fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700));
    }
    #[cfg(not(unix))]
    let _ = database;
}

fn pragma(connection: &Connection, name: &str) -> Result<i64> {
    Ok(connection.pragma_query_value(None, name, |row| row.get(0))?)
}
