//! The tray icon and its menu. Everything else works without them.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::channel;

use tauri::image::Image;
use tauri::menu::{CheckMenuItem, Menu, MenuBuilder, MenuEvent, MenuItem, SubmenuBuilder};
use tauri::tray::{TrayIcon, TrayIconBuilder};
use tauri::{AppHandle, Theme, Wry};
use todojo_core::api::Request;
use todojo_core::settings;
use todojo_core::view::{Attention, Overview, Route, Snapshot};
use todojo_store::window::WindowRequest;

use crate::platform::{self, QUIT_MENU_ID};
use crate::state::{self, AppEvent};
use crate::windows;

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
struct Appearance {
    attention: Attention,
    unseen: u32,
    choice: settings::Theme,
    on_dark: bool,
    compact_visible: bool,
}

impl Appearance {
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

/// The icon and its menu, which are made at the first `apply`.
#[derive(Default)]
pub struct Tray {
    widgets: Option<Widgets>,
    look: Option<Appearance>,
}

impl Tray {
    pub fn apply(&mut self, app: &AppHandle, snapshot: &Snapshot, system_theme: Theme) {
        let Overview { board, settings, .. } = &snapshot.overview;
        let choice = settings.tray_theme;
        let panel = windows::forced_theme(choice).unwrap_or_else(|| platform::panel_theme(system_theme));
        let look = Appearance {
            attention: board.attention,
            unseen: board.unseen,
            choice,
            on_dark: panel == Theme::Dark,
            compact_visible: snapshot.compact_visible,
        };
        let old = self.look.replace(look);
        if old.is_none() {
            self.widgets =
                Widgets::create(app, look).inspect_err(|e| tracing::warn!("no tray icon: {e}")).ok();
        }
        if let Some(widgets) = self.widgets.as_ref().filter(|_| old != Some(look))
            && let Err(error) = widgets.draw(look, old)
        {
            tracing::warn!("the tray icon was not updated: {error}");
        }
    }
}

struct Widgets {
    icon: TrayIcon,
    /// The status is a menu item too, as Linux shows no tooltip.
    status: MenuItem<Wry>,
    toggle: MenuItem<Wry>,
    themes: Vec<CheckMenuItem<Wry>>,
}

impl Widgets {
    fn create(app: &AppHandle, look: Appearance) -> anyhow::Result<Self> {
        let (sender, built) = channel();
        let handle = app.clone();
        // Tauri panics on the main thread if Linux lacks the indicator library. The catch can go once it
        // returns an error.
        app.run_on_main_thread(move || {
            let _ = sender.send(catch_unwind(AssertUnwindSafe(|| Self::build(&handle, look))));
        })?;
        Ok(built.recv()?.map_err(|_| anyhow::anyhow!("the indicator library is missing"))??)
    }

    fn build(app: &AppHandle, look: Appearance) -> tauri::Result<Self> {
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
            .text(QUIT_MENU_ID, "Quit")
            .build()?;
        let choices = themes.clone();
        let icon = TrayIconBuilder::with_id("todojo")
            .icon(Image::from_bytes(look.shape().png(look.on_dark))?)
            .menu(&menu)
            .on_menu_event(move |app, event| on_menu(app, &event, &choices))
            .build(app)?;
        Ok(Self { icon, status, toggle, themes })
    }

    fn draw(&self, look: Appearance, old: Option<Appearance>) -> tauri::Result<()> {
        let picture = |look: Appearance| (look.shape(), look.on_dark, look.choice);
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
        "toggle" => state::send(app, WindowRequest::Toggle),
        "full" => state::send(app, WindowRequest::Full),
        "reset" => state::send(app, AppEvent::ResetPosition),
        "settings" => state::send(app, AppEvent::OpenFull(Route::Settings)),
        QUIT_MENU_ID => state::send(app, WindowRequest::Quit),
        theme if THEMES.iter().any(|(_, id, _)| *id == theme) => {
            // The menu moves the tick on a click. Put it back until the setting has been stored.
            let current = state::get(app).snapshot.get().overview.settings.tray_theme;
            for (item, (theme, ..)) in themes.iter().zip(THEMES) {
                let _ = item.set_checked(theme == current);
            }
            state::request_in_background(
                app,
                Request::SetSetting { key: "tray_theme".into(), value: theme.into() },
            );
        }
        _ => {}
    }
}
