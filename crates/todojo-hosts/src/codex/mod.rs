//! Codex.

mod hooks;
mod trust;

use serde_json::{Map, Value, json};
use todojo_core::Capabilities;

use crate::hooks::payload::non_empty;
use crate::setup::{FileContent, HookEntries, HookShell, HostConfig, SKILL, ServerEntry};
use crate::{CallMetadata, Host, Identity};

pub static HOST: Host = Host {
    id: "codex",
    capabilities: Capabilities {
        label: "Codex",
        resume_command: Some("codex resume"),
        reports_answers: false,
        // In code mode a script calls our tools, and the model sees only what the script prints.
        may_drop_replies: true,
        cancels_every_call: false,
    },
    client_name: "codex-mcp-client",
    server_modes: &["app-server", "mcp-server", "daemon"],
    subscriptions: hooks::SUBSCRIPTIONS,
    parse: hooks::parse,
    identity: Identity::Metadata(call_metadata),
    status_file: None,
    config: HostConfig {
        program: "codex",
        folder: ".codex",
        variable: "CODEX_HOME",
        moved_folder: "",
        files: &[
            ("config.toml", FileContent::Shared(&[&SERVER])),
            ("hooks.json", FileContent::Shared(&[&HOOKS])),
            SKILL,
        ],
        plugin_records: &[("config.toml", "/plugins/todojo@todojo/enabled")],
        remove_plugin: "run `codex plugin remove todojo@todojo`",
        off_switches: &[
            ("config.toml", "/mcp_servers/todojo/enabled", false),
            ("config.toml", "/features/hooks", false),
        ],
        after_new_hooks: Some(trust::HOW_TO_TRUST),
        after_moved_hooks: Some(
            "Trust your later hooks again with /hooks: Codex knows each by its position.",
        ),
    },
    checks: &[trust::check],
};

const SERVER: ServerEntry = ServerEntry {
    servers: "mcp_servers",
    extra: || {
        json!({
            "env_vars": WINDOW_VARIABLES,
            "omit_tools_from": ["deferred"],
            "default_tools_approval_mode": "approve",
        })
    },
    unquotable: None,
};
const HOOKS: HookEntries =
    HookEntries { shell: Some(HookShell::CmdOrPowerShell.on_windows()), timeout_scale: 1 };

/// Codex passes a server only the variables that its entry names, and ours needs these to open the window.
const WINDOW_VARIABLES: [&str; 14] = [
    "DISPLAY",
    "WAYLAND_DISPLAY",
    "XAUTHORITY",
    "XDG_RUNTIME_DIR",
    "DBUS_SESSION_BUS_ADDRESS",
    "XDG_SESSION_TYPE",
    "XDG_CURRENT_DESKTOP",
    "XDG_CONFIG_HOME",
    "XDG_DATA_HOME",
    "XDG_DATA_DIRS",
    "GDK_BACKEND",
    "GDK_SCALE",
    "GTK_THEME",
    "SSH_CONNECTION",
];

/// `threadId` is the caller and `sessionId` its root thread, so the two differ for a subagent.
fn call_metadata(client: &str, meta: &Map<String, Value>) -> Option<CallMetadata> {
    // `sessionId` alone is too common a name to be taken as Codex's from another client.
    if client != HOST.client_name && !meta.contains_key("threadId") {
        return None;
    }
    let id = |key| Some(HOST.session(non_empty(meta.get(key)?.as_str()?)?));
    let session = id("threadId").or_else(|| id("sessionId"))?;
    let workspaces = meta.get("x-codex-turn-metadata").and_then(|turn| turn["workspaces"].as_object());
    Some(CallMetadata {
        parent: id("sessionId").filter(|root| *root != session),
        session,
        workspace: workspaces.and_then(|all| all.keys().next().cloned()),
    })
}
