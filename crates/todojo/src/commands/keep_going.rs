//! `keep-going on|off`.

use clap::{Args, ValueEnum};
use todojo_core::SessionId;
use todojo_core::api::Request;
use todojo_core::text::printable;
use todojo_store::Store;

use crate::output;

#[derive(Args)]
pub struct Options {
    state: Switch,
    /// For one session only, by the id in `todojo show PLAN --json`
    #[arg(long, value_name = "ID")]
    session: Option<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Switch {
    On,
    Off,
}

impl Options {
    pub fn run(self, store: &mut Store) -> anyhow::Result<()> {
        let on = self.state == Switch::On;
        let (scope, request) = match self.session {
            Some(id) => {
                let session: SessionId = store.ask(Request::FindSession { id })?;
                (format!(" for {}", printable(&session.to_string())), Request::KeepGoing { session, on })
            }
            None => {
                (String::new(), Request::SetSetting { key: "keep_going.enabled".into(), value: on.into() })
            }
        };
        store.handle(request)?;
        Ok(output::line(format!("Keep going is {}{scope}.", if on { "on" } else { "off" }))?)
    }
}
