//! The sidecar: the MCP server, the hooks and the command line.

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
    // Not through clap: its usage errors exit with 2, which makes a host block the agent's action.
    let words: Vec<_> = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    if words.first().is_some_and(|word| word == "hook") && !words.iter().any(|word| word == "--help") {
        hook::run(&words[1..]);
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
