//! X11, Wayland through XWayland, and Wayland alone.

use std::ffi::OsStr;
use std::process::Command;
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::Context;
use gtk::prelude::*;
use tauri::{AppHandle, LogicalSize, Manager, Theme, WebviewWindow, Wry};
use todojo_core::session::Terminal;
use webkit2gtk::WebViewExt;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{AtomEnum, ClientMessageEvent, ConnectionExt, EventMask};

use crate::windows::compact::{self, Compact};

const DEFAULTS: [(&str, &str); 4] = [
    // Wayland lets no window pin or place itself, and XWayland does.
    ("GDK_BACKEND", "x11,wayland"),
    // That renderer takes a quarter more memory, and draws nothing on some NVIDIA drivers.
    ("WEBKIT_DISABLE_DMABUF_RENDERER", "1"),
    // Its polling is most of what an idle web view costs, and these pages have no caches to give back.
    ("WEBKIT_DISABLE_MEMORY_PRESSURE_MONITOR", "1"),
    // Tauri delivers each event as a new script. Caching or compiling those grows a page by over 100 MiB.
    ("JSC_useCodeCache", "0"),
];
/// For the page that stays open all day.
const FRUGAL_SCRIPTS: [(&str, &str); 3] = [
    ("JSC_useJIT", "0"),
    // The page's heap is so small that it would hardly ever be collected in full, nor what hangs on it freed.
    ("JSC_useGenerationalGC", "0"),
    ("JSC_gcMaxHeapSize", "1000000"),
];

struct Desktop {
    is_x11: bool,
    /// Those of `FRUGAL_SCRIPTS` that the user has not set.
    frugal_scripts: Vec<(&'static str, &'static str)>,
    panel_is_always_dark: bool,
}

static DESKTOP: OnceLock<Desktop> = OnceLock::new();

/// Call it before any thread starts.
#[expect(unsafe_code, reason = "no other thread exists yet that could read the environment or allocate")]
pub fn builder() -> anyhow::Result<tauri::Builder<Wry>> {
    let is_unset = |(name, _): &(&str, &str)| std::env::var_os(name).is_none();
    let frugal_scripts: Vec<_> = FRUGAL_SCRIPTS.into_iter().filter(is_unset).collect();
    for (name, value) in DEFAULTS.into_iter().filter(is_unset).chain(frugal_scripts.clone()) {
        unsafe { std::env::set_var(name, value) };
    }
    // Threads here allocate little, and a heap for each would keep what they have freed.
    #[cfg(target_env = "gnu")]
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1)
    };
    // Tauri would panic instead.
    gtk::init().ok().context("There is no display to show a window on. Try `todojo watch`.")?;
    let name = std::env::var("XDG_CURRENT_DESKTOP").unwrap_or_default();
    let theme = gtk::Settings::default().and_then(|settings| settings.gtk_theme_name()).unwrap_or_default();
    DESKTOP.get_or_init(|| Desktop {
        frugal_scripts,
        is_x11: gtk::gdk::Display::default().is_some_and(|display| display.backend().is_x11()),
        // GNOME's is dark under a light theme too, and a desktop with no portal tells only by the name.
        panel_is_always_dark: name.contains("GNOME") || theme.to_lowercase().contains("dark"),
    });
    Ok(tauri::Builder::default())
}

pub fn can_place_windows() -> bool {
    DESKTOP.get().is_some_and(|desktop| desktop.is_x11)
}

/// What this desktop does not allow, for the user to read.
pub fn limits() -> Option<&'static str> {
    if !can_place_windows() {
        return Some(
            "On Wayland without XWayland, ToDoJo cannot pin itself on top or keep its place. \
             Pin it from your desktop's window menu, and bind a key to `todojo window toggle`.",
        );
    }
    std::env::var_os("WAYLAND_DISPLAY").map(|_| {
        "On Wayland, global shortcuts may work only while an X11 window has the focus. \
         Bind a key to `todojo window toggle` in your desktop's settings."
    })
}

/// Otherwise the window stays blank after its page's process is killed.
pub fn reload_after_crash(window: &WebviewWindow) -> tauri::Result<()> {
    window.with_webview(|webview| {
        webview.inner().connect_web_process_terminated(|webview, reason| {
            tracing::warn!("a window's page stopped ({reason:?}), and is loaded again");
            // After a pause, in case it stops again at once.
            let webview = webview.clone();
            gtk::glib::timeout_add_local_once(Duration::from_millis(500), move || webview.reload());
        });
    })
}

/// The full window draws long lists and is soon closed, so its page runs at full speed.
#[expect(
    unsafe_code,
    reason = "the C library removes a variable without freeing what another thread may read"
)]
pub fn before_full(app: &AppHandle) -> tauri::Result<()> {
    app.run_on_main_thread(|| {
        for (name, _) in DESKTOP.get().iter().flat_map(|desktop| &desktop.frugal_scripts) {
            unsafe { std::env::remove_var(name) };
        }
    })
}

pub fn prepare_compact(window: &WebviewWindow) -> tauri::Result<()> {
    let (app, window) = (window.app_handle().clone(), window.gtk_window()?);
    // Tauri reads a window's place only when told of a move, and a window manager may tell of the first
    // before it has made it. That would be remembered as 0, 0, so the move is asked for again.
    window.connect_map_event(move |_, _| {
        compact::update(&app, Compact::place_again);
        gtk::glib::Propagation::Proceed
    });
    window.set_focus_on_map(false);
    // It refuses the focus until the pointer comes, or it would inherit it whenever a window closes.
    window.connect_enter_notify_event(|window, _| {
        window.set_accept_focus(true);
        gtk::glib::Propagation::Proceed
    });
    Ok(())
}

pub fn show_without_focus(window: &WebviewWindow) -> tauri::Result<()> {
    window.set_focusable(false)?;
    window.show()?;
    // The window manager forgets both when a window is hidden.
    window.set_always_on_top(true)?;
    window.set_visible_on_all_workspaces(true)
}

pub fn focus(window: &WebviewWindow) -> tauri::Result<()> {
    window.set_focusable(true)?;
    let window = window.gtk_window()?;
    // After the show, which is still queued. GTK asks as an application, which a window manager
    // refuses if the key press went to another connection, as a global shortcut's does.
    gtk::glib::idle_add_local_once(move || {
        window.display().sync();
        let id = window.window().and_then(|window| window.downcast::<gdkx11::X11Window>().ok());
        if let Some(Err(error)) = id.map(|window| activate(window.xid() as u32, std::process::id())) {
            tracing::debug!("the window was not focused: {error}");
        }
    });
    Ok(())
}

/// Tauri's own call leaves a window that is not resizable at least 200 pixels high.
pub fn set_fixed_size(window: &WebviewWindow, size: LogicalSize<f64>) -> tauri::Result<()> {
    let (window, (width, height)) = (window.gtk_window()?, size.into());
    window.set_size_request(width, height);
    window.set_default_size(width, height);
    window.resize(width, height);
    Ok(())
}

pub fn set_in_dock(_: &AppHandle, _: bool) {}

pub fn panel_theme(system_theme: Theme) -> Theme {
    if DESKTOP.get().is_some_and(|desktop| desktop.panel_is_always_dark) { Theme::Dark } else { system_theme }
}

/// Notification servers read the body as markup.
pub fn notification_body(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// Through GTK, which unlike the clipboard libraries also serves Wayland alone.
pub fn copy(text: &str) -> anyhow::Result<()> {
    gtk::Clipboard::get(&gtk::gdk::SELECTION_CLIPBOARD).set_text(text);
    Ok(())
}

pub fn command(program: impl AsRef<OsStr>) -> Command {
    Command::new(program)
}

/// Only if the window belongs to `emulator`, the process that made the agent's terminal.
pub fn raise_terminal(terminal: &Terminal, emulator: u32) -> bool {
    let window = terminal.x11_window.and_then(|id| u32::try_from(id).ok());
    window.is_some_and(|window| activate(window, emulator).is_ok())
}

fn activate(window: u32, owner: u32) -> anyhow::Result<()> {
    /// Says that the user chose the window, as through a task bar.
    const FROM_PAGER: u32 = 2;
    let (x11, screen) = x11rb::connect(None)?;
    let atom = |name: &str| anyhow::Ok(x11.intern_atom(false, name.as_bytes())?.reply()?.atom);
    let pid = x11.get_property(false, window, atom("_NET_WM_PID")?, AtomEnum::CARDINAL, 0, 1)?.reply()?;
    anyhow::ensure!(pid.value32().and_then(|mut pids| pids.next()) == Some(owner), "it is another program's");
    let request = ClientMessageEvent::new(32, window, atom("_NET_ACTIVE_WINDOW")?, [FROM_PAGER, 0, 0, 0, 0]);
    let to_manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
    Ok(x11.send_event(false, x11.setup().roots[screen].root, to_manager, request)?.check()?)
}
