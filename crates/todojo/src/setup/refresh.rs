//! Lets what hosts run follow an upgrade. Their settings, and so Codex's trust, are not touched.

use todojo_core::tools::Dialect;
use todojo_hosts::setup::{File, Sidecar};

use super::change::Change;
use super::copy::{self, Occasion};
use super::disk;
use super::machine::Machine;

pub fn run(machine: &Machine, occasion: Occasion) -> anyhow::Result<()> {
    let paths = machine.paths;
    let is_needless =
        || copy::version(paths).is_none() && machine.connections().is_empty() || copy::is_newer(paths);
    if is_needless() {
        return Ok(());
    }
    if occasion == Occasion::InPassing && !copy::is_stale(paths, occasion)? {
        return copy::note_app(paths);
    }
    let _lock = machine.lock()?;
    // An uninstall, or a newer release, may have held the lock.
    if is_needless() {
        return Ok(());
    }
    copy::refresh(paths, occasion)?;
    whole_files(machine)
}

/// Rewrites the plugins and skills of every connected host, even if one of them fails.
pub fn whole_files(machine: &Machine) -> anyhow::Result<()> {
    let ours = machine.sidecar(Dialect::default())?;
    let files = machine.connections().into_iter().flat_map(|known| known.place.files());
    let results: Vec<_> =
        files.filter(|file| !file.is_shared()).map(|file| rewrite(machine, file, &ours)).collect();
    results.into_iter().collect()
}

fn rewrite(machine: &Machine, file: File, ours: &Sidecar) -> anyhow::Result<()> {
    let Some(text) = disk::peek(&file.path).filter(|text| file.has_ours(text) == Ok(true)) else {
        return Ok(());
    };
    let sidecar = file.sidecar(&text).unwrap_or_else(|| ours.clone());
    // A plugin that has since been connected to another data folder is that folder's to refresh.
    if sidecar.program != ours.program {
        return Ok(());
    }
    Change::to_connect(file, &sidecar)?.map_or(Ok(()), |change| change.apply(machine.paths))
}
