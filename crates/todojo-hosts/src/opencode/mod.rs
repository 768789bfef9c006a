//! OpenCode. Our plugin registers the server and forwards events.

mod hooks;
mod tracker;

use todojo_core::Capabilities;

use crate::setup::{FileContent, HostConfig, SKILL};
use crate::{Host, Identity};

pub static HOST: Host = Host {
    id: "opencode",
    capabilities: Capabilities {
        label: "OpenCode",
        resume_command: Some("opencode --session"),
        reports_answers: true,
        may_drop_replies: false,
        // Seen in OpenCode 1.19.5.
        cancels_every_call: true,
    },
    client_name: "opencode",
    server_modes: &["serve", "web", "acp"],
    subscriptions: &[],
    parse: hooks::parse,
    identity: Identity::Stamp,
    status_file: None,
    config: HostConfig {
        program: "opencode",
        folder: ".config/opencode",
        variable: "XDG_CONFIG_HOME",
        moved_folder: "opencode",
        files: &[("plugins/todojo.ts", FileContent::Plugin(PLUGIN)), SKILL],
        plugin_records: &[("opencode.json", "/plugin"), ("opencode.jsonc", "/plugin")],
        remove_plugin: "take it out of \"plugin\" in opencode.json",
        off_switches: &[
            ("opencode.json", "/mcp/todojo/enabled", false),
            ("opencode.jsonc", "/mcp/todojo/enabled", false),
        ],
        after_new_hooks: None,
        after_moved_hooks: None,
    },
    checks: &[],
};

const PLUGIN: &str = include_str!("../../../../plugin/opencode/todojo.ts");
