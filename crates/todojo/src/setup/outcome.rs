//! The result of connecting or disconnecting one host, as text and as JSON.

use serde_json::json;
use todojo_core::text::printable;
use todojo_hosts::setup::{HostFile, Installation};

use super::change::FileChange;
use super::environment::Environment;
use crate::output;

/// The changes to one installation, planned or made, and what went wrong.
pub struct HostOutcome {
    pub installation: Installation,
    pub changes: Vec<FileChange>,
    pub errors: Vec<anyhow::Error>,
    /// What is left for the user to do.
    pub next: Vec<String>,
}

/// The words for three results: something changed, would change, or needed no change.
pub struct Verdicts([&'static str; 3]);
pub const CONNECTED: Verdicts = Verdicts(["connected", "would be connected", "already connected"]);
pub const DISCONNECTED: Verdicts = Verdicts(["disconnected", "would be disconnected", "not connected"]);

impl HostOutcome {
    /// Plans the change to each of the installation's files.
    pub fn plan(
        installation: &Installation,
        change: impl Fn(HostFile) -> anyhow::Result<Option<FileChange>>,
    ) -> Self {
        let mut outcome =
            Self { installation: installation.clone(), changes: vec![], errors: vec![], next: vec![] };
        for file in installation.files() {
            match change(file) {
                Ok(change) => outcome.changes.extend(change),
                Err(error) => outcome.errors.push(error),
            }
        }
        outcome
    }

    /// Keeps only the changes that were made.
    pub fn apply(&mut self, env: &Environment) {
        self.changes
            .retain(|change| change.apply(env.paths).map_err(|error| self.errors.push(error)).is_ok());
    }

    pub fn has_anything_to_show(&self) -> bool {
        !(self.changes.is_empty() && self.errors.is_empty() && self.next.is_empty())
    }

    pub fn to_json(&self) -> serde_json::Value {
        json!({
            "host": self.installation.host,
            "name": self.installation.host.label(),
            "changes": self.changes.iter().map(FileChange::to_json).collect::<Vec<_>>(),
            "errors": self.errors.iter().map(|error| format!("{error:#}.")).collect::<Vec<_>>(),
            "next": self.next,
        })
    }

    pub fn print(
        &self,
        Verdicts([done, planned, needless]): &Verdicts,
        dry_run: bool,
    ) -> std::io::Result<()> {
        let label = self.installation.host.label();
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
