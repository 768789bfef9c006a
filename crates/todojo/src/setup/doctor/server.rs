//! Starts our server as a host would, and checks that it answers.

use std::process::Command;

use anyhow::{Context, ensure};
use serde_json::json;
use todojo_core::tools::Dialect;
use todojo_core::view::Finding;
use todojo_hosts::Host;
use todojo_hosts::doctor::{RpcProcess, client_info, failed, passed};
use todojo_hosts::setup::Sidecar;
use todojo_store::Paths;

pub fn check(sidecar: &Sidecar, host: Option<&Host>, fix: &str) -> Finding {
    match count_tools(sidecar, host) {
        Ok(1) => passed("The server answers, with 1 tool."),
        Ok(tools) => passed(format!("The server answers, with {tools} tools.")),
        Err(error) => failed(format!("The server {} fails: {error:#}.", sidecar.program), fix),
    }
}

/// Also calls a tool, if that is possible without leaving a session behind.
fn count_tools(sidecar: &Sidecar, host: Option<&Host>) -> anyhow::Result<usize> {
    let mut command = Command::new(&sidecar.program);
    command.args(host.map_or(vec!["mcp"], |host| sidecar.server_args(host)));
    for variable in Paths::VARIABLES {
        command.env_remove(variable);
    }
    let mut server = RpcProcess::start(command.envs(sidecar.env()))?;
    server.ask(
        "initialize",
        json!({"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client_info()}),
    )?;
    server.notify("notifications/initialized")?;
    let listed = server.ask("tools/list", json!({}))?;
    let tools = listed["tools"].as_array().map_or(0, Vec::len);
    ensure!(tools > 0, "it lists no tools");
    // In the other dialects every call opens a session.
    if sidecar.dialect == Dialect::default() {
        let reply = server.ask("tools/call", json!({"name": "list_task_plans", "arguments": {}}))?;
        let text = reply["content"][0]["text"].as_str().context("its reply has no text")?;
        ensure!(reply["isError"] != true, "{}", text.trim_end_matches('.'));
    }
    Ok(tools)
}
