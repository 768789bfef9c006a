//! macOS: above full-screen apps, on every Space, and in the Dock only while the full window is open.

use std::ffi::OsStr;
use std::process::Command;

use objc2_app_kit::{
    NSApplicationActivationOptions, NSRunningApplication, NSStatusWindowLevel, NSWindow,
    NSWindowCollectionBehavior,
};
use objc2_foundation::NSString;
use tauri::menu::{Menu, MenuItem};
use tauri::{ActivationPolicy, AppHandle, LogicalSize, Manager, Theme, WebviewWindow, Wry};
use todojo_core::session::Terminal;

pub fn builder() -> anyhow::Result<tauri::Builder<Wry>> {
    // Otherwise a launch takes the keyboard from the terminal.
    Ok(tauri::Builder::default().activate_ignoring_other_apps(false).menu(menu))
}

/// Replaces the standard Quit, which ends the process without telling the app. The quit would not be
/// recorded as the user's, and the next plan would start the app again. Needed until Tauri reports it.
fn menu(app: &AppHandle) -> tauri::Result<Menu<Wry>> {
    let menu = Menu::default(app)?;
    if let Some(own) = menu.items()?.first().and_then(|first| first.as_submenu()) {
        own.remove_at(own.items()?.len() - 1)?;
        own.append(&MenuItem::with_id(app, super::QUIT_MENU_ID, "Quit ToDoJo", true, Some("Cmd+Q"))?)?;
    }
    Ok(menu)
}

pub fn can_place_windows() -> bool {
    true
}

pub fn limits() -> Option<&'static str> {
    None
}

/// On macOS Tauri reloads the page by itself.
pub fn reload_after_crash(_: &WebviewWindow) -> tauri::Result<()> {
    Ok(())
}

pub fn prepare_compact(window: &WebviewWindow, _place_again: impl Fn()) -> tauri::Result<()> {
    // Only an app that is not in the Dock has windows that may join another's full-screen Space.
    set_in_dock(window.app_handle(), false);
    with_native(window, |native| {
        native.setLevel(NSStatusWindowLevel);
        native.setCollectionBehavior(
            NSWindowCollectionBehavior::CanJoinAllSpaces
                | NSWindowCollectionBehavior::FullScreenAuxiliary
                | NSWindowCollectionBehavior::IgnoresCycle,
        );
    })?;
    window.set_focusable(true)
}

/// Tauri's `show` would also give it the keyboard. Needed until Tauri can show without that.
pub fn show_without_focus(window: &WebviewWindow) -> tauri::Result<()> {
    with_native(window, NSWindow::orderFrontRegardless)
}

pub fn focus(window: &WebviewWindow) -> tauri::Result<()> {
    window.set_focus()
}

pub fn set_fixed_size(window: &WebviewWindow, size: LogicalSize<f64>) -> tauri::Result<()> {
    window.set_size(size)
}

pub fn set_in_dock(app: &AppHandle, in_dock: bool) {
    let _ = app.set_activation_policy(if in_dock {
        ActivationPolicy::Regular
    } else {
        ActivationPolicy::Accessory
    });
}

/// Only the shape of a template image counts, so either variant will do.
pub fn panel_theme(_: Theme) -> Theme {
    Theme::Light
}

pub fn copy(text: &str) -> anyhow::Result<()> {
    Ok(arboard::Clipboard::new()?.set_text(text)?)
}

pub fn notification_body(text: &str) -> String {
    text.into()
}

/// A program started from the Finder or at login does not have Homebrew on its path.
pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    let path = std::env::var("PATH").unwrap_or_else(|_| "/usr/bin:/bin".into());
    command.env("PATH", format!("{path}:/opt/homebrew/bin:/usr/local/bin"));
    command
}

/// The bundle id needs no check, as macOS sets it anew for each application. One that has quit is not started.
pub fn raise_terminal(terminal: &Terminal, _emulator: u32) -> bool {
    let Some(bundle) = &terminal.macos_bundle else { return false };
    let running = NSRunningApplication::runningApplicationsWithBundleIdentifier(&NSString::from_str(bundle));
    running.count() == 1
        && running.objectAtIndex(0).activateWithOptions(NSApplicationActivationOptions::ActivateAllWindows)
}

/// Call it on the main thread.
#[expect(unsafe_code, reason = "Tauri gives a pointer to an NSWindow that lives as long as `window`")]
fn with_native(window: &WebviewWindow, change: impl FnOnce(&NSWindow)) -> tauri::Result<()> {
    let native = window.ns_window()?.cast::<NSWindow>();
    change(unsafe { &*native });
    Ok(())
}
