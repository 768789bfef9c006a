//! The commands that set ToDoJo up in agent hosts, check it there, and take it out again.

mod backups;
mod change;
mod connect;
mod copy;
mod disk;
mod doctor;
mod machine;
mod outcome;
mod refresh;
mod uninstall;

use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use todojo_core::Host;
use todojo_store::Paths;

use copy::Occasion;
use machine::Machine;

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
        let machine = Machine::new(paths)?;
        let all_went_well = match self {
            Command::Connect(options) => options.run(&machine)?,
            Command::Disconnect(selection) => selection.disconnect(&machine)?,
            Command::Doctor(options) => options.run(&machine)?,
            Command::Uninstall(options) => options.run(&machine)?,
            Command::Refresh => refresh::run(&machine, Occasion::Asked).map(|()| true)?,
        };
        Ok(if all_went_well { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

/// Lets what hosts run follow an upgrade of this command. With none, it costs a few file reads.
pub fn follow_upgrade(paths: &Paths) {
    if let Err(error) = Machine::new(paths).and_then(|machine| refresh::run(&machine, Occasion::InPassing)) {
        tracing::warn!("Agents still run an older ToDoJo: {error:#}");
    }
}

fn host_parser() -> impl TypedValueParser<Value = Host> {
    PossibleValuesParser::new(Host::KNOWN.map(Host::slug)).try_map(|slug| slug.parse::<Host>())
}
