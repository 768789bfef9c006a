//! The hook's arguments. A moved data folder comes as one, since hosts give a hook no variables of its own.

use anyhow::{Context, bail};
use todojo_core::{Host, Refusal, text};
use todojo_store::Paths;

const USAGE: &str = "Usage: todojo hook HOST [--home DIR] [--db FILE] [--log FILE] [--debug]";
/// In the order of `Paths::VARIABLES`.
const PATH_FLAGS: [&str; 3] = ["--home", "--db", "--log"];

pub struct Options {
    pub host: Host,
    /// Without them a call can still be stamped.
    pub paths: Result<Paths, Refusal>,
    pub debug: bool,
}

impl Options {
    /// Must be called before any thread starts.
    pub fn parse(words: &[String]) -> anyhow::Result<Self> {
        let (mut host, mut debug) = (None, false);
        let mut words = words.iter();
        while let Some(word) = words.next() {
            match PATH_FLAGS.iter().position(|flag| flag == word) {
                Some(which) => set_variable(Paths::VARIABLES[which], words.next().context(USAGE)?),
                None if word == "--debug" => debug = true,
                None if host.is_none() => host = Some(word.parse()?),
                None => bail!("\"{}\" is not an option. {USAGE}", text::clip(word, 40)),
            }
        }
        Ok(Self { host: host.context(USAGE)?, paths: Paths::from_env(), debug })
    }
}

/// As a variable, a path also reaches the app that a new plan brings up.
#[expect(unsafe_code, reason = "the process has no other thread yet")]
fn set_variable(name: &str, path: &str) {
    unsafe { std::env::set_var(name, path) }
}
