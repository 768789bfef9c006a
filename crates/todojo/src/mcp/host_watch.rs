//! Watches a host's status file for what its hooks do not report, such as an Esc.
//! Without the file, the session's next event ends the turn or the wait.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use notify::{RecursiveMode, Watcher};
use todojo_core::Refusal;
use todojo_hosts::setup::Installation;
use todojo_hosts::{Host, StatusFile};
use todojo_store::{Store, processes};
use tokio::sync::Notify;
use tokio::time::sleep;

use super::Service;

/// Lets a hook for the same change go first, as it knows more.
const SETTLE: Duration = Duration::from_millis(150);
/// Seconds between looks for the file's folder, which the host may create after it has started this server.
const FOLDER_RETRIES: [u64; 4] = [1, 2, 5, 20];

/// Never returns.
pub async fn run(host: Option<&'static Host>, service: &Mutex<Service>) {
    if let Some(host @ Host { status_file: Some(status), .. }) = host {
        follow(host, status, service).await;
        tracing::debug!("the host's status file cannot be watched");
    }
    std::future::pending().await
}

async fn follow(host: &'static Host, status: &StatusFile, service: &Mutex<Service>) -> Option<()> {
    // Waits for the MCP handshake to finish, so as not to slow it.
    sleep(SETTLE).await;
    let installation = Installation::from_env(host, &std::env::home_dir()?);
    let file = (status.path)(&installation.folder, processes::host()?.pid);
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
            if let Err(refusal) = service.store().and_then(|store| catch_up(status, &file, store)) {
                tracing::warn!("{refusal}");
            }
        }
        changed.notified().await;
        sleep(SETTLE).await;
    }
}

fn catch_up(status: &StatusFile, path: &Path, store: &mut Store) -> Result<(), Refusal> {
    // The time is read first. If the file changes in between, it counts as older and so overrules less.
    let written_at = path.metadata().and_then(|file| file.modified()).ok();
    let written_at = written_at.and_then(|at| jiff::Timestamp::try_from(at).ok());
    let content = std::fs::read(path).unwrap_or_default();
    let Some((id, written_at)) = (status.session)(&content).zip(written_at) else { return Ok(()) };
    let Some(session) = store.session(&id)?.sessions.remove(&id) else { return Ok(()) };
    let missed = (status.missed)(&content, written_at.as_millisecond(), &session);
    missed.iter().try_for_each(|report| store.report(report, &Default::default()).map(drop))
}
