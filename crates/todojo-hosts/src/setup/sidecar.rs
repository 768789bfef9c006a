//! How a host is told to start the sidecar, and how such a command is recognised as ours.

use serde_json::{Map, Value, json};
use todojo_core::tools::Dialect;

use crate::Host;

/// The server's name in every host.
pub const SERVER: &str = "todojo";

/// For each path that can be moved, the server's environment variable and the hook's flag.
const PATH_OPTIONS: [(&str, &str); 3] =
    [("TODOJO_HOME", "--home"), ("TODOJO_DB_PATH", "--db"), ("TODOJO_LOG_PATH", "--log")];

/// The `todojo` program that a host runs, and the options that it is given.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sidecar {
    pub program: String,
    /// The data folder, the database and the log, each only if it is not in its usual place.
    pub moved: [Option<String>; 3],
    pub dialect: Dialect,
}

impl Sidecar {
    pub fn server_args(&self, host: &Host) -> Vec<&str> {
        [vec!["mcp", "--host", host.id], self.dialect_args()].concat()
    }

    fn dialect_args(&self) -> Vec<&str> {
        if self.dialect == Dialect::default() { vec![] } else { vec!["--tools", self.dialect.word()] }
    }

    pub fn env(&self) -> impl Iterator<Item = (&'static str, &str)> {
        PATH_OPTIONS
            .iter()
            .zip(&self.moved)
            .filter_map(|((variable, _), path)| Some((*variable, path.as_deref()?)))
    }

    pub(super) fn variables() -> [&'static str; 3] {
        PATH_OPTIONS.map(|(variable, _)| variable)
    }

    pub(super) fn env_object(&self) -> Map<String, Value> {
        self.env().map(|(variable, path)| (variable.into(), path.into())).collect()
    }

    pub(super) fn hook_words(&self, host: &Host) -> Vec<&str> {
        let flags = PATH_OPTIONS
            .iter()
            .zip(&self.moved)
            .filter_map(|((_, flag), path)| Some([*flag, path.as_deref()?]));
        [self.program.as_str(), "hook", host.id].into_iter().chain(flags.flatten()).collect()
    }

    /// The `setup` value in one of our plugins, which adds the subcommand itself.
    pub(super) fn plugin_setup(&self) -> Value {
        json!({"command": self.program, "args": self.dialect_args(), "env": self.env_object()})
    }

    /// Reads a server's entry or a plugin's setup, if it starts a copy of ours.
    pub(super) fn of_entry(entry: &Value) -> Option<Self> {
        let args = entry["args"].as_array()?;
        let dialect = args.iter().skip_while(|arg| *arg != "--tools").nth(1).and_then(Value::as_str);
        let found = Self {
            program: entry["command"].as_str()?.into(),
            moved: PATH_OPTIONS.map(|(variable, _)| entry["env"][variable].as_str().map(Into::into)),
            dialect: dialect.and_then(|word| word.parse().ok()).unwrap_or_default(),
        };
        is_copy(&found.program, found.moved[0].as_deref()).then_some(found)
    }

    /// A hook that does anything more, or runs another `todojo`, is the user's own.
    pub(super) fn wrote_hook(words: &[String], host: &Host) -> bool {
        let [program, subcommand, id, rest @ ..] = words else { return false };
        let (flags, odd) = rest.as_chunks::<2>();
        let home = flags.iter().find(|[flag, _]| flag == PATH_OPTIONS[0].1).map(|[_, path]| path.as_str());
        subcommand == "hook"
            && id == host.id
            && odd.is_empty()
            && flags.iter().all(|[flag, _]| PATH_OPTIONS.iter().any(|(_, known)| known == flag))
            && is_copy(program, home)
    }
}

/// Whether this is `bin/todojo` in the usual data folder, or in `moved_home` if that is given.
fn is_copy(program: &str, moved_home: Option<&str>) -> bool {
    fn steps(path: &str) -> Vec<&str> {
        path.split(['/', '\\']).filter(|step| !step.is_empty()).collect()
    }
    let program = steps(program);
    let [home @ .., "bin", "todojo" | "todojo.exe"] = program.as_slice() else { return false };
    moved_home.map_or(home.last() == Some(&".todojo"), |moved| steps(moved) == home)
}
