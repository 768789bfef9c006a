//! The window for history and editing. It is made on demand, and its memory is freed when it closes.

use std::sync::Mutex;

use tauri::{AppHandle, Emitter, Manager, Theme, WindowEvent};
use todojo_core::Settings;
use todojo_core::view::Place;

use crate::platform;

const LABEL: &str = "full";

/// Where it was last asked to go, for its page to read once that has loaded.
#[derive(Default)]
pub struct Destination(Mutex<Place>);

pub fn place(app: &AppHandle) -> Place {
    app.state::<Destination>().0.lock().unwrap().clone()
}

pub fn is_open(app: &AppHandle) -> bool {
    app.get_webview_window(LABEL).is_some()
}

pub fn open(app: &AppHandle, place: Place, settings: &Settings, system_theme: Theme) {
    *app.state::<Destination>().0.lock().unwrap() = place.clone();
    let outcome = match app.get_webview_window(LABEL) {
        Some(window) => {
            // With no particular wish, the user stays where they were.
            let moved = if place == Place::Start { Ok(()) } else { app.emit("place", place) };
            moved.and(window.unminimize()).and(window.show()).and(window.set_focus())
        }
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
    platform::before_full(app)?;
    let window = super::builder(app, LABEL)
        .title("ToDoJo Plans")
        .inner_size(1100.0, 740.0)
        .min_inner_size(320.0, 320.0)
        .center()
        .prevent_overflow()
        .background_color(super::background(settings, system_theme))
        // On Windows, taking dropped files would disable dragging within the page.
        .disable_drag_drop_handler()
        .build()?;
    platform::reload_after_crash(&window)?;
    platform::set_in_dock(app, true);
    let app = app.clone();
    window.on_window_event(move |event| match event {
        WindowEvent::Destroyed => platform::set_in_dock(&app, false),
        event => super::note_move(event),
    });
    window.set_focus()
}
