//! The store, the settings and hosts' transcripts, each read only if an event needs it.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::time::Duration;

use rev_lines::RevLines;
use todojo_core::session::Session;
use todojo_core::settings::KeepGoingSettings;
use todojo_core::{Refusal, SessionId, Settings};
use todojo_hosts::hooks::{Lines, Surroundings};
use todojo_store::{Paths, Store, config};

/// Short enough to log the failure before the watchdog ends the hook.
const LOCK_PATIENCE: Duration = Duration::from_millis(750);
const READ_BLOCK: usize = 64 << 10;
/// No more of a transcript is read, so that a huge one cannot use up the time that its event needs.
const MAX_READ: usize = 16 << 20;

pub struct Machine {
    store: Result<Store, Refusal>,
    settings: Option<Settings>,
}

impl Machine {
    pub fn new(paths: Result<Paths, Refusal>) -> Self {
        Self { store: paths.map(|paths| Store::new(paths).with_patience(LOCK_PATIENCE)), settings: None }
    }

    pub fn store(&mut self) -> Result<&mut Store, Refusal> {
        self.store.as_mut().map_err(|refusal| refusal.clone())
    }

    pub fn settings(&mut self) -> &Settings {
        let load =
            || self.store.as_ref().map(|store| config::load(store.paths()).settings).unwrap_or_default();
        self.settings.get_or_insert_with(load)
    }
}

impl Surroundings for Machine {
    fn keep_going(&mut self) -> &KeepGoingSettings {
        &self.settings().keep_going
    }

    fn session(&mut self, id: &SessionId) -> Option<Session> {
        self.store().ok()?.session(id).ok()?.sessions.remove(id)
    }

    fn lines(&mut self, path: &str) -> Lines {
        bounded(open(path).into_iter().flat_map(|file| BufReader::new(file).lines().map_while(Result::ok)))
    }

    fn lines_backwards(&mut self, path: &str) -> Lines {
        let backwards = |file| RevLines::with_capacity(READ_BLOCK, file).map_while(Result::ok);
        bounded(open(path).into_iter().flat_map(backwards))
    }
}

fn bounded(lines: impl Iterator<Item = String> + 'static) -> Lines {
    let mut read = 0;
    Box::new(lines.take_while(move |line| {
        read += line.len() + 1;
        read <= MAX_READ
    }))
}

/// A pipe or a device would never end.
fn open(path: &str) -> Option<File> {
    Path::new(path).is_file().then(|| File::open(path).ok())?
}
