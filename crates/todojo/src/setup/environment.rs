//! What the setup commands work with: the user's home, the data folder, and the lock on both.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::Context;
use todojo_core::tools::Dialect;
use todojo_hosts::setup::{Installation, Sidecar};
use todojo_hosts::{HOSTS, Host};
use todojo_store::{Paths, private_file};

use super::copy;

pub const SETUP_LOCK: &str = "setup.lock";

/// The folders that this process's environment variables select.
pub struct Environment<'a> {
    pub paths: &'a Paths,
    home: PathBuf,
}

impl<'a> Environment<'a> {
    pub fn new(paths: &'a Paths) -> anyhow::Result<Self> {
        let home =
            std::env::home_dir().context("There is no home folder to find agent hosts in. Set HOME.")?;
        Ok(Self { paths, home })
    }

    /// The installation of each named host that this environment selects. Every host's if none is named.
    pub fn installations(&self, named: &[&Host]) -> Vec<Installation> {
        let hosts = HOSTS.iter().filter(|host| named.is_empty() || named.contains(host));
        hosts.map(|host| Installation::from_env(host, &self.home)).collect()
    }

    /// What hosts should run: the copy in `bin/`, with this environment's paths.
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
}
