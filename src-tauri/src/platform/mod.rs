//! What differs between desktops. Each module has the same functions.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

#[cfg_attr(target_os = "linux", path = "keys_x11.rs")]
#[cfg_attr(not(target_os = "linux"), path = "keys_plugin.rs")]
mod keys;

pub use keys::Keys;
pub use system::{
    before_full, builder, can_place_windows, command, copy, focus, limits, notification_body, panel_theme,
    prepare_compact, raise_terminal, reload_after_crash, set_fixed_size, set_in_dock, show_without_focus,
};
