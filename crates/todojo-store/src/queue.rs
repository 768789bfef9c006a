//! Lets writers take turns. SQLite's lock keeps them apart, but they poll for it, so in a crowd
//! some starve; the system hands a file lock on in order. Nothing but fairness rests on this one.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;

use crate::failure::{Failure, Result};
use crate::private_file;

/// The turn lasts until the file is dropped. There is none where the file cannot be locked at all.
pub(crate) fn await_turn(path: &Path, patience: Duration) -> Result<Option<File>> {
    let Ok(file) = private_file().create(true).truncate(false).open(path) else { return Ok(None) };
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::Error(_)) => Ok(None),
        Err(TryLockError::WouldBlock) => {
            // The wait has no timeout, so a thread does it, and passes on a turn that comes too late.
            let (sender, receiver) = mpsc::channel();
            std::thread::Builder::new().spawn(move || drop(sender.send(file.lock().ok().map(|()| file))))?;
            receiver.recv_timeout(patience).map_err(|_| Failure::Busy)
        }
    }
}
