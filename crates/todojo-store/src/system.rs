//! What only the operating system knows: the clocks, the boot, and a folder's repository.

use std::path::{Path, PathBuf};

use todojo_core::{Location, Millis, Now};

pub fn now() -> Now {
    Now { wall: jiff::Timestamp::now().as_millisecond(), steady: steady() }
}

// `Instant` reads such a clock too, but cannot be stored or compared between processes.
#[cfg(unix)]
fn steady() -> Millis {
    let time = nix::time::ClockId::CLOCK_MONOTONIC.now().map(std::time::Duration::from);
    time.unwrap_or_default().as_millis() as Millis
}

#[cfg(windows)]
#[expect(unsafe_code, reason = "the call only writes to the integer that it is given")]
fn steady() -> Millis {
    let mut ticks = 0;
    unsafe { windows_sys::Win32::System::WindowsProgramming::QueryUnbiasedInterruptTime(&mut ticks) };
    (ticks / 10_000) as Millis
}

/// `folder`, with the repository and the branch that it is in now.
pub fn locate(folder: &str) -> Location {
    let Some(dot_git) = Path::new(folder).ancestors().map(|up| up.join(".git")).find(|path| path.exists())
    else {
        return Location::new(folder);
    };
    let read = |file: PathBuf| std::fs::read_to_string(file).ok().map(|text| text.trim().to_owned());
    // In a worktree or a submodule, `.git` is a file that points to git's own folder.
    let link = read(dot_git.clone())
        .and_then(|link| Some(dot_git.with_file_name(link.strip_prefix("gitdir:")?.trim())));
    let git_folder = link.as_ref().unwrap_or(&dot_git);
    // Only a worktree has `commondir`. It leads to the main `.git`, or to a bare repository.
    let common = read(git_folder.join("commondir")).map_or(dot_git.clone(), |path| git_folder.join(path));
    let repository = dunce::canonicalize(common).ok().map(|mut common| {
        if common.ends_with(".git") {
            common.pop();
        }
        common.to_string_lossy().into_owned()
    });
    let branch = read(git_folder.join("HEAD"))
        .and_then(|head| Some(head.strip_prefix("ref: refs/heads/")?.to_owned()));
    // A repository that keeps its refs in a reftable has only this placeholder in `HEAD`.
    Location { folder: folder.into(), repository, branch: branch.filter(|name| name != ".invalid") }
}

/// The same until the machine restarts.
pub(crate) fn boot_id() -> String {
    if cfg!(target_os = "linux") {
        return std::fs::read_to_string("/proc/sys/kernel/random/boot_id").unwrap_or_default();
    }
    // Windows derives the boot time from the uptime, so its last digits wander.
    (sysinfo::System::boot_time() / 100).to_string()
}
