#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self, _paths: &todojo_store::Paths) -> anyhow::Result<std::process::ExitCode> {
        match self {}
    }
}
