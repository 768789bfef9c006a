//! What the main loop, the pages, the tray and the shortcuts share, so that none needs to import another.

use std::sync::Mutex;
use std::sync::mpsc::{Receiver, Sender, SyncSender, channel};

use serde::Serialize;
use tauri::async_runtime::{spawn, spawn_blocking};
use tauri::{AppHandle, Manager, Theme};
use todojo_core::api::Request;
use todojo_core::view::{Route, Snapshot};
use todojo_core::{Code, Refusal};
use todojo_store::Store;
use todojo_store::window::WindowRequest;
use tokio::sync::watch;

/// What the windows, the tray and the shortcuts ask of the main loop.
#[derive(Debug)]
pub enum AppEvent {
    /// What `todojo window` can ask for too.
    Window(WindowRequest),
    /// Like `WindowRequest::Toggle`, but the window also takes the focus, as the user is at the keyboard.
    ToggleByKey,
    /// Unlike `WindowRequest::Hide`, it leaves the full window open.
    HideCompact,
    OpenFull(Route),
    ResetPosition,
    SystemTheme(Theme),
    LoginItemChanged,
}

impl From<WindowRequest> for AppEvent {
    fn from(request: WindowRequest) -> Self {
        AppEvent::Window(request)
    }
}

/// The app's shared state. Get it with [`get`].
pub struct AppState {
    pub snapshot: Published<Snapshot>,
    /// The page that the full window was last asked to show.
    pub route: Published<Route>,
    events: Sender<AppEvent>,
    waker: SyncSender<()>,
    /// Not the main loop's connection, so that a slow search never holds up the board.
    store: Mutex<Store>,
}

/// Returns the events for the main loop, which `waker` wakes.
pub fn start(app: &AppHandle, store: Store, snapshot: Snapshot, waker: SyncSender<()>) -> Receiver<AppEvent> {
    let (events, receiver) = channel();
    let (snapshot, route) = (Published::new(snapshot), Published::new(Route::Start));
    app.manage(AppState { snapshot, route, events, waker, store: Mutex::new(store) });
    receiver
}

pub fn get(app: &AppHandle) -> &AppState {
    app.state::<AppState>().inner()
}

pub fn send(app: &AppHandle, event: impl Into<AppEvent>) {
    let state = get(app);
    let _ = state.events.send(event.into());
    let _ = state.waker.try_send(());
}

/// Runs `work` on a thread that may block.
pub async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    spawn_blocking(work).await.map_err(|cause| Refusal::new(Code::Unavailable, cause.to_string()))?
}

pub async fn with_store<T: Send + 'static>(
    app: AppHandle,
    work: impl FnOnce(&mut Store) -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    blocking(move || work(&mut get(&app).store.lock().unwrap())).await
}

/// For the tray and the shortcuts. They have nowhere to show a refusal, so it is logged.
pub fn request_in_background(app: &AppHandle, request: Request) {
    let outcome = with_store(app.clone(), |store| store.handle(request));
    spawn(async { outcome.await.inspect_err(|refusal| tracing::warn!("{refusal}")) });
}

/// A value that pages follow by asking for its next change.
///
/// Tauri's events would do the same, but each reaches a page as a new script, and WebKitGTK then keeps
/// some 35 MiB more. This can go once Tauri delivers events as data.
pub struct Published<T>(watch::Sender<Numbered<T>>);

/// A published value, with the number that a page gives back to wait for the next.
#[derive(Clone, Serialize)]
pub struct Numbered<T> {
    serial: u64,
    #[serde(flatten)]
    value: T,
}

impl<T: Clone> Published<T> {
    fn new(value: T) -> Self {
        Self(watch::Sender::new(Numbered { serial: 0, value }))
    }

    pub fn get(&self) -> T {
        self.0.borrow().value.clone()
    }

    /// Without `wake`, the pages that are waiting do not hear of this change.
    pub fn set(&self, value: T, wake: bool) {
        self.0.send_if_modified(|current| {
            *current = Numbered { serial: current.serial + u64::from(wake), value };
            wake
        });
    }

    /// Waits until the serial is another than `after`. With none, it returns at once.
    pub async fn next(&self, after: Option<u64>) -> Numbered<T> {
        let mut changes = self.0.subscribe();
        let next = changes.wait_for(|current| Some(current.serial) != after).await;
        next.expect("`self` keeps the channel open").clone()
    }
}
