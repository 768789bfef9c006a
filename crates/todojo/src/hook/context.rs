//! The store, the settings and hosts' transcripts, each read only if an event needs it.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::time::Duration;

use rev_lines::RevLines;
use todojo_core::api::Request;
use todojo_core::session::{Report, Session};
use todojo_core::{Records, Refusal, SessionId, Settings};
use todojo_hosts::hooks::{HookContext, HookStore, Lines};
use todojo_store::doorbell::Listener;
use todojo_store::{Paths, Store, config};

/// Short enough to log the failure before the watchdog ends the hook.
const LOCK_TIMEOUT: Duration = Duration::from_millis(750);
const READ_BLOCK: usize = 64 << 10;
/// The most that is read of a transcript, so that a huge one cannot make the hook miss its deadline.
const MAX_READ: usize = 16 << 20;

/// Gives one run of the hook its store, settings and transcripts.
pub struct LazyContext {
    store: Result<Store, Refusal>,
    settings: Option<Settings>,
}

impl LazyContext {
    pub fn new(paths: Result<Paths, Refusal>) -> Self {
        Self {
            store: paths
                .map(|paths| Store::new(paths, todojo_hosts::capabilities).with_lock_timeout(LOCK_TIMEOUT)),
            settings: None,
        }
    }

    pub fn store(&mut self) -> Result<&mut Store, Refusal> {
        self.store.as_mut().map_err(|refusal| refusal.clone())
    }
}

impl HookContext for LazyContext {
    fn settings(&mut self) -> &Settings {
        let load =
            || self.store.as_ref().map(|store| config::load(store.paths()).settings).unwrap_or_default();
        self.settings.get_or_insert_with(load)
    }

    fn session(&mut self, id: &SessionId) -> Option<Session> {
        self.records(id).ok()?.sessions.remove(id)
    }

    fn lines(&mut self, path: &str) -> Lines {
        bounded(open(path).into_iter().flat_map(|file| BufReader::new(file).lines().map_while(Result::ok)))
    }

    fn lines_backwards(&mut self, path: &str) -> Lines {
        let backwards = |file| RevLines::with_capacity(READ_BLOCK, file).map_while(Result::ok);
        bounded(open(path).into_iter().flat_map(backwards))
    }
}

impl HookStore for LazyContext {
    fn records(&mut self, session: &SessionId) -> Result<Records, Refusal> {
        self.store()?.session(session)
    }

    fn report(&mut self, report: &Report) -> Result<(), Refusal> {
        self.store()?.report(report, &Default::default()).map(drop)
    }

    fn request(&mut self, request: Request) -> Result<(), Refusal> {
        self.store()?.handle(request).map(drop)
    }

    fn doorbell(&mut self) -> Result<String, Refusal> {
        let paths = self.store()?.paths();
        // Writers ring the doorbell only if its folder exists, which a listener creates.
        drop(Listener::new(paths));
        Ok(paths.run().to_string_lossy().into())
    }
}

fn bounded(lines: impl Iterator<Item = String> + 'static) -> Lines {
    let mut read = 0;
    Box::new(lines.take_while(move |line| {
        read += line.len() + 1;
        read <= MAX_READ
    }))
}

/// Opens only a regular file, since reading a pipe or a device might never end.
fn open(path: &str) -> Option<File> {
    Path::new(path).is_file().then(|| File::open(path).ok())?
}
