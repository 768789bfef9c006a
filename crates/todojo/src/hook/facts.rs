//! What a payload does not say of its session: the branch, the host's process and its terminal.

use todojo_core::session::{Facts, Process, Terminal};
use todojo_store::processes;
use todojo_store::system::git_branch;

/// Started with one of these, a host serves sessions that are shown elsewhere, as Codex's daemon does.
const SERVING: [&str; 8] = ["app-server", "mcp-server", "daemon", "serve", "web", "acp", "--acp", "rpc"];

/// Only for a report that names its folder.
pub fn complete(facts: &mut Facts) {
    let Some(cwd) = &facts.cwd else { return };
    facts.branch = git_branch(cwd.as_ref());
    facts.process = processes::host();
    facts.terminal = terminal().filter(|_| facts.process.as_ref().is_some_and(runs_in_own_terminal));
}

fn terminal() -> Option<Terminal> {
    let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
    // Inside a multiplexer, the window's variables are those of wherever that was first started.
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

fn runs_in_own_terminal(host: &Process) -> bool {
    let words = processes::arguments(host.pid).unwrap_or_default();
    !words.is_empty() && !words.iter().any(|word| SERVING.contains(&word.as_str()))
}
