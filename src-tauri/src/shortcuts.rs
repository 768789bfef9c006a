//! Global shortcuts. One that cannot be had is reported, and the rest go on.

use anyhow::{Context, anyhow, ensure};
use tauri::AppHandle;
use tauri_plugin_global_shortcut::{Modifiers, Shortcut};
use todojo_core::settings::ShortcutSettings;
use todojo_core::text;
use todojo_core::view::Action;

use crate::commands;
use crate::platform::Keys;
use crate::shell::{self, Message};

pub struct Shortcuts {
    keys: Option<Keys>,
    applied: Option<ShortcutSettings>,
    grabbed: Vec<Shortcut>,
    warnings: Vec<String>,
}

impl Shortcuts {
    /// Call it on the main thread.
    pub fn new(app: &AppHandle) -> Self {
        Self { keys: Keys::new(app), applied: None, grabbed: Vec::new(), warnings: Vec::new() }
    }

    /// Returns what is wrong with them.
    pub fn apply(&mut self, settings: &ShortcutSettings) -> &[String] {
        if self.applied.as_ref() != Some(settings) {
            self.applied = Some(settings.clone());
            self.warnings.clear();
            self.grabbed.clear();
            if let Some(Err(error)) = self.keys.as_ref().map(Keys::release_all) {
                tracing::warn!("the old shortcuts were not released: {error}");
            }
            self.bind(&settings.toggle_window, "show or hide the window", |app| {
                shell::send(app, Message::ToggleByKey);
            });
            self.bind(&settings.clear_finished, "clear finished plans", |app| {
                commands::unattended(commands::act(app.clone(), Action::Seen { plan: None }));
            });
        }
        &self.warnings
    }

    fn bind(&mut self, keys: &str, purpose: &str, action: fn(&AppHandle)) {
        let keys = keys.trim();
        if !keys.is_empty()
            && let Err(cause) = self.grab(keys, action)
        {
            let warning = format!("The shortcut {} cannot {purpose}: {cause}.", text::clip(keys, 60));
            tracing::warn!("{warning}");
            self.warnings.push(warning);
        }
    }

    fn grab(&mut self, keys: &str, action: fn(&AppHandle)) -> anyhow::Result<()> {
        let shortcut = parse(keys)?;
        let keys = self.keys.as_ref().context("this desktop gives programs no global shortcuts")?;
        ensure!(!self.grabbed.contains(&shortcut), "the other shortcut has the same keys");
        keys.grab(shortcut, action)
            .inspect_err(|error| tracing::debug!("{error}"))
            .context("another program has it, or the keyboard lacks that key")?;
        self.grabbed.push(shortcut);
        Ok(())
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
