//! Opens the database. One that is ready takes no write lock.

use std::path::Path;
use std::time::{Duration, Instant};

use file_id::FileId;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};

use crate::failure::Result;
use crate::{Paths, format, private_file};

/// Short and even, where SQLite's own back-off would starve the writer that has waited longest.
const RETRY: Duration = Duration::from_millis(1);

pub(crate) struct Database {
    pub connection: Connection,
    file: FileId,
}

impl Database {
    pub fn open(path: &Path, patience: Duration) -> Result<Self> {
        if !path.exists() {
            path.parent().map_or(Ok(()), Paths::create_folder)?;
            // SQLite gives its side files the permissions of this one.
            private_file().create(true).truncate(false).open(path)?;
        }
        let file = file_id::get_file_id(path)?;
        let mut connection = Connection::open_with_flags(
            path,
            OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX,
        )?;
        let mut waiting_since = Instant::now();
        connection.busy_handler(Some(move |attempt| {
            if attempt == 0 {
                waiting_since = Instant::now();
            }
            std::thread::sleep(RETRY);
            waiting_since.elapsed() < patience
        }))?;
        // Until the file is known to be ours, even closing it must not change it.
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
        connection.set_prepared_statement_cache_capacity(40);

        // SQLite does not wait in every case, such as two processes that switch to WAL at once.
        let began = Instant::now();
        loop {
            match prepare(&mut connection, path) {
                Err(failure) if failure.is_busy() && began.elapsed() < patience => std::thread::sleep(RETRY),
                prepared => break prepared?,
            }
        }
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
        Ok(Self { connection, file })
    }

    /// False once the file has been deleted or replaced.
    pub fn is_at(&self, path: &Path) -> bool {
        file_id::get_file_id(path).is_ok_and(|file| file == self.file)
    }

    /// Closes without a checkpoint, which could write to files that are damaged or no longer ours.
    pub fn abandon(self) {
        let _ = self.connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true);
    }
}

fn prepare(connection: &mut Connection, path: &Path) -> Result<()> {
    // `fullfsync` is for macOS, where a plain sync stops at the drive's cache.
    // `secure_delete` overwrites what a delete or an update frees.
    connection.execute_batch(
        "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON;
         PRAGMA journal_size_limit = 8388608; PRAGMA cache_size = -512;",
    )?;
    format::bring_up_to_date(connection, path)?;
    Ok(connection.execute_batch("PRAGMA journal_mode = WAL")?)
}
