//! What differs between desktops. Each module has the same functions.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

pub use system::{
    builder, can_place_windows, command, copy, focus, limits, notification_body, panel_theme,
    prepare_compact, raise_terminal, set_fixed_size, set_in_dock, show_without_focus,
};
