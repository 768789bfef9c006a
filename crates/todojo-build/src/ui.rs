//! Builds `ui/` for the build scripts of the app and of the sidecar's card.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

/// What a build reads, inside `ui/`.
const SOURCES: [&str; 7] =
    ["src", "compact.html", "full.html", "card.html", "vite.config.ts", "package.json", "package-lock.json"];

/// Writes `compact.html`, `full.html` and their assets to `out`, which is emptied first.
pub fn windows(out: &Path) {
    report(build("build:app", out));
}

/// Writes the self-contained `card.html` to `out`.
pub fn card(out: &Path) {
    report(build("build:card", out));
}

fn report(outcome: io::Result<()>) {
    if let Err(error) = outcome {
        eprintln!("Could not build ui/, which needs Node 20.19 or later and npm: {error}");
        std::process::exit(1);
    }
}

/// Installs the npm packages of `ui/` unless they are current. For linters, which need no build.
pub fn install_packages() -> io::Result<()> {
    let ui = folder();
    let _held = lock(&ui)?;
    install(&ui)
}

fn build(script: &str, out: &Path) -> io::Result<()> {
    let ui = folder();
    for source in SOURCES {
        println!("cargo::rerun-if-changed={}", ui.join(source).display());
    }
    let _held = lock(&ui)?;
    install(&ui)?;
    run(npm(&ui).args(["run", script]).env("TODOJO_UI_OUT", std::path::absolute(out)?))
}

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap_or(".".as_ref()).join("ui")
}

/// Cargo runs both build scripts at once, and `npm ci` begins by deleting what the other is using.
fn lock(ui: &Path) -> io::Result<File> {
    let file = File::create(ui.join(".build.lock"))?;
    file.lock()?;
    Ok(file)
}

fn install(ui: &Path) -> io::Result<()> {
    let wanted = fs::read(ui.join("package-lock.json"))?;
    let installed = ui.join("node_modules/.installed-from.json");
    if fs::read(&installed).is_ok_and(|installed| installed == wanted) {
        return Ok(());
    }
    // The build tools are development packages, which NODE_ENV=production would leave out.
    run(npm(ui).args(["ci", "--include=dev", "--no-audit", "--no-fund"]))?;
    fs::write(installed, wanted)
}

fn npm(ui: &Path) -> Command {
    // On Windows npm is a batch file, which is only found by its whole name.
    let mut command = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    // Cargo reads a build script's standard output as instructions.
    command.current_dir(ui).stdout(io::stderr());
    command
}

fn run(command: &mut Command) -> io::Result<()> {
    let status = command.status()?;
    if status.success() { Ok(()) } else { Err(io::Error::other(format!("{command:?} ended with {status}"))) }
}
