//! Where a host keeps its configuration, and what that says about ToDoJo.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::document::Syntax;
use super::{FileContent, HostFile, SERVER, Sidecar};
use crate::Host;

/// How a host is configured.
///
/// File names are relative to its folder. One that begins with `~/` is relative to the user's home, or to
/// where `variable` points if that is set.
pub struct HostConfig {
    /// The command that starts the host.
    pub program: &'static str,
    /// Its folder, relative to the user's home.
    pub(crate) folder: &'static str,
    /// The environment variable that moves its folder.
    pub variable: &'static str,
    /// Its folder, relative to that variable's value.
    pub(crate) moved_folder: &'static str,
    /// What `connect` writes.
    pub(crate) files: &'static [(&'static str, FileContent)],
    /// Where the host's own plugin command records our plugin: a file, and a JSON pointer into it.
    pub(crate) plugin_records: &'static [(&'static str, &'static str)],
    /// How to remove that plugin, as the end of a sentence.
    pub remove_plugin: &'static str,
    /// Settings that keep ToDoJo from working: a file, a JSON pointer, and the value that does so.
    pub(crate) off_switches: &'static [(&'static str, &'static str, bool)],
    /// What the user must do after `connect` has added or changed hooks.
    pub after_new_hooks: Option<&'static str>,
    /// What the user must do after `disconnect` has moved their own hooks up a list.
    pub after_moved_hooks: Option<&'static str>,
}

/// One configuration folder of a host. A user may have several, such as one for work.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Installation {
    pub host: &'static Host,
    /// The user's home, or where the host's variable points.
    base: PathBuf,
    pub folder: PathBuf,
}

impl Installation {
    /// `moved` is the value of the host's variable, if that is set.
    pub fn new(host: &'static Host, home: &Path, moved: Option<&Path>) -> Self {
        let config = &host.config;
        let (base, folder) = moved.map_or((home, config.folder), |moved| (moved, config.moved_folder));
        Self { host, base: base.into(), folder: join(base, folder) }
    }

    /// The installation that this process's environment selects.
    pub fn from_env(host: &'static Host, home: &Path) -> Self {
        // A tilde is still there if no shell set the variable. `absolute` rejects an empty value.
        let moved = std::env::var_os(host.config.variable).and_then(|value| {
            match Path::new(&value).strip_prefix("~") {
                Ok(below_home) => Some(home.join(below_home)),
                Err(_) => std::path::absolute(value).ok(),
            }
        });
        Self::new(host, home, moved.as_deref())
    }

    pub fn files(&self) -> Vec<HostFile> {
        let files = self.host.config.files.iter();
        files.map(|&(name, content)| HostFile { host: self.host, path: self.path(name), content }).collect()
    }

    pub fn program(&self) -> Option<PathBuf> {
        which::which(self.host.config.program).ok()
    }

    /// The folder is enough, because desktop apps have no command and our own app lacks the shell's `PATH`.
    pub fn is_found(&self) -> bool {
        self.folder.is_dir() || self.program().is_some()
    }

    /// The server that `connect` registered.
    pub fn registered(&self) -> Option<Sidecar> {
        self.files().iter().find_map(|file| file.sidecar(&std::fs::read_to_string(&file.path).ok()?))
    }

    pub fn is_connected(&self) -> bool {
        self.registered().is_some() || self.has_plugin()
    }

    /// Whether the host's own plugin command has installed ToDoJo.
    pub fn has_plugin(&self) -> bool {
        // Some hosts record only a list of package folders, so each package's manifest is read for its name.
        let is_our_package = |entry: &Value| {
            let folder = entry.as_str().or_else(|| entry["source"].as_str()).unwrap_or_default();
            let manifest = self.folder.join(folder.trim_start_matches("file://")).join("package.json");
            setting(&manifest, "/name")
                .is_some_and(|name| name == SERVER || name == format!("{SERVER}-{}", self.host.id))
        };
        let records = self.host.config.plugin_records.iter();
        records.filter_map(|(name, pointer)| setting(&self.path(name), pointer)).any(|record| match record {
            Value::Array(entries) => entries.iter().any(is_our_package),
            record => record != false,
        })
    }

    /// The settings that switch our server or hooks off, each as its file and `key = value`.
    pub fn switched_off(&self) -> Vec<(PathBuf, String)> {
        let switches = self.host.config.off_switches.iter();
        switches
            .filter(|(name, pointer, off)| setting(&self.path(name), pointer) == Some((*off).into()))
            .map(|(name, pointer, off)| {
                (self.path(name), format!("{} = {off}", pointer[1..].replace('/', ".")))
            })
            .collect()
    }

    fn path(&self, name: &str) -> PathBuf {
        name.strip_prefix("~/").map_or_else(|| join(&self.folder, name), |name| join(&self.base, name))
    }
}

/// Joins with the platform's own separator.
fn join(base: &Path, relative: &str) -> PathBuf {
    relative.split_terminator('/').fold(base.into(), |path, step| path.join(step))
}

fn setting(path: &Path, pointer: &str) -> Option<Value> {
    Syntax::of(path).read(&std::fs::read_to_string(path).ok()?).ok()?.pointer(pointer).cloned()
}
