//! The commands that set ToDoJo up in agent hosts, check it there, and take it out again.

mod backups;
mod change;
mod connect;
mod connected;
mod copy;
mod disk;
mod doctor;
mod environment;
mod outcome;
mod refresh;
mod uninstall;

use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use todojo_hosts::{HOSTS, Host};
use todojo_store::Paths;

use copy::Occasion;
use environment::Environment;

/// The setup commands.
#[derive(clap::Subcommand)]
pub enum Command {
    /// Give agent hosts the server, the hooks and the skill
    Connect(connect::Connect),
    /// Take out of agent hosts all that `connect` put in
    Disconnect(connect::Selection),
    /// Check the store, the app and each host, and say how to fix what fails
    Doctor(doctor::Options),
    /// Disconnect all hosts, quit the app, and remove bin/ and the login item
    Uninstall(uninstall::Options),
    /// Bring the copy in bin/, the plugins and the skills up to this version
    #[command(hide = true)]
    Refresh,
}

impl Command {
    pub fn run(self, paths: &Paths) -> anyhow::Result<ExitCode> {
        let env = Environment::new(paths)?;
        let all_went_well = match self {
            Command::Connect(options) => options.run(&env)?,
            Command::Disconnect(selection) => selection.disconnect(&env)?,
            Command::Doctor(options) => options.run(&env)?,
            Command::Uninstall(options) => options.run(&env)?,
            Command::Refresh => refresh::run(&env, Occasion::Asked).map(|()| true)?,
        };
        Ok(if all_went_well { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

/// Updates what hosts run if this program has been upgraded. Otherwise it costs a few file reads.
pub fn follow_upgrade(paths: &Paths) {
    if let Err(error) = Environment::new(paths).and_then(|env| refresh::run(&env, Occasion::InPassing)) {
        tracing::warn!("Agents still run an older ToDoJo: {error:#}");
    }
}

/// Parses a host's id on the command line.
pub fn host_parser() -> impl TypedValueParser<Value = &'static Host> {
    let ids = HOSTS.iter().map(|host| host.id);
    PossibleValuesParser::new(ids).try_map(|id| todojo_hosts::find(&id).ok_or("unknown host"))
}
