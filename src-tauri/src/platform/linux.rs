//! X11, Wayland through XWayland, and Wayland alone.

use std::ffi::OsStr;
use std::process::Command;
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::Context;
use gtk::prelude::*;
use tauri::{AppHandle, LogicalSize, Theme, WebviewWindow, Wry};
use todojo_core::session::Terminal;
use webkit2gtk::WebViewExt;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{AtomEnum, ClientMessageEvent, ConnectionExt, EventMask};

/// Set unless the user has set them.
const DEFAULT_VARIABLES: [(&str, &str); 3] = [
    // Wayland lets no window pin or place itself, and XWayland does. Needed until Wayland allows both.
    ("GDK_BACKEND", "x11,wayland"),
    // That renderer draws nothing on some NVIDIA drivers, and takes a quarter more memory. This can go
    // once WebKitGTK works on those drivers.
    ("WEBKIT_DISABLE_DMABUF_RENDERER", "1"),
    // The monitor's polling is most of an idle web view's processor time, and these pages have no caches
    // to give back. This can go once WebKitGTK stops polling.
    ("WEBKIT_DISABLE_MEMORY_PRESSURE_MONITOR", "1"),
];

/// What is found out about the desktop once, at launch.
struct Desktop {
    is_x11: bool,
    panel_is_always_dark: bool,
}

static DESKTOP: OnceLock<Desktop> = OnceLock::new();

/// Call it before any thread starts.
#[expect(unsafe_code, reason = "no other thread exists yet that could read the environment")]
pub fn builder() -> anyhow::Result<tauri::Builder<Wry>> {
    for (name, value) in DEFAULT_VARIABLES {
        if std::env::var_os(name).is_none() {
            unsafe { std::env::set_var(name, value) };
        }
    }
    // With no display Tauri panics. This can go once it returns an error.
    gtk::init().ok().context("There is no display to show a window on. Try `todojo watch`.")?;
    let name = std::env::var("XDG_CURRENT_DESKTOP").unwrap_or_default();
    let theme = gtk::Settings::default().and_then(|settings| settings.gtk_theme_name()).unwrap_or_default();
    DESKTOP.get_or_init(|| Desktop {
        is_x11: gtk::gdk::Display::default().is_some_and(|display| display.backend().is_x11()),
        // GNOME's panel is dark under a light theme too. Without a portal, only its name shows a dark theme.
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

/// WebKitGTK leaves a window blank after its page's process is killed. Needed until Tauri reloads it, as
/// it does on macOS.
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

/// `place_again` is called each time that the window appears.
pub fn prepare_compact(window: &WebviewWindow, place_again: impl Fn() + 'static) -> tauri::Result<()> {
    let window = window.gtk_window()?;
    // Tauri reads a window's position only on a move event, and a window manager may send the first one
    // before it has moved the window. 0, 0 would then be saved, so the move is repeated. This can go once
    // Tauri asks X11 for the position.
    window.connect_map_event(move |_, _| {
        place_again();
        gtk::glib::Propagation::Proceed
    });
    window.set_focus_on_map(false);
    // A window manager gives the focus to the topmost window when another closes. So this one accepts the
    // focus only once the pointer has entered it.
    window.connect_enter_notify_event(|window, _| {
        window.set_accept_focus(true);
        gtk::glib::Propagation::Proceed
    });
    Ok(())
}

pub fn show_without_focus(window: &WebviewWindow) -> tauri::Result<()> {
    window.set_focusable(false)?;
    window.show()?;
    // An X11 window manager forgets both when a window is hidden. Needed until Tauri sets them on each show.
    window.set_always_on_top(true)?;
    window.set_visible_on_all_workspaces(true)
}

pub fn focus(window: &WebviewWindow) -> tauri::Result<()> {
    window.set_focusable(true)?;
    let window = window.gtk_window()?;
    // Window managers refuse GTK's request for the focus after a global shortcut, as the key press went to
    // another X11 connection. So it is asked for as a task bar would, once the queued show has run. This
    // can go once the shortcut plugin passes on the time of the key press.
    gtk::glib::idle_add_local_once(move || {
        window.display().sync();
        let id = window.window().and_then(|window| window.downcast::<gdkx11::X11Window>().ok());
        if let Some(Err(error)) = id.map(|window| activate(window.xid() as u32, std::process::id())) {
            tracing::debug!("the window was not focused: {error}");
        }
    });
    Ok(())
}

/// Tauri's own call leaves a window that is not resizable at least 200 pixels high. Use it once that is fixed.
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

/// Through GTK, as `arboard` does not serve every Wayland desktop. Once it does, use it as the others do.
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
