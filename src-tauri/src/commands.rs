//! What the pages may call. Whatever touches the disk runs off the main thread.

use std::path::PathBuf;
use std::sync::Mutex;

use tauri::async_runtime::{spawn, spawn_blocking};
use tauri::ipc::Invoke;
use tauri::{AppHandle, Manager, WebviewWindow};
use tauri_plugin_dialog::DialogExt;
use todojo_core::export::{self, Format};
use todojo_core::view::{Action, AgentReport, EventView, Place, PlanDetail, Snapshot, Summary};
use todojo_core::{Code, Host, PlanId, Refusal, SessionId};
use todojo_store::{Paths, Store, config, io_refusal, login_item};

use crate::shell::{self, Message};
use crate::windows::{compact, full};
use crate::{platform, sidecar, terminal};

type Result<T> = std::result::Result<T, Refusal>;

const MOST_RESULTS: usize = 1000;

pub fn handler() -> impl Fn(Invoke) -> bool {
    tauri::generate_handler![
        snapshot,
        detail,
        events,
        search,
        act,
        export_text,
        export_file,
        copy_text,
        set_setting,
        set_start_at_login,
        reset_position,
        agents,
        found_hosts,
        connect,
        disconnect,
        go_to_terminal,
        open_full,
        full_place,
        hide_compact,
        resize_compact,
    ]
}

/// The pages get a connection of their own, so that a slow search never holds up the board.
pub fn start(app: &AppHandle, paths: &Paths) {
    app.manage(Mutex::new(Store::new(paths.clone())));
}

/// Runs a command for the tray or a shortcut, which have nowhere to show a refusal.
pub fn unattended<T>(command: impl Future<Output = Result<T>> + Send + 'static) {
    spawn(async {
        if let Err(refusal) = command.await {
            tracing::warn!("{refusal}");
        }
    });
}

async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    spawn_blocking(work).await.map_err(|cause| Refusal::new(Code::Unavailable, cause.to_string()))?
}

async fn with_store<T: Send + 'static>(
    app: AppHandle,
    work: impl FnOnce(&mut Store) -> Result<T> + Send + 'static,
) -> Result<T> {
    blocking(move || work(&mut app.state::<Mutex<Store>>().lock().unwrap())).await
}

#[tauri::command]
fn snapshot(app: AppHandle) -> Snapshot {
    shell::with_snapshot(&app, Snapshot::clone)
}

#[tauri::command]
async fn detail(app: AppHandle, plan: PlanId) -> Result<PlanDetail> {
    let settings = shell::with_snapshot(&app, |snapshot| snapshot.settings.clone());
    with_store(app, move |store| store.detail(&plan, &settings)).await
}

#[tauri::command]
async fn events(app: AppHandle, plan: PlanId) -> Result<Vec<EventView>> {
    with_store(app, move |store| store.events(&plan)).await
}

#[tauri::command]
async fn search(app: AppHandle, query: String, before: Option<PlanId>, limit: usize) -> Result<Vec<Summary>> {
    with_store(app, move |store| {
        Ok(store.search(&query, before.as_ref(), limit.min(MOST_RESULTS))?.summaries())
    })
    .await
}

#[tauri::command]
pub async fn act(app: AppHandle, action: Action) -> Result<Option<u32>> {
    with_store(app, move |store| store.act(&action)).await
}

#[tauri::command]
async fn export_text(app: AppHandle, plan: PlanId, format: Format) -> Result<String> {
    with_store(app, move |store| {
        let ledger = store.plan(&plan)?;
        Ok(export::render(&ledger, ledger.plan(&plan)?, format))
    })
    .await
}

#[tauri::command]
async fn export_file(window: WebviewWindow, plan: PlanId, format: Format) -> Result<Option<PathBuf>> {
    let (kind, extension, mark) = match format {
        Format::Markdown => ("Markdown", "md", ""),
        Format::Json => ("JSON", "json", ""),
        // Without a byte-order mark, spreadsheets do not read it as UTF-8.
        Format::Csv => ("CSV", "csv", "\u{feff}"),
    };
    let name = format!("plan-{plan}.{extension}");
    let text = export_text(window.app_handle().clone(), plan, format).await?;
    blocking(move || {
        let mut dialog = window.dialog().file().set_parent(&window).set_title("Export plan");
        // Otherwise it starts in the data folder, where an app that an agent started runs.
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
pub async fn set_setting(app: AppHandle, key: String, value: serde_json::Value) -> Result<()> {
    with_store(app, move |store| match (key.as_str(), value.as_bool()) {
        // Switching it off also reaches the sessions that were switched on one by one.
        ("keep_going.enabled", Some(on)) => store.set_keep_going(on),
        _ => config::set(store.paths(), &key, &value),
    })
    .await
}

#[tauri::command]
async fn set_start_at_login(app: AppHandle, on: bool) -> Result<()> {
    blocking(move || if on { login_item::enable(&crate::own_program()?) } else { login_item::disable() })
        .await?;
    shell::send(&app, Message::LoginItemChanged);
    Ok(())
}

#[tauri::command]
fn reset_position(app: AppHandle) {
    shell::send(&app, Message::ResetPosition);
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
async fn connect(hosts: Vec<Host>) -> Result<String> {
    blocking(move || sidecar::set_up("connect", &hosts)).await
}

#[tauri::command]
async fn disconnect(hosts: Vec<Host>) -> Result<String> {
    blocking(move || sidecar::set_up("disconnect", &hosts)).await
}

#[tauri::command]
async fn go_to_terminal(app: AppHandle, session: SessionId) -> Result<bool> {
    let session =
        with_store(app, move |store| Ok(store.session(&session)?.sessions.remove(&session))).await?;
    blocking(move || Ok(session.is_some_and(|session| terminal::go_to(&session)))).await
}

#[tauri::command]
fn open_full(app: AppHandle, place: Option<Place>) {
    shell::send(&app, Message::OpenFull(place.unwrap_or_default()));
}

#[tauri::command]
fn full_place(app: AppHandle) -> Place {
    full::place(&app)
}

#[tauri::command]
fn hide_compact(app: AppHandle) {
    shell::send(&app, Message::HideCompact);
}

#[tauri::command]
fn resize_compact(app: AppHandle, height: f64) {
    compact::update(&app, move |compact| compact.set_height(height));
}
