//! Global shortcuts on macOS and Windows.

use tauri::AppHandle;
use tauri_plugin_global_shortcut::{Builder, GlobalShortcutExt, Shortcut, ShortcutState};

pub struct Keys(AppHandle);

impl Keys {
    /// Call it on the main thread, whose events the system sends the keys to.
    pub fn new(app: &AppHandle) -> Option<Self> {
        app.plugin(Builder::new().build()).ok().map(|()| Self(app.clone()))
    }

    pub fn grab(&self, shortcut: Shortcut, action: fn(&AppHandle)) -> anyhow::Result<()> {
        Ok(self.0.global_shortcut().on_shortcut(shortcut, move |app, _, event| {
            if event.state == ShortcutState::Pressed {
                action(app);
            }
        })?)
    }

    pub fn release_all(&self) -> anyhow::Result<()> {
        Ok(self.0.global_shortcut().unregister_all()?)
    }
}
