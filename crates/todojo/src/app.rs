//! Finds and starts the app, and passes requests to it.

use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::VariantNames;
use todojo_store::window::{self, AppLock, WindowRequest};
use todojo_store::{Paths, config};

/// Tells the app that no person asked for it, so it shows only what is live and takes no focus.
const BACKGROUND: &str = "--background";
const ANSWER_TIMEOUT: Duration = Duration::from_secs(20);

pub fn request_parser() -> impl TypedValueParser<Value = WindowRequest> {
    PossibleValuesParser::new(WindowRequest::VARIANTS).try_map(|word| word.parse())
}

/// Returns once the app has taken the request, and for `Quit` once it has gone.
pub fn request(paths: &Paths, request: WindowRequest) -> anyhow::Result<()> {
    let running = AppLock::is_held(paths);
    if !running {
        if matches!(request, WindowRequest::Hide | WindowRequest::Quit) {
            return Ok(());
        }
        if !has_display() {
            bail!("There is no display to show a window on. Try `todojo watch`.");
        }
        WindowRequest::take_all(paths);
    }
    let request = if request == WindowRequest::Toggle && !running { WindowRequest::Show } else { request };
    request.send(paths)?;
    let outcome =
        (!running).then(|| start(paths)).transpose().and_then(|app| await_taken(paths, request, app));
    // If the app exited without taking the request, remove it, so that the next app does not act on it.
    if outcome.is_err() || request == WindowRequest::Quit {
        WindowRequest::take_all(paths);
    }
    outcome
}

fn await_taken(paths: &Paths, request: WindowRequest, mut started: Option<Child>) -> anyhow::Result<()> {
    let began = Instant::now();
    let is_pending = || {
        if request == WindowRequest::Quit {
            AppLock::is_held(paths)
        } else {
            WindowRequest::any_waiting(paths)
        }
    };
    while is_pending() {
        if let Some(status) =
            started.as_mut().and_then(|app| app.try_wait().ok()?).filter(|status| !status.success())
        {
            bail!("The app stopped at once ({status}). Run todojo-app to see why.");
        }
        if began.elapsed() > ANSWER_TIMEOUT {
            bail!("The app does not answer. See {}.", paths.log.display());
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    Ok(())
}

/// Brings up the window for a new plan, unless the user has said otherwise.
pub fn open_for_new_plan(paths: &Paths) {
    let wanted = has_display()
        && !AppLock::is_held(paths)
        && !window::was_quit_by_user(paths)
        && config::load(paths).settings.window.open_automatically;
    if wanted {
        match start(paths) {
            // Reaped, so that it does not linger as a zombie of a long-lived server.
            Ok(mut app) => drop(std::thread::spawn(move || app.wait())),
            Err(error) => tracing::debug!("the window was not opened: {error:#}"),
        }
    }
}

/// The app's program: beside this one, or else at the path that `connect` recorded in `bin/`.
pub fn find(paths: &Paths) -> Option<PathBuf> {
    let beside = std::env::current_exe()
        .ok()
        .map(|own| own.with_file_name(format!("todojo-app{}", std::env::consts::EXE_SUFFIX)));
    let recorded = || std::fs::read_to_string(paths.bin().join("app-path")).ok().map(PathBuf::from);
    beside.filter(|app| app.is_file()).or_else(recorded).filter(|app| app.is_file())
}

fn start(paths: &Paths) -> anyhow::Result<Child> {
    let app = find(paths)
        .context("todojo-app is not installed beside todojo. In a terminal, try `todojo watch`.")?;
    let mut command = Command::new(&app);
    Paths::create_folder(&paths.home)?;
    command
        .arg(BACKGROUND)
        .envs(paths.variables())
        .current_dir(&paths.home)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    detach(&mut command);
    command.spawn().with_context(|| format!("Cannot start {}", app.display()))
}

/// Lets the app outlive us: hosts kill a server's whole process group, and a terminal hangs up on its session.
#[cfg(unix)]
#[expect(unsafe_code, reason = "`setsid` is a bare system call, which is safe between fork and exec")]
fn detach(command: &mut Command) {
    use std::os::unix::process::CommandExt;
    unsafe { command.pre_exec(|| Ok(rustix::process::setsid().map(drop)?)) };
}

#[cfg(windows)]
fn detach(command: &mut Command) {
    use std::os::windows::process::CommandExt;
    const DETACHED_PROCESS: u32 = 0x8;
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    command.creation_flags(DETACHED_PROCESS | CREATE_NEW_PROCESS_GROUP);
}

pub fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(any(windows, target_os = "macos")) {
        !is_set("SSH_CONNECTION")
    } else {
        is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
    }
}
