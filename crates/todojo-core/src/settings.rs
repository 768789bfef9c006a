//! What `config.toml` can set, with the defaults.

use serde::{Deserialize, Serialize};

use crate::Millis;

/// All of `config.toml`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Settings {
    pub theme: Theme,
    /// The theme of the panel that the tray icon sits on.
    pub tray_theme: Theme,
    pub window: WindowSettings,
    pub shortcuts: ShortcutSettings,
    pub notifications: NotificationSettings,
    pub keep_going: KeepGoingSettings,
    pub pi: PiSettings,
}

/// A colour scheme.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

/// The compact window's size, and when it shows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WindowSettings {
    pub width: u32,
    pub max_rows: u32,
    pub hide_delay_seconds: f64,
    pub open_automatically: bool,
}

impl Default for WindowSettings {
    fn default() -> Self {
        Self { width: 440, max_rows: 5, hide_delay_seconds: 5.0, open_automatically: true }
    }
}

/// The global shortcuts. An empty one is switched off.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ShortcutSettings {
    pub toggle_window: String,
    pub clear_finished: String,
}

impl Default for ShortcutSettings {
    fn default() -> Self {
        Self { toggle_window: "ctrl+alt+shift+j".into(), clear_finished: "ctrl+alt+shift+k".into() }
    }
}

/// Which desktop notifications are sent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NotificationSettings {
    pub waiting: bool,
    pub finished: bool,
    pub grace_seconds: f64,
}

impl Default for NotificationSettings {
    fn default() -> Self {
        Self { waiting: true, finished: true, grace_seconds: 3.0 }
    }
}

/// Whether and how often an agent that stops with work left is nudged.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct KeepGoingSettings {
    pub enabled: bool,
    pub countdown_seconds: f64,
    pub cooldown_seconds: f64,
    pub backoff_factor: f64,
    pub after_interrupt_seconds: f64,
    pub max_without_progress: u32,
    pub max_per_prompt: u32,
    pub skip_agents: Vec<String>,
    pub stop_text: String,
}

impl Default for KeepGoingSettings {
    fn default() -> Self {
        Self {
            enabled: false,
            countdown_seconds: 2.0,
            cooldown_seconds: 5.0,
            backoff_factor: 2.0,
            after_interrupt_seconds: 3.0,
            max_without_progress: 5,
            max_per_prompt: 25,
            skip_agents: vec!["compaction".into(), "prometheus".into()],
            stop_text: "/stop-continuation".into(),
        }
    }
}

/// The live list inside Pi, in columns and lines.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PiSettings {
    pub width: u32,
    pub min_terminal_width: u32,
    pub height: u32,
    pub hide_delay_seconds: f64,
    pub toggle_shortcut: String,
    pub clear_shortcut: String,
}

impl Default for PiSettings {
    fn default() -> Self {
        Self {
            width: 60,
            min_terminal_width: 80,
            height: 8,
            hide_delay_seconds: 5.0,
            toggle_shortcut: "ctrl+alt+t".into(),
            clear_shortcut: "ctrl+alt+r".into(),
        }
    }
}

/// The least and the most that the number at a dotted `key` may be.
pub fn range(key: &str) -> (f64, f64) {
    match key {
        "window.width" => (320.0, 1600.0),
        "window.max_rows" => (1.0, 50.0),
        "keep_going.backoff_factor" => (1.0, 10.0),
        "pi.width" => (20.0, 1000.0),
        "pi.height" => (2.0, 100.0),
        _ => (0.0, 3600.0),
    }
}

pub fn millis(seconds: f64) -> Millis {
    (seconds * 1000.0) as Millis
}
