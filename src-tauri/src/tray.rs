//! The tray icon and its menu. Everything else works without them.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::channel;

use tauri::image::Image;
use tauri::menu::{CheckMenuItem, Menu, MenuBuilder, MenuEvent, MenuItem, SubmenuBuilder};
use tauri::tray::{TrayIcon, TrayIconBuilder};
use tauri::{AppHandle, Theme, Wry};
use todojo_core::settings;
use todojo_core::view::{Attention, Place, Snapshot};
use todojo_store::window::Request;

use crate::shell::{self, Message};
use crate::{commands, platform, windows};

/// The tray hears every menu of the app, so another may use this id too.
pub const QUIT: &str = "quit";
const THEMES: [(settings::Theme, &str, &str); 3] = [
    (settings::Theme::System, "system", "Follow the system"),
    (settings::Theme::Light, "light", "For a light panel"),
    (settings::Theme::Dark, "dark", "For a dark panel"),
];

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Idle,
    Working,
    NeedsYou,
    Finished,
}

impl Shape {
    fn png(self, on_dark: bool) -> &'static [u8] {
        macro_rules! variant {
            ($name:literal) => {
                match on_dark {
                    true => include_bytes!(concat!("../../icons/rendered/tray-", $name, "-dark.png")),
                    false => include_bytes!(concat!("../../icons/rendered/tray-", $name, "-light.png")),
                }
            };
        }
        match self {
            Shape::Idle => variant!("idle"),
            Shape::Working => variant!("working"),
            Shape::NeedsYou => variant!("needs-you"),
            Shape::Finished => variant!("finished"),
        }
    }
}

/// All that the tray shows.
#[derive(Clone, Copy, PartialEq)]
struct Look {
    attention: Attention,
    unseen: u32,
    choice: settings::Theme,
    on_dark: bool,
    compact_visible: bool,
}

impl Look {
    fn shape(&self) -> Shape {
        match self.attention {
            Attention::NeedsYou => Shape::NeedsYou,
            Attention::Working => Shape::Working,
            Attention::Idle if self.unseen > 0 => Shape::Finished,
            Attention::Idle => Shape::Idle,
        }
    }

    fn status(&self) -> String {
        let attention = match self.attention {
            Attention::NeedsYou => "An agent needs you",
            Attention::Working => "Working",
            Attention::Idle => "Idle",
        };
        match self.unseen {
            0 => attention.into(),
            1 => format!("{attention} · 1 finished plan unseen"),
            100.. => format!("{attention} · 99+ finished plans unseen"),
            count => format!("{attention} · {count} finished plans unseen"),
        }
    }
}

#[derive(Default)]
pub struct Tray {
    parts: Option<Parts>,
    look: Option<Look>,
}

impl Tray {
    pub fn apply(&mut self, app: &AppHandle, snapshot: &Snapshot, system_theme: Theme) {
        let choice = snapshot.settings.tray_theme;
        let panel = windows::forced(choice).unwrap_or_else(|| platform::panel_theme(system_theme));
        let look = Look {
            attention: snapshot.board.attention,
            unseen: snapshot.board.unseen,
            choice,
            on_dark: panel == Theme::Dark,
            compact_visible: snapshot.compact_visible,
        };
        let old = self.look.replace(look);
        if old.is_none() {
            self.parts = Parts::create(app, look).inspect_err(|e| tracing::warn!("no tray icon: {e}")).ok();
        }
        if let Some(parts) = self.parts.as_ref().filter(|_| old != Some(look))
            && let Err(error) = parts.draw(look, old)
        {
            tracing::warn!("the tray icon was not updated: {error}");
        }
    }
}

struct Parts {
    icon: TrayIcon,
    /// In the menu, as Linux shows no tooltip.
    status: MenuItem<Wry>,
    toggle: MenuItem<Wry>,
    themes: Vec<CheckMenuItem<Wry>>,
}

impl Parts {
    fn create(app: &AppHandle, look: Look) -> anyhow::Result<Self> {
        let (sender, built) = channel();
        let handle = app.clone();
        // Where Linux lacks the indicator library, the tray's panics, and does so on the main thread.
        app.run_on_main_thread(move || {
            let _ = sender.send(catch_unwind(AssertUnwindSafe(|| Self::build(&handle, look))));
        })?;
        Ok(built.recv()?.map_err(|_| anyhow::anyhow!("the indicator library is missing"))??)
    }

    fn build(app: &AppHandle, look: Look) -> tauri::Result<Self> {
        let status = MenuItem::new(app, "", false, None::<&str>)?;
        let toggle = MenuItem::with_id(app, "toggle", "", true, None::<&str>)?;
        let theme = |(_, id, label)| CheckMenuItem::with_id(app, id, label, true, false, None::<&str>);
        let themes = THEMES.into_iter().map(theme).collect::<tauri::Result<Vec<_>>>()?;
        let icon_menu = themes.iter().fold(SubmenuBuilder::new(app, "Icon"), |menu, item| menu.item(item));
        let menu: Menu<Wry> = MenuBuilder::new(app)
            .item(&status)
            .separator()
            .item(&toggle)
            .text("full", "Open full window")
            .text("reset", "Reset position")
            .item(&icon_menu.build()?)
            .text("settings", "Settings")
            .separator()
            .text(QUIT, "Quit")
            .build()?;
        let choices = themes.clone();
        let icon = TrayIconBuilder::with_id("todojo")
            .icon(Image::from_bytes(look.shape().png(look.on_dark))?)
            .menu(&menu)
            .on_menu_event(move |app, event| on_menu(app, &event, &choices))
            .build(app)?;
        Ok(Self { icon, status, toggle, themes })
    }

    fn draw(&self, look: Look, old: Option<Look>) -> tauri::Result<()> {
        let picture = |look: Look| (look.shape(), look.on_dark, look.choice);
        if old.map(picture) != Some(picture(look)) {
            let image = Some(Image::from_bytes(look.shape().png(look.on_dark))?);
            match look.choice {
                // macOS tints a template to suit its menu bar. Elsewhere it is a plain icon.
                settings::Theme::System => self.icon.set_icon_templated(image)?,
                _ => self.icon.set_icon(image)?,
            }
        }
        self.icon.set_tooltip(Some(format!("ToDoJo: {}", look.status())))?;
        self.status.set_text(look.status())?;
        self.toggle.set_text(if look.compact_visible { "Hide window" } else { "Show window" })?;
        let mut themes = self.themes.iter().zip(THEMES);
        themes.try_for_each(|(item, (theme, ..))| item.set_checked(theme == look.choice))
    }
}

fn on_menu(app: &AppHandle, event: &MenuEvent, themes: &[CheckMenuItem<Wry>]) {
    match event.id().as_ref() {
        "toggle" => shell::send(app, Request::Toggle),
        "full" => shell::send(app, Request::Full),
        "reset" => shell::send(app, Message::ResetPosition),
        "settings" => shell::send(app, Message::OpenFull(Place::Settings)),
        QUIT => shell::send(app, Request::Quit),
        theme if THEMES.iter().any(|(_, id, _)| *id == theme) => {
            // A click flips the tick by itself, which should move only once the setting has.
            let current = shell::with_snapshot(app, |snapshot| snapshot.settings.tray_theme);
            for (item, (theme, ..)) in themes.iter().zip(THEMES) {
                let _ = item.set_checked(theme == current);
            }
            commands::unattended(commands::set_setting(app.clone(), "tray_theme".into(), theme.into()));
        }
        _ => {}
    }
}
