//! The checks of one host that was found.

use todojo_core::text;
use todojo_core::view::Finding;
use todojo_hosts::Host;
use todojo_hosts::doctor::{failed, passed};
use todojo_hosts::setup::{Installation, Sidecar};
use todojo_store::{Store, system};

use super::server;
use crate::setup::change::FileChange;
use crate::setup::connected;
use crate::setup::environment::Environment;

pub fn examine(env: &Environment, installation: &Installation) -> anyhow::Result<Vec<Finding>> {
    let host = installation.host;
    let connect = format!("`todojo connect {}`", host.id);
    let (registered, has_plugin) = (installation.registered(), installation.has_plugin());
    let wanted = env.sidecar(registered.as_ref().map(|known| known.dialect).unwrap_or_default())?;

    let mut findings = match &registered {
        None if has_plugin => vec![passed("It has the ToDoJo plugin.")],
        None if is_left_out(env, installation) => vec![passed(format!("To add it, run {connect}."))],
        _ => registration(installation, registered.as_ref(), &wanted, &connect),
    };
    let (sidecar, fix) = match registered {
        Some(sidecar) if has_plugin => {
            let fix =
                format!("Keep one: {}, or run `todojo disconnect {}`.", host.config.remove_plugin, host.id);
            findings.push(failed("It has the ToDoJo plugin too, so each hook runs twice.", fix));
            (sidecar, format!("Run {connect}."))
        }
        Some(sidecar) => (sidecar, format!("Run {connect}.")),
        None if has_plugin => {
            (Sidecar { program: "todojo".into(), ..wanted }, "Put todojo on the PATH.".into())
        }
        None => return Ok(findings),
    };
    for (file, setting) in installation.switched_off() {
        let text = format!("{setting} in {} switches part of ToDoJo off.", file.display());
        findings.push(failed(text, "Remove that setting."));
    }
    findings.push(server::check(&sidecar, Some(host), &fix));
    findings.extend(host.checks.iter().map(|check| check(installation)));
    findings.extend(last_event(env, host));
    Ok(findings)
}

/// Whether the user connected other hosts and never this one. That is a choice, not a failure.
fn is_left_out(env: &Environment, installation: &Installation) -> bool {
    env.installations(&[]).iter().any(Installation::is_connected)
        && !connected::contains(env.paths, installation)
}

/// Checks the host's files by planning what `connect` would change in them.
fn registration(
    installation: &Installation,
    registered: Option<&Sidecar>,
    wanted: &Sidecar,
    connect: &str,
) -> Vec<Finding> {
    if registered.is_some_and(|known| known.moved != wanted.moved || known.program != wanted.program) {
        let fix = format!("Run {connect}, or set the TODOJO_ variables as they were then.");
        return vec![failed("It was connected with ToDoJo's files in another place.", fix)];
    }
    let mut findings = Vec::new();
    for file in installation.files() {
        match FileChange::to_connect(file, wanted) {
            Err(error) => {
                findings.push(failed(format!("{error:#}."), format!("Mend that, then run {connect}.")))
            }
            Ok(Some(change)) if registered.is_some() => {
                let text =
                    format!("ToDoJo's part of {} is missing or out of date.", change.file.path.display());
                findings.push(failed(text, format!("Run {connect}.")));
            }
            Ok(_) => {}
        }
    }
    if findings.is_empty() {
        findings.push(match registered {
            Some(_) => passed("The server, the hooks and the skill are in place."),
            None => failed("ToDoJo is not set up in it.", format!("Run {connect}.")),
        });
    }
    findings
}

/// None if the store cannot be read, which has a finding of its own.
fn last_event(env: &Environment, host: &Host) -> Option<Finding> {
    Some(match Store::new(env.paths.clone(), todojo_hosts::capabilities).last_hook(&host.host_id()).ok()? {
        Some(at) => passed(format!(
            "Its last event came {} ago, at {}.",
            text::age(system::now().wall - at),
            text::timestamp(at)
        )),
        None => passed("No event has come from it yet."),
    })
}
