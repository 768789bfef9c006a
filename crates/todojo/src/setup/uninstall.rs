//! `todojo uninstall`. The data folder may hold unrelated files, so ours are removed by name.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use sysinfo::{Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, Signal, System, UpdateKind};
use todojo_core::text::printable;
use todojo_store::window::WindowRequest;
use todojo_store::{Paths, Store, login_item};

use super::backups::Backup;
use super::environment::{Environment, SETUP_LOCK};
use super::outcome::DISCONNECTED;
use super::{connect, connected, copy, disk};
use crate::{app, output};

const STOP_TIMEOUT: Duration = Duration::from_secs(10);

/// The arguments of `uninstall`.
#[derive(clap::Args)]
pub struct Options {
    /// Also erase all plans, settings, logs and backups
    #[arg(long)]
    purge: bool,
}

impl Options {
    pub fn run(self, env: &Environment) -> anyhow::Result<bool> {
        let paths = env.paths;
        let all_were_read = disconnect_all(env)?;
        // The hooks of a host that is still connected would call a program that is gone.
        ensure!(
            connected::list(env.paths).is_empty(),
            "A host is still connected. Mend its file, and uninstall again."
        );
        login_item::disable()?;
        stop_sidecars(paths)?;
        app::request(paths, WindowRequest::Quit)?;
        if paths.bin().exists() {
            let _lock = env.lock()?;
            copy::remove(paths)?;
        }

        let folder = printable(&paths.home.to_string_lossy());
        if self.purge {
            purge(paths)?;
            output::line(match paths.home.exists() {
                true => format!("ToDoJo's data is erased. Other files remain in {folder}."),
                false => "ToDoJo's data is erased.".into(),
            })?;
        } else if paths.home.exists() {
            output::line(format!(
                "Your plans and settings remain in {folder}. `todojo uninstall --purge` erases them."
            ))?;
        }
        output::line("To finish, remove the todojo package, or run `cargo uninstall todojo todojo-app`.")?;
        Ok(all_were_read)
    }
}

fn disconnect_all(env: &Environment) -> anyhow::Result<bool> {
    let mut installations = env.installations(&[]);
    for known in connected::list(env.paths) {
        if !installations.contains(&known.installation) {
            installations.push(known.installation);
        }
    }
    let mut all_went_well = true;
    for installation in &installations {
        let outcome = connect::disconnect(env, installation, false)?;
        if outcome.has_anything_to_show() {
            outcome.print(&DISCONNECTED, false)?;
        }
        all_went_well &= outcome.errors.is_empty();
    }
    Ok(all_went_well)
}

/// Ends the processes that run this data folder's copy, which would otherwise go on writing to it.
fn stop_sidecars(paths: &Paths) -> anyhow::Result<()> {
    let is_sidecar = |process: &&Process| {
        process.pid().as_u32() != std::process::id()
            && process.status() != ProcessStatus::Zombie
            && process.exe().is_some_and(|program| copy::is_program(paths, program))
    };
    let (mut system, began) = (System::new(), Instant::now());
    loop {
        let programs = ProcessRefreshKind::nothing().without_tasks().with_exe(UpdateKind::Always);
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, programs);
        let running: Vec<_> = system.processes().values().filter(is_sidecar).collect();
        let Some(first) = running.first() else { return Ok(()) };
        ensure!(
            began.elapsed() < STOP_TIMEOUT,
            "Process {} of ToDoJo does not stop. Quit its agent first.",
            first.pid()
        );
        for sidecar in running {
            // Windows has no SIGTERM.
            sidecar.kill_with(Signal::Term).unwrap_or_else(|| sidecar.kill());
        }
        std::thread::sleep(Duration::from_millis(50));
    }
}

fn purge(paths: &Paths) -> anyhow::Result<()> {
    let usual = Paths::in_folder(&paths.home);
    // A variable may point at any file, so a file is removed only if its name or content shows that it is ours.
    let is_named_ours =
        |file: &Path| file.file_name().is_some_and(|name| name.to_string_lossy().contains("todojo"));
    let is_store =
        |file: &Path| file.is_file() && Store::new(paths.clone(), todojo_hosts::capabilities).check().is_ok();
    for database in [&usual.database, &paths.database] {
        if is_named_ours(database) || is_store(database) {
            remove_with(database, &["-wal", "-shm", "-journal", "-turn", "-queue", ".backup-"])?;
        }
    }
    for log in [&usual.log, &paths.log].into_iter().filter(|log| is_named_ours(log)) {
        remove_with(log, &[".1"])?;
    }
    for kept in [&paths.database, &paths.log].into_iter().filter(|file| file.is_file()) {
        output::line(printable(&format!("{} was left, as it may not be ToDoJo's alone.", kept.display())))?;
    }

    disk::remove(&paths.config())?;
    disk::remove_named(&paths.run(), |name| {
        ["doorbell", "app.lock", "quit-by-user", SETUP_LOCK].contains(&name) || name.starts_with("request-")
    })?;
    remove_tree(&Backup::folder(paths))?;
    for folder in [usual.log.parent(), Some(&paths.run())].into_iter().flatten() {
        let _ = std::fs::remove_dir(folder);
    }
    purge_windows(paths)?;
    let _ = std::fs::remove_dir(&paths.home);
    Ok(())
}

/// We cannot name the web view's files, so their folder is removed only if the data folder is ours alone.
fn purge_windows(paths: &Paths) -> anyhow::Result<()> {
    const STATE: &str = ".window-state.json";
    let folder = paths.home.join("window");
    let is_all_that_is_left = paths.home.read_dir().is_ok_and(|entries| entries.count() == 1);
    if paths.home.ends_with(".todojo") || is_all_that_is_left && folder.join(STATE).exists() {
        return remove_tree(&folder);
    }
    disk::remove_named(&folder, |name| [STATE, "hidden"].contains(&name))?;
    let _ = std::fs::remove_dir(folder);
    Ok(())
}

fn remove_tree(folder: &Path) -> anyhow::Result<()> {
    if folder.exists() {
        std::fs::remove_dir_all(folder).with_context(|| format!("Cannot remove {}", folder.display()))?;
    }
    Ok(())
}

/// Removes a file, and those beside it whose names continue with one of `companions`.
fn remove_with(file: &Path, companions: &[&str]) -> anyhow::Result<()> {
    let own = file.file_name().unwrap_or_default().to_string_lossy();
    disk::remove_named(file.parent().unwrap_or(file), |name| {
        name.strip_prefix(&*own)
            .is_some_and(|rest| rest.is_empty() || companions.iter().any(|start| rest.starts_with(start)))
    })
}
