//! `connect` and `disconnect`.

use anyhow::ensure;
use clap::Args;
use todojo_core::Host;
use todojo_core::text::printable;
use todojo_core::tools::Dialect;
use todojo_hosts::setup::{Place, Profile};

use super::backups::Backup;
use super::change::Change;
use super::copy::{self, Occasion};
use super::machine::{Connection, Installation, Machine};
use super::outcome::{CONNECTED, DISCONNECTED, Outcome, Words};
use super::{disk, refresh};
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

        ensure!(
            !copy::is_newer(machine.paths),
            "Hosts run a newer ToDoJo. Connect with {}, or run `todojo uninstall` first to go back.",
            copy::program(machine.paths).display()
        );

        let _lock = (!dry_run).then(|| machine.lock()).transpose()?;
        let mut outcomes = Vec::new();
        for installation in &installations {
            outcomes.push(self.connect(machine, installation)?);
        }
        // The hosts that were not named run the new copy too.
        if !dry_run && let Err(error) = refresh::whole_files(machine) {
            tracing::warn!("{error:#}");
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
