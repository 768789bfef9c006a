//! `cargo xtask`: each task installs what it needs, so Rust and Node are enough to begin with.

mod cross;
mod manifests;
mod npm;
mod package;
mod programs;
mod shell;
mod system;
mod tasks;
mod test;

use std::process::ExitCode;

use clap::Parser;

/// Builds, tests and packages ToDoJo
#[derive(Parser)]
#[command(name = "cargo xtask", bin_name = "cargo xtask")]
enum Task {
    /// Build both programs and open the window
    Start {
        /// Play a sample plan into a scratch folder, leaving your own plans alone
        #[arg(long)]
        demo: bool,
    },
    /// Run the formatters, linters, type checks and tests
    Test {
        /// Only these steps, or suites in tests/
        #[arg(value_name = "STEP")]
        only: Vec<String>,
        /// Print the steps and run none
        #[arg(long)]
        list: bool,
    },
    /// Lint the workspace for Windows and macOS, from Linux
    CrossCheck,
    /// Measure release builds beside their peers and floors
    Bench {
        /// Parts and options; `cargo xtask bench -- --help` names them
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Make this system's installers in target/release/bundle
    Package,
    /// Install, upgrade and uninstall the .deb and a `cargo install`; changes the system, so needs root
    TestInstall,
    /// Retake the manual's screenshots from the real app
    Screenshots,
    /// Run the fault tests at full length on a release sidecar
    Faults,
    /// Run the fuzz targets in fuzz/
    Fuzz {
        /// Only these targets
        targets: Vec<String>,
        /// How long to run each
        #[arg(long, default_value_t = 60)]
        seconds: u32,
    },
    /// Copy the version in Cargo.toml to every other manifest
    SyncVersion,
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Start { demo } => tasks::start(demo),
        Task::Test { list: true, .. } => test::list(),
        Task::Test { only, .. } => test::run(&only),
        Task::CrossCheck => test::run(&["cross-check".into()]),
        Task::Bench { arguments } => tasks::bench(&arguments),
        Task::Package => package::make(),
        Task::TestInstall => package::test_install(),
        Task::Screenshots => tasks::screenshots(),
        Task::Faults => tasks::faults(),
        Task::Fuzz { targets, seconds } => tasks::fuzz(targets, seconds),
        Task::SyncVersion => manifests::sync_version(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            if !error.is::<test::AlreadyReported>() {
                eprintln!("xtask: {error:#}");
            }
            ExitCode::FAILURE
        }
    }
}
