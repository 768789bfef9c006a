//! How other processes find the app, and ask things of it.

use std::fs::{File, TryLockError};
use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use file_id::FileId;
use strum::{Display, EnumString, VariantNames};

use crate::{Paths, private_file, system};

/// What another process may ask of the app.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum WindowRequest {
    Show,
    Hide,
    Toggle,
    Full,
    Quit,
}

impl WindowRequest {
    /// Leaves the request in the folder that the app's doorbell listener watches.
    pub fn send(self, paths: &Paths) -> io::Result<()> {
        Paths::create_folder(&paths.run())?;
        let name =
            format!("request-{:020}-{}.{}", jiff::Timestamp::now().as_nanosecond(), std::process::id(), self);
        private_file().create(true).truncate(true).open(paths.run().join(name)).map(drop)
    }

    /// Takes the waiting requests, oldest first.
    pub fn take_all(paths: &Paths) -> Vec<WindowRequest> {
        let waiting = pending(paths).into_iter().filter(|(file, _)| std::fs::remove_file(file).is_ok());
        waiting.map(|(_, request)| request).collect()
    }

    pub fn any_waiting(paths: &Paths) -> bool {
        !pending(paths).is_empty()
    }
}

fn pending(paths: &Paths) -> Vec<(PathBuf, WindowRequest)> {
    let files = std::fs::read_dir(paths.run()).into_iter().flatten().flatten().map(|entry| entry.path());
    let request = |file: &PathBuf| file.extension()?.to_str()?.parse().ok();
    let mut pending: Vec<_> =
        files.filter_map(|file| request(&file).map(|request| (file, request))).collect();
    pending.sort_by(|a, b| a.0.cmp(&b.0));
    pending
}

/// Held by the one app of a data folder, for as long as it runs.
pub struct AppLock {
    _file: File,
    id: FileId,
}

impl AppLock {
    /// None if another app holds it.
    pub fn acquire(paths: &Paths) -> io::Result<Option<Self>> {
        Paths::create_folder(&paths.run())?;
        let file = private_file().create(true).truncate(false).open(lock_file(paths))?;
        // A process that only asks whether the app runs holds the lock for an instant.
        let began = Instant::now();
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(Some(Self { _file: file, id: file_id::get_file_id(lock_file(paths))? })),
                Err(TryLockError::WouldBlock) if began.elapsed() > Duration::from_millis(100) => {
                    return Ok(None);
                }
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(5)),
                Err(TryLockError::Error(error)) => return Err(error),
            }
        }
    }

    /// False once the data folder has been deleted or replaced.
    pub fn is_current(&self, paths: &Paths) -> bool {
        file_id::get_file_id(lock_file(paths)).is_ok_and(|id| id == self.id)
    }

    pub fn is_held(paths: &Paths) -> bool {
        File::open(lock_file(paths))
            .is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }
}

fn lock_file(paths: &Paths) -> PathBuf {
    paths.run().join("app.lock")
}

/// Remembers that the user quit the app, so that no new plan starts it until they log in again.
pub fn set_quit_by_user(paths: &Paths, quit: bool) {
    let marker = paths.run().join("quit-by-user");
    let _ = match quit {
        true => private_file()
            .create(true)
            .truncate(true)
            .open(marker)
            .and_then(|mut file| io::Write::write_all(&mut file, login().as_bytes())),
        false => std::fs::remove_file(marker),
    };
}

pub fn was_quit_by_user(paths: &Paths) -> bool {
    std::fs::read_to_string(paths.run().join("quit-by-user")).is_ok_and(|marked| marked == login())
}

/// Differs after each restart and, where the system has a folder per login, after each login.
fn login() -> String {
    // Found by user id, as hosts hide `XDG_RUNTIME_DIR` from their servers.
    #[cfg(target_os = "linux")]
    let folder =
        std::fs::metadata(format!("/run/user/{}", nix::unistd::getuid())).and_then(|m| m.created()).ok();
    #[cfg(not(target_os = "linux"))]
    let folder: Option<std::time::SystemTime> = None;
    format!("{} {folder:?}", system::boot_id())
}
