//! What the pages may call: `request` for everything in the store, and a command for each thing that
//! belongs to this desktop. Whatever touches the disk runs off the main thread.

use std::path::PathBuf;

use tauri::ipc::Invoke;
use tauri::{AppHandle, Manager, WebviewWindow};
use tauri_plugin_dialog::DialogExt;
use todojo_core::api::{Request, Response};
use todojo_core::export::ExportFormat;
use todojo_core::view::{AgentReport, Route, Snapshot};
use todojo_core::{Code, HostId, PlanId, Refusal, SessionId};
use todojo_store::{io_refusal, login_item};

use crate::state::{self, AppEvent, Numbered, blocking, with_store};
use crate::windows::compact;
use crate::{platform, sidecar, terminal};

type Result<T> = std::result::Result<T, Refusal>;

pub fn handler() -> impl Fn(Invoke) -> bool {
    tauri::generate_handler![
        request,
        snapshot,
        route,
        export_file,
        copy_text,
        set_start_at_login,
        reset_position,
        agents,
        found_hosts,
        connect,
        disconnect,
        go_to_terminal,
        open_full,
        hide_compact,
        resize_compact,
    ]
}

#[tauri::command]
async fn request(app: AppHandle, request: Request) -> Result<Response> {
    with_store(app, |store| store.handle(request)).await
}

#[tauri::command]
async fn snapshot(app: AppHandle, after: Option<u64>) -> Numbered<Snapshot> {
    state::get(&app).snapshot.next(after).await
}

#[tauri::command]
async fn route(app: AppHandle, after: Option<u64>) -> Numbered<Route> {
    state::get(&app).route.next(after).await
}

/// Returns where the file was saved, or none if the user cancelled.
#[tauri::command]
async fn export_file(window: WebviewWindow, plan: PlanId, format: ExportFormat) -> Result<Option<PathBuf>> {
    let (kind, extension, mark) = match format {
        ExportFormat::Markdown => ("Markdown", "md", ""),
        ExportFormat::Json => ("JSON", "json", ""),
        // Without a byte-order mark, spreadsheets do not read it as UTF-8.
        ExportFormat::Csv => ("CSV", "csv", "\u{feff}"),
    };
    let name = format!("plan-{plan}.{extension}");
    let app = window.app_handle().clone();
    let text: String = with_store(app, move |store| store.ask(Request::Export { plan, format })).await?;
    blocking(move || {
        let mut dialog = window.dialog().file().set_parent(&window).set_title("Export plan");
        // The default is the working folder, which is the data folder if an agent started the app.
        if let Ok(folder) = window.path().download_dir().or_else(|_| window.path().home_dir()) {
            dialog = dialog.set_directory(folder);
        }
        let chosen = dialog.add_filter(kind, &[extension]).set_file_name(name).blocking_save_file();
        let Some(path) = chosen.and_then(|path| path.into_path().ok()) else { return Ok(None) };
        std::fs::write(&path, [mark, &text].concat()).map_err(|cause| io_refusal("write", &path, cause))?;
        Ok(Some(path))
    })
    .await
}

#[tauri::command]
fn copy_text(text: String) -> Result<()> {
    platform::copy(&text).map_err(|cause| Refusal::new(Code::Unavailable, format!("Cannot copy: {cause}.")))
}

#[tauri::command]
async fn set_start_at_login(app: AppHandle, on: bool) -> Result<()> {
    blocking(move || if on { login_item::enable(&platform::own_program()?) } else { login_item::disable() })
        .await?;
    state::send(&app, AppEvent::LoginItemChanged);
    Ok(())
}

#[tauri::command]
fn reset_position(app: AppHandle) {
    state::send(&app, AppEvent::ResetPosition);
}

#[tauri::command]
async fn agents() -> Result<Vec<AgentReport>> {
    blocking(|| sidecar::doctor(&[])).await
}

#[tauri::command]
async fn found_hosts() -> Result<Vec<AgentReport>> {
    blocking(|| sidecar::doctor(&["--quick"])).await
}

#[tauri::command]
async fn connect(hosts: Vec<HostId>) -> Result<String> {
    blocking(move || sidecar::set_up("connect", &hosts)).await
}

#[tauri::command]
async fn disconnect(hosts: Vec<HostId>) -> Result<String> {
    blocking(move || sidecar::set_up("disconnect", &hosts)).await
}

#[tauri::command]
async fn go_to_terminal(app: AppHandle, session: SessionId) -> Result<bool> {
    let session =
        with_store(app, move |store| Ok(store.session(&session)?.sessions.remove(&session))).await?;
    blocking(move || Ok(session.is_some_and(|session| terminal::go_to(&session)))).await
}

#[tauri::command]
fn open_full(app: AppHandle, route: Route) {
    state::send(&app, AppEvent::OpenFull(route));
}

#[tauri::command]
fn hide_compact(app: AppHandle) {
    state::send(&app, AppEvent::HideCompact);
}

#[tauri::command]
fn resize_compact(app: AppHandle, height: f64) {
    compact::update(&app, move |compact| compact.set_height(height));
}
