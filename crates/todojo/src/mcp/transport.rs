//! Lines of JSON on standard input and output.
//!
//! `rmcp`'s transport writes them, but does not read them. Its reader never answers a broken line, nor a long
//! one whose id comes last, as the TypeScript SDK sends it. Its codec parses all of a broken line's values,
//! which can take 40 times the line's size. The reading here can go when `rmcp` mends those.

use std::io;
use std::sync::Arc;

use rmcp::RoleServer;
use rmcp::model::{ClientJsonRpcMessage, ServerJsonRpcMessage};
use rmcp::transport::Transport;
use rmcp::transport::async_rw::AsyncRwTransport;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader, Empty, Stdin, Stdout};
use tokio::sync::watch;

use super::message::{self, EDGE, Incoming, MAX_MESSAGE};

/// The server's connection to its client.
pub struct Stdio {
    input: BufReader<Stdin>,
    output: AsyncRwTransport<RoleServer, Empty, Stdout>,
    /// Has one receiver for each message that is not yet written.
    unwritten: watch::Sender<()>,
    /// The line so far. It is kept here because `rmcp` cancels `receive` whenever it has something to send.
    line: Vec<u8>,
    /// The line is over the limit, and its middle has been dropped.
    is_cut: bool,
    on_written: Arc<dyn Fn() + Send + Sync>,
}

impl Stdio {
    /// `on_written` is called after each message has gone out.
    pub fn open(on_written: impl Fn() + Send + Sync + 'static) -> Self {
        Self {
            input: BufReader::new(tokio::io::stdin()),
            output: AsyncRwTransport::new(tokio::io::empty(), tokio::io::stdout()),
            unwritten: watch::Sender::new(()),
            line: Vec::new(),
            is_cut: false,
            on_written: Arc::new(on_written),
        }
    }

    async fn next_line(&mut self) -> Option<Incoming> {
        loop {
            let room = MAX_MESSAGE + 1 - self.line.len();
            (&mut self.input).take(room as u64).read_until(b'\n', &mut self.line).await.ok()?;
            if self.line.len() <= MAX_MESSAGE || self.line.ends_with(b"\n") {
                let line = Some(std::mem::take(&mut self.line)).filter(|line| !line.is_empty())?;
                let is_cut = std::mem::take(&mut self.is_cut);
                return Some(if is_cut { message::refuse_long(&line) } else { message::parse(&line) });
            }
            self.line.drain(EDGE..self.line.len() - EDGE);
            self.is_cut = true;
        }
    }
}

impl Transport<RoleServer> for Stdio {
    type Error = io::Error;

    fn send(&mut self, item: ServerJsonRpcMessage) -> impl Future<Output = io::Result<()>> + Send + 'static {
        let (write, unwritten) = (self.output.send(item), self.unwritten.subscribe());
        let on_written = self.on_written.clone();
        async move {
            write.await?;
            on_written();
            drop(unwritten);
            Ok(())
        }
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        loop {
            // The previous call runs, and replies go out, before more is read. Otherwise replies pile up in
            // memory, and `rmcp` drops those that are left 5 s after the end of input.
            tokio::task::yield_now().await;
            self.unwritten.closed().await;
            match self.next_line().await? {
                Incoming::Message(message) => return Some(*message),
                // In a task, so that the answer goes out even if this function is cancelled.
                Incoming::Refused(answer) => drop(tokio::spawn(self.send(*answer))),
                Incoming::Ignored => {}
            }
        }
    }

    async fn close(&mut self) -> io::Result<()> {
        self.output.close().await
    }
}
