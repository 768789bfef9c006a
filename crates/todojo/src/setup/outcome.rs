//! What connecting or disconnecting one host comes to, and how that is told.

use serde_json::json;
use todojo_core::text::printable;
use todojo_hosts::setup::Place;

use super::change::Change;
use super::machine::Machine;
use crate::output;

pub struct Outcome {
    pub place: Place,
    pub changes: Vec<Change>,
    pub errors: Vec<anyhow::Error>,
    /// What is left for the user to do.
    pub next: Vec<String>,
}

/// How an outcome reads if something changed, would change, and did not have to.
pub struct Words([&'static str; 3]);
pub const CONNECTED: Words = Words(["connected", "would be connected", "already connected"]);
pub const DISCONNECTED: Words = Words(["disconnected", "would be disconnected", "not connected"]);

impl Outcome {
    pub fn of(place: &Place, planned: impl IntoIterator<Item = anyhow::Result<Option<Change>>>) -> Self {
        let mut outcome = Self { place: place.clone(), changes: vec![], errors: vec![], next: vec![] };
        for change in planned {
            match change {
                Ok(change) => outcome.changes.extend(change),
                Err(error) => outcome.errors.push(error),
            }
        }
        outcome
    }

    /// Keeps only the changes that were made.
    pub fn apply(&mut self, machine: &Machine) {
        self.changes
            .retain(|change| change.apply(machine.paths).map_err(|error| self.errors.push(error)).is_ok());
    }

    pub fn is_news(&self) -> bool {
        !(self.changes.is_empty() && self.errors.is_empty() && self.next.is_empty())
    }

    pub fn to_json(&self) -> serde_json::Value {
        json!({
            "host": self.place.host,
            "name": self.place.host.label(),
            "changes": self.changes.iter().map(Change::to_json).collect::<Vec<_>>(),
            "errors": self.errors.iter().map(|error| format!("{error:#}.")).collect::<Vec<_>>(),
            "next": self.next,
        })
    }

    pub fn print(&self, Words([done, planned, needless]): &Words, dry_run: bool) -> std::io::Result<()> {
        let label = self.place.host.label();
        let verdict = match () {
            () if !self.errors.is_empty() => "failed",
            () if self.changes.is_empty() => needless,
            () if dry_run => planned,
            () => done,
        };
        output::line(format!("{label}: {verdict}"))?;
        for change in &self.changes {
            output::line(format!(
                "  {:6} {}",
                change.action(),
                printable(&change.file.path.to_string_lossy())
            ))?;
            for (sign, lines) in ['-', '+'].into_iter().zip(change.lines()).filter(|_| dry_run) {
                lines.iter().try_for_each(|line| output::line(format!("    {sign} {}", printable(line))))?;
            }
        }
        self.errors
            .iter()
            .for_each(|error| eprintln!("todojo: {label}: {}.", printable(&format!("{error:#}"))));
        self.next.iter().try_for_each(|step| output::line(format!("  Next: {step}")))
    }
}
