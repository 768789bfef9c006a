//! The wait between the end of a turn and its nudge.

use std::time::{Duration, Instant};

use todojo_core::session::{Event, Report, TurnEnd};
use todojo_core::{Millis, Refusal, SessionId};
use todojo_hosts::hooks::Reading;
use todojo_store::config;
use todojo_store::doorbell::Listener;

use super::surroundings::Machine;

/// For the work after the wait. It is within what `hooks::PATIENCE` leaves of the host's timeout.
pub const MARGIN: Duration = Duration::from_secs(5);
const POLL: Duration = Duration::from_millis(500);

pub struct Countdown<'a> {
    pub session: &'a SessionId,
    pub wait: Duration,
    pub due: Millis,
    pub end: TurnEnd,
}

impl Countdown<'_> {
    /// Returns the nudge, or nothing as soon as it has been called off.
    pub fn run(self, reading: &Reading, machine: &mut Machine) -> Result<Option<String>, Refusal> {
        let Self { session, wait, due, end } = self;
        let over = Instant::now() + wait;
        let mut doorbell = Listener::new(machine.store()?.paths());
        loop {
            let interrupted = reading.was_interrupted(machine);
            let store = machine.store()?;
            let settings = config::load(store.paths()).settings.keep_going;
            let record = store.session(session)?.sessions.remove(session).unwrap_or_default().keep_going;
            let stands = record.countdown == Some(due) && record.is_on(&settings);
            if stands && interrupted {
                return store
                    .report(&Report::new(session.clone(), Event::Interrupted), &settings)
                    .map(|_| None);
            }
            match over.checked_duration_since(Instant::now()).filter(|_| stands) {
                Some(left) => doorbell.wait(left.min(POLL)),
                None => return store.nudge(session, due, end, &settings),
            };
        }
    }
}
