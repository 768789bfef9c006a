//! Keeps an overview up to date for the app and for `todojo serve`, reading the board as seldom as it can.

use std::time::{Duration, Instant};

use todojo_core::api::Request;
use todojo_core::view::{Attention, Board, Overview, Row, RowState};
use todojo_core::{HostLookup, Millis, Refusal, SECOND};

use crate::{Paths, Store, config, system};

const SWEEP_EVERY: Duration = Duration::from_secs(60);

/// A reader of one store that knows when its last overview may have gone stale.
pub struct Follower {
    store: Store,
    read_at: Millis,
    swept_at: Instant,
}

impl Follower {
    pub fn new(paths: Paths, hosts: HostLookup) -> Self {
        // A short wait for locks, as the caller's loop stands still meanwhile, and the next poll tries again.
        let store = Store::new(paths, hosts).with_lock_timeout(Duration::from_secs(1));
        Self { store, read_at: 0, swept_at: Instant::now() }
    }

    /// `rang` says that the doorbell has rung, and `watched` that somebody is looking at the board.
    pub fn refresh(&mut self, overview: &mut Overview, rang: bool, watched: bool) {
        let config = config::load(self.store.paths());
        let age = system::now().wall - self.read_at;
        let stale = rang
            || overview.error.is_some()
            || config.settings != overview.settings
            || !(0..max_age(&overview.board, watched)).contains(&age);
        (overview.settings, overview.problems) = (config.settings, config.problems);
        if let Err(refusal) = self.read(overview, stale) {
            // The old board's timers would run on with nothing to vouch for them.
            (overview.board, overview.error) = (Board::default(), Some(refusal));
        }
    }

    fn read(&mut self, overview: &mut Overview, stale: bool) -> Result<(), Refusal> {
        if stale || self.store.read(|tx| Ok(tx.counter))? != overview.change {
            *overview = self.store.ask(Request::Overview)?;
            self.read_at = system::now().wall;
        }
        Ok(())
    }

    pub fn store_id(&mut self) -> Result<String, Refusal> {
        self.store.id()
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

/// How long to wait for the doorbell before refreshing anyway. That covers a missed ring, an edit of
/// `config.toml`, and whatever changes with time alone.
pub fn poll_interval(board: &Board) -> Duration {
    Duration::from_millis(if is_counting_down(board) { 200 } else { 1500 })
}

/// Whether some row is about to change by the clock alone.
fn is_counting_down(board: &Board) -> bool {
    let nudges = |row: &Row| row.session.as_ref().is_some_and(|session| session.nudge_at.is_some());
    board.all_rows().any(|row| row.state == RowState::Done || nudges(row))
}

/// Leases lapse and processes die without any write, so even an unchanged store is read again.
fn max_age(board: &Board, watched: bool) -> Millis {
    match board.attention {
        _ if is_counting_down(board) => 0,
        Attention::Working | Attention::NeedsYou if watched => 0,
        _ if board.is_empty() => 30 * SECOND,
        _ => 4 * SECOND,
    }
}
