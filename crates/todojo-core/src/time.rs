//! Intervals, and the sums that timers show.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr};

use crate::{Location, SessionId};

/// A duration, or an instant counted from the Unix epoch.
pub type Millis = i64;

pub const SECOND: Millis = 1000;
pub const MINUTE: Millis = 60 * SECOND;

/// Two readings of one moment. Where they drift apart, the clock was set or the machine slept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Now {
    pub wall: Millis,
    /// Counted from the machine's start, the same in every process, and never set.
    pub steady: Millis,
}

/// What a stretch of time counts as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Spent {
    Work,
    Waiting,
    /// May have been either.
    Unconfirmed,
}

/// A stretch of time, which is still running if it has no end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Interval {
    pub kind: Spent,
    pub start: Millis,
    pub end: Option<Millis>,
    #[serde(default)]
    pub attribution: Arc<Attribution>,
}

/// Who spent an interval, and where. It is taken when the interval begins, and never changes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attribution {
    pub session: Option<SessionId>,
    pub location: Option<Location>,
}

/// A sum of intervals that stays the same while one of them runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Timer {
    pub ms: Millis,
    /// While it runs, add the time since this instant.
    pub since: Option<Millis>,
}

impl Timer {
    pub fn at(self, now: Millis) -> Millis {
        self.ms + self.since.map_or(0, |since| (now - since).max(0))
    }

    /// The time that any interval of this kind covers: parallel tasks count once.
    pub fn union<'a>(intervals: impl Iterator<Item = &'a Interval>, kind: Spent) -> Self {
        let mut spans: Vec<_> = intervals.filter(|i| i.kind == kind).map(|i| (i.start, i.end)).collect();
        spans.sort_unstable();
        let mut ms = 0;
        let mut covered = Millis::MIN;
        for (start, end) in spans {
            let start = start.max(covered);
            let Some(end) = end else { return Self { ms, since: Some(start) } };
            ms += (end - start).max(0);
            covered = covered.max(end);
        }
        Self { ms, since: None }
    }
}

/// Intervals in order, without overlap. Only the last may be open.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timeline(pub Vec<Interval>);

impl Timeline {
    pub fn running(&self) -> Option<Spent> {
        self.0.last().filter(|last| last.end.is_none()).map(|last| last.kind)
    }

    pub fn total(&self, kind: Spent) -> Timer {
        Timer::union(self.0.iter(), kind)
    }

    /// From `at` on, time counts as `kind`, or not at all.
    pub(crate) fn run(&mut self, kind: Option<Spent>, at: Millis, by: &Arc<Attribution>) {
        if kind.is_some() && self.running() == kind && self.0.last().is_some_and(|i| i.attribution == *by) {
            return;
        }
        let start = self.stop(at);
        self.0.extend(kind.map(|kind| Interval { kind, start, end: None, attribution: by.clone() }));
    }

    /// Ends the running interval. Returns the earliest instant at which another may begin.
    pub(crate) fn stop(&mut self, at: Millis) -> Millis {
        self.0.last_mut().map_or(at, |last| at.max(*last.end.get_or_insert(at.max(last.start))))
    }

    /// Time counted as `from` after the instant `after` becomes `to`, or is dropped.
    pub(crate) fn recount(&mut self, from: Spent, to: Option<Spent>, after: Millis) {
        let reaches_past = |i: &Interval| i.end.is_none_or(|end| end > after);
        let first = self.0.iter().position(reaches_past).unwrap_or(self.0.len());
        for interval in self.0.split_off(first) {
            if interval.kind != from {
                self.0.push(interval);
                continue;
            }
            if interval.start <= after {
                self.0.push(Interval { end: Some(after), ..interval.clone() });
            }
            self.0.extend(to.map(|kind| Interval { kind, start: interval.start.max(after), ..interval }));
        }
    }

    /// Appends the part of `other` that lies after `from`.
    pub(crate) fn absorb(&mut self, other: &Timeline, from: Millis) {
        for interval in other.0.iter().filter(|i| i.end.is_none_or(|end| end > from)) {
            self.run(Some(interval.kind), interval.start.max(from), &interval.attribution);
            if let Some(end) = interval.end {
                self.stop(end);
            }
        }
    }

    pub(crate) fn shift(&mut self, by: Millis) {
        for interval in &mut self.0 {
            interval.start += by;
            interval.end = interval.end.map(|end| end + by);
        }
    }
}
