//! What only the operating system knows: the clocks, the boot, and a folder's branch.

use std::path::Path;

use todojo_core::{Millis, Now};

pub fn now() -> Now {
    Now { wall: jiff::Timestamp::now().as_millisecond(), steady: steady() }
}

// `Instant` reads such a clock too, but cannot be stored or compared between processes.
#[cfg(unix)]
fn steady() -> Millis {
    let time = rustix::time::clock_gettime(rustix::time::ClockId::Monotonic);
    time.tv_sec * 1000 + time.tv_nsec as Millis / 1_000_000
}

#[cfg(windows)]
#[expect(unsafe_code, reason = "the call only writes to the integer that it is given")]
fn steady() -> Millis {
    let mut ticks = 0;
    unsafe { windows_sys::Win32::System::WindowsProgramming::QueryUnbiasedInterruptTime(&mut ticks) };
    (ticks / 10_000) as Millis
}

/// The git branch of the repository or worktree that holds `folder`.
pub fn git_branch(folder: &Path) -> Option<String> {
    let dot_git = folder.ancestors().map(|folder| folder.join(".git")).find(|path| path.exists())?;
    let git_folder = match std::fs::read_to_string(&dot_git) {
        Ok(link) => dot_git.parent()?.join(link.strip_prefix("gitdir:")?.trim()),
        Err(_) => dot_git,
    };
    let head = std::fs::read_to_string(git_folder.join("HEAD")).ok()?;
    // A repository that keeps its refs in a reftable has only this placeholder here.
    head.trim().strip_prefix("ref: refs/heads/").filter(|name| *name != ".invalid").map(Into::into)
}

/// The same until the machine restarts.
pub(crate) fn boot_id() -> String {
    if cfg!(target_os = "linux") {
        return std::fs::read_to_string("/proc/sys/kernel/random/boot_id").unwrap_or_default();
    }
    // Windows derives the boot time from the uptime, so its last digits wander.
    (sysinfo::System::boot_time() / 100).to_string()
}
