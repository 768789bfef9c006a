//! Runs the `todojo` beside the app, for `connect`, `disconnect` and `doctor`.

use std::process::{Output, Stdio};

use todojo_core::view::AgentReport;
use todojo_core::{Code, HostId, Refusal};
use todojo_store::io_refusal;

use crate::platform;

/// Renews the copy in `bin/` that hosts run, in case this is the first start after an upgrade.
pub fn refresh_in_background() {
    std::thread::spawn(|| {
        if let Err(refusal) = run(&["refresh"]).and_then(text) {
            tracing::warn!("the copy of todojo that agents run was not refreshed: {refusal}");
        }
    });
}

pub fn doctor(flags: &[&str]) -> Result<Vec<AgentReport>, Refusal> {
    let output = run(&[&["doctor", "--json"], flags].concat())?;
    // It exits with 1 when it finds a fault, and that is still a report.
    serde_json::from_slice(&output.stdout).map_err(|_| failure(&output))
}

/// `verb` is `connect` or `disconnect`.
pub fn set_up(verb: &str, hosts: &[HostId]) -> Result<String, Refusal> {
    // With no host named, the command would take every one.
    if hosts.is_empty() {
        return Err(Refusal::new(Code::BadInput, format!("Choose an agent to {verb}.")));
    }
    text(run(&[verb, "--"].into_iter().chain(hosts.iter().map(HostId::as_str)).collect::<Vec<_>>())?)
}

fn run(arguments: &[&str]) -> Result<Output, Refusal> {
    let name = format!("todojo{}", std::env::consts::EXE_SUFFIX);
    let program = platform::own_program()?.with_file_name(name);
    let output = platform::command(&program).args(arguments).stdin(Stdio::null()).output();
    output.map_err(|cause| io_refusal("run", &program, cause))
}

fn text(output: Output) -> Result<String, Refusal> {
    if output.status.success() { Ok(printed(&output)) } else { Err(failure(&output)) }
}

fn failure(output: &Output) -> Refusal {
    let printed = Some(printed(output)).filter(|printed| !printed.is_empty());
    Refusal::new(
        Code::Unavailable,
        printed.unwrap_or_else(|| format!("todojo ended with {}.", output.status)),
    )
}

fn printed(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).trim().into()
}
