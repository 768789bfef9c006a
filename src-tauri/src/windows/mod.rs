//! The two windows. `compact` and `full` build on `common` and `placement`, and never on each other.

mod common;
pub mod compact;
pub mod full;
mod placement;

use std::path::PathBuf;

use tauri::{AppHandle, Theme};
use tauri_plugin_window_state::AppHandleExt;
use todojo_core::Settings;
use todojo_store::Paths;

pub use common::{forced_theme, save_if_moved};

/// Holds all that the windows keep on disk.
pub fn folder(paths: &Paths) -> PathBuf {
    paths.home.join("window")
}

/// Makes the compact window, still hidden, and returns the system's theme.
pub fn start(app: &AppHandle, paths: &Paths, settings: &Settings) -> anyhow::Result<Theme> {
    let state = tauri_plugin_window_state::Builder::new().with_state_flags(common::remembered());
    app.plugin(state.skip_initial_state(compact::LABEL).build())?;
    let window = compact::create(app, &folder(paths).join(app.filename()))?;
    let system_theme = window.theme()?;
    window.set_background_color(Some(common::background(settings, system_theme)))?;
    apply(app, settings);
    Ok(system_theme)
}

pub fn apply(app: &AppHandle, settings: &Settings) {
    let width = settings.window.width;
    compact::update(app, move |compact| compact.set_width(width));
    // This is for the title bar, as the pages theme themselves. On Linux the desktop draws the title bar,
    // and with a forced theme Tauri would stop reporting the system's, which the tray icon follows.
    if !cfg!(target_os = "linux") {
        app.set_theme(forced_theme(settings.theme));
    }
}
