//! The hook's arguments. Moved paths come as flags, since hosts cannot give a hook its own variables.

use std::path::PathBuf;

use todojo_core::Refusal;
use todojo_hosts::Host;
use todojo_store::Paths;

/// Take one event of a host on standard input; always exits 0
#[derive(clap::Parser)]
#[command(bin_name = "todojo hook")]
pub struct Options {
    /// The host that sends the event
    #[arg(value_parser = crate::setup::host_parser())]
    pub(super) host: &'static Host,
    /// The data folder, in place of TODOJO_HOME
    #[arg(long, value_name = "DIR")]
    home: Option<PathBuf>,
    /// The database, in place of TODOJO_DB_PATH
    #[arg(long, value_name = "FILE")]
    db: Option<PathBuf>,
    /// The log, in place of TODOJO_LOG_PATH
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Log the kind of each event
    #[arg(long)]
    pub(super) debug: bool,
}

impl Options {
    pub(super) fn paths(&self) -> Result<Paths, Refusal> {
        Paths::from_env_or([self.home.clone(), self.db.clone(), self.log.clone()])
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;
    use clap::error::ErrorKind;

    use super::*;

    fn parse(words: &[&str]) -> Result<Options, clap::Error> {
        Options::try_parse_from(["hook"].iter().chain(words))
    }

    #[test]
    fn each_flag_moves_its_own_path_wherever_the_host_is_named() {
        let [home, database, log] =
            ["dätä folder", "a.db", "a.log"].map(|name| std::env::temp_dir().join(name));
        let [dir, db, file] = [&home, &database, &log].map(|path| path.to_str().unwrap());
        let options = parse(&["--log", file, "claude-code", "--db", db, "--debug", "--home", dir]).unwrap();
        assert_eq!((options.host.id, options.debug), ("claude-code", true));
        assert_eq!(options.paths().unwrap(), Paths { home, database, log });
    }

    #[test]
    fn every_host_is_taken_without_flags() {
        for host in todojo_hosts::HOSTS {
            let options = parse(&[host.id]).unwrap();
            assert_eq!((options.host, options.debug), (*host, false));
        }
    }

    /// The event must still be parsed then, so that a tool call gets its stamp.
    #[test]
    fn a_relative_path_is_refused_only_when_it_is_used() {
        let refusal = parse(&["codex", "--home", "relative"]).unwrap().paths().unwrap_err();
        assert!(refusal.message.contains("absolute"), "{refusal}");
    }

    #[test]
    fn wrong_arguments_are_usage_errors() {
        let cases: [(&[&str], _); 5] = [
            (&[], ErrorKind::MissingRequiredArgument),
            (&["emacs"], ErrorKind::InvalidValue),
            (&["codex", "pi"], ErrorKind::UnknownArgument),
            (&["codex", "--frob"], ErrorKind::UnknownArgument),
            (&["codex", "--home"], ErrorKind::InvalidValue),
        ];
        for (words, kind) in cases {
            assert_eq!(parse(words).err().map(|error| error.kind()), Some(kind), "{words:?}");
        }
    }
}
