//! The wait between the end of a turn and its nudge.

use std::time::{Duration, Instant};

use todojo_core::session::TurnEnd;
use todojo_core::{Millis, Refusal, SessionId};
use todojo_store::doorbell::Listener;
use todojo_store::{Store, config};

/// For the work after the wait. It is within what `hooks::PATIENCE` leaves of the host's timeout.
pub const MARGIN: Duration = Duration::from_secs(5);
const POLL: Duration = Duration::from_millis(500);

/// Returns the nudge, or nothing as soon as the countdown that is `due` has been called off.
pub fn run(
    store: &mut Store,
    session: &SessionId,
    wait: Duration,
    due: Millis,
    end: TurnEnd,
) -> Result<Option<String>, Refusal> {
    let over = Instant::now() + wait;
    let mut doorbell = Listener::new(store.paths());
    loop {
        let settings = config::load(store.paths()).settings.keep_going;
        let record = store.session(session)?.sessions.remove(session).unwrap_or_default().keep_going;
        let stands = record.countdown == Some(due) && record.is_on(&settings);
        match over.checked_duration_since(Instant::now()).filter(|_| stands) {
            Some(left) => doorbell.wait(left.min(POLL)),
            None => return store.nudge(session, due, end, &settings),
        };
    }
}
