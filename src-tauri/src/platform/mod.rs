//! What differs between desktops. Each system's file has the same functions.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::path::PathBuf;

use todojo_core::{Code, Refusal};

pub use system::{
    builder, can_place_windows, command, copy, focus, limits, notification_body, panel_theme,
    prepare_compact, raise_terminal, reload_after_crash, set_fixed_size, set_in_dock, show_without_focus,
};

/// The id of Quit in the tray's menu and in the macOS menu bar. The tray's handler hears both.
pub const QUIT_MENU_ID: &str = "quit";

/// The app's path as it was at launch. After an upgrade, Linux would report it with " (deleted)" added.
pub fn own_program() -> Result<PathBuf, Refusal> {
    tauri::utils::platform::current_exe()
        .map_err(|cause| Refusal::new(Code::Unavailable, format!("Cannot find todojo-app itself: {cause}.")))
}
