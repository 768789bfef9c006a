//! What the two windows share: how they are built, their theme, and the saving of their size and position.

use std::sync::atomic::{AtomicBool, Ordering};

use tauri::window::Color;
use tauri::{AppHandle, Theme, WebviewUrl, WebviewWindowBuilder, WindowEvent, Wry};
use tauri_plugin_window_state::{AppHandleExt, StateFlags};
use todojo_core::{Settings, settings};

use crate::platform;

static MOVED: AtomicBool = AtomicBool::new(false);

/// A window that shows the page `label`, and cannot navigate away from the app.
pub fn builder<'a>(app: &'a AppHandle, label: &str) -> WebviewWindowBuilder<'a, Wry, AppHandle> {
    WebviewWindowBuilder::new(app, label, WebviewUrl::App(format!("{label}.html").into()))
        .on_navigation(|url| url.scheme() == "tauri" || url.host_str() == Some("tauri.localhost"))
}

/// None if the setting is to follow the system.
pub fn forced_theme(theme: settings::Theme) -> Option<Theme> {
    match theme {
        settings::Theme::System => None,
        settings::Theme::Light => Some(Theme::Light),
        settings::Theme::Dark => Some(Theme::Dark),
    }
}

/// The pages' background colour, which the window shows until its page has drawn.
pub fn background(settings: &Settings, system_theme: Theme) -> Color {
    match forced_theme(settings.theme).unwrap_or(system_theme) {
        Theme::Dark => Color(0x15, 0x17, 0x1c, 0xff),
        _ => Color(0xff, 0xff, 0xff, 0xff),
    }
}

/// What the window-state plugin keeps. Not visibility, as restoring that would show and focus a window.
pub fn remembered() -> StateFlags {
    let position = if platform::can_place_windows() { StateFlags::POSITION } else { StateFlags::empty() };
    position | StateFlags::SIZE | StateFlags::MAXIMIZED
}

pub fn note_move(event: &WindowEvent) {
    if matches!(event, WindowEvent::Moved(_) | WindowEvent::Resized(_)) {
        MOVED.store(true, Ordering::Relaxed);
    }
}

/// The plugin saves only at a clean exit, so a crash would lose the position. Needed until it saves on a move.
pub fn save_if_moved(app: &AppHandle) {
    if MOVED.swap(false, Ordering::Relaxed) {
        let handle = app.clone();
        // On another thread the plugin can deadlock: it holds its lock while it waits for the main one.
        let _ = app.run_on_main_thread(move || {
            if let Err(error) = handle.save_window_state(remembered()) {
                tracing::warn!("the windows' positions were not saved: {error}");
            }
        });
    }
}
