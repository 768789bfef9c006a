//! `keep-going on|off`.

use clap::{Args, ValueEnum};
use todojo_core::text::printable;
use todojo_core::view::Action;
use todojo_store::Store;

use crate::output;

#[derive(Args)]
pub struct Options {
    state: State,
    /// For one session only, by the id in `todojo show PLAN --json`
    #[arg(long, value_name = "ID")]
    session: Option<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum State {
    On,
    Off,
}

impl Options {
    pub fn run(self, store: &mut Store) -> anyhow::Result<()> {
        let on = self.state == State::On;
        let scope = match &self.session {
            Some(id) => {
                let session = store.find_session(id)?;
                store.act(&Action::KeepGoing { session: session.clone(), on })?;
                format!(" for {}", printable(&session.to_string()))
            }
            None => store.set_keep_going(on).map(|()| String::new())?,
        };
        Ok(output::line(format!("Keep going is {}{scope}.", if on { "on" } else { "off" }))?)
    }
}
