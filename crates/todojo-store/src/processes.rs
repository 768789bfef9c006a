//! Which processes are there. Each is looked up by itself, without listing all of them.

use std::path::Path;

use todojo_core::session::Process;

pub use platform::arguments;
use platform::look_up;

const LAUNCHERS: [&str; 13] = [
    "sh",
    "bash",
    "dash",
    "zsh",
    "fish",
    "ksh",
    "nu",
    "env",
    "timeout",
    "cmd",
    "powershell",
    "pwsh",
    "conhost",
];

struct Found {
    process: Process,
    name: String,
    parent: Option<u32>,
}

/// The program that started this one, looking past any shell that it did so through.
pub fn host() -> Option<Process> {
    #[cfg(unix)]
    let mut pid = std::os::unix::process::parent_id();
    #[cfg(not(unix))]
    let mut pid = look_up(std::process::id())?.parent?;
    loop {
        let found = look_up(pid)?;
        let name = Path::new(&found.name).file_stem()?.to_string_lossy().to_lowercase();
        match found.parent.filter(|parent| *parent > 1) {
            Some(parent) if LAUNCHERS.contains(&name.as_str()) => pid = parent,
            _ => return Some(found.process),
        }
    }
}

pub fn find(pid: u32) -> Option<Process> {
    look_up(pid).map(|found| found.process)
}

/// False too where its id has passed to a later process.
pub fn is_alive(process: &Process) -> bool {
    find(process.pid).is_some_and(|found| found.started.abs_diff(process.started) <= 2)
}

// `sysinfo` reads the whole machine's statistics for each look, and its start times move with the clock.
#[cfg(target_os = "linux")]
mod platform {
    use super::{Found, Process};

    fn open(pid: u32) -> Option<procfs::process::Process> {
        procfs::process::Process::new(pid.try_into().ok()?).ok()
    }

    pub(super) fn look_up(pid: u32) -> Option<Found> {
        let stat = open(pid)?.stat().ok().filter(|stat| stat.state != 'Z')?;
        let process = Process { pid, started: stat.starttime / procfs::ticks_per_second() };
        Some(Found { process, name: stat.comm, parent: stat.ppid.try_into().ok() })
    }

    pub fn arguments(pid: u32) -> Option<Vec<String>> {
        open(pid)?.cmdline().ok()
    }
}

#[cfg(not(target_os = "linux"))]
mod platform {
    use sysinfo::{Pid, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System, UpdateKind};

    use super::{Found, Process};

    fn read<T>(
        pid: u32,
        details: ProcessRefreshKind,
        take: impl FnOnce(&sysinfo::Process) -> T,
    ) -> Option<T> {
        let (mut system, pid) = (System::new(), Pid::from_u32(pid));
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), true, details);
        system.process(pid).filter(|found| found.status() != ProcessStatus::Zombie).map(take)
    }

    pub(super) fn look_up(pid: u32) -> Option<Found> {
        read(pid, ProcessRefreshKind::nothing(), |found| Found {
            process: Process { pid, started: found.start_time() },
            name: found.name().to_string_lossy().into(),
            parent: found.parent().map(Pid::as_u32),
        })
    }

    pub fn arguments(pid: u32) -> Option<Vec<String>> {
        read(pid, ProcessRefreshKind::nothing().with_cmd(UpdateKind::Always), |found| {
            found.cmd().iter().map(|word| word.to_string_lossy().into()).collect()
        })
    }
}
