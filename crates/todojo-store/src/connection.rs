//! Opens the database. That takes no write lock unless it has to be made or upgraded.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use file_id::FileId;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};

use crate::failure::{Failure, Result};
use crate::queue::Queue;
use crate::{Paths, format, private_file};

const RETRY: Duration = Duration::from_millis(1);
/// SQLite reuses the WAL from about 4 MiB on, but only if it finds a moment with no other user.
const WAL_LIMIT: u64 = 6 << 20;
const CHECKPOINT_TIMEOUT: Duration = Duration::from_millis(50);

pub(crate) struct Database {
    pub connection: Connection,
    file: FileId,
    wal: PathBuf,
    queue: Queue,
    lock_timeout: Duration,
}

impl Database {
    pub fn open(path: &Path, lock_timeout: Duration) -> Result<Self> {
        if !path.exists() {
            path.parent().map_or(Ok(()), Paths::create_folder)?;
            // SQLite gives its side files the permissions of this one.
            private_file().create(true).truncate(false).open(path)?;
        }
        // SQLite takes a file of one byte for an empty database, and would write over it.
        if path.metadata()?.len() == 1 {
            return Err(Failure::Foreign);
        }
        let file = file_id::get_file_id(path)?;
        let mut connection = Connection::open_with_flags(
            path,
            OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX,
        )?;
        // Even a read would leave read-only side files, which would outlast a repair of the permissions.
        if connection.is_readonly(rusqlite::MAIN_DB)? {
            return Err(Failure::ReadOnly);
        }
        connection.busy_timeout(lock_timeout)?;
        // Until the file is known to be ours, even closing it must not change it.
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
        connection.set_prepared_statement_cache_capacity(60);

        // SQLite does not wait in every case, such as two processes that switch to WAL at once.
        let began = Instant::now();
        loop {
            match prepare(&mut connection, path) {
                Err(failure) if failure.is_busy() && began.elapsed() < lock_timeout => {
                    std::thread::sleep(RETRY)
                }
                prepared => break prepared?,
            }
        }
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
        let (wal, queue) = (format::beside(path, "-wal"), Queue::beside(path));
        Ok(Self { connection, file, wal, queue, lock_timeout })
    }

    /// False once the file has been deleted or replaced.
    pub fn is_at(&self, path: &Path) -> bool {
        file_id::get_file_id(path).is_ok_and(|file| file == self.file)
    }

    pub fn await_turn(&self) -> Result<Option<File>> {
        self.queue.await_turn(self.lock_timeout)
    }

    /// Waits for readers to leave the WAL, if they have kept it from being reused.
    pub fn bound_wal(&self) -> Result<()> {
        if self.wal.metadata().is_ok_and(|wal| wal.len() > WAL_LIMIT) {
            self.connection.busy_timeout(CHECKPOINT_TIMEOUT)?;
            let outcome = self.connection.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)");
            self.connection.busy_timeout(self.lock_timeout)?;
            outcome?;
        }
        Ok(())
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
          PRAGMA cache_size = -512;",
    )?;
    format::bring_up_to_date(connection, path)?;
    Ok(connection.execute_batch("PRAGMA journal_mode = WAL")?)
}
