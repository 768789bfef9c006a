//! Global shortcuts. One that cannot be had is reported, and the rest go on.

use anyhow::{Context, anyhow, ensure};
use tauri::AppHandle;
use tauri_plugin_global_shortcut::{GlobalShortcutExt, Modifiers, Shortcut, ShortcutState};
use todojo_core::settings::ShortcutSettings;
use todojo_core::text;
use todojo_core::view::Action;

use crate::shell::{self, Message};
use crate::{commands, platform};

pub struct Shortcuts {
    available: bool,
    applied: Option<ShortcutSettings>,
    registered: Vec<Shortcut>,
    warnings: Vec<String>,
}

impl Shortcuts {
    /// Call it on the main thread.
    pub fn new(app: &AppHandle) -> Self {
        let plugin = || app.plugin(tauri_plugin_global_shortcut::Builder::new().build());
        let available = platform::can_place_windows() && plugin().is_ok();
        Self { available, applied: None, registered: Vec::new(), warnings: Vec::new() }
    }

    /// Returns what is wrong with them.
    pub fn apply(&mut self, app: &AppHandle, settings: &ShortcutSettings) -> &[String] {
        if self.applied.as_ref() == Some(settings) {
            return &self.warnings;
        }
        self.applied = Some(settings.clone());
        self.warnings.clear();
        for shortcut in self.registered.drain(..) {
            let _ = app.global_shortcut().unregister(shortcut);
        }
        let wanted: [(_, _, fn(&AppHandle)); 2] = [
            (&settings.toggle_window, "show or hide the window", |app| {
                shell::send(app, Message::ToggleByKey)
            }),
            (&settings.clear_finished, "clear finished plans", |app| {
                commands::unattended(commands::act(app.clone(), Action::Seen { plan: None }));
            }),
        ];
        for (keys, purpose, action) in wanted.into_iter().filter(|(keys, ..)| !keys.trim().is_empty()) {
            if let Err(cause) = self.register(app, keys.trim(), action) {
                let warning = format!("The shortcut {} cannot {purpose}: {cause}.", text::clip(keys, 60));
                tracing::warn!("{warning}");
                self.warnings.push(warning);
            }
        }
        &self.warnings
    }

    fn register(&mut self, app: &AppHandle, keys: &str, action: fn(&AppHandle)) -> anyhow::Result<()> {
        let shortcut = parse(keys)?;
        ensure!(self.available, "this desktop gives programs no global shortcuts");
        ensure!(!self.registered.contains(&shortcut), "the other shortcut has the same keys");
        app.global_shortcut()
            .on_shortcut(shortcut, move |app, _, event| {
                if event.state == ShortcutState::Pressed {
                    action(app);
                }
            })
            .inspect_err(|error| tracing::debug!("{error}"))
            .context("another program has it, or the keyboard lacks that key")?;
        self.registered.push(shortcut);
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
