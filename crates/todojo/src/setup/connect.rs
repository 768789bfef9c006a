//! `connect`, `disconnect` and `refresh`.

use anyhow::ensure;
use clap::Args;
use serde_json::json;
use todojo_core::Host;
use todojo_core::text::printable;
use todojo_core::tools::Dialect;
use todojo_hosts::setup::{Place, Profile};

use super::backups::Backup;
use super::change::Change;
use super::copy::{self, Occasion};
use super::disk;
use super::machine::{Connection, Installation, Machine};
use crate::output;

#[derive(Args)]
pub struct Selection {
    /// By default, every host that is found
    #[arg(value_name = "HOST", value_parser = super::host_parser())]
    hosts: Vec<Host>,
    /// Show the changes, and make none
    #[arg(long)]
    dry_run: bool,
    /// Print the outcome as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Args)]
pub struct Connect {
    #[command(flatten)]
    selection: Selection,
    /// Offer another todo tool in place of ours: copilot, pi-todo or todo. Kept until `--tools todojo`
    #[arg(long, value_name = "DIALECT")]
    tools: Option<Dialect>,
}

/// What came of one host.
pub struct Outcome {
    pub place: Place,
    changes: Vec<Change>,
    pub errors: Vec<anyhow::Error>,
    /// What is left for the user to do.
    next: Vec<String>,
}

/// How an outcome reads if something changed, would change, and did not have to.
pub struct Words([&'static str; 3]);
const CONNECTED: Words = Words(["connected", "would be connected", "already connected"]);
pub const DISCONNECTED: Words = Words(["disconnected", "would be disconnected", "not connected"]);

impl Connect {
    pub fn run(self, machine: &Machine) -> anyhow::Result<bool> {
        let Selection { hosts, dry_run, .. } = &self.selection;
        let mut installations = machine.installations(hosts);
        installations.retain(|installation| !hosts.is_empty() || installation.is_found());
        let known = Host::KNOWN.map(Host::slug).join(", ");
        ensure!(
            !installations.is_empty(),
            "No agent host was found. To connect one anyway, name it: {known}."
        );

        let _lock = (!dry_run).then(|| machine.lock()).transpose()?;
        let mut outcomes = Vec::new();
        for installation in &installations {
            outcomes.push(self.connect(machine, installation)?);
        }
        self.selection.report(machine, &outcomes, &CONNECTED)
    }

    fn connect(&self, machine: &Machine, installation: &Installation) -> anyhow::Result<Outcome> {
        let Installation { profile, place } = installation;
        let (label, registered) = (place.host.label(), installation.registered());
        if registered.is_none() && installation.has_plugin() {
            // With both, every hook would run twice.
            let next =
                format!("It has the ToDoJo plugin. To use `connect` instead, {}.", profile.remove_plugin);
            return Ok(Outcome { next: vec![next], ..Outcome::of(place, []) });
        }
        let sidecar =
            machine.sidecar(self.tools.or(registered.map(|known| known.dialect)).unwrap_or_default())?;
        let mut outcome =
            Outcome::of(place, place.files().into_iter().map(|file| Change::to_connect(file, &sidecar)));
        let was_found = installation.is_found();
        if !outcome.errors.is_empty() {
            outcome.changes.clear();
        } else if !self.selection.dry_run {
            copy::refresh(machine.paths, Occasion::Asked)?;
            machine.edit_connections(|connections| remember(connections, &outcome))?;
            outcome.apply(machine);
        }
        if outcome.errors.is_empty() && !outcome.changes.is_empty() {
            outcome.next.push(match was_found {
                true => format!("Restart any {label} that is running."),
                false => format!("Install {label}, which was not found here."),
            });
            let has_new_hooks = outcome.changes.iter().any(|change| change.file.has_hooks());
            outcome.next.extend(profile.after_new_hooks.filter(|_| has_new_hooks).map(String::from));
        }
        Ok(outcome)
    }
}

fn remember(connections: &mut Vec<Connection>, outcome: &Outcome) {
    let folders = outcome.changes.iter().flat_map(|change| change.file.path.ancestors().skip(1));
    let mut created: Vec<_> = folders.filter(|folder| !folder.exists()).map(Into::into).collect();
    created.sort();
    created.dedup();
    match connections.iter_mut().find(|known| known.place == outcome.place) {
        Some(known) => known.created.extend(created),
        None => connections.push(Connection { place: outcome.place.clone(), created }),
    }
}

impl Selection {
    pub fn disconnect(self, machine: &Machine) -> anyhow::Result<bool> {
        let mut outcomes = Vec::new();
        for installation in machine.installations(&self.hosts) {
            let outcome = disconnect(machine, &installation.place, self.dry_run)?;
            if !self.hosts.is_empty() || outcome.is_news() {
                outcomes.push(outcome);
            }
        }
        if outcomes.is_empty() && !self.json {
            output::line("No host is connected.")?;
        }
        self.report(machine, &outcomes, &DISCONNECTED)
    }

    fn report(&self, machine: &Machine, outcomes: &[Outcome], words: &Words) -> anyhow::Result<bool> {
        if self.json {
            output::json(&outcomes.iter().map(Outcome::to_json).collect())?;
        } else {
            outcomes.iter().try_for_each(|outcome| outcome.print(words, self.dry_run))?;
            let edited =
                outcomes.iter().flat_map(|outcome| &outcome.changes).any(|change| change.action() == "edit");
            if edited && !self.dry_run {
                output::line(printable(&format!(
                    "Backups are in {}.",
                    Backup::folder(machine.paths).display()
                )))?;
            }
        }
        Ok(outcomes.iter().all(|outcome| outcome.errors.is_empty()))
    }
}

/// Takes ours out of every file that can be read, even if another cannot.
pub fn disconnect(machine: &Machine, place: &Place, dry_run: bool) -> anyhow::Result<Outcome> {
    let plan = || {
        Outcome::of(place, place.files().into_iter().map(|file| Change::to_disconnect(file, machine.paths)))
    };
    let is_known = machine.connections().iter().any(|known| known.place == *place);
    // Where there is nothing to do, not even a data folder appears.
    let _lock = (!dry_run && (is_known || !plan().changes.is_empty())).then(|| machine.lock()).transpose()?;
    let mut outcome = plan();
    if !dry_run {
        outcome.apply(machine);
        if outcome.errors.is_empty() {
            machine.edit_connections(|connections| forget(connections, place))?;
        }
    }
    if !outcome.changes.is_empty() {
        outcome.next.push(format!("Restart any {} that is running.", place.host.label()));
    }
    if place.host == Host::Codex && outcome.changes.iter().any(Change::moves_other_hooks) {
        outcome
            .next
            .push("Trust your later hooks again with /hooks: Codex knows each by its position.".into());
    }
    if let Some(profile) = Profile::of(place.host).filter(|_| place.has_plugin(disk::peek)) {
        outcome
            .next
            .push(format!("It still has the ToDoJo plugin. To remove that, {}.", profile.remove_plugin));
    }
    Ok(outcome)
}

fn forget(connections: &mut Vec<Connection>, place: &Place) {
    for Connection { mut created, .. } in connections.extract_if(.., |known| known.place == *place) {
        created.sort();
        // Fails, as it should, where something else has moved in.
        created.iter().rev().for_each(|folder| drop(std::fs::remove_dir(folder)));
    }
}

/// Touches only files that are wholly ours, so the hooks that Codex trusts stay as they are.
pub fn refresh(machine: &Machine, occasion: Occasion) -> anyhow::Result<()> {
    let paths = machine.paths;
    if copy::version(paths).is_none() && machine.connections().is_empty() || copy::is_newer(paths) {
        return Ok(());
    }
    if occasion == Occasion::InPassing && !copy::is_stale(paths, occasion)? {
        return copy::note_app(paths);
    }
    let _lock = machine.lock()?;
    copy::refresh(paths, occasion)?;
    let ours = machine.sidecar(Dialect::default())?;
    let mut errors = Vec::new();
    for file in machine.connections().iter().flat_map(|known| known.place.files()) {
        let text = disk::peek(&file.path).filter(|text| !file.is_shared() && file.has_ours(text) == Ok(true));
        let Some(sidecar) = text.map(|text| file.sidecar(&text).unwrap_or_else(|| ours.clone())) else {
            continue;
        };
        // A plugin that has since been connected to another data folder is that folder's to refresh.
        if sidecar.program == ours.program {
            let change = Change::to_connect(file, &sidecar);
            errors
                .extend(change.and_then(|change| change.map_or(Ok(()), |change| change.apply(paths))).err());
        }
    }
    errors.into_iter().next().map_or(Ok(()), Err)
}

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
    fn apply(&mut self, machine: &Machine) {
        self.changes
            .retain(|change| change.apply(machine.paths).map_err(|error| self.errors.push(error)).is_ok());
    }

    pub fn is_news(&self) -> bool {
        !(self.changes.is_empty() && self.errors.is_empty() && self.next.is_empty())
    }

    fn to_json(&self) -> serde_json::Value {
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
