//! `connected-hosts.json`, the record of the installations that `connect` has written to.
//!
//! It lets `refresh` and `uninstall` find an installation that only some other shell's variables point to.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use todojo_hosts::setup::Installation;
use todojo_store::Paths;

use super::disk;

/// One entry of the record.
#[derive(Serialize, Deserialize)]
pub struct ConnectedHost {
    #[serde(rename = "place")]
    pub installation: Installation,
    /// The folders that `connect` had to create.
    pub created: Vec<PathBuf>,
}

/// The entries of the hosts that this release knows.
pub fn list(paths: &Paths) -> Vec<ConnectedHost> {
    entries(paths).iter().filter_map(parse).collect()
}

pub fn contains(paths: &Paths, installation: &Installation) -> bool {
    list(paths).iter().any(|known| known.installation == *installation)
}

/// Entries that cannot be read are kept, since a later release may have written them.
pub fn edit(paths: &Paths, edit: impl FnOnce(&mut Vec<ConnectedHost>)) -> anyhow::Result<()> {
    let old = entries(paths);
    let mut known = old.iter().filter_map(parse).collect();
    edit(&mut known);
    let mut new = known.iter().map(serde_json::to_value).collect::<Result<Vec<_>, _>>()?;
    new.extend(old.iter().filter(|entry| parse(entry).is_none()).cloned());
    match new.as_slice() {
        [] => disk::remove(&path(paths)),
        new if new == old => Ok(()),
        new => disk::replace(&path(paths), &serde_json::to_string_pretty(new)?),
    }
}

fn entries(paths: &Paths) -> Vec<Value> {
    disk::peek(&path(paths)).and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default()
}

fn parse(entry: &Value) -> Option<ConnectedHost> {
    ConnectedHost::deserialize(entry).ok()
}

fn path(paths: &Paths) -> PathBuf {
    paths.home.join("connected-hosts.json")
}
