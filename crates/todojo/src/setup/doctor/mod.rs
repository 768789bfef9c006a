//! `todojo doctor`.

mod host;
mod own;
mod server;

use todojo_core::text::printable;
use todojo_core::view::{AgentReport, Finding};

use super::environment::Environment;
use crate::output;

/// The arguments of `doctor`.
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
    pub fn run(self, env: &Environment) -> anyhow::Result<bool> {
        let findings = if self.quick { vec![] } else { own::examine(env)? };
        let mut reports =
            vec![AgentReport { host: None, name: "ToDoJo".into(), found: true, connected: true, findings }];
        for installation in env.installations(&[]) {
            let (host, found) = (installation.host, installation.is_found());
            reports.push(AgentReport {
                host: Some(host.host_id()),
                name: host.label().into(),
                found,
                connected: installation.is_connected(),
                findings: if self.quick || !found { vec![] } else { host::examine(env, &installation)? },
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
