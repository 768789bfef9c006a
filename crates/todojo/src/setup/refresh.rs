//! Updates the copy, the plugins and the skills after an upgrade. Hosts' settings are not touched.

use todojo_core::tools::Dialect;
use todojo_hosts::setup::{HostFile, Sidecar};

use super::change::FileChange;
use super::copy::{self, Occasion};
use super::environment::Environment;
use super::{connected, disk};

pub fn run(env: &Environment, occasion: Occasion) -> anyhow::Result<()> {
    let paths = env.paths;
    let is_needless =
        || copy::version(paths).is_none() && connected::list(env.paths).is_empty() || copy::is_newer(paths);
    if is_needless() {
        return Ok(());
    }
    if occasion == Occasion::InPassing && !copy::is_stale(paths, occasion)? {
        return copy::note_app(paths);
    }
    let _lock = env.lock()?;
    // Checked again, since an uninstall or a newer release may have held the lock meanwhile.
    if is_needless() {
        return Ok(());
    }
    copy::refresh(paths, occasion)?;
    whole_files(env)
}

/// Rewrites the plugins and skills of every connected host, even if one of them fails.
pub fn whole_files(env: &Environment) -> anyhow::Result<()> {
    let ours = env.sidecar(Dialect::default())?;
    let files = connected::list(env.paths).into_iter().flat_map(|known| known.installation.files());
    let results: Vec<_> =
        files.filter(|file| !file.is_shared()).map(|file| rewrite(env, file, &ours)).collect();
    results.into_iter().collect()
}

fn rewrite(env: &Environment, file: HostFile, ours: &Sidecar) -> anyhow::Result<()> {
    let Some(text) = disk::peek(&file.path).filter(|text| file.has_ours(text) == Ok(true)) else {
        return Ok(());
    };
    let sidecar = file.sidecar(&text).unwrap_or_else(|| ours.clone());
    // A plugin that has since been connected to another data folder is that folder's to refresh.
    if sidecar.program != ours.program {
        return Ok(());
    }
    FileChange::to_connect(file, &sidecar)?.map_or(Ok(()), |change| change.apply(env.paths))
}
