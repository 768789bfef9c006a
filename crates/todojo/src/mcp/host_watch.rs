//! Follows Claude Code's status file, since no hook reports an Esc or an answered prompt.
//! Without the file, the session's next event ends the turn or the wait.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use notify::{RecursiveMode, Watcher};
use todojo_core::{Host, Refusal};
use todojo_hosts::hooks::claude_status::Status;
use todojo_store::{Store, processes};
use tokio::sync::Notify;
use tokio::time::sleep;

use super::Service;

/// Lets a hook for the same change go first, as it knows more.
const SETTLE: Duration = Duration::from_millis(150);
/// Claude Code makes the folder when it first runs, which may be after it has started this server.
const FOLDER_RETRIES: [u64; 4] = [1, 2, 5, 20];

/// Never returns.
pub async fn run(host: Option<Host>, service: &Mutex<Service>) {
    if host == Some(Host::ClaudeCode) {
        follow(service).await;
        tracing::debug!("Claude Code's status file cannot be followed");
    }
    std::future::pending().await
}

async fn follow(service: &Mutex<Service>) -> Option<()> {
    // After the handshake, which this must not slow.
    sleep(SETTLE).await;
    let file = status_file()?;
    let folder = file.parent()?;
    let mut retries = FOLDER_RETRIES.into_iter();
    while !folder.is_dir() {
        sleep(Duration::from_secs(retries.next()?)).await;
    }
    let changed = Arc::new(Notify::new());
    let (ring, name) = (changed.clone(), file.file_name()?.to_owned());
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        let is_ours = |path: &PathBuf| path.file_name() == Some(&name);
        if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(is_ours)) {
            ring.notify_one();
        }
    })
    .ok()?;
    watcher.watch(folder, RecursiveMode::NonRecursive).ok()?;
    loop {
        {
            let mut service = service.lock().unwrap_or_else(PoisonError::into_inner);
            if let Err(refusal) = service.store().and_then(|store| catch_up(&file, store)) {
                tracing::warn!("{refusal}");
            }
        }
        changed.notified().await;
        sleep(SETTLE).await;
    }
}

fn status_file() -> Option<PathBuf> {
    let moved = std::env::var_os("CLAUDE_CONFIG_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    let folder = moved.or_else(|| Some(std::env::home_dir()?.join(".claude")))?;
    Some(folder.join("sessions").join(format!("{}.json", processes::host()?.pid)))
}

fn catch_up(file: &Path, store: &mut Store) -> Result<(), Refusal> {
    // The time first: should the file change in between, its news is taken as older and overrules less.
    let written_at = file.metadata().and_then(|file| file.modified()).ok();
    let written_at = written_at.and_then(|at| jiff::Timestamp::try_from(at).ok());
    let status = std::fs::read(file).ok().and_then(|file| Status::parse(&file));
    let Some((status, written_at)) = status.zip(written_at) else { return Ok(()) };
    let id = status.session();
    let Some(session) = store.session(&id)?.sessions.remove(&id) else { return Ok(()) };
    let missed = status.missed(&session, written_at.as_millisecond());
    missed.iter().try_for_each(|report| store.report(report, &Default::default()).map(drop))
}
