//! `todojo mcp`: serves the tools on standard input and output until the input ends or a signal comes.

mod card;
mod handler;
mod host_watch;
mod identity;
mod message;
mod service;
mod transport;

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use clap::Args;
use rmcp::ServiceExt;
use tokio::runtime::Builder;

use todojo_core::Refusal;
use todojo_core::session::RENEWAL;
use todojo_core::tools::Dialect;
use todojo_hosts::Host;
use todojo_store::Store;

use handler::Handler;
use service::Service;
use transport::Stdio;

/// The options of `todojo mcp`.
#[derive(Args)]
pub struct Options {
    /// List another todo tool in place of ours: copilot, pi-todo or todo
    #[arg(long, value_name = "DIALECT", default_value = "todojo")]
    tools: Dialect,
    /// The host that `todojo connect` registered this server with, whose hooks should run too
    #[arg(long, value_parser = crate::setup::host_parser())]
    host: Option<&'static Host>,
}

/// Serves even when there can be no store, so that each call can say why.
pub fn serve(options: Options, store: Result<Store, Refusal>, debug: bool) -> anyhow::Result<()> {
    let service = Arc::new(Mutex::new(Service::new(store, options.tools, options.host)));
    let locked = || service.lock().unwrap_or_else(PoisonError::into_inner);
    let handler = Handler { service: service.clone(), dialect: options.tools, debug };
    let runtime = Builder::new_current_thread().enable_all().build()?;
    let outcome = runtime.block_on(async {
        let heartbeat = async {
            loop {
                tokio::time::sleep(Duration::from_millis(RENEWAL as u64)).await;
                locked().renew();
            }
        };
        tokio::select! {
            biased;
            signal = stop_signal() => Ok(signal?),
            served = answer_client(handler) => served,
            () = host_watch::run(options.host, &service) => Ok(()),
            () = heartbeat => Ok(()),
        }
    });
    locked().close();
    // A read of standard input cannot be cancelled, and dropping the runtime would wait for it.
    runtime.shutdown_background();
    outcome
}

async fn answer_client(handler: Handler) -> anyhow::Result<()> {
    let service = handler.service.clone();
    let on_written = move || service.lock().unwrap_or_else(PoisonError::into_inner).confirm_written();
    match handler.serve(Stdio::open(on_written)).await {
        Ok(running) => Ok(running.waiting().await.map(drop)?),
        Err(rmcp::service::ServerInitializeError::ConnectionClosed(_)) => Ok(()),
        // The error's own text may quote the client's message, which must stay out of the logs.
        Err(_) => anyhow::bail!("The client did not begin with `initialize` or `server/discover`."),
    }
}

#[cfg(unix)]
async fn stop_signal() -> std::io::Result<()> {
    use tokio::signal::unix::{SignalKind, signal};
    let [interrupt, terminate, hangup] =
        [SignalKind::interrupt(), SignalKind::terminate(), SignalKind::hangup()].map(signal);
    let (mut interrupt, mut terminate, mut hangup) = (interrupt?, terminate?, hangup?);
    tokio::select! {
        _ = interrupt.recv() => Ok(()),
        _ = terminate.recv() => Ok(()),
        _ = hangup.recv() => Ok(()),
    }
}

#[cfg(not(unix))]
async fn stop_signal() -> std::io::Result<()> {
    tokio::signal::ctrl_c().await
}
