//! Brings a session's terminal to the front. The window and pane ids from its environment may be
//! inherited or reused, so each is checked against the running processes first.

use std::process::Stdio;

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System, UpdateKind};
use todojo_core::session::{Session, State, Terminal};

use crate::platform;

/// Returns false and does nothing unless the terminal is known for certain.
pub fn go_to(session: &Session) -> bool {
    let facts = &session.facts;
    let (Some(terminal), Some(process)) = (&facts.terminal, &facts.process) else { return false };
    let in_tmux = || go_to_pane(terminal.tmux_socket.as_ref()?, terminal.tmux_pane.as_ref()?, process.pid);
    // A terminal that was opened from a tmux pane inherits that pane's id, so its window is tried next.
    session.state() != State::Ended && in_tmux().unwrap_or_else(|| raise(terminal, process.pid))
}

fn raise(terminal: &Terminal, pid: u32) -> bool {
    let emulator = shell_of(pid).and_then(|shell| look_up(shell, Process::parent));
    emulator.is_some_and(|emulator| platform::raise_terminal(terminal, emulator.as_u32()))
}

/// None if the process does not run in that pane.
fn go_to_pane(socket: &str, pane: &str, pid: u32) -> Option<bool> {
    let found = tmux(socket, &["display-message", "-p", "-t", pane, "#{pane_pid} #{session_id}"])?;
    let (shell, tmux_session) = found.trim().split_once(' ')?;
    if shell.parse::<u32>().ok()? != shell_of(pid)? {
        return None;
    }
    let format = "#{session_id} #{client_activity} #{client_pid} #{client_name}";
    let clients = tmux(socket, &["list-clients", "-F", format])?;
    let clients = clients.lines().filter_map(|line| {
        let [session, activity, pid, name] = line.splitn(4, ' ').collect::<Vec<_>>()[..] else { return None };
        Some((session == tmux_session, activity.parse::<u64>().ok()?, pid.parse::<u32>().ok()?, name))
    });
    // A client that shows the session already, or else the one that was used last.
    let Some((_, _, client_pid, client)) = clients.max() else { return Some(false) };
    let switched = tmux(socket, &["switch-client", "-c", client, "-t", pane]).is_some();
    if switched && let Some(terminal) = look_up(client_pid, terminal_of) {
        raise(&terminal, client_pid);
    }
    Some(switched)
}

fn tmux(socket: &str, arguments: &[&str]) -> Option<String> {
    let mut command = platform::command("tmux");
    let output = command.args(["-S", socket]).args(arguments).stdin(Stdio::null()).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into_owned())
}

/// The shell of the terminal in which `pid` runs, which is the leader of its Unix session.
fn shell_of(pid: u32) -> Option<u32> {
    look_up(pid, Process::session_id).map(Pid::as_u32)
}

/// From the client's own environment, as it may have attached from another window than the agent's.
fn terminal_of(client: &Process) -> Option<Terminal> {
    let variable = |name: &str| {
        client.environ().iter().find_map(|entry| entry.to_str()?.strip_prefix(name)?.strip_prefix('='))
    };
    Some(Terminal {
        x11_window: variable("WINDOWID").and_then(|id| id.parse().ok()),
        macos_bundle: variable("__CFBundleIdentifier").map(Into::into),
        ..Terminal::default()
    })
}

fn look_up<T>(pid: u32, read: impl FnOnce(&Process) -> Option<T>) -> Option<T> {
    let (mut system, pid) = (System::new(), Pid::from_u32(pid));
    let details = ProcessRefreshKind::nothing().without_tasks().with_environ(UpdateKind::Always);
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), true, details);
    read(system.process(pid)?)
}
