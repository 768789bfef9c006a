//! Reads the settings and the board, as seldom as keeps them true.

use std::time::{Duration, Instant};

use todojo_core::view::{Attention, Board, Snapshot, Tone};
use todojo_core::{Millis, Refusal, SECOND};
use todojo_store::{Paths, Store, config, system};

const SWEEP_EVERY: Duration = Duration::from_secs(60);

pub struct Source {
    store: Store,
    read_at: Millis,
    swept_at: Instant,
}

impl Source {
    pub fn new(paths: &Paths) -> Self {
        // Brief, as requests wait meanwhile, and the next poll tries again.
        let store = Store::new(paths.clone()).with_patience(Duration::from_secs(1));
        Self { store, read_at: 0, swept_at: Instant::now() }
    }

    /// Brings up to date what `snapshot` says of the store and of `config.toml`.
    pub fn refresh(&mut self, snapshot: &mut Snapshot, rang: bool, watched: bool) {
        let config = config::load(self.store.paths());
        let age = system::now().wall - self.read_at;
        let stale = rang
            || snapshot.error.is_some()
            || config.settings != snapshot.settings
            || !(0..shelf_life(&snapshot.board, watched)).contains(&age);
        (snapshot.settings, snapshot.problems) = (config.settings, config.problems);
        snapshot.error = self.read(snapshot, stale).err();
        if snapshot.error.is_some() {
            // Its timers would run on with nothing to vouch for them.
            snapshot.board = Board::default();
        }
    }

    fn read(&mut self, snapshot: &mut Snapshot, stale: bool) -> Result<(), Refusal> {
        // The counter comes first, so that a change between the two reads is read again.
        let change = self.store.change_counter()?;
        if stale || change != snapshot.change {
            snapshot.board = self.store.board(&snapshot.settings)?;
            snapshot.change = change;
            self.read_at = system::now().wall;
        }
        Ok(())
    }

    pub fn sweep_if_due(&mut self) {
        if self.swept_at.elapsed() > SWEEP_EVERY {
            self.swept_at = Instant::now();
            if let Err(refusal) = self.store.sweep() {
                tracing::debug!("not swept: {refusal}");
            }
        }
    }
}

/// Whether some row is about to change by the clock alone, and should be seen to on time.
pub fn is_counting_down(board: &Board) -> bool {
    let nudges = |row: &todojo_core::view::Row| row.session.as_ref().is_some_and(|s| s.nudge_at.is_some());
    board.all_rows().any(|row| row.tone == Tone::Done || nudges(row))
}

/// Leases lapse and processes die without any write, so even an unchanged store is read again.
fn shelf_life(board: &Board, watched: bool) -> Millis {
    match board.attention {
        _ if is_counting_down(board) => 0,
        Attention::Working | Attention::NeedsYou if watched => 0,
        _ if board.is_empty() => 30 * SECOND,
        _ => 4 * SECOND,
    }
}
