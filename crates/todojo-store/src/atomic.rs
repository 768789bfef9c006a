//! Replaces a file in one step, so that no reader and no crash finds half of it.

use std::fs::Metadata;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::Paths;

/// As many links as Linux follows.
const MAX_LINKS: usize = 40;

/// Writes through a symbolic link instead of over it. Only the user can read a new file.
pub fn replace(path: &Path, text: &str) -> io::Result<()> {
    let target = behind_links(path);
    let mut file = beside(&target)?;
    file.write_all(text.as_bytes())?;
    if let Ok(old) = target.metadata() {
        take_over(file.as_file(), &old)?;
    }
    file.as_file().sync_all()?;
    Ok(file.persist(&target).map(drop)?)
}

/// A new file from which a rename to `path` is atomic.
pub fn beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(path);
    Paths::create_folder(folder)?;
    tempfile::Builder::new().prefix(".todojo-").tempfile_in(folder)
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
        // Under sudo the file would become root's. Without root this fails, but the owner is then right already.
        let _ = std::os::unix::fs::fchown(new, Some(old.uid()), Some(old.gid()));
    }
    new.set_permissions(old.permissions())
}
