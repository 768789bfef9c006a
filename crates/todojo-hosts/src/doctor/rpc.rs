//! A short JSON-RPC conversation with a child process, one message per line.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use serde_json::{Value, json};

const REPLY_TIMEOUT: Duration = Duration::from_secs(30);
/// How long a child gets to end by itself once its input is closed.
const EXIT_TIMEOUT: Duration = Duration::from_secs(3);

/// A running child process. Dropping it ends the process.
pub struct RpcProcess {
    child: Child,
    messages: Receiver<Value>,
    last_id: u32,
}

/// How we introduce ourselves in `initialize`.
pub fn client_info() -> Value {
    json!({"name": "todojo-doctor", "version": env!("CARGO_PKG_VERSION")})
}

impl RpcProcess {
    pub fn start(command: &mut Command) -> anyhow::Result<Self> {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let lines = BufReader::new(child.stdout.take().context("it has no output")?).lines();
        let (sender, messages) = channel();
        std::thread::spawn(move || {
            let mut parsed = lines.map_while(Result::ok).filter_map(|line| serde_json::from_str(&line).ok());
            parsed.try_for_each(|message| sender.send(message))
        });
        Ok(Self { child, messages, last_id: 0 })
    }

    pub fn notify(&mut self, method: &str) -> anyhow::Result<()> {
        self.send(&json!({"jsonrpc": "2.0", "method": method}))
    }

    pub fn ask(&mut self, method: &str, params: Value) -> anyhow::Result<Value> {
        self.last_id += 1;
        self.send(&json!({"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params}))?;
        let deadline = Instant::now() + REPLY_TIMEOUT;
        loop {
            match self.messages.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(message) if message["id"] != self.last_id || message.get("method").is_some() => {}
                Ok(mut reply) => match reply["error"]["message"].as_str() {
                    Some(refusal) => bail!("it refused {method} ({refusal})"),
                    None => return Ok(reply["result"].take()),
                },
                Err(RecvTimeoutError::Timeout) => bail!("it did not answer {method} in time"),
                Err(RecvTimeoutError::Disconnected) => bail!("it stopped at {method}"),
            }
        }
    }

    fn send(&mut self, message: &Value) -> anyhow::Result<()> {
        let sent = self.child.stdin.as_mut().map(|input| input.write_all(format!("{message}\n").as_bytes()));
        sent.and_then(Result::ok).context("it stopped at once")
    }
}

impl Drop for RpcProcess {
    /// Closes the input first, because a kill would reach only a launcher such as npm's, not the program behind it.
    fn drop(&mut self) {
        self.child.stdin.take();
        let deadline = Instant::now() + EXIT_TIMEOUT;
        while Instant::now() < deadline && matches!(self.child.try_wait(), Ok(None)) {
            std::thread::sleep(Duration::from_millis(2));
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
