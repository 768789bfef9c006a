//! `todojo serve`: the API on standard input and output, a JSON message to a line.

use std::io::{self, BufRead, Read};

use serde::Deserialize;
use todojo_core::api::{PROTOCOL, ServerMessage};
use todojo_core::view::Overview;
use todojo_core::{Code, Refusal, text};
use todojo_store::doorbell::Listener;
use todojo_store::follow::{self, Follower};
use todojo_store::{Paths, Store, system};

use crate::output;

/// Far above any real request, as the longest text in one is a note.
const MAX_LINE: usize = 1 << 20;

#[derive(Deserialize)]
#[serde(expecting = "an object with an id and a request")]
struct Envelope<T> {
    id: u64,
    request: T,
}

/// Answers requests in order until the input ends.
pub fn run(mut store: Store) -> anyhow::Result<()> {
    follow_changes(store.paths())?;
    let mut input = io::stdin().lock();
    loop {
        let mut line = Vec::new();
        if input.by_ref().take(MAX_LINE as u64 + 1).read_until(b'\n', &mut line)? == 0 {
            return Ok(());
        }
        if line.len() > MAX_LINE && !line.ends_with(b"\n") {
            let error = Refusal::new(Code::OverLimit, "The request is over the limit of 1 MiB.");
            send(&ServerMessage::Refusal { id: None, error })?;
            input.skip_until(b'\n')?;
        } else if !line.trim_ascii().is_empty() {
            send(&answer(&line, &mut store))?;
        }
    }
}

fn answer(line: &[u8], store: &mut Store) -> ServerMessage {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    match serde_json::from_slice(line) {
        Ok(Envelope { id, request }) => match store.handle(request) {
            Ok(response) => ServerMessage::Reply { id, response },
            Err(error) => ServerMessage::Refusal { id: Some(id), error },
        },
        Err(cause) => {
            let id = serde_json::from_slice::<Envelope<Option<serde::de::IgnoredAny>>>(line)
                .ok()
                .map(|sent| sent.id);
            let message = format!("The request cannot be read: {}.", text::clip(&cause.to_string(), 400));
            ServerMessage::Refusal { id, error: Refusal::new(Code::BadInput, message) }
        }
    }
}

/// Sends the overview now, and from a thread of its own at each change, so that no slow request holds it up.
fn follow_changes(paths: &Paths) -> io::Result<()> {
    let mut listener = Listener::new(paths);
    let mut follower = Follower::new(paths.clone(), todojo_hosts::capabilities);
    let mut client = Client::default();
    client.update(&mut follower, true)?;
    std::thread::spawn(move || {
        loop {
            let rang = listener.wait(follow::poll_interval(&client.overview.board));
            if client.update(&mut follower, rang).is_err() {
                // The client has gone, though its end of our input may stay open.
                std::process::exit(0);
            }
            follower.sweep_if_due();
        }
    });
    Ok(())
}

/// What the client was last sent.
#[derive(Default)]
struct Client {
    is_greeted: bool,
    store_id: Option<String>,
    overview: Overview,
}

impl Client {
    fn update(&mut self, follower: &mut Follower, rang: bool) -> io::Result<()> {
        let sent = self.overview.clone();
        // A store that cannot be opened has no id. The overview then says why, until it can be.
        let store_id = follower.store_id().ok().or(self.store_id.clone());
        let is_new = !self.is_greeted || store_id != self.store_id;
        follower.refresh(&mut self.overview, rang || is_new, true);
        if is_new {
            (self.is_greeted, self.store_id) = (true, store_id.clone());
            let (version, now) = (env!("CARGO_PKG_VERSION").into(), system::now().wall);
            send(&ServerMessage::Hello { protocol: PROTOCOL, version, store_id, now })?;
        }
        if is_new || self.overview != sent {
            send(&ServerMessage::Overview { overview: self.overview.clone() })?;
        }
        Ok(())
    }
}

fn send(message: &ServerMessage) -> io::Result<()> {
    output::json_text(&serde_json::to_string(message)?)
}
