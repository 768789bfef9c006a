//! The command line. Each command's arguments and work are in a module of its own.

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use todojo_store::window::WindowRequest;
use todojo_store::{Paths, Store, logging};

use crate::commands::{events, keep_going, plan, read, status, task};
use crate::{app, hook, mcp, output, serve, setup, watch};

/// Shows each coding agent's plan live. With no command, shows the window.
#[derive(Parser)]
#[command(name = "todojo", version)]
pub struct Cli {
    /// Log in detail to logs/todojo.log in the data folder
    #[arg(long, global = true)]
    debug: bool,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the MCP tools on standard input and output
    Mcp(mcp::Options),
    /// Take one event of a host on standard input; always exits 0
    Hook(hook::Options),
    /// Serve the API of the windows on standard input and output
    Serve,
    #[command(flatten)]
    Setup(setup::Command),
    /// List plans, newest first
    List(read::List),
    /// Show one plan
    Show(read::Show),
    /// Print one line for tmux, a prompt or an agent's status line
    Status(status::Options),
    /// Follow the live plans in this terminal
    Watch(watch::Options),
    /// Print a plan as Markdown, JSON or CSV
    Export(read::Export),
    /// Print what agents and you did, and each decision about keeping going
    Events(events::Options),
    /// Edit a plan's tasks; its agent is told
    Task(task::Options),
    /// Fork, clear, restore or delete a plan
    Plan(plan::Options),
    /// Nudge agents that stop with work left, or stop doing so
    KeepGoing(keep_going::Options),
    /// Control the app
    Window {
        #[arg(value_parser = app::request_parser())]
        action: WindowRequest,
    },
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
}

impl Cli {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let paths = Paths::from_env();
        if let Ok(paths) = &paths {
            logging::start(paths, self.debug);
        }
        let store = || paths.clone().map(|paths| Store::new(paths, todojo_hosts::capabilities));
        let command = self.command.unwrap_or(Command::Window { action: WindowRequest::Show });
        // Commands that a person types also upgrade the copy in bin/. Hosts run that copy themselves, and
        // `status` runs too often.
        let is_typed =
            !matches!(command, Command::Mcp(_) | Command::Hook(_) | Command::Status(_) | Command::Setup(_));
        if let (Ok(paths), true) = (&paths, is_typed) {
            setup::follow_upgrade(paths);
        }
        match command {
            Command::Mcp(options) => mcp::serve(options, store(), self.debug)?,
            Command::Hook(options) => hook::run(options),
            Command::Serve => serve::run(store()?)?,
            Command::Setup(command) => return command.run(&paths?),
            Command::List(list) => list.run(&mut store()?)?,
            Command::Show(show) => show.run(&mut store()?)?,
            Command::Status(options) => options.run(&mut store()?)?,
            Command::Watch(options) => options.run(&mut store()?)?,
            Command::Export(export) => export.run(&mut store()?)?,
            Command::Events(options) => options.run(&mut store()?)?,
            Command::Task(options) => options.run(&mut store()?)?,
            Command::Plan(options) => options.run(&mut store()?)?,
            Command::KeepGoing(options) => options.run(&mut store()?)?,
            Command::Window { action } => app::request(&paths?, action)?,
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "todojo", &mut script);
                output::line(String::from_utf8(script)?.trim_end())?;
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}
