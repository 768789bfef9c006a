//! The window for history and editing. It is made on demand, and its memory is freed when it closes.

use tauri::{AppHandle, Manager, Theme, WindowEvent};
use todojo_core::Settings;
use todojo_core::view::Route;

use super::common;
use crate::{platform, state};

const LABEL: &str = "full";

pub fn is_open(app: &AppHandle) -> bool {
    app.get_webview_window(LABEL).is_some()
}

pub fn open(app: &AppHandle, route: Route, settings: &Settings, system_theme: Theme) {
    // If no particular page is asked for, an open window stays on the one that it shows.
    let navigates = route != Route::Start;
    state::get(app).route.set(route, navigates);
    let outcome = match app.get_webview_window(LABEL) {
        Some(window) => window.unminimize().and(window.show()).and(window.set_focus()),
        None => create(app, settings, system_theme),
    };
    if let Err(error) = outcome {
        tracing::warn!("the full window did not open: {error}");
    }
}

/// Hides it without closing it, so that nothing half typed is lost.
pub fn set_visible(app: &AppHandle, visible: bool) {
    if let Some(window) = app.get_webview_window(LABEL)
        && window.is_visible().is_ok_and(|is_visible| is_visible != visible)
    {
        let _ = if visible { window.show() } else { window.hide() };
    }
}

fn create(app: &AppHandle, settings: &Settings, system_theme: Theme) -> tauri::Result<()> {
    let window = common::builder(app, LABEL)
        .title("ToDoJo Plans")
        .inner_size(1100.0, 740.0)
        .min_inner_size(320.0, 320.0)
        .center()
        .prevent_overflow()
        .background_color(common::background(settings, system_theme))
        // On Windows, Tauri's handler for dropped files disables dragging within the page. No file is
        // dropped here, so this stays as long as that is so.
        .disable_drag_drop_handler()
        .build()?;
    platform::reload_after_crash(&window)?;
    platform::set_in_dock(app, true);
    let app = app.clone();
    window.on_window_event(move |event| match event {
        WindowEvent::Destroyed => platform::set_in_dock(&app, false),
        event => common::note_move(event),
    });
    window.set_focus()
}
