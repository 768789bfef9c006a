//! Which hosts this machine has, and which of them `connect` has written to.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::Context;
use serde::{Deserialize, Serialize};
use todojo_core::Host;
use todojo_core::tools::Dialect;
use todojo_hosts::setup::{Place, Profile, Sidecar};
use todojo_store::{Paths, private_file};

use super::{copy, disk};

pub const SETUP_LOCK: &str = "setup.lock";

pub struct Machine<'a> {
    pub paths: &'a Paths,
    home: PathBuf,
}

/// A host as this process's environment sees it.
pub struct Installation {
    pub profile: &'static Profile,
    pub place: Place,
}

/// Lets `refresh` and `uninstall` find a host that only some shell's variables lead to.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Connection {
    pub place: Place,
    /// The folders that `connect` had to make.
    pub created: Vec<PathBuf>,
}

impl<'a> Machine<'a> {
    pub fn new(paths: &'a Paths) -> anyhow::Result<Self> {
        let home =
            std::env::home_dir().context("There is no home folder to find agent hosts in. Set HOME.")?;
        Ok(Self { paths, home })
    }

    /// All five if none is named.
    pub fn installations(&self, named: &[Host]) -> Vec<Installation> {
        let profiles =
            Profile::all().iter().filter(|profile| named.is_empty() || named.contains(&profile.host));
        profiles.map(|profile| Installation { profile, place: self.place(profile) }).collect()
    }

    fn place(&self, profile: &Profile) -> Place {
        // A tilde stays as it is where no shell set the variable. An empty value is no path.
        let moved = std::env::var_os(profile.variable()).and_then(|value| {
            match Path::new(&value).strip_prefix("~") {
                Ok(below_home) => Some(self.home.join(below_home)),
                Err(_) => std::path::absolute(value).ok(),
            }
        });
        profile.place(&self.home, moved.as_deref())
    }

    pub fn sidecar(&self, dialect: Dialect) -> anyhow::Result<Sidecar> {
        let text = |path: &Path| {
            let refusal = || format!("{} is not valid Unicode, which hosts' files need.", path.display());
            path.components().collect::<PathBuf>().to_str().map(String::from).with_context(refusal)
        };
        let moved = |path: &Path, usual: &Path| (path != usual).then(|| text(path)).transpose();
        let (paths, usual) = (self.paths, Paths::in_folder(&self.paths.home));
        Ok(Sidecar {
            program: text(&copy::program(paths))?,
            moved: [
                moved(&paths.home, &self.home.join(".todojo"))?,
                moved(&paths.database, &usual.database)?,
                moved(&paths.log, &usual.log)?,
            ],
            dialect,
        })
    }

    /// Held while files are planned and written, so that two commands cannot undo each other.
    pub fn lock(&self) -> anyhow::Result<File> {
        let path = self.paths.run().join(SETUP_LOCK);
        let lock = || {
            Paths::create_folder(&self.paths.run())?;
            let file = private_file().create(true).truncate(false).open(&path)?;
            file.lock().map(|()| file)
        };
        lock().with_context(|| format!("Cannot lock {}", path.display()))
    }

    pub fn connections(&self) -> Vec<Connection> {
        disk::peek(&self.connections_file())
            .and_then(|text| serde_json::from_str(&text).ok())
            .unwrap_or_default()
    }

    pub fn edit_connections(&self, edit: impl FnOnce(&mut Vec<Connection>)) -> anyhow::Result<()> {
        let mut connections = self.connections();
        edit(&mut connections);
        match connections.as_slice() {
            [] => disk::remove(&self.connections_file()),
            all if all == self.connections() => Ok(()),
            all => disk::replace(&self.connections_file(), &serde_json::to_string_pretty(all)?),
        }
    }

    fn connections_file(&self) -> PathBuf {
        self.paths.home.join("connected-hosts.json")
    }
}

impl Installation {
    pub fn program(&self) -> Option<PathBuf> {
        which::which(self.profile.program).ok()
    }

    /// Its folder counts too: desktop apps have no command, and our own app has no shell's `PATH`.
    pub fn is_found(&self) -> bool {
        self.place.folder.is_dir() || self.program().is_some()
    }

    /// The server that `connect` registered.
    pub fn registered(&self) -> Option<Sidecar> {
        self.place.files().iter().find_map(|file| file.sidecar(&disk::peek(&file.path)?))
    }

    pub fn is_connected(&self) -> bool {
        self.registered().is_some() || self.has_plugin()
    }

    pub fn has_plugin(&self) -> bool {
        self.place.has_plugin(disk::peek)
    }
}
