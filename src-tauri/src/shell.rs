//! The one loop of the app. It waits for the doorbell, and makes the desktop agree with the store.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, Sender, SyncSender, channel};
use std::time::{Duration, Instant};

use tauri::{AppHandle, Emitter, Manager, Theme};
use tauri_plugin_notification::NotificationExt;
use todojo_core::view::{Place, Snapshot};
use todojo_store::doorbell::Listener;
use todojo_store::window::{self, AppLock, Request};
use todojo_store::{Paths, login_item, system};

use crate::notifier::Notifier;
use crate::presence::Presence;
use crate::shortcuts::Shortcuts;
use crate::source::{self, Source};
use crate::tray::Tray;
use crate::windows::{self, compact, full};
use crate::{commands, platform, sidecar};

/// Covers a missed ring, an edit of `config.toml`, and whatever changes with time alone.
const POLL: Duration = Duration::from_millis(1500);
const QUICK_POLL: Duration = Duration::from_millis(200);
/// Changes that come faster than this are drawn together, so that none queue up for a page.
const FRAME: Duration = Duration::from_millis(12);
/// What can wait for this long leaves the processor to the first drawing of the window.
const LAUNCH: Duration = Duration::from_millis(700);

/// What the windows, the tray and the shortcuts ask of the loop.
#[derive(Debug)]
pub enum Message {
    Request(Request),
    /// As `Request::Toggle`, but for someone at the keyboard, who gets the focus too.
    ToggleByKey,
    /// Unlike `Request::Hide`, leaves the full window open.
    HideCompact,
    OpenFull(Place),
    ResetPosition,
    SystemTheme(Theme),
    LoginItemChanged,
}

impl From<Request> for Message {
    fn from(request: Request) -> Self {
        Message::Request(request)
    }
}

struct Shared {
    messages: Sender<Message>,
    waker: SyncSender<()>,
    snapshot: Mutex<Snapshot>,
}

pub fn send(app: &AppHandle, message: impl Into<Message>) {
    let shared = app.state::<Shared>();
    let _ = shared.messages.send(message.into());
    let _ = shared.waker.try_send(());
}

pub fn with_snapshot<T>(app: &AppHandle, read: impl FnOnce(&Snapshot) -> T) -> T {
    read(&app.state::<Shared>().snapshot.lock().unwrap())
}

pub fn start(app: &AppHandle, paths: Paths, lock: Option<AppLock>, by_hand: bool) -> anyhow::Result<()> {
    let listener = Listener::new(&paths);
    let (sender, messages) = channel();
    let notifier = Notifier::new(system::now().wall);
    let mut source = Source::new(&paths);
    let mut snapshot = Snapshot { start_at_login: login_item::is_enabled(), ..Snapshot::default() };
    source.refresh(&mut snapshot, true, false);
    app.manage(Shared { messages: sender, waker: listener.waker(), snapshot: Mutex::new(snapshot.clone()) });
    commands::start(app, &paths);
    let system_theme = windows::start(app, &paths, &snapshot.settings)?;
    // After the compact window, which has no use for the scripts that these add to every page.
    app.plugin(tauri_plugin_dialog::init())?;
    app.plugin(tauri_plugin_notification::init())?;
    if let Some(limits) = platform::limits() {
        tracing::warn!("{limits}");
    }
    if by_hand {
        send(app, Request::Show);
    }
    let shell = Shell {
        app: app.clone(),
        presence: Presence::new(hidden_marker(&paths).exists()),
        shortcuts: Shortcuts::new(app),
        tray: Tray::default(),
        paths,
        lock,
        messages,
        source,
        notifier,
        snapshot,
        system_theme,
    };
    let app = app.clone();
    std::thread::spawn(move || {
        // Without its loop the app would go on showing what is no longer true.
        let failed = catch_unwind(AssertUnwindSafe(|| shell.run(listener))).is_err();
        app.exit(failed.into());
    });
    Ok(())
}

/// There while the user's hide holds, so that it outlasts a restart.
fn hidden_marker(paths: &Paths) -> PathBuf {
    windows::folder(paths).join("hidden")
}

struct Shell {
    app: AppHandle,
    paths: Paths,
    lock: Option<AppLock>,
    messages: Receiver<Message>,
    source: Source,
    presence: Presence,
    notifier: Notifier,
    shortcuts: Shortcuts,
    tray: Tray,
    snapshot: Snapshot,
    system_theme: Theme,
}

impl Shell {
    fn run(mut self, mut listener: Listener) {
        let launched = Instant::now();
        let mut rang = false;
        sidecar::refresh_after(LAUNCH);
        while self.holds_lock() {
            let began = Instant::now();
            let launching = launched.elapsed() < LAUNCH;
            self.step(rang);
            if !launching {
                self.tray.apply(&self.app, &self.snapshot, self.system_theme);
            }
            self.source.sweep_if_due();
            if rang {
                std::thread::sleep(FRAME.saturating_sub(began.elapsed()));
            }
            let hurry =
                launching || self.notifier.is_waiting() || source::is_counting_down(&self.snapshot.board);
            rang = listener.wait(if hurry { QUICK_POLL } else { POLL });
        }
        tracing::warn!("another app has taken over the data folder");
    }

    /// Takes the lock again if it went with the data folder. False if another app was quicker.
    fn holds_lock(&mut self) -> bool {
        if self.lock.as_ref().is_some_and(|lock| lock.is_current(&self.paths)) {
            return true;
        }
        if self.lock.take().is_some() {
            // Files made in the middle of a deletion would make it fail.
            std::thread::sleep(Duration::from_millis(500));
        }
        match AppLock::acquire(&self.paths) {
            Ok(None) => return false,
            attempt => self.lock = attempt.ok().flatten(),
        }
        true
    }

    fn step(&mut self, rang: bool) {
        let requests = Request::take_all(&self.paths).into_iter().map(Message::from);
        for message in requests.chain(self.messages.try_iter()).collect::<Vec<_>>() {
            self.handle(message);
        }
        let full_is_open = full::is_open(&self.app);
        let snapshot = &mut self.snapshot;
        self.source.refresh(snapshot, rang, full_is_open || self.presence.is_visible());
        let has_content = !snapshot.board.is_empty() || snapshot.error.is_some();
        self.presence.update(has_content, snapshot.settings.window.open_automatically);
        snapshot.compact_visible = self.presence.is_visible();
        self.publish(full_is_open);

        // The rest can be slow, and comes after what the user is waiting to see.
        let warnings = self.shortcuts.apply(&self.snapshot.settings.shortcuts);
        let warnings: Vec<_> =
            platform::limits().map(String::from).into_iter().chain(warnings.to_vec()).collect();
        if warnings != self.snapshot.warnings {
            self.snapshot.warnings = warnings;
            self.publish(full_is_open);
        }
        self.notify();
        windows::save_if_moved(&self.app);
    }

    fn handle(&mut self, message: Message) {
        tracing::debug!("{message:?}");
        match message {
            Message::Request(Request::Show) => self.show(true),
            Message::Request(Request::Hide) => self.show(false),
            Message::Request(Request::Toggle) => self.show(!self.presence.is_visible()),
            Message::Request(Request::Full) => self.handle(Message::OpenFull(Place::Start)),
            Message::Request(Request::Quit) => {
                window::set_quit_by_user(&self.paths, true);
                self.app.exit(0);
            }
            Message::ToggleByKey => {
                self.show(!self.presence.is_visible());
                if self.presence.is_visible() {
                    compact::update(&self.app, compact::Compact::focus);
                }
            }
            Message::HideCompact => self.choose(false),
            Message::OpenFull(place) => {
                window::set_quit_by_user(&self.paths, false);
                self.snapshot.start_at_login = login_item::is_enabled();
                full::open(&self.app, place, &self.snapshot.settings, self.system_theme);
            }
            Message::ResetPosition => {
                compact::update(&self.app, compact::Compact::reset_position);
                self.choose(true);
            }
            Message::SystemTheme(theme) => self.system_theme = theme,
            Message::LoginItemChanged => self.snapshot.start_at_login = login_item::is_enabled(),
        }
    }

    /// Both windows go and return together, so that one key makes a shared screen safe.
    fn show(&mut self, visible: bool) {
        self.choose(visible);
        full::set_visible(&self.app, visible);
    }

    fn choose(&mut self, visible: bool) {
        self.presence.choose(visible);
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

    /// Tells the windows of a change, if one that is on screen would draw it.
    fn publish(&mut self, full_is_open: bool) {
        let new = &self.snapshot;
        let shared = self.app.state::<Shared>();
        if *shared.snapshot.lock().unwrap() == *new {
            return;
        }
        let old = std::mem::replace(&mut *shared.snapshot.lock().unwrap(), new.clone());
        let (moves, restyles) = (old.compact_visible != new.compact_visible, old.settings != new.settings);
        // Every hook raises the counter, which only the full window reads.
        let redraws =
            (old.compact_visible || new.compact_visible) && Snapshot { change: new.change, ..old } != *new;
        if (redraws || full_is_open)
            && let Err(error) = self.app.emit("snapshot", new)
        {
            tracing::warn!("the windows were not updated: {error}");
        }
        if restyles {
            windows::apply(&self.app, &new.settings);
        }
        if moves {
            let visible = new.compact_visible;
            compact::update(&self.app, move |compact| compact.set_visible(visible));
        }
    }

    fn notify(&mut self) {
        let Snapshot { board, settings, .. } = &self.snapshot;
        let due = self.notifier.take_due(&board.alerts, &settings.notifications, system::now().wall);
        for alert in due.into_iter().filter(|_| !self.presence.is_hidden_by_user()) {
            let body = platform::notification_body(&alert.body);
            if let Err(error) = self.app.notification().builder().title(&alert.title).body(body).show() {
                tracing::warn!("a notification was not shown: {error}");
            }
        }
    }
}
