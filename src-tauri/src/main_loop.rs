//! Waits for a change of the store or an event, and then updates the windows, the tray and the shortcuts.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use tauri::{AppHandle, Theme};
use tauri_plugin_notification::NotificationExt;
use todojo_core::view::{Overview, Route, Snapshot};
use todojo_store::doorbell::Listener;
use todojo_store::follow::{self, Follower};
use todojo_store::window::{self, AppLock, WindowRequest};
use todojo_store::{Paths, Store, login_item, system};

use crate::notifier::Notifier;
use crate::shortcuts::Shortcuts;
use crate::state::{self, AppEvent};
use crate::tray::Tray;
use crate::visibility::Visibility;
use crate::windows::{self, compact, full};
use crate::{platform, sidecar};

/// How often to look while a notification waits out its grace period.
const GRACE_POLL: Duration = Duration::from_millis(200);
/// The least time between two reads of the store, so that a burst of changes is drawn together.
const FRAME: Duration = Duration::from_millis(12);

/// Makes the compact window and starts the loop on a thread of its own. Call it on the main thread.
pub fn start(app: &AppHandle, paths: Paths, lock: Option<AppLock>, show: bool) -> anyhow::Result<()> {
    let listener = Listener::new(&paths);
    let notifier = Notifier::new(system::now().wall);
    let mut follower = Follower::new(paths.clone(), todojo_hosts::capabilities);
    let mut snapshot = Snapshot { start_at_login: login_item::is_enabled(), ..Snapshot::default() };
    follower.refresh(&mut snapshot.overview, true, false);
    let store = Store::new(paths.clone(), todojo_hosts::capabilities);
    let events = state::start(app, store, snapshot.clone(), listener.waker());
    let system_theme = windows::start(app, &paths, &snapshot.overview.settings)?;
    if let Some(limits) = platform::limits() {
        tracing::warn!("{limits}");
    }
    if show {
        state::send(app, WindowRequest::Show);
    }
    sidecar::refresh_in_background();
    let main_loop = MainLoop {
        app: app.clone(),
        visibility: Visibility::new(hidden_marker(&paths).exists()),
        shortcuts: Shortcuts::new(app),
        tray: Tray::default(),
        paths,
        lock,
        events,
        follower,
        notifier,
        snapshot,
        system_theme,
    };
    let app = app.clone();
    std::thread::spawn(move || {
        // Without its loop the app would go on showing what is no longer true.
        let failed = catch_unwind(AssertUnwindSafe(|| main_loop.run(listener))).is_err();
        app.exit(failed.into());
    });
    Ok(())
}

/// This file exists while the user has hidden the window, so that it stays hidden after a restart.
fn hidden_marker(paths: &Paths) -> PathBuf {
    windows::folder(paths).join("hidden")
}

struct MainLoop {
    app: AppHandle,
    paths: Paths,
    lock: Option<AppLock>,
    events: Receiver<AppEvent>,
    follower: Follower,
    visibility: Visibility,
    notifier: Notifier,
    shortcuts: Shortcuts,
    tray: Tray,
    snapshot: Snapshot,
    system_theme: Theme,
}

impl MainLoop {
    fn run(mut self, mut listener: Listener) {
        let mut rang = false;
        while self.holds_lock() {
            let began = Instant::now();
            self.step(rang);
            if rang {
                std::thread::sleep(FRAME.saturating_sub(began.elapsed()));
            }
            let poll = follow::poll_interval(&self.snapshot.overview.board);
            rang = listener.wait(if self.notifier.is_waiting() { GRACE_POLL } else { poll });
        }
        tracing::warn!("another app has taken over the data folder");
    }

    /// Takes the lock again if the data folder was deleted or replaced. False if another app was quicker.
    fn holds_lock(&mut self) -> bool {
        if self.lock.as_ref().is_some_and(|lock| lock.is_current(&self.paths)) {
            return true;
        }
        if self.lock.take().is_some() {
            // The folder may be half deleted, and a new file in it would make that deletion fail.
            std::thread::sleep(Duration::from_millis(500));
        }
        match AppLock::acquire(&self.paths) {
            Ok(None) => return false,
            attempt => self.lock = attempt.ok().flatten(),
        }
        true
    }

    fn step(&mut self, rang: bool) {
        let requests = WindowRequest::take_all(&self.paths).into_iter().map(AppEvent::from);
        for event in requests.chain(self.events.try_iter()).collect::<Vec<_>>() {
            self.handle(event);
        }
        let full_is_open = full::is_open(&self.app);
        let overview = &mut self.snapshot.overview;
        self.follower.refresh(overview, rang, full_is_open || self.visibility.is_visible());
        let has_content = !overview.board.is_empty() || overview.error.is_some();
        self.visibility.update(has_content, overview.settings.window.open_automatically);
        self.snapshot.compact_visible = self.visibility.is_visible();
        self.publish(full_is_open);

        // The rest can be slow, so it comes after what the user is waiting to see.
        let warnings = self.shortcuts.apply(&self.snapshot.overview.settings.shortcuts).to_vec();
        self.snapshot.warnings = platform::limits().map(String::from).into_iter().chain(warnings).collect();
        self.publish(full_is_open);
        self.notify();
        windows::save_if_moved(&self.app);
        self.tray.apply(&self.app, &self.snapshot, self.system_theme);
        self.follower.sweep_if_due();
    }

    fn handle(&mut self, event: AppEvent) {
        tracing::debug!("{event:?}");
        match event {
            AppEvent::Window(WindowRequest::Show) => self.show_both(true),
            AppEvent::Window(WindowRequest::Hide) => self.show_both(false),
            AppEvent::Window(WindowRequest::Toggle) => self.show_both(!self.visibility.is_visible()),
            AppEvent::Window(WindowRequest::Full) => self.handle(AppEvent::OpenFull(Route::Start)),
            AppEvent::Window(WindowRequest::Quit) => {
                window::set_quit_by_user(&self.paths, true);
                self.app.exit(0);
            }
            AppEvent::ToggleByKey => {
                self.show_both(!self.visibility.is_visible());
                if self.visibility.is_visible() {
                    compact::update(&self.app, compact::Compact::focus);
                }
            }
            AppEvent::HideCompact => self.show_compact(false),
            AppEvent::OpenFull(route) => {
                window::set_quit_by_user(&self.paths, false);
                self.snapshot.start_at_login = login_item::is_enabled();
                full::open(&self.app, route, &self.snapshot.overview.settings, self.system_theme);
            }
            AppEvent::ResetPosition => {
                compact::update(&self.app, compact::Compact::reset_position);
                self.show_compact(true);
            }
            AppEvent::SystemTheme(theme) => self.system_theme = theme,
            AppEvent::LoginItemChanged => self.snapshot.start_at_login = login_item::is_enabled(),
        }
    }

    /// Both windows hide and return together, so that one key clears the screen before it is shared.
    fn show_both(&mut self, visible: bool) {
        self.show_compact(visible);
        full::set_visible(&self.app, visible);
    }

    /// Records the user's choice. The window follows when the snapshot is published.
    fn show_compact(&mut self, visible: bool) {
        self.visibility.choose(visible);
        let marker = hidden_marker(&self.paths);
        if visible {
            window::set_quit_by_user(&self.paths, false);
            let _ = std::fs::remove_file(marker);
            compact::update(&self.app, compact::Compact::recover);
        } else {
            let folder = Paths::create_folder(&windows::folder(&self.paths));
            if let Err(error) = folder.and_then(|()| std::fs::write(marker, "")) {
                tracing::warn!("the window will not stay hidden after a restart: {error}");
            }
        }
    }

    /// Passes a changed snapshot on to the windows. The pages are woken only if one would draw it.
    fn publish(&self, full_is_open: bool) {
        let published = &state::get(&self.app).snapshot;
        let (mut old, new) = (published.get(), &self.snapshot);
        if old == *new {
            return;
        }
        // Every hook raises the change counter, which only the full window reads.
        old.overview.change = new.overview.change;
        let compact_redraws = (old.compact_visible || new.compact_visible) && old != *new;
        published.set(new.clone(), compact_redraws || full_is_open);
        if old.overview.settings != new.overview.settings {
            windows::apply(&self.app, &new.overview.settings);
        }
        let visible = new.compact_visible;
        if visible != old.compact_visible {
            compact::update(&self.app, move |compact| compact.set_visible(visible));
        }
    }

    fn notify(&mut self) {
        let Overview { board, settings, .. } = &self.snapshot.overview;
        let due = self.notifier.take_due(&board.alerts, &settings.notifications, system::now().wall);
        for alert in due.into_iter().filter(|_| !self.visibility.is_hidden_by_user()) {
            let body = platform::notification_body(&alert.body);
            if let Err(error) = self.app.notification().builder().title(&alert.title).body(body).show() {
                tracing::warn!("a notification was not shown: {error}");
            }
        }
    }
}
