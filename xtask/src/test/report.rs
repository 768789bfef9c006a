//! Prints how each step went, and adds up the tests.

use std::sync::Mutex;
use std::time::Instant;

use anyhow::Result;

use super::steps::{Lane, Step};

/// A failure whose cause has been printed, so that the totals stay the last line.
#[derive(Debug, thiserror::Error)]
#[error("some steps failed")]
pub struct AlreadyReported;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Counts {
    passed: u32,
    failed: u32,
}

impl Counts {
    /// Reads the closing lines of Cargo's and Node's test runners. A test that did not run has failed.
    fn read(&mut self, line: &str) {
        if let Some(result) = line.strip_prefix("test result: ") {
            let words: Vec<_> = result.split(' ').collect();
            words.windows(2).for_each(|pair| self.add(pair[1], pair[0]));
        } else if let Some((outcome, number)) = line.strip_prefix("ℹ ").and_then(|rest| rest.split_once(' '))
        {
            self.add(outcome, number);
        }
    }

    fn add(&mut self, outcome: &str, number: &str) {
        match (outcome, number.parse::<u32>()) {
            ("pass" | "passed;", Ok(number)) => self.passed += number,
            ("fail" | "failed;" | "cancelled" | "skipped" | "todo" | "ignored;", Ok(number)) => {
                self.failed += number;
            }
            _ => {}
        }
    }
}

pub struct Report {
    began: Instant,
    alone: bool,
    outcomes: Mutex<Vec<(String, Counts)>>,
}

impl Report {
    pub fn new(alone: bool) -> Self {
        Self { began: Instant::now(), alone, outcomes: Mutex::default() }
    }

    /// Returns whether it passed. Only one lane prints as it goes; the others print if they fail.
    pub fn run(&self, step: &Step) -> bool {
        let began = Instant::now();
        let live = self.alone || step.lane == Lane::Tests;
        if live {
            println!("\n== {}", step.name);
        }
        let (mut counts, mut held) = (Counts::default(), String::new());
        let outcome = (step.action)(&mut |line| {
            counts.read(line);
            if live { println!("{line}") } else { held.extend([line, "\n"]) }
        });
        // A step that counts no tests of its own counts as one.
        match outcome {
            Ok(()) if counts == Counts::default() => counts.passed = 1,
            Ok(()) => {}
            Err(error) => {
                println!("{held}{}: {error:#}", step.name);
                counts.failed = counts.failed.max(1);
            }
        }
        self.record(&step.name, counts, began);
        counts.failed == 0
    }

    pub fn fail(&self, name: &str, error: &anyhow::Error) {
        println!("{name}: {error:#}");
        self.record(name, Counts { passed: 0, failed: 1 }, Instant::now());
    }

    fn record(&self, name: &str, counts: Counts, began: Instant) {
        let verdict = if counts.failed == 0 { "ok" } else { "FAILED" };
        let (total, seconds) = (counts.passed + counts.failed, began.elapsed().as_secs());
        let line = format!("{verdict:<7}{name:<14}{:>4} of {total:<4}{seconds:>5} s", counts.passed);
        println!("{line}");
        self.outcomes.lock().expect("no step panics").push((line, counts));
    }

    pub fn close(self) -> Result<()> {
        let outcomes = self.outcomes.into_inner().expect("no step panics");
        println!("\n== finished in {} s", self.began.elapsed().as_secs());
        outcomes.iter().for_each(|(line, _)| println!("{line}"));
        let passed: u32 = outcomes.iter().map(|(_, counts)| counts.passed).sum();
        let failed: u32 = outcomes.iter().map(|(_, counts)| counts.failed).sum();
        println!("{passed} passed, {failed} failed");
        if failed == 0 { Ok(()) } else { Err(AlreadyReported.into()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_runners_are_counted_and_a_skipped_test_fails() {
        let mut counts = Counts::default();
        let output = "test result: FAILED. 7 passed; 1 failed; 2 ignored; 0 measured; 5 filtered out\n\
                      ✔ pass 100\nℹ tests 34\nℹ pass 30\nℹ fail 3\nℹ skipped 1";
        output.lines().for_each(|line| counts.read(line));
        assert_eq!(counts, Counts { passed: 37, failed: 7 });
    }
}
