//! Lets writers take turns. SQLite's lock keeps them apart, but they poll for it, so in a crowd
//! some starve; the system hands a file lock on in order. Nothing but fairness rests on these.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use crate::failure::{Failure, Result};
use crate::{format, private_file};

/// A writer with no more patience than this, such as a hook, goes to the front.
const HURRIED: Duration = Duration::from_secs(1);

pub(crate) struct Queue {
    /// Locked by the one who writes.
    turn: PathBuf,
    /// Locked by the one patient writer who is next. The others wait for it.
    line: PathBuf,
}

impl Queue {
    pub fn beside(database: &Path) -> Self {
        Self { turn: format::beside(database, "-turn"), line: format::beside(database, "-queue") }
    }

    /// The turn lasts until the file is dropped. There is none where the file cannot be locked at all.
    pub fn await_turn(&self, patience: Duration) -> Result<Option<File>> {
        let Some(turn) = open(&self.turn) else { return Ok(None) };
        match turn.try_lock() {
            Ok(()) => Ok(Some(turn)),
            Err(TryLockError::Error(_)) => Ok(None),
            Err(TryLockError::WouldBlock) => {
                let line = (patience > HURRIED).then(|| open(&self.line)).flatten();
                // The wait has no timeout, so a thread does it, and passes on a turn that comes too late.
                let (sender, receiver) = mpsc::channel();
                std::thread::Builder::new().spawn(move || {
                    let _place = line.filter(|line| line.lock().is_ok());
                    let _ = sender.send(turn.lock().ok().map(|()| turn));
                })?;
                receiver.recv_timeout(patience).map_err(|_| Failure::Busy)
            }
        }
    }
}

fn open(path: &Path) -> Option<File> {
    private_file().create(true).truncate(false).open(path).ok()
}
