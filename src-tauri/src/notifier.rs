//! Picks the alerts that are due for a desktop notification: each once, after its grace period.

use std::collections::HashMap;

use todojo_core::settings::{NotificationSettings, millis};
use todojo_core::view::{Alert, AlertKind};
use todojo_core::{MINUTE, Millis};

/// An alert that fell due longer ago than this, such as while the machine slept, is dropped.
const MAX_AGE: Millis = MINUTE;

/// Remembers which alerts have been notified.
pub struct Notifier {
    launched_at: Millis,
    /// When each recent alert fell due, so that one that leaves the board and returns is not sent again.
    taken: HashMap<String, Millis>,
    waiting: bool,
}

impl Notifier {
    pub fn new(launched_at: Millis) -> Self {
        Self { launched_at, taken: HashMap::new(), waiting: false }
    }

    /// Whether some alert is within its grace period.
    pub fn is_waiting(&self) -> bool {
        self.waiting
    }

    pub fn take_due<'a>(
        &mut self,
        alerts: &'a [Alert],
        settings: &NotificationSettings,
        now: Millis,
    ) -> Vec<&'a Alert> {
        let oldest = self.launched_at.min(now).max(now - MAX_AGE);
        self.taken.retain(|_, due_at| *due_at >= oldest);
        self.waiting = false;
        let mut due = Vec::new();
        for alert in alerts {
            let (wanted, due_at) = match alert.kind {
                AlertKind::Waiting => (settings.waiting, alert.since + millis(settings.grace_seconds)),
                AlertKind::Finished => (settings.finished, alert.since),
            };
            if due_at > now {
                self.waiting = true;
            } else if due_at >= oldest && self.taken.insert(alert.key.clone(), due_at).is_none() && wanted {
                due.push(alert);
            }
        }
        due
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn alert(kind: AlertKind, since: Millis) -> Vec<Alert> {
        vec![Alert { key: since.to_string(), kind, since, title: String::new(), body: String::new() }]
    }

    fn counts<const N: usize>(launched_at: Millis, steps: [(&[Alert], Millis); N]) -> [usize; N] {
        let mut notifier = Notifier::new(launched_at);
        steps.map(|(alerts, now)| notifier.take_due(alerts, &NotificationSettings::default(), now).len())
    }

    #[test]
    fn a_wait_is_due_once_after_the_grace_period_even_if_it_leaves_and_returns() {
        let wait = &alert(AlertKind::Waiting, 1000)[..];
        let steps = [(wait, 3999), (wait, 4000), (&[][..], 5000), (wait, 6000), (wait, 2 * MINUTE)];
        assert_eq!(counts(0, steps), [0, 1, 0, 0, 0]);
    }

    #[test]
    fn a_finish_is_due_at_once_unless_it_came_before_the_launch() {
        let finish = &alert(AlertKind::Finished, 1000)[..];
        assert_eq!(counts(0, [(finish, 1000)]), [1]);
        assert_eq!(counts(1500, [(finish, 2000)]), [0]);
    }
}
