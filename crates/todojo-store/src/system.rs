//! What only the operating system knows: the clocks, and which processes are there.

use std::collections::HashMap;
use std::path::Path;

use sysinfo::{Pid, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};
use todojo_core::session::Process;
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

/// Looks up single processes, each once, without listing all of them.
#[derive(Default)]
pub struct Processes {
    system: Option<(System, u64)>,
    found: HashMap<u32, Option<Process>>,
}

impl Processes {
    /// The program that started this one, looking past any shell that it did so through.
    pub fn host(&mut self) -> Option<Process> {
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
        #[cfg(unix)]
        let mut pid = Pid::from_u32(std::os::unix::process::parent_id());
        #[cfg(not(unix))]
        let mut pid = self.look_up(std::process::id())?.1.parent()?;
        loop {
            let (process, found) = self.look_up(pid.as_u32())?;
            let name = Path::new(found.name()).file_stem()?.to_string_lossy().to_lowercase();
            match found.parent().filter(|parent| parent.as_u32() > 1) {
                Some(parent) if LAUNCHERS.contains(&name.as_str()) => pid = parent,
                _ => return Some(process),
            }
        }
    }

    pub fn find(&mut self, pid: u32) -> Option<Process> {
        if !self.found.contains_key(&pid) {
            let process = self.look_up(pid).map(|(process, _)| process);
            self.found.insert(pid, process);
        }
        self.found[&pid].clone()
    }

    pub fn is_alive(&mut self, process: &Process) -> bool {
        self.find(process.pid).is_some_and(|found| found.started.abs_diff(process.started) <= 2)
    }

    fn look_up(&mut self, pid: u32) -> Option<(Process, &sysinfo::Process)> {
        // Linux derives start times from the boot time, which moves whenever the clock is set.
        let origin = || if cfg!(target_os = "linux") { System::boot_time() } else { 0 };
        let (system, origin) = self.system.get_or_insert_with(|| (System::new(), origin()));
        let id = Pid::from_u32(pid);
        system.refresh_processes_specifics(
            ProcessesToUpdate::Some(&[id]),
            true,
            ProcessRefreshKind::nothing().without_tasks(),
        );
        let found = system.process(id).filter(|found| found.status() != ProcessStatus::Zombie)?;
        Some((Process { pid, started: found.start_time().saturating_sub(*origin) }, found))
    }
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
    (System::boot_time() / 100).to_string()
}
