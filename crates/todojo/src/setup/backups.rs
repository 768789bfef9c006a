//! Copies of hosts' files, kept under their own paths in the data folder, which is private.

use std::path::{Component, Path, PathBuf};

use todojo_store::Paths;

use super::disk;

/// Which of the two copies of a file.
#[derive(Clone, Copy)]
pub enum Backup {
    /// From before ToDoJo was in the file. There is none if `connect` made the file.
    Original,
    /// From before our latest write.
    Previous,
}

impl Backup {
    pub fn folder(paths: &Paths) -> PathBuf {
        paths.home.join("host-backups")
    }

    pub fn read(self, paths: &Paths, file: &Path) -> Option<String> {
        disk::peek(&self.path(paths, file))
    }

    pub fn write(self, paths: &Paths, file: &Path, text: Option<&str>) -> anyhow::Result<()> {
        let path = self.path(paths, file);
        text.map_or_else(|| disk::remove(&path), |text| disk::replace(&path, text))
    }

    fn path(self, paths: &Paths, file: &Path) -> PathBuf {
        let mut path = Self::folder(paths);
        for step in file.components() {
            match step {
                Component::Normal(name) => path.push(name),
                Component::Prefix(drive) => {
                    path.push(
                        drive.as_os_str().to_string_lossy().replace(|c: char| !c.is_alphanumeric(), ""),
                    );
                }
                Component::RootDir | Component::CurDir | Component::ParentDir => {}
            }
        }
        path.with_added_extension(match self {
            Backup::Original => "original",
            Backup::Previous => "previous",
        })
    }
}
