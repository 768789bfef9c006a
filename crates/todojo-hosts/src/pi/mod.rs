//! Pi. Our extension registers the server, forwards events, and draws the plan inside Pi.

mod hooks;
mod requests;
mod view;

use todojo_core::Capabilities;

use crate::setup::{FileContent, HostConfig, SKILL};
use crate::{Host, Identity, SESSION_VARIABLE};
pub use view::{PiView, PlanMark, StyledLine, ThemeColor, Viewport};

pub(crate) static HOST: Host = Host {
    id: "pi",
    capabilities: Capabilities {
        label: "Pi",
        resume_command: Some("pi --session"),
        reports_answers: true,
        may_drop_replies: false,
        cancels_every_call: false,
    },
    client_name: "pi",
    server_modes: &["rpc"],
    subscriptions: &[],
    parse: hooks::parse,
    identity: Identity::Variable(SESSION_VARIABLE),
    status_file: None,
    config: HostConfig {
        program: "pi",
        folder: ".pi/agent",
        variable: "PI_CODING_AGENT_DIR",
        moved_folder: "",
        files: &[("extensions/todojo.ts", FileContent::Plugin(EXTENSION)), SKILL],
        plugin_records: &[("settings.json", "/packages")],
        remove_plugin: "run `pi remove` with the folder that `pi list` shows",
        off_switches: &[("mcp.json", "/mcpServers/todojo/enabled", false)],
        after_new_hooks: None,
        after_moved_hooks: None,
    },
    checks: &[],
};

const EXTENSION: &str = include_str!("../../../../plugin/pi/todojo.ts");
