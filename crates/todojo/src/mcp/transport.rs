//! Lines of JSON on standard input and output. Unlike `rmcp`'s own, it says which limit a message is past.

use std::io::{self, BufRead, Read, Write};
use std::sync::{Mutex, PoisonError};

use rmcp::RoleServer;
use rmcp::service::{RxJsonRpcMessage, TxJsonRpcMessage};
use rmcp::transport::Transport;
use serde::Serialize;
use tokio::sync::mpsc;

use super::message::{self, EDGE, Incoming, MAX_MESSAGE};

pub struct Stdio(mpsc::UnboundedReceiver<Incoming>);

impl Stdio {
    /// With the function that feeds it, which blocks until the next line. The server's runtime calls that
    /// whenever it is idle: a blocking read works alike for pipes, sockets and consoles, and one on
    /// another thread would add a wake-up to every call.
    pub fn open() -> (Self, impl Fn() + Send + Sync) {
        let (sender, receiver) = mpsc::unbounded_channel();
        let sender = Mutex::new(Some(sender));
        let feed = move || {
            let forward = |sender: &mpsc::UnboundedSender<_>| {
                !sender.is_closed()
                    && next(&mut io::stdin().lock())
                        .ok()
                        .flatten()
                        .is_some_and(|line| sender.send(line).is_ok())
            };
            sender.lock().unwrap_or_else(PoisonError::into_inner).take_if(|sender| !forward(sender));
        };
        (Self(receiver), feed)
    }
}

impl Transport<RoleServer> for Stdio {
    type Error = io::Error;

    fn send(
        &mut self,
        item: TxJsonRpcMessage<RoleServer>,
    ) -> impl Future<Output = io::Result<()>> + Send + 'static {
        std::future::ready(write(&item))
    }

    async fn receive(&mut self) -> Option<RxJsonRpcMessage<RoleServer>> {
        loop {
            match self.0.recv().await? {
                Incoming::Message(message) => return Some(*message),
                Incoming::Refused(answer) => write(&answer).ok()?,
                Incoming::Nothing => {}
            }
        }
    }

    async fn close(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn write(message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    io::stdout().write_all(&line)
}

fn next(input: &mut impl BufRead) -> io::Result<Option<Incoming>> {
    let mut line = Vec::new();
    if input.take(MAX_MESSAGE as u64 + 1).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    if line.len() <= MAX_MESSAGE || line.ends_with(b"\n") {
        return Ok(Some(message::read(&line)));
    }
    // Only its two ends are kept, as one of them holds the id to answer.
    let head = line[..EDGE].to_vec();
    loop {
        line.drain(..line.len() - EDGE);
        if line.ends_with(b"\n") || input.take(1 << 20).read_until(b'\n', &mut line)? == 0 {
            return Ok(Some(message::too_long(&head, &line)));
        }
    }
}
