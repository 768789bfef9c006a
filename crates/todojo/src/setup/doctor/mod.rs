//! `todojo doctor`.

mod host;
mod own;
mod probes;
mod rpc;

use todojo_core::text::printable;
use todojo_core::view::{AgentReport, Finding};

use super::machine::Machine;
use crate::output;

#[derive(clap::Args)]
pub struct Options {
    /// Only say which hosts are found and connected
    #[arg(long)]
    quick: bool,
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
}

impl Options {
    pub fn run(self, machine: &Machine) -> anyhow::Result<bool> {
        let findings = if self.quick { vec![] } else { own::examine(machine)? };
        let mut reports =
            vec![AgentReport { host: None, name: "ToDoJo".into(), found: true, connected: true, findings }];
        for installation in machine.installations(&[]) {
            let (host, found) = (installation.place.host, installation.is_found());
            reports.push(AgentReport {
                host: Some(host),
                name: host.label().into(),
                found,
                connected: installation.is_connected(),
                findings: if self.quick || !found { vec![] } else { host::examine(machine, &installation)? },
            });
        }
        if self.json {
            output::json(&serde_json::to_value(&reports)?)?;
        } else {
            reports.iter().try_for_each(print)?;
        }
        Ok(reports.iter().flat_map(|report| &report.findings).all(|finding| finding.ok))
    }
}

fn print(report: &AgentReport) -> std::io::Result<()> {
    let state = match report {
        AgentReport { host: None, .. } => env!("CARGO_PKG_VERSION"),
        AgentReport { connected: true, .. } => "connected",
        AgentReport { found: true, .. } => "not connected",
        _ => "not found",
    };
    output::line(format!("{}: {state}", report.name))?;
    for Finding { ok, text, fix } in &report.findings {
        output::line(format!("  {} {}", if *ok { "ok  " } else { "FAIL" }, printable(text)))?;
        fix.iter().try_for_each(|fix| output::line(format!("       Fix: {}", printable(fix))))?;
    }
    Ok(())
}

fn fine(text: impl Into<String>) -> Finding {
    Finding { ok: true, text: text.into(), fix: None }
}

fn failed(text: impl Into<String>, fix: impl Into<String>) -> Finding {
    Finding { ok: false, text: text.into(), fix: Some(fix.into()) }
}

fn answered(round_trip: anyhow::Result<usize>, program: &str, fix: &str) -> Finding {
    match round_trip {
        Ok(1) => fine("The server answers, with 1 tool."),
        Ok(tools) => fine(format!("The server answers, with {tools} tools.")),
        Err(error) => failed(format!("The server {program} fails: {error:#}."), fix),
    }
}
