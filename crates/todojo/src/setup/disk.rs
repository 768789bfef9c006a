//! Reads and replaces files that belong to the user.

use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, bail};
use todojo_store::atomic;

/// None if there is no such file.
pub fn read(path: &Path) -> anyhow::Result<Option<String>> {
    match std::fs::read_to_string(path) {
        Ok(text) => Ok(Some(text)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) if error.kind() == ErrorKind::InvalidData => bail!("it is not saved as UTF-8"),
        Err(error) => Err(error.into()),
    }
}

/// None on any error. For files whose errors are reported elsewhere.
pub fn peek(path: &Path) -> Option<String> {
    read(path).ok().flatten()
}

pub fn replace(path: &Path, text: &str) -> anyhow::Result<()> {
    atomic::replace(path, text).with_context(|| format!("Cannot write {}", path.display()))
}

/// Succeeds if there is no such file.
pub fn remove(path: &Path) -> anyhow::Result<()> {
    match std::fs::remove_file(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => {
            Err(error).with_context(|| format!("Cannot remove {}", path.display()))
        }
        _ => Ok(()),
    }
}

/// Removes the files of a folder whose names pass `is_ours`.
pub fn remove_named(folder: &Path, is_ours: impl Fn(&str) -> bool) -> anyhow::Result<()> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .filter(|entry| entry.file_name().to_str().is_some_and(&is_ours))
        .try_for_each(|entry| remove(&entry.path()))
}
