//! Reads and replaces files that belong to the user.

use std::fs::Metadata;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use tempfile::NamedTempFile;
use todojo_store::Paths;

/// As many links as Linux follows.
const MAX_LINKS: usize = 40;

/// None if there is no such file.
pub fn read(path: &Path) -> anyhow::Result<Option<String>> {
    match std::fs::read_to_string(path) {
        Ok(text) => Ok(Some(text)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) if error.kind() == ErrorKind::InvalidData => bail!("it is not saved as UTF-8"),
        Err(error) => Err(error.into()),
    }
}

/// For a look at a file whose faults are reported elsewhere.
pub fn peek(path: &Path) -> Option<String> {
    read(path).ok().flatten()
}

/// Atomic, and through a symbolic link instead of over it. A new file is the user's alone.
pub fn replace(path: &Path, text: &str) -> anyhow::Result<()> {
    let write = || {
        let target = behind_links(path);
        let mut file = beside(&target)?;
        file.write_all(text.as_bytes())?;
        if let Ok(old) = target.metadata() {
            take_over(file.as_file(), &old)?;
        }
        file.as_file().sync_all()?;
        io::Result::Ok(file.persist(&target).map(drop)?)
    };
    write().with_context(|| format!("Cannot write {}", path.display()))
}

/// A new file from which a rename to `path` is atomic.
pub fn beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(path);
    Paths::create_folder(folder)?;
    tempfile::Builder::new().prefix(".todojo-").tempfile_in(folder)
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

/// Unlike `canonicalize`, this also follows a link whose target does not exist yet.
fn behind_links(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MAX_LINKS).last().unwrap_or_default()
}

fn take_over(new: &std::fs::File, old: &Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        // Under sudo the file would become root's. Others may lack the right, and then need none.
        let _ = std::os::unix::fs::fchown(new, Some(old.uid()), Some(old.gid()));
    }
    new.set_permissions(old.permissions())
}
