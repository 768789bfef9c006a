//! The copy of this program in `bin/`. Hosts run it, so their settings outlast moves and upgrades.

use std::env::consts::EXE_SUFFIX;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Context;
use semver::Version;
use serde::{Deserialize, Serialize};
use todojo_store::{Paths, atomic};

use super::disk;
use crate::app;

const SOURCE: &str = "todojo-source.json";
/// Holds the app's path, for `app::find`.
const APP_PATH: &str = "app-path";
/// The prefix of a half-written copy, and of an old one that Windows could not delete while it ran.
const LEFTOVER: &str = ".todojo-";

/// Why the copy is being checked.
#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
    /// By `connect` or `refresh`.
    Asked,
    /// By a command that is about something else.
    InPassing,
}

/// The program that the copy was made from.
#[derive(PartialEq, Serialize, Deserialize)]
struct CopySource {
    version: Version,
    path: PathBuf,
    build: Build,
}

/// Size and time of change, which tell two builds of one version apart without reading them.
type Build = (u64, SystemTime);

impl CopySource {
    fn own() -> anyhow::Result<Self> {
        let path = dunce::canonicalize(std::env::current_exe()?)?;
        Ok(Self { version: env!("CARGO_PKG_VERSION").parse()?, build: build(&path)?, path })
    }

    fn recorded(paths: &Paths) -> Option<Self> {
        serde_json::from_str(&disk::peek(&paths.bin().join(SOURCE))?).ok()
    }

    fn of_intact_copy(paths: &Paths) -> Option<Self> {
        let size = program(paths).metadata().ok()?.len();
        Self::recorded(paths).filter(|source| source.build.0 == size)
    }
}

fn build(program: &Path) -> io::Result<Build> {
    program.metadata().and_then(|file| Ok((file.len(), file.modified()?)))
}

pub fn program(paths: &Paths) -> PathBuf {
    paths.bin().join(format!("todojo{EXE_SUFFIX}"))
}

/// None if no copy was ever made here.
pub fn version(paths: &Paths) -> Option<Version> {
    CopySource::recorded(paths).map(|source| source.version)
}

pub fn is_newer(paths: &Paths) -> bool {
    CopySource::of_intact_copy(paths).map(|source| source.version) > env!("CARGO_PKG_VERSION").parse().ok()
}

/// Whether this program should replace the copy.
pub fn is_stale(paths: &Paths, occasion: Occasion) -> anyhow::Result<bool> {
    let (own, copy) = (CopySource::own()?, dunce::canonicalize(program(paths)).ok());
    if copy.as_ref() == Some(&own.path) {
        return Ok(false);
    }
    let Some(recorded) = CopySource::of_intact_copy(paths) else { return Ok(true) };
    if recorded.version != own.version {
        return Ok(recorded.version < own.version);
    }
    // Two installations of one version must not replace each other's copy at every command.
    let is_unchanged = build(&recorded.path).is_ok_and(|build| build == recorded.build);
    Ok(recorded != own && (occasion == Occasion::Asked || !is_unchanged))
}

/// Replaces a stale copy. Running sidecars are not affected, as they keep the old file open.
pub fn refresh(paths: &Paths, occasion: Occasion) -> anyhow::Result<()> {
    if is_stale(paths, occasion)? {
        let (own, copy) = (CopySource::own()?, program(paths));
        install(&own.path, &copy).with_context(|| format!("Cannot write {}", copy.display()))?;
        disk::replace(&paths.bin().join(SOURCE), &serde_json::to_string(&own)?)?;
    }
    note_app(paths)
}

fn install(source: &Path, copy: &Path) -> io::Result<()> {
    let mut new = atomic::beside(copy)?;
    io::copy(&mut std::fs::File::open(source)?, &mut new)?;
    #[cfg(unix)]
    new.as_file().set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    new.as_file().sync_all()?;
    // Closed first, as Linux will not run a file that is open for writing.
    let new = new.into_temp_path();
    if cfg!(windows) && copy.exists() {
        // Windows cannot replace a program that runs, but can rename it. A later run deletes it.
        let aside = atomic::beside(copy)?.into_temp_path();
        std::fs::rename(copy, &aside)?;
        new.persist(copy).inspect_err(|_| drop(std::fs::rename(&aside, copy)))?;
        let leftovers = copy.parent().into_iter().flat_map(std::fs::read_dir).flatten().flatten();
        leftovers
            .filter(|file| is_leftover(&file.file_name().to_string_lossy()))
            .for_each(|file| drop(std::fs::remove_file(file.path())));
        return Ok(());
    }
    Ok(new.persist(copy)?)
}

/// Tells the copy where the app is.
pub fn note_app(paths: &Paths) -> anyhow::Result<()> {
    let note = paths.bin().join(APP_PATH);
    match app::find(paths).as_deref().and_then(Path::to_str) {
        Some(app) if disk::peek(&note).as_deref() != Some(app) => disk::replace(&note, app),
        _ => Ok(()),
    }
}

fn is_leftover(name: &str) -> bool {
    name.starts_with(LEFTOVER)
}

pub fn is_program(paths: &Paths, file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    file.parent() == dunce::canonicalize(paths.bin()).ok().as_deref()
        && (program(paths).ends_with(&*name) || is_leftover(&name))
}

/// Leaves whatever else the user keeps in `bin/`.
pub fn remove(paths: &Paths) -> anyhow::Result<()> {
    // In a data folder such as ~/.local, a `todojo` that we did not copy is the user's installation.
    if paths.bin().join(SOURCE).exists() {
        disk::remove(&program(paths))?;
    }
    disk::remove_named(&paths.bin(), |name| [SOURCE, APP_PATH].contains(&name) || is_leftover(name))?;
    let _ = std::fs::remove_dir(paths.bin());
    Ok(())
}
