//! Adds what a payload does not say about its session: the repository, the host's process and its terminal.

use todojo_core::session::{Event, Process, Report, Terminal};
use todojo_hosts::Host;
use todojo_store::{processes, system};

/// Does nothing for a report without a folder.
pub fn complete(report: &mut Report, host: &Host) {
    let facts = &mut report.facts;
    let Some(location) = &mut facts.location else { return };
    *location = system::locate(&location.folder);
    // These look-ups are slower, so tool calls skip them. A subagent shares its parent's process.
    if report.parent.is_none() && !matches!(report.event, Event::ToolStarted | Event::ToolEnded { .. }) {
        facts.process = processes::host();
        let is_shown_here = |process| runs_in_own_terminal(process, host);
        facts.terminal = terminal().filter(|_| facts.process.as_ref().is_some_and(is_shown_here));
    }
}

fn terminal() -> Option<Terminal> {
    let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
    // Inside a multiplexer, the window's variables name the terminal that started it, which may be gone.
    let terminal = match variable("TMUX") {
        Some(server) => Terminal {
            tmux_socket: server.rsplitn(3, ',').last().map(Into::into),
            tmux_pane: variable("TMUX_PANE"),
            ..Terminal::default()
        },
        None if ["STY", "ZELLIJ", "SSH_CONNECTION"].into_iter().any(|name| variable(name).is_some()) => {
            return None;
        }
        None => Terminal {
            x11_window: variable("WINDOWID").and_then(|id| id.parse().ok()).filter(|id| *id != 0),
            macos_bundle: variable("__CFBundleIdentifier"),
            ..Terminal::default()
        },
    };
    Some(terminal).filter(|terminal| *terminal != Terminal::default())
}

fn runs_in_own_terminal(process: &Process, host: &Host) -> bool {
    let words = processes::arguments(process.pid).unwrap_or_default();
    !words.is_empty() && !words.iter().any(|word| host.server_modes.contains(&word.as_str()))
}
