//! The copy that every upgrade makes first.

use std::path::{Path, PathBuf};

use rusqlite::{Connection, OpenFlags};

use crate::failure::{Failure, Result};
use crate::private_file;

pub(crate) fn beside(database: &Path, suffix: &str) -> PathBuf {
    let mut name = database.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Every hook retries an upgrade that has failed or was cut off, so all attempts share one backup's name.
fn of_attempt(database: &Path, format: u32) -> PathBuf {
    beside(database, &format!(".backup-format{format}"))
}

/// The caller holds the write lock, so the copy is of what it is about to change.
pub(super) fn take(database: &Path, format: u32) -> Result<()> {
    // It is named as a backup only once it is whole and checked.
    let partial = beside(database, ".backup-partial");
    let _ = std::fs::remove_file(beside(&partial, "-journal"));
    let file = private_file().create(true).truncate(true).open(&partial)?;
    let read_only = |path| Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY);
    let checked = || -> Result<()> {
        read_only(database)?.execute("VACUUM INTO ?1", [partial.to_string_lossy()])?;
        match read_only(&partial)?
            .pragma_query_value(None, "integrity_check", |row| row.get::<_, String>(0))?
        {
            verdict if verdict == "ok" => Ok(file.sync_all()?),
            verdict => Err(Failure::Io(std::io::Error::other(format!("its backup is corrupt ({verdict})")))),
        }
    };
    let checked = checked();
    // The database itself becomes the user's alone too, as the copy is.
    let permissions = file.metadata()?.permissions();
    drop(file);
    checked.inspect_err(|_| drop(std::fs::remove_file(&partial)))?;
    std::fs::rename(&partial, of_attempt(database, format))?;
    Ok(std::fs::set_permissions(database, permissions)?)
}

/// Gives the backup of a finished upgrade a name of its own, so that no later upgrade replaces it.
pub(super) fn keep(database: &Path, format: u32) {
    let (backup, when) = (of_attempt(database, format), jiff::Timestamp::now().strftime("%Y%m%dT%H%M%SZ"));
    // The upgrade is committed by now, so this must not fail it.
    if let Err(error) =
        std::fs::rename(&backup, beside(&backup, &format!("-{when}-{:08x}", fastrand::u32(..))))
    {
        tracing::warn!("{} keeps its name: {error}", backup.display());
    }
}
