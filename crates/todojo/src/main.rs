//! `todojo`, the program that runs beside agents and in the user's terminal. It links no GUI library.
//!
//! Hosts start it as their MCP server ([`mcp`]) and for their events ([`hook`]). People run [`commands`],
//! [`watch`] and [`setup`]. [`cli`] declares the arguments, and [`app`] starts the desktop app.

mod app;
mod cli;
mod commands;
mod hook;
mod mcp;
mod output;
mod serve;
mod setup;
mod watch;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    // A hook's arguments are parsed apart, because clap exits with 2 on a usage error, and hosts then
    // block the agent's action.
    if std::env::args_os().nth(1).is_some_and(|command| command == "hook") {
        match hook::Options::try_parse_from(std::env::args_os().skip(1)) {
            Ok(options) => hook::run(options),
            Err(usage) if usage.use_stderr() => hook::refuse(&usage),
            Err(help) => help.exit(),
        }
        return ExitCode::SUCCESS;
    }
    match cli::Cli::parse().run() {
        Ok(code) => code,
        Err(error) if output::is_closed(&error) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("todojo: {}", todojo_core::text::printable(&format!("{error:#}")));
            ExitCode::FAILURE
        }
    }
}
