//! Lines of JSON on standard input and output. Unlike `rmcp`'s own, it says which limit a message is past.

use std::io::{self, BufRead, Read, Write};

use rmcp::RoleServer;
use rmcp::service::{RxJsonRpcMessage, TxJsonRpcMessage};
use rmcp::transport::Transport;
use serde::Serialize;
use tokio::sync::mpsc;

use super::message::{self, EDGE, Incoming, MAX_MESSAGE};

pub struct Stdio(mpsc::Receiver<Incoming>);

impl Stdio {
    /// Reads on a thread of its own, which works alike for pipes, sockets and consoles.
    pub fn start() -> Self {
        let (sender, receiver) = mpsc::channel(1);
        std::thread::spawn(move || {
            let mut input = io::stdin().lock();
            while let Ok(Some(incoming)) = next(&mut input)
                && sender.blocking_send(incoming).is_ok()
            {}
        });
        Self(receiver)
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
