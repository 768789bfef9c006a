//! Carries out tool calls on the store, and keeps the callers' sessions alive. It knows nothing of MCP.

use serde_json::Value;
use todojo_core::tools::Dialect;
use todojo_core::{Call, CallOutcome, Code, Refusal, SessionId};
use todojo_hosts::Host;
use todojo_store::Store;

use super::identity::{Connection, Origin};
use crate::app;

/// How many sessions' leases are renewed. A host that runs for weeks sends many through one server.
const MAX_SERVED: usize = 200;

/// The state that tool calls, the heartbeat and the host's watcher share.
pub struct Service {
    store: Result<Store, Refusal>,
    dialect: Dialect,
    connected_host: Option<&'static Host>,
    /// Looked up at the first call, to keep the start quick.
    connection: Option<Connection>,
    /// The sessions that have called, the latest last.
    served: Vec<SessionId>,
}

impl Service {
    pub fn new(
        store: Result<Store, Refusal>,
        dialect: Dialect,
        connected_host: Option<&'static Host>,
    ) -> Self {
        Self { store, dialect, connected_host, connection: None, served: Vec::new() }
    }

    pub fn store(&mut self) -> Result<&mut Store, Refusal> {
        self.store.as_mut().map_err(|refusal| refusal.clone())
    }

    pub fn call(&mut self, tool: &str, arguments: Value, origin: Origin) -> Result<String, Refusal> {
        let dialect = self.dialect;
        let outcome = dialect.parse(tool, arguments).and_then(|call| {
            let outcome =
                self.carry_out(&call, origin).map_err(|refusal| dialect.with_usage(tool, refusal))?;
            let Some(refusal) = outcome.refusal else { return Ok(outcome.text) };
            Err(Refusal::new(
                refusal.code,
                format!("{} {}", dialect.with_usage(tool, refusal).for_agent(), outcome.text),
            ))
        });
        match &outcome {
            Ok(_) => tracing::debug!(tool, "done"),
            Err(refusal) if refusal.code == Code::Unavailable => tracing::warn!("{refusal}"),
            // Only the code is logged, as the message may quote the arguments.
            Err(refusal) => {
                tracing::debug!(tool = todojo_core::text::clip(tool, 40), code = ?refusal.code, "refused")
            }
        }
        outcome
    }

    fn carry_out(&mut self, call: &Call, origin: Origin) -> Result<CallOutcome, Refusal> {
        let store = self.store.as_mut().map_err(|refusal| refusal.clone())?;
        let connection = self.connection.get_or_insert_with(|| Connection::new(self.connected_host));
        let mut caller = connection.caller(&origin, store)?;
        if !self.served.contains(&caller.session) || matches!(call, Call::Create(_)) {
            caller.facts = connection.facts(&origin, &caller);
        }
        let outcome = store.call(&caller, call)?;
        if !matches!(call, Call::Search { .. }) {
            self.served.retain(|served| *served != caller.session);
            self.served.push(caller.session);
            self.served.drain(..self.served.len().saturating_sub(MAX_SERVED));
        }
        if outcome.created.is_some() {
            app::open_for_new_plan(store.paths());
        }
        Ok(outcome)
    }

    /// A reply has been written, and with it any messages that it carried.
    pub fn confirm_written(&mut self) {
        self.for_served(|store, _| store.confirm_written());
    }

    /// The client has given up on a call, and may have dropped its reply.
    pub fn call_cancelled(&mut self) {
        self.for_served(Store::call_cancelled);
    }

    /// Renews the sessions' leases, which keeps their timers running between calls.
    pub fn renew(&mut self) {
        self.for_served(Store::renew);
    }

    /// Stops the sessions' timers and closes the store, which folds the WAL into the file if nobody else uses it.
    pub fn close(&mut self) {
        // With the app closed and no hooks, nobody else would record that earlier hosts are gone.
        self.for_served(|store, served| store.release(served).and_then(|()| store.sweep_if_crowded()));
        self.store = Err(Refusal::new(Code::Unavailable, "The server is stopping."));
    }

    fn for_served(&mut self, action: fn(&mut Store, &[SessionId]) -> Result<(), Refusal>) {
        if let (Ok(store), false) = (&mut self.store, self.served.is_empty())
            && let Err(refusal) = action(store, &self.served)
        {
            tracing::warn!("{refusal}");
        }
    }
}
