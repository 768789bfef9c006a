//! Windows: no console flashes, and a tray icon that suits the taskbar.

use std::ffi::OsStr;
use std::os::windows::process::CommandExt;
use std::process::Command;

use tauri::{AppHandle, LogicalSize, Theme, WebviewWindow, Wry};
use todojo_core::session::Terminal;

pub fn builder() -> anyhow::Result<tauri::Builder<Wry>> {
    Ok(tauri::Builder::default())
}

pub fn can_place_windows() -> bool {
    true
}

pub fn limits() -> Option<&'static str> {
    None
}

/// WebView2 shows a page of its own, with a button to reload.
pub fn reload_after_crash(_: &WebviewWindow) -> tauri::Result<()> {
    Ok(())
}

pub fn prepare_compact(_: &WebviewWindow, _place_again: impl Fn()) -> tauri::Result<()> {
    Ok(())
}

pub fn show_without_focus(window: &WebviewWindow) -> tauri::Result<()> {
    // Tauri's `show` takes the focus unless the window is unfocusable, and making it focusable again takes
    // it too. Clicks still reach it. Needed until Tauri can show a window without the focus.
    window.set_focusable(false)?;
    window.show()
}

pub fn focus(window: &WebviewWindow) -> tauri::Result<()> {
    window.set_focusable(true)?;
    window.set_focus()
}

pub fn set_fixed_size(window: &WebviewWindow, size: LogicalSize<f64>) -> tauri::Result<()> {
    window.set_size(size)
}

pub fn set_in_dock(_: &AppHandle, _: bool) {}

/// The taskbar has a theme of its own, apart from that of applications. It is dark by default.
pub fn panel_theme(_: Theme) -> Theme {
    let key =
        windows_registry::CURRENT_USER.open(r"Software\Microsoft\Windows\CurrentVersion\Themes\Personalize");
    match key.and_then(|key| key.get_u32("SystemUsesLightTheme")) {
        Ok(1) => Theme::Light,
        _ => Theme::Dark,
    }
}

pub fn copy(text: &str) -> anyhow::Result<()> {
    Ok(arboard::Clipboard::new()?.set_text(text)?)
}

pub fn notification_body(text: &str) -> String {
    text.into()
}

pub fn command(program: impl AsRef<OsStr>) -> Command {
    const CREATE_NO_WINDOW: u32 = 0x0800_0000;
    let mut command = Command::new(program);
    command.creation_flags(CREATE_NO_WINDOW);
    command
}

/// Nothing in a session's environment names its window for certain.
pub fn raise_terminal(_: &Terminal, _emulator: u32) -> bool {
    false
}
