//! Global shortcuts. One that cannot be registered gives a warning, and the other still works.

use anyhow::{Context, anyhow, ensure};
use tauri::AppHandle;
use tauri_plugin_global_shortcut::{Builder, GlobalShortcutExt, Modifiers, Shortcut, ShortcutState};
use todojo_core::api::Request;
use todojo_core::settings::ShortcutSettings;
use todojo_core::text;

use crate::platform;
use crate::state::{self, AppEvent};

/// Keeps the registered shortcuts in step with the settings.
pub struct Shortcuts {
    /// None where the desktop has no global shortcuts.
    app: Option<AppHandle>,
    applied: Option<ShortcutSettings>,
    warnings: Vec<String>,
}

impl Shortcuts {
    /// Call it on the main thread, to which macOS and Windows send the keys.
    pub fn new(app: &AppHandle) -> Self {
        // On Wayland alone the plugin reports success and never hears a key. The check can go once it
        // supports the desktop portal.
        let works = platform::can_place_windows() && app.plugin(Builder::new().build()).is_ok();
        Self { app: works.then(|| app.clone()), applied: None, warnings: Vec::new() }
    }

    /// Returns a warning for each shortcut that does not work.
    pub fn apply(&mut self, settings: &ShortcutSettings) -> &[String] {
        if self.applied.as_ref() != Some(settings) {
            self.warnings.clear();
            if self.applied.replace(settings.clone()).is_some()
                && let Some(Err(error)) = self.app.as_ref().map(|app| app.global_shortcut().unregister_all())
            {
                tracing::warn!("the old shortcuts were not released: {error}");
            }
            self.bind(&settings.toggle_window, "show or hide the window", |app| {
                state::send(app, AppEvent::ToggleByKey);
            });
            self.bind(&settings.clear_finished, "clear finished plans", |app| {
                state::request_in_background(app, Request::Seen { plan: None });
            });
        }
        &self.warnings
    }

    fn bind(&mut self, keys: &str, purpose: &str, action: fn(&AppHandle)) {
        let keys = keys.trim();
        if !keys.is_empty()
            && let Err(cause) = self.register(keys, action)
        {
            let warning = format!("The shortcut {} cannot {purpose}: {cause}.", text::clip(keys, 60));
            tracing::warn!("{warning}");
            self.warnings.push(warning);
        }
    }

    fn register(&self, keys: &str, action: fn(&AppHandle)) -> anyhow::Result<()> {
        let shortcut = parse(keys)?;
        let app = self.app.as_ref().context("this desktop gives programs no global shortcuts")?;
        ensure!(!app.global_shortcut().is_registered(shortcut), "the other shortcut has the same keys");
        app.global_shortcut()
            .on_shortcut(shortcut, move |app, _, event| {
                if event.state == ShortcutState::Pressed {
                    action(app);
                }
            })
            .inspect_err(|error| tracing::debug!("{error}"))
            .context("another program has it, or the keyboard lacks that key")
    }
}

fn parse(keys: &str) -> anyhow::Result<Shortcut> {
    let shortcut: Shortcut = keys.parse().map_err(|_| anyhow!("write it like ctrl+alt+shift+j"))?;
    let is_function_key = shortcut.key.to_string().strip_prefix('F').is_some_and(|n| n.parse::<u8>().is_ok());
    ensure!(
        is_function_key || !(shortcut.mods - Modifiers::SHIFT).is_empty(),
        "without ctrl, alt or super it would take that key from every program"
    );
    Ok(shortcut)
}

#[test]
fn keys_that_type_text_are_refused() {
    let accepted = ["Ctrl+Alt+J", "super+k", "f9", "j", "shift+f", "ctrl+nonsense"].map(|k| parse(k).is_ok());
    assert_eq!(accepted, [true, true, true, false, false, false]);
}
