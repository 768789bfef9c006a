//! Runs other programs from the repository's root.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};

use anyhow::{Context, Result, ensure};

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is a folder of the repository")
}

/// Where programs that only the checks need are installed.
pub fn tools() -> PathBuf {
    root().join("target").join("tools")
}

pub fn is_installed(program: &str) -> bool {
    which::which(program).is_ok()
}

pub fn command(program: impl AsRef<OsStr>) -> Command {
    // Looked up here, as Windows by itself does not find `npm.cmd` under the name `npm`.
    let mut command = Command::new(which::which(&program).unwrap_or_else(|_| program.as_ref().into()));
    command.current_dir(root());
    // `cargo run` describes xtask in these, and build scripts that watch them would run again.
    // It also passes on our SQLite flags, which are not for other projects' builds.
    command.env_remove("LIBSQLITE3_FLAGS");
    for (name, _) in std::env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(name);
        }
    }
    command
}

/// A command whose words hold no spaces.
pub fn words(line: &str) -> Command {
    let mut words = line.split_whitespace();
    let mut command = command(words.next().expect("a command begins with a program"));
    command.args(words);
    command
}

pub trait Run {
    /// Shares our terminal.
    fn run(&mut self) -> Result<()>;
    /// Returns its standard output.
    fn read(&mut self) -> Result<String>;
    /// Hands over each line of its standard output and error.
    fn each_line(&mut self, take: impl FnMut(&str)) -> Result<()>;
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        let status = self.status().with_context(|| cannot_start(self))?;
        succeeded(self, status)
    }

    fn read(&mut self) -> Result<String> {
        let output = self.output().with_context(|| cannot_start(self))?;
        succeeded(self, output.status)
            .map_err(|error| anyhow::anyhow!("{error}\n{}", String::from_utf8_lossy(&output.stderr)))?;
        Ok(String::from_utf8(output.stdout)?)
    }

    fn each_line(&mut self, mut take: impl FnMut(&str)) -> Result<()> {
        let (reader, writer) = std::io::pipe()?;
        let child = self.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer).spawn();
        // The pipe ends only once our own copies of its writing end are closed.
        self.stdout(Stdio::null()).stderr(Stdio::null());
        let mut child = child.with_context(|| cannot_start(self))?;
        for line in BufReader::new(reader).split(b'\n') {
            take(String::from_utf8_lossy(&line?).trim_end());
        }
        succeeded(self, child.wait()?)
    }
}

fn cannot_start(command: &Command) -> String {
    format!("cannot start {}", command.get_program().display())
}

fn succeeded(command: &Command, status: ExitStatus) -> Result<()> {
    let program = Path::new(command.get_program()).file_stem().unwrap_or_default();
    let line: Vec<_> = [program].into_iter().chain(command.get_args()).map(OsStr::to_string_lossy).collect();
    ensure!(status.success(), "`{}` failed ({status})", line.join(" "));
    Ok(())
}

/// Runs the jobs at the same time, and waits for all of them.
pub fn together(jobs: &[&(dyn Fn() -> Result<()> + Sync)]) -> Result<()> {
    std::thread::scope(|scope| {
        let running: Vec<_> = jobs.iter().map(|job| scope.spawn(job)).collect();
        running.into_iter().try_for_each(|job| job.join().expect("a job does not panic"))
    })
}

/// The sorted names in a folder that pass `keep`.
pub fn names_in(folder: &Path, keep: impl Fn(&Path) -> bool) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in folder.read_dir().with_context(|| format!("cannot read {}", folder.display()))? {
        let entry = entry?;
        if keep(&entry.path()) {
            names.push(entry.file_name().to_string_lossy().into_owned());
        }
    }
    names.sort();
    Ok(names)
}
