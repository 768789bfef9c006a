//! The two windows, the tray and the shortcuts, over the store that agents write to.

#![windows_subsystem = "windows"]

mod commands;
mod notifier;
mod platform;
mod presence;
mod shell;
mod shortcuts;
mod sidecar;
mod source;
mod terminal;
mod tray;
mod windows;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use tauri::utils::config::AppDirectoriesOverride;
use todojo_core::{Code, Refusal};
use todojo_store::window::{AppLock, Request};
use todojo_store::{Paths, logging};

#[derive(Parser)]
#[command(version, about)]
struct Arguments {
    /// Stay out of sight until something is live
    #[arg(long)]
    background: bool,
    /// Log in detail
    #[arg(long)]
    debug: bool,
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("todojo-app: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: Arguments) -> anyhow::Result<()> {
    let paths = Paths::from_env()?;
    logging::start(&paths, arguments.debug);
    let lock = match AppLock::acquire(&paths) {
        Ok(None) if arguments.background => return Ok(()),
        Ok(None) => return Ok(Request::Show.send(&paths)?),
        // If the data folder cannot be used, the window is where to say so.
        attempt => attempt.ok().flatten(),
    };
    // The web view makes files of its own in the data folder.
    #[cfg(unix)]
    rustix::process::umask(rustix::fs::Mode::RWXG | rustix::fs::Mode::RWXO);

    let mut context = tauri::generate_context!();
    // With a folder that cannot be made there would be no window to say so in.
    if Paths::create_folder(&windows::folder(&paths)).is_ok() {
        context.config_mut().app.app_directories_override =
            Some(AppDirectoriesOverride::Root(windows::folder(&paths)));
    }
    platform::builder()?
        .invoke_handler(commands::handler())
        .setup(move |app| Ok(shell::start(app.handle(), paths, lock, !arguments.background)?))
        .build(context)?
        .run(|_app, _event| {
            // macOS starts no second process for an application that is running.
            #[cfg(target_os = "macos")]
            if let tauri::RunEvent::Reopen { .. } = _event {
                shell::send(_app, Request::Show);
            }
        });
    Ok(())
}

/// As it was at launch: after an upgrade, Linux would add " (deleted)" to it.
fn own_program() -> Result<PathBuf, Refusal> {
    tauri::utils::platform::current_exe()
        .map_err(|cause| Refusal::new(Code::Unavailable, format!("Cannot find todojo-app itself: {cause}.")))
}
