//! What the two windows share: their pages, their theme and their remembered places.

pub mod compact;
pub mod full;
mod placement;

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use tauri::window::Color;
use tauri::{AppHandle, Manager, Theme, WebviewUrl, WebviewWindowBuilder, WindowEvent, Wry};
use tauri_plugin_window_state::{AppHandleExt, StateFlags};
use todojo_core::{Settings, settings};
use todojo_store::Paths;

use crate::platform;

static MOVED: AtomicBool = AtomicBool::new(false);

/// Holds all that the windows keep on disk.
pub fn folder(paths: &Paths) -> PathBuf {
    paths.home.join("window")
}

/// Makes the compact window, still hidden, and returns the system's theme.
pub fn start(app: &AppHandle, paths: &Paths, settings: &Settings) -> anyhow::Result<Theme> {
    let state = tauri_plugin_window_state::Builder::new().with_state_flags(remembered());
    app.plugin(state.skip_initial_state(compact::LABEL).build())?;
    app.manage(full::Destination::default());
    let window = compact::create(app, &folder(paths).join(app.filename()))?;
    let system_theme = window.theme()?;
    window.set_background_color(Some(background(settings, system_theme)))?;
    apply(app, settings);
    Ok(system_theme)
}

pub fn apply(app: &AppHandle, settings: &Settings) {
    let width = settings.window.width;
    compact::update(app, move |compact| compact.set_width(width));
    // The pages theme themselves, so this is for the title bar. On Linux that is the desktop's, and a
    // forced theme would hide the system's from the tray.
    if !cfg!(target_os = "linux") {
        app.set_theme(forced(settings.theme));
    }
}

/// The plugin by itself saves only at a clean exit.
pub fn save_if_moved(app: &AppHandle) {
    if MOVED.swap(false, Ordering::Relaxed) {
        let handle = app.clone();
        // From another thread it would wait for the main one while holding a lock which that needs.
        let _ = app.run_on_main_thread(move || {
            if let Err(error) = handle.save_window_state(remembered()) {
                tracing::warn!("the windows' places were not saved: {error}");
            }
        });
    }
}

pub fn forced(theme: settings::Theme) -> Option<Theme> {
    match theme {
        settings::Theme::System => None,
        settings::Theme::Light => Some(Theme::Light),
        settings::Theme::Dark => Some(Theme::Dark),
    }
}

/// Never visibility, for which the plugin would show and focus a window.
fn remembered() -> StateFlags {
    let position = if platform::can_place_windows() { StateFlags::POSITION } else { StateFlags::empty() };
    position | StateFlags::SIZE | StateFlags::MAXIMIZED
}

fn note_move(event: &WindowEvent) {
    if matches!(event, WindowEvent::Moved(_) | WindowEvent::Resized(_)) {
        MOVED.store(true, Ordering::Relaxed);
    }
}

/// The pages' own, for the moment before they have drawn.
fn background(settings: &Settings, system_theme: Theme) -> Color {
    match forced(settings.theme).unwrap_or(system_theme) {
        Theme::Dark => Color(0x15, 0x17, 0x1c, 0xff),
        _ => Color(0xff, 0xff, 0xff, 0xff),
    }
}

/// A window that shows the page of that name, and can be led to no other.
fn builder<'a>(app: &'a AppHandle, label: &str) -> WebviewWindowBuilder<'a, Wry, AppHandle> {
    WebviewWindowBuilder::new(app, label, WebviewUrl::App(format!("{label}.html").into()))
        .on_navigation(|url| url.scheme() == "tauri" || url.host_str() == Some("tauri.localhost"))
}
