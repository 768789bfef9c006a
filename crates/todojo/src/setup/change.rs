//! One planned write to a host's file.

use anyhow::{Context, ensure};
use serde_json::{Value, json};
use todojo_hosts::setup::{HostFile, Sidecar};
use todojo_store::Paths;

use super::backups::Backup;
use super::disk;

/// A file's text before and after a planned write.
pub struct FileChange {
    pub file: HostFile,
    /// None for no file.
    old: Option<String>,
    new: Option<String>,
}

impl FileChange {
    /// None if the file is already as it should be.
    pub fn to_connect(file: HostFile, sidecar: &Sidecar) -> anyhow::Result<Option<Self>> {
        Self::plan(file, |file, old| Ok(Some(file.connect(old, sidecar)?)))
    }

    pub fn to_disconnect(file: HostFile, paths: &Paths) -> anyhow::Result<Option<Self>> {
        Self::plan(file, |file, old| {
            // If the file has become a symbolic link, it is emptied instead of removed, to keep the link valid.
            let linked = || (file.is_shared() && file.path.is_symlink()).then(|| file.blank().into());
            let original = Backup::Original.read(paths, &file.path).or_else(linked);
            Ok(old.map(|old| file.disconnect(old, original.as_deref())).transpose()?.flatten())
        })
    }

    fn plan(
        file: HostFile,
        edit: impl Fn(&HostFile, Option<&str>) -> anyhow::Result<Option<String>>,
    ) -> anyhow::Result<Option<Self>> {
        let texts = || {
            let old = disk::read(&file.path)?;
            let new = edit(&file, old.as_deref())?;
            // A rename would replace a read-only file, but the user or a tool such as Nix protected it on purpose.
            let read_only = file.path.metadata().is_ok_and(|file| file.permissions().readonly());
            ensure!(old == new || !read_only, "it is read-only");
            Ok((old, new))
        };
        let (old, new) = texts().with_context(|| format!("{} was left alone", file.path.display()))?;
        Ok((old != new).then_some(Self { file, old, new }))
    }

    pub fn apply(&self, paths: &Paths) -> anyhow::Result<()> {
        let (path, old) = (&self.file.path, self.old.as_deref());
        if self.file.is_shared() && !old.is_some_and(|old| self.file.has_ours(old) == Ok(true)) {
            Backup::Original.write(paths, path, old)?;
        }
        if old.is_some() {
            Backup::Previous.write(paths, path, old)?;
        }
        // Running hosts write to their files too.
        ensure!(disk::peek(path) == self.old, "{} changed just now. Run the command again", path.display());
        self.new.as_ref().map_or_else(|| disk::remove(path), |new| disk::replace(path, new))
    }

    pub fn moves_other_hooks(&self) -> bool {
        self.old.as_ref().is_some_and(|old| self.file.has_hooks_after_ours(old))
    }

    pub fn action(&self) -> &'static str {
        match (&self.old, &self.new) {
            (None, _) => "create",
            (_, None) => "remove",
            _ => "edit",
        }
    }

    /// Our own lines that are removed, and those that are added.
    pub fn lines(&self) -> [Vec<String>; 2] {
        let [old, new] =
            [&self.old, &self.new].map(|text| self.file.lines(text.as_deref().unwrap_or_default()));
        [(&old, &new), (&new, &old)]
            .map(|(these, those)| these.iter().filter(|line| !those.contains(line)).cloned().collect())
    }

    pub fn to_json(&self) -> Value {
        let [removed, added] = self.lines();
        json!({"path": self.file.path.to_string_lossy(), "action": self.action(), "removed": removed, "added": added})
    }
}
