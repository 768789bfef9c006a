//! The small window that stays on top.

use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use tauri::{AppHandle, LogicalSize, Manager, Monitor, PhysicalPosition, WebviewWindow, WindowEvent};
use todojo_core::settings::WindowSettings;

use super::common;
use super::placement::{self, Point, WorkArea};
use crate::platform;
use crate::state::{self, AppEvent};

pub const LABEL: &str = "compact";
const ROW_HEIGHT: f64 = 44.0;
/// For this long after being moved, a window may still report where it was.
const SETTLING: Duration = Duration::from_millis(300);

/// The compact window's size and position. Change it through [`update`].
pub struct Compact {
    window: WebviewWindow,
    visible: bool,
    /// In logical pixels, as the settings and the page ask for it.
    size: (f64, f64),
    /// Where the user left it. It returns there after making room for more rows.
    anchor: Option<Point>,
    /// Where the app last put it, and when.
    placed: Option<(Point, Instant)>,
}

/// `saved` is the file of the window-state plugin.
pub fn create(app: &AppHandle, saved: &Path) -> tauri::Result<WebviewWindow> {
    let (anchor, size) = (saved_position(saved), (f64::from(WindowSettings::default().width), ROW_HEIGHT));
    let mut builder = common::builder(app, LABEL)
        .title("ToDoJo")
        .inner_size(size.0, size.1)
        .resizable(false)
        .maximizable(false)
        .minimizable(false)
        .decorations(false)
        .skip_taskbar(true)
        .always_on_top(true)
        .visible_on_all_workspaces(true)
        .accept_first_mouse(true)
        .focusable(false)
        .focused(false)
        .visible(false);
    // The window-state plugin moves a window only after making it. One that is never shown still reports
    // its first position, which the plugin would then save over the user's. So the position is given here,
    // until the plugin can restore it as a window is made.
    if let Some(((x, y), screen)) = placement::place(&screens(app)?, anchor, size) {
        builder = builder.position(f64::from(x) / screen.scale, f64::from(y) / screen.scale);
    }
    let window = builder.build()?;
    platform::reload_after_crash(&window)?;
    let handle = app.clone();
    platform::prepare_compact(&window, move || update(&handle, Compact::place_again))?;
    app.manage(Mutex::new(Compact { window: window.clone(), visible: false, size, anchor, placed: None }));

    let app = app.clone();
    window.on_window_event(move |event| match event {
        WindowEvent::CloseRequested { api, .. } => {
            api.prevent_close();
            state::send(&app, AppEvent::HideCompact);
        }
        WindowEvent::ThemeChanged(theme) => state::send(&app, AppEvent::SystemTheme(*theme)),
        event => common::note_move(event),
    });
    Ok(window)
}

/// Runs `change` on the main thread, as only that one may ask about monitors.
pub fn update(app: &AppHandle, change: impl FnOnce(&mut Compact) -> tauri::Result<()> + Send + 'static) {
    let handle = app.clone();
    let _ = app.run_on_main_thread(move || {
        if let Err(error) = change(&mut handle.state::<Mutex<Compact>>().lock().unwrap()) {
            tracing::warn!("the compact window did not follow: {error}");
        }
    });
}

impl Compact {
    pub fn set_visible(&mut self, visible: bool) -> tauri::Result<()> {
        if visible == self.visible {
            return Ok(());
        }
        self.follow_user()?;
        self.visible = visible;
        self.placed = None;
        if visible {
            self.fit()?;
            platform::show_without_focus(&self.window)
        } else {
            self.window.hide()
        }
    }

    /// Brings it back if it was minimised, or its screen has gone.
    pub fn recover(&mut self) -> tauri::Result<()> {
        if self.visible && self.window.is_minimized()? {
            self.window.unminimize()?;
        }
        self.resize(self.size)
    }

    pub fn focus(&mut self) -> tauri::Result<()> {
        self.set_visible(true)?;
        platform::focus(&self.window)
    }

    pub fn set_width(&mut self, width: u32) -> tauri::Result<()> {
        self.resize((width.into(), self.size.1))
    }

    pub fn set_height(&mut self, height: f64) -> tauri::Result<()> {
        self.resize((self.size.0, height.ceil().max(1.0)))
    }

    pub fn reset_position(&mut self) -> tauri::Result<()> {
        self.anchor = None;
        self.place_again()
    }

    fn place_again(&mut self) -> tauri::Result<()> {
        self.placed = None;
        self.fit()
    }

    fn resize(&mut self, size: (f64, f64)) -> tauri::Result<()> {
        self.follow_user()?;
        self.size = size;
        self.fit()
    }

    /// If the window is not where it was put, the user has dragged it.
    fn follow_user(&mut self) -> tauri::Result<()> {
        if let Some((placed, at)) = &mut self.placed
            && at.elapsed() > SETTLING
        {
            // Without a frame both positions are the same. On X11, though, Tauri's outer one is wrong until
            // the first move. Once that is fixed, the outer one will do everywhere.
            let actual =
                if cfg!(windows) { self.window.outer_position() } else { self.window.inner_position() };
            let actual: Point = actual?.into();
            if actual != *placed {
                (*placed, self.anchor) = (actual, Some(actual));
            }
        }
        Ok(())
    }

    fn fit(&mut self) -> tauri::Result<()> {
        if !self.visible {
            return Ok(());
        }
        let spot = placement::place(&screens(self.window.app_handle())?, self.anchor, self.size);
        let room = spot.map_or(f64::MAX, |(_, screen)| f64::from(screen.size.1) / screen.scale);
        platform::set_fixed_size(&self.window, LogicalSize::new(self.size.0, self.size.1.min(room)))?;
        if let Some((point, screen)) = spot
            && platform::can_place_windows()
            && self.placed.is_none_or(|(placed, _)| placed != point)
        {
            self.placed = Some((point, Instant::now()));
            let position = PhysicalPosition::<i32>::from(point);
            // On macOS Tauri converts a physical position by the scale of the screen that the window is
            // leaving. This can go once it uses the destination's.
            match cfg!(target_os = "macos") {
                true => self.window.set_position(position.to_logical::<f64>(screen.scale))?,
                false => self.window.set_position(position)?,
            }
        }
        Ok(())
    }
}

fn saved_position(file: &Path) -> Option<Point> {
    let saved: serde_json::Value = serde_json::from_slice(&std::fs::read(file).ok()?).ok()?;
    let coordinate = |name| saved[LABEL][name].as_i64()?.try_into().ok();
    coordinate("x").zip(coordinate("y"))
}

/// The primary one comes first.
fn screens(app: &AppHandle) -> tauri::Result<Vec<WorkArea>> {
    let screen = |monitor: Monitor| WorkArea {
        origin: monitor.work_area().position.into(),
        size: monitor.work_area().size.into(),
        scale: monitor.scale_factor(),
    };
    Ok(app.primary_monitor()?.into_iter().chain(app.available_monitors()?).map(screen).collect())
}
