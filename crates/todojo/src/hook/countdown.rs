//! The wait between the end of a turn and its nudge.

use std::time::{Duration, Instant};

use todojo_core::session::{Event, Report, TurnEnd};
use todojo_core::{Millis, Refusal, SessionId};
use todojo_hosts::hooks::InterruptCheck;
use todojo_store::config;
use todojo_store::doorbell::Listener;

use super::context::LazyContext;

/// Time for the work after the wait. It fits between `hooks::MAX_COUNTDOWN` and the host's timeout.
pub const MARGIN: Duration = Duration::from_secs(5);
const POLL: Duration = Duration::from_millis(500);

/// A countdown that the store has begun for a session, and that ends at `due`.
pub struct Countdown<'a> {
    pub session: &'a SessionId,
    pub wait: Duration,
    pub due: Millis,
    pub end: TurnEnd,
}

impl Countdown<'_> {
    /// Returns the nudge, or None as soon as it is cancelled.
    pub fn run(
        self,
        was_interrupted: Option<&InterruptCheck>,
        context: &mut LazyContext,
    ) -> Result<Option<String>, Refusal> {
        let Self { session, wait, due, end } = self;
        let over = Instant::now() + wait;
        let mut doorbell = Listener::new(context.store()?.paths());
        loop {
            let interrupted = was_interrupted.is_some_and(|check| check(context));
            let store = context.store()?;
            let settings = config::load(store.paths()).settings.keep_going;
            let record = store.session(session)?.sessions.remove(session).unwrap_or_default().keep_going;
            let is_pending = record.countdown == Some(due) && record.is_on(&settings);
            if is_pending && interrupted {
                return store
                    .report(&Report::new(session.clone(), Event::Interrupted), &settings)
                    .map(|_| None);
            }
            match over.checked_duration_since(Instant::now()).filter(|_| is_pending) {
                Some(left) => doorbell.wait(left.min(POLL)),
                None => return store.nudge(session, due, end, &settings),
            };
        }
    }
}
