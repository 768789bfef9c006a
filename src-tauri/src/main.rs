//! The desktop app: two windows, a tray icon and global shortcuts, over the store that agents write to.
//!
//! One loop follows the store and publishes a snapshot, which the pages in `ui/` draw. A page reads and
//! edits through the store's API, and asks the loop for anything that concerns the windows.
//!
//! A module imports only from the lines above its own:
//!
//! 1. `platform`, `state`, `notifier`, `visibility`
//! 2. `windows`, `shortcuts`, `sidecar`, `terminal`
//! 3. `tray`
//! 4. `main_loop`, `commands`
//!
//! So a window, the tray or a shortcut never calls the loop. It sends it a `state::AppEvent`.

#![windows_subsystem = "windows"]

mod commands;
mod main_loop;
mod notifier;
mod platform;
mod shortcuts;
mod sidecar;
mod state;
mod terminal;
mod tray;
mod visibility;
mod windows;

use std::process::ExitCode;

use clap::Parser;
use tauri::utils::config::AppDirectoriesOverride;
use todojo_store::window::{AppLock, WindowRequest};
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
        Ok(None) => return Ok(WindowRequest::Show.send(&paths)?),
        // If the data folder cannot be used, the app still starts, so that its window can say so.
        attempt => attempt.ok().flatten(),
    };
    // The web view makes files of its own in the data folder, and they must be private too.
    #[cfg(unix)]
    rustix::process::umask(rustix::fs::Mode::RWXG | rustix::fs::Mode::RWXO);

    let mut context = tauri::generate_context!();
    // Tauri opens no window if it cannot make this folder, so then it keeps its default one.
    if Paths::create_folder(&windows::folder(&paths)).is_ok() {
        context.config_mut().app.app_directories_override =
            Some(AppDirectoriesOverride::Root(windows::folder(&paths)));
    }
    platform::builder()?
        .plugin(tauri_plugin_dialog::init())
        .plugin(tauri_plugin_notification::init())
        .invoke_handler(commands::handler())
        .setup(move |app| Ok(main_loop::start(app.handle(), paths, lock, !arguments.background)?))
        .build(context)?
        .run(|_app, _event| {
            // A second launch on macOS starts no process, and arrives as this event.
            #[cfg(target_os = "macos")]
            if let tauri::RunEvent::Reopen { .. } = _event {
                state::send(_app, WindowRequest::Show);
            }
        });
    Ok(())
}
