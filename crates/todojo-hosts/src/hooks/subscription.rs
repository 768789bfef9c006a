//! The events that a host's configuration sends to `todojo hook`, and their timeouts in seconds.

use todojo_core::{Millis, SECOND};

/// A hook gives up by itself within a second, so this matters only on an overloaded machine.
const USUAL_TIMEOUT: u32 = 10;
/// For events at which the host exits or stops. Codex allows no more for them.
pub(crate) const EXIT_TIMEOUT: u32 = 3;
/// For the end of a turn, whose hook waits out the countdown to a nudge.
pub(crate) const TURN_END_TIMEOUT: u32 = 300;

/// The longest countdown that leaves time to send the nudge before the host gives up on the hook.
pub const MAX_COUNTDOWN: Millis = (TURN_END_TIMEOUT - USUAL_TIMEOUT) as Millis * SECOND;

/// One event of a host that runs our hook.
#[derive(Clone, Copy, Debug)]
pub struct Subscription {
    pub name: &'static str,
    /// The host's filter for the event. None for every occurrence.
    pub matcher: Option<&'static str>,
    pub timeout_seconds: u32,
}

pub(crate) const fn on(name: &'static str) -> Subscription {
    Subscription { name, matcher: None, timeout_seconds: USUAL_TIMEOUT }
}

impl Subscription {
    pub(crate) const fn matching(self, matcher: &'static str) -> Self {
        Self { matcher: Some(matcher), ..self }
    }

    pub(crate) const fn timeout(self, timeout_seconds: u32) -> Self {
        Self { timeout_seconds, ..self }
    }
}
