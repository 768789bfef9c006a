//! The checks of one host that was found.

use todojo_core::view::Finding;
use todojo_core::{Host, text};
use todojo_hosts::hooks::subscriptions;
use todojo_hosts::setup::Sidecar;
use todojo_store::{Store, system};

use super::{answered, failed, fine, probes};
use crate::setup::change::Change;
use crate::setup::disk;
use crate::setup::machine::{Installation, Machine};

pub fn examine(machine: &Machine, installation: &Installation) -> anyhow::Result<Vec<Finding>> {
    let Installation { profile, place } = installation;
    let connect = format!("`todojo connect {}`", place.host.slug());
    let (registered, has_plugin) = (installation.registered(), installation.has_plugin());
    let wanted = machine.sidecar(registered.as_ref().map(|known| known.dialect).unwrap_or_default())?;

    let mut findings = match &registered {
        None if has_plugin => vec![fine("It has the ToDoJo plugin.")],
        None if is_left_out(machine, installation) => vec![fine(format!("To add it, run {connect}."))],
        _ => registration(installation, registered.as_ref(), &wanted, &connect),
    };
    let (sidecar, fix) = match registered {
        Some(sidecar) if has_plugin => {
            let fix = format!(
                "Keep one: {}, or run `todojo disconnect {}`.",
                profile.remove_plugin,
                place.host.slug()
            );
            findings.push(failed("It has the ToDoJo plugin too, so each hook runs twice.", fix));
            (sidecar, format!("Run {connect}."))
        }
        Some(sidecar) => (sidecar, format!("Run {connect}.")),
        None if has_plugin => {
            (Sidecar { program: "todojo".into(), ..wanted }, "Put todojo on the PATH.".into())
        }
        None => return Ok(findings),
    };
    for (file, setting) in place.switched_off(disk::peek) {
        let text = format!("{setting} in {} switches part of ToDoJo off.", file.display());
        findings.push(failed(text, "Remove that setting."));
    }
    findings.push(answered(probes::round_trip(&sidecar, Some(place.host)), &sidecar.program, &fix));
    findings.extend((place.host == Host::Codex).then(|| trust(installation)));
    findings.extend(last_event(machine, place.host));
    Ok(findings)
}

/// To connect some hosts and not others is a choice, and no failure.
fn is_left_out(machine: &Machine, installation: &Installation) -> bool {
    machine.installations(&[]).iter().any(Installation::is_connected)
        && machine.connections().iter().all(|known| known.place != installation.place)
}

/// Whether `connect` would have anything to do.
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
    for file in installation.place.files() {
        match Change::to_connect(file, wanted) {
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
            Some(_) => fine("The server, the hooks and the skill are in place."),
            None => failed("ToDoJo is not set up in it.", format!("Run {connect}.")),
        });
    }
    findings
}

fn trust(installation: &Installation) -> Finding {
    let Some(codex) = installation.program() else {
        return fine("Whether Codex trusts the hooks is unknown, as `codex` is not on the PATH.");
    };
    let expected = subscriptions(Host::Codex).len();
    match probes::codex_trust(&codex, &installation.place) {
        Err(error) => failed(
            format!("Codex does not say whether it trusts the hooks: {error:#}."),
            "Check that Codex starts and is up to date.",
        ),
        Ok(hooks) if hooks.len() < expected => failed(
            format!("Codex loads {} of the {expected} hooks.", hooks.len()),
            "Start Codex and see what /hooks reports. It allows no comments in hooks.json.",
        ),
        Ok(hooks) => match hooks.iter().filter(|will_run| !**will_run).count() {
            0 => fine("Codex trusts the hooks."),
            refused => failed(
                format!("Codex does not trust, or has switched off, {refused} of the {} hooks.", hooks.len()),
                installation.profile.after_new_hooks.unwrap_or_default(),
            ),
        },
    }
}

/// None if the store cannot be read, which has a finding of its own.
fn last_event(machine: &Machine, host: Host) -> Option<Finding> {
    Some(match Store::new(machine.paths.clone()).last_hook(host).ok()? {
        Some(at) => fine(format!(
            "Its last event came {} ago, at {}.",
            text::age(system::now().wall - at),
            text::timestamp(at)
        )),
        None => fine("No event has come from it yet."),
    })
}
