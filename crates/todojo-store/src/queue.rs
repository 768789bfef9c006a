//! Lets writers take turns. SQLite's lock keeps them apart, but they poll for it, so in a crowd some
//! starve. The system hands a file lock on in order. These locks only add fairness, never safety.

use std::cell::Cell;
use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use crate::failure::{Failure, Result};
use crate::{format, private_file};

/// A writer whose timeout is no longer than this, such as a hook, goes to the front.
const HURRIED: Duration = Duration::from_secs(1);

pub(crate) struct Queue {
    /// Locked by the one who writes.
    turn: PathBuf,
    /// Locked by the one unhurried writer who is next. The others wait for it.
    line: PathBuf,
    /// The thread that still waits for the turn after a timeout. The next write takes over its wait.
    waiter: Cell<Option<Receiver<Option<File>>>>,
}

impl Queue {
    pub fn beside(database: &Path) -> Self {
        let (turn, line) = (format::beside(database, "-turn"), format::beside(database, "-queue"));
        Self { turn, line, waiter: Cell::default() }
    }

    /// The turn lasts until the file is dropped. There is none where the file cannot be locked at all.
    pub fn await_turn(&self, timeout: Duration) -> Result<Option<File>> {
        let deadline = Instant::now() + timeout;
        loop {
            let Some(turn) = open(&self.turn) else { return Ok(None) };
            match turn.try_lock() {
                Ok(()) => return Ok(Some(turn)),
                Err(TryLockError::Error(_)) => return Ok(None),
                Err(TryLockError::WouldBlock) => {}
            }
            let waiter = self.waiter.take().map_or_else(|| self.wait_in_thread(turn, timeout), Ok)?;
            match waiter.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(turn) => return Ok(turn),
                Err(RecvTimeoutError::Timeout) => {
                    self.waiter.set(Some(waiter));
                    return Err(Failure::Busy);
                }
                // Its turn came while nobody was waiting for it.
                Err(RecvTimeoutError::Disconnected) => {}
            }
        }
    }

    /// A file lock cannot be waited for with a timeout, so a thread does the waiting.
    fn wait_in_thread(&self, turn: File, timeout: Duration) -> Result<Receiver<Option<File>>> {
        let line = (timeout > HURRIED).then(|| open(&self.line)).flatten();
        // Without a buffer, so that a turn which nobody is waiting for is dropped, and passes on.
        let (sender, receiver) = mpsc::sync_channel(0);
        std::thread::Builder::new().spawn(move || {
            let _next_in_line = line.filter(|line| line.lock().is_ok());
            let _ = sender.try_send(turn.lock().ok().map(|()| turn));
        })?;
        Ok(receiver)
    }
}

fn open(path: &Path) -> Option<File> {
    private_file().create(true).truncate(false).open(path).ok()
}
