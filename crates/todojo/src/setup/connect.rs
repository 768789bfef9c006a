//! `connect` and `disconnect`.

use anyhow::ensure;
use clap::Args;
use todojo_core::text::printable;
use todojo_core::tools::Dialect;
use todojo_hosts::setup::Installation;
use todojo_hosts::{HOSTS, Host};

use super::backups::Backup;
use super::change::FileChange;
use super::connected::{self, ConnectedHost};
use super::copy::{self, Occasion};
use super::environment::Environment;
use super::outcome::{CONNECTED, DISCONNECTED, HostOutcome, Verdicts};
use super::refresh;
use crate::output;

/// The arguments that `connect` and `disconnect` share.
#[derive(Args)]
pub struct Selection {
    /// By default, every host that is found
    #[arg(value_name = "HOST", value_parser = super::host_parser())]
    hosts: Vec<&'static Host>,
    /// Show the changes, and make none
    #[arg(long)]
    dry_run: bool,
    /// Print the outcome as JSON
    #[arg(long)]
    json: bool,
}

/// The arguments of `connect`.
#[derive(Args)]
pub struct Connect {
    #[command(flatten)]
    selection: Selection,
    /// Offer another todo tool in place of ours: copilot, pi-todo or todo. Kept until `--tools todojo`
    #[arg(long, value_name = "DIALECT")]
    tools: Option<Dialect>,
}

impl Connect {
    pub fn run(self, env: &Environment) -> anyhow::Result<bool> {
        let Selection { hosts, dry_run, .. } = &self.selection;
        let mut installations = env.installations(hosts);
        installations.retain(|installation| !hosts.is_empty() || installation.is_found());
        let known = HOSTS.iter().map(|host| host.id).collect::<Vec<_>>().join(", ");
        ensure!(
            !installations.is_empty(),
            "No agent host was found. To connect one anyway, name it: {known}."
        );

        ensure!(
            !copy::is_newer(env.paths),
            "Hosts run a newer ToDoJo. Connect with {}, or run `todojo uninstall` first to go back.",
            copy::program(env.paths).display()
        );

        let _lock = (!dry_run).then(|| env.lock()).transpose()?;
        let mut outcomes = Vec::new();
        for installation in &installations {
            outcomes.push(self.connect(env, installation)?);
        }
        // Hosts that were not named run the new copy too, so their plugins and skills must match it.
        if !dry_run && let Err(error) = refresh::whole_files(env) {
            tracing::warn!("{error:#}");
        }
        self.selection.report(env, &outcomes, &CONNECTED)
    }

    fn connect(&self, env: &Environment, installation: &Installation) -> anyhow::Result<HostOutcome> {
        let config = &installation.host.config;
        let (label, registered) = (installation.host.label(), installation.registered());
        if registered.is_none() && installation.has_plugin() {
            // With both, every hook would run twice.
            let next =
                format!("It has the ToDoJo plugin. To use `connect` instead, {}.", config.remove_plugin);
            return Ok(HostOutcome { next: vec![next], ..HostOutcome::plan(installation, |_| Ok(None)) });
        }
        let sidecar =
            env.sidecar(self.tools.or(registered.map(|known| known.dialect)).unwrap_or_default())?;
        let mut outcome = HostOutcome::plan(installation, |file| FileChange::to_connect(file, &sidecar));
        let was_found = installation.is_found();
        if !outcome.errors.is_empty() {
            outcome.changes.clear();
        } else if !self.selection.dry_run {
            copy::refresh(env.paths, Occasion::Asked)?;
            connected::edit(env.paths, |hosts| remember(hosts, &outcome))?;
            outcome.apply(env);
        }
        if outcome.errors.is_empty() && !outcome.changes.is_empty() {
            outcome.next.push(match was_found {
                true => format!("Restart any {label} that is running."),
                false => format!("Install {label}, which was not found here."),
            });
            let has_new_hooks = outcome.changes.iter().any(|change| change.file.has_hooks());
            outcome.next.extend(config.after_new_hooks.filter(|_| has_new_hooks).map(String::from));
        }
        Ok(outcome)
    }
}

fn remember(hosts: &mut Vec<ConnectedHost>, outcome: &HostOutcome) {
    let folders = outcome.changes.iter().flat_map(|change| change.file.path.ancestors().skip(1));
    let mut created: Vec<_> = folders.filter(|folder| !folder.exists()).map(Into::into).collect();
    created.sort();
    created.dedup();
    match hosts.iter_mut().find(|known| known.installation == outcome.installation) {
        Some(known) => known.created.extend(created),
        None => hosts.push(ConnectedHost { installation: outcome.installation.clone(), created }),
    }
}

impl Selection {
    pub fn disconnect(self, env: &Environment) -> anyhow::Result<bool> {
        let mut outcomes = Vec::new();
        for installation in env.installations(&self.hosts) {
            let outcome = disconnect(env, &installation, self.dry_run)?;
            if !self.hosts.is_empty() || outcome.has_anything_to_show() {
                outcomes.push(outcome);
            }
        }
        if outcomes.is_empty() && !self.json {
            output::line("No host is connected.")?;
        }
        self.report(env, &outcomes, &DISCONNECTED)
    }

    fn report(
        &self,
        env: &Environment,
        outcomes: &[HostOutcome],
        verdicts: &Verdicts,
    ) -> anyhow::Result<bool> {
        if self.json {
            output::json(&outcomes.iter().map(HostOutcome::to_json).collect())?;
        } else {
            outcomes.iter().try_for_each(|outcome| outcome.print(verdicts, self.dry_run))?;
            let edited =
                outcomes.iter().flat_map(|outcome| &outcome.changes).any(|change| change.action() == "edit");
            if edited && !self.dry_run {
                output::line(printable(&format!("Backups are in {}.", Backup::folder(env.paths).display())))?;
            }
        }
        Ok(outcomes.iter().all(|outcome| outcome.errors.is_empty()))
    }
}

/// Takes our entries out of every file that can be read, even if another cannot.
pub fn disconnect(
    env: &Environment,
    installation: &Installation,
    dry_run: bool,
) -> anyhow::Result<HostOutcome> {
    let plan = || HostOutcome::plan(installation, |file| FileChange::to_disconnect(file, env.paths));
    let is_known = connected::contains(env.paths, installation);
    // Taking the lock creates the data folder, so it is not taken if there is nothing to do.
    let _lock = (!dry_run && (is_known || !plan().changes.is_empty())).then(|| env.lock()).transpose()?;
    let mut outcome = plan();
    if !dry_run {
        outcome.apply(env);
        if outcome.errors.is_empty() {
            connected::edit(env.paths, |hosts| forget(hosts, installation))?;
        }
    }
    if !outcome.changes.is_empty() {
        outcome.next.push(format!("Restart any {} that is running.", installation.host.label()));
    }
    let config = &installation.host.config;
    let moves_other_hooks = outcome.changes.iter().any(FileChange::moves_other_hooks);
    outcome.next.extend(config.after_moved_hooks.filter(|_| moves_other_hooks).map(String::from));
    if installation.has_plugin() {
        outcome
            .next
            .push(format!("It still has the ToDoJo plugin. To remove that, {}.", config.remove_plugin));
    }
    Ok(outcome)
}

fn forget(hosts: &mut Vec<ConnectedHost>, installation: &Installation) {
    for ConnectedHost { mut created, .. } in hosts.extract_if(.., |known| known.installation == *installation)
    {
        created.sort();
        // A folder that holds other files by now is not empty, so it stays.
        created.iter().rev().for_each(|folder| drop(std::fs::remove_dir(folder)));
    }
}
