//! Wakes readers after a commit. They cannot watch the WAL instead, as it changes before the commit is visible.

use std::io::Write;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::Duration;

use file_id::FileId;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use crate::{Paths, private_file};

const FILE: &str = "doorbell";

/// Costs next to nothing where nobody has ever listened, as the file is then missing.
pub fn ring(paths: &Paths) {
    let _ = private_file().open(paths.run().join(FILE)).and_then(|mut bell| bell.write_all(b"."));
}

/// Hears the doorbell and requests to the app. A ring can be missed, so its user also polls.
pub struct Listener {
    paths: Paths,
    watching: Option<(RecommendedWatcher, FileId)>,
    sender: SyncSender<()>,
    rings: Receiver<()>,
}

impl Listener {
    pub fn new(paths: &Paths) -> Self {
        let (sender, rings) = sync_channel(1);
        let mut listener = Self { paths: paths.clone(), watching: None, sender, rings };
        if let Err(error) = listener.watch() {
            tracing::warn!("changes will show only after a poll: {error}");
        }
        listener
    }

    /// Rings from within the process: call `try_send(())` on it.
    pub fn waker(&self) -> SyncSender<()> {
        self.sender.clone()
    }

    /// Returns whether it rang before the timeout. Rings that come together count once.
    pub fn wait(&mut self, timeout: Duration) -> bool {
        let rang = self.rings.recv_timeout(timeout).is_ok();
        if !rang
            && self.watching.as_ref().map(|(_, bell)| *bell)
                != file_id::get_file_id(self.paths.run().join(FILE)).ok()
        {
            // The data folder was deleted or replaced.
            let _ = self.watch();
        }
        rang
    }

    fn watch(&mut self) -> notify::Result<()> {
        self.watching = None;
        let folder = self.paths.run();
        Paths::create_folder(&folder)?;
        private_file().create(true).truncate(false).open(folder.join(FILE))?;
        let sender = self.sender.clone();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            // Reading the folder is an event too, and must not wake its reader.
            if !event.is_ok_and(|event| event.kind.is_access()) {
                let _ = sender.try_send(());
            }
        })?;
        watcher.watch(&folder, RecursiveMode::NonRecursive)?;
        self.watching = Some((watcher, file_id::get_file_id(folder.join(FILE))?));
        Ok(())
    }
}
