//! Where the files are. That depends on the home folder alone, as Codex hides `XDG_*` from servers.

use std::fs::{DirBuilder, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};

use todojo_core::{Code, Refusal};

/// The data folder, the database and the log.
#[derive(Clone, Debug, PartialEq)]
pub struct Paths {
    pub home: PathBuf,
    pub database: PathBuf,
    pub log: PathBuf,
}

impl Paths {
    /// The variables that move files. They have to reach every process that should share a store.
    pub const VARIABLES: [&str; 3] = ["TODOJO_HOME", "TODOJO_DB_PATH", "TODOJO_LOG_PATH"];

    pub fn from_env() -> Result<Self, Refusal> {
        Self::from_env_or([None, None, None])
    }

    /// A path that is given here stands for its variable, in the order of `VARIABLES`.
    pub fn from_env_or(given: [Option<PathBuf>; 3]) -> Result<Self, Refusal> {
        let mut given = given.into_iter();
        let [home, database, log] = Self::VARIABLES.map(|name| absolute(name, given.next().flatten()));
        let no_home = || Refusal::new(Code::Unavailable, "There is no home folder. Set HOME or TODOJO_HOME.");
        let home = home?.or_else(|| Some(std::env::home_dir()?.join(".todojo"))).ok_or_else(no_home)?;
        let defaults = Self::in_folder(&home);
        Ok(Self { home, database: database?.unwrap_or(defaults.database), log: log?.unwrap_or(defaults.log) })
    }

    pub fn in_folder(home: &Path) -> Self {
        Self {
            home: home.into(),
            database: home.join("todojo.sqlite"),
            log: home.join("logs").join("todojo.log"),
        }
    }

    /// The variables that lead a child process to these same files.
    pub fn variables(&self) -> impl Iterator<Item = (&'static str, &PathBuf)> {
        Self::VARIABLES.into_iter().zip([&self.home, &self.database, &self.log])
    }

    pub fn config(&self) -> PathBuf {
        self.home.join("config.toml")
    }

    pub fn bin(&self) -> PathBuf {
        self.home.join("bin")
    }

    /// Locks, the doorbell and requests to the app. Nothing in it is worth keeping.
    pub fn run(&self) -> PathBuf {
        self.home.join("run")
    }

    /// Creates a folder, and any above it, for the user alone.
    pub fn create_folder(folder: &Path) -> io::Result<()> {
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(folder)
    }
}

/// Options under which a new file is the user's alone.
pub fn private_file() -> OpenOptions {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true);
    options
}

// A relative path would name another file in each project that an agent runs in.
fn absolute(name: &str, given: Option<PathBuf>) -> Result<Option<PathBuf>, Refusal> {
    match given.or_else(|| std::env::var_os(name).map(PathBuf::from)).filter(|path| *path != PathBuf::new()) {
        Some(path) if path.is_relative() => Err(Refusal::new(
            Code::BadInput,
            format!("{name} must be an absolute path, not \"{}\".", path.display()),
        )),
        path => Ok(path),
    }
}
