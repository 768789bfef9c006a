//! The checks of ToDoJo itself.

use todojo_core::view::Finding;
use todojo_hosts::doctor::{failed, passed};
use todojo_hosts::setup::Sidecar;
use todojo_store::window::AppLock;
use todojo_store::{Paths, Store, config};

use super::server;
use crate::app;
use crate::setup::copy::{self, Occasion};
use crate::setup::environment::Environment;

pub fn examine(env: &Environment) -> anyhow::Result<Vec<Finding>> {
    let paths = env.paths;
    let mut findings = vec![store(paths)];
    let mend = || format!("Mend or remove that line of {}.", paths.config().display());
    findings.extend(config::load(paths).problems.into_iter().map(|problem| failed(problem.message, mend())));
    findings.push(window(paths));
    if let Some(version) = copy::version(paths) {
        findings.push(match copy::is_stale(paths, Occasion::InPassing)? {
            true => failed("The copy that hosts run is missing or out of date.", "Run `todojo connect`."),
            false => passed(format!("Hosts run {}, version {version}.", copy::program(paths).display())),
        });
    }
    let program = std::env::current_exe()?.to_string_lossy().into();
    let own = Sidecar { program, ..env.sidecar(Default::default())? };
    findings.push(server::check(&own, None, "Mend the store first, or install ToDoJo again."));
    Ok(findings)
}

fn store(paths: &Paths) -> Finding {
    match Store::new(paths.clone(), todojo_hosts::capabilities).check() {
        Ok(()) => passed(format!("The store {} is sound.", paths.database.display())),
        Err(refusal) => failed(
            refusal.message,
            format!(
                "Check the free space and your rights. If {} is damaged or another program's, move it away.",
                paths.database.display()
            ),
        ),
    }
}

fn window(paths: &Paths) -> Finding {
    match app::find(paths) {
        _ if AppLock::is_held(paths) => passed("The app is running."),
        Some(app) => passed(format!("The app {} is not running. `todojo` starts it.", app.display())),
        None if app::has_display() => {
            failed("The app was not found.", "Install todojo-app in the folder that holds todojo.")
        }
        None => passed("There is no display and no app. `todojo watch` shows plans in a terminal."),
    }
}
