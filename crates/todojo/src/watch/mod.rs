//! `watch`: the board in a terminal, or the feed of changes as JSON Lines.

mod draw;

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use clap::Args;
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use serde_json::Value;
use todojo_core::Refusal;
use todojo_core::api::Request;
use todojo_core::view::{Overview, PlanDetail, Row};
use todojo_store::doorbell::Listener;
use todojo_store::{Store, system};

use crate::commands::events;
use crate::output;

/// Moves the timers, and covers a missed ring.
const TICK: Duration = Duration::from_secs(1);

#[derive(Args)]
pub struct Options {
    /// Print a line of JSON for each change instead
    #[arg(long)]
    json: bool,
}

/// What is on screen.
#[derive(Default)]
struct WatchState {
    rows: Vec<Row>,
    /// The key of the row whose tasks are listed, once the user has picked one.
    picked: Option<String>,
    detail: Option<PlanDetail>,
    /// Lines that the user has scrolled the tasks by, from where the focus task is in view.
    scroll: isize,
    error: Option<String>,
}

impl Options {
    pub fn run(self, store: &mut Store) -> anyhow::Result<()> {
        let mut listener = Listener::new(store.paths());
        if self.json {
            return stream(store, &mut listener);
        }
        anyhow::ensure!(
            io::stdout().is_terminal(),
            "watch needs a terminal. For a program, use `todojo watch --json`."
        );
        let mut terminal = ratatui::try_init()?;
        let outcome = show(&mut terminal, store, &mut listener);
        ratatui::try_restore()?;
        outcome
    }
}

fn stream(store: &mut Store, listener: &mut Listener) -> anyhow::Result<()> {
    let change = |event: &Value| event["change"].as_i64().unwrap_or_default();
    let latest = |store: &mut Store| anyhow::Ok(events::feed(store, 0, 1)?.first().map_or(0, change));
    let mut cursor = latest(store)?;
    loop {
        if !listener.wait(TICK) {
            store.sweep()?;
        }
        // The numbers start again if the store is replaced.
        cursor = cursor.min(latest(store)?);
        for event in events::feed(store, cursor, u32::MAX)? {
            output::json_text(&event.to_string())?;
            cursor = change(&event);
        }
    }
}

fn show(terminal: &mut DefaultTerminal, store: &mut Store, listener: &mut Listener) -> anyhow::Result<()> {
    let input = forward_input(listener);
    let colours = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let mut state = WatchState::default();
    loop {
        state.error = state.read(store).err().map(|refusal| refusal.message);
        terminal.draw(|frame| draw::screen(frame, &state, system::now().wall, colours))?;
        listener.wait(TICK);
        for event in input.try_iter() {
            let Event::Key(key) = event? else { continue };
            match key.code {
                _ if key.kind == KeyEventKind::Release => {}
                KeyCode::Esc | KeyCode::Char('q') => return Ok(()),
                KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => return Ok(()),
                KeyCode::Down | KeyCode::Char('j') => state.pick(1),
                KeyCode::Up | KeyCode::Char('k') => state.pick(-1),
                KeyCode::PageDown => state.scroll_by(10),
                KeyCode::PageUp => state.scroll_by(-10),
                _ => {}
            }
        }
    }
}

/// Keys and resizes wake the same wait as the doorbell.
fn forward_input(listener: &Listener) -> Receiver<io::Result<Event>> {
    let (sender, receiver) = mpsc::channel();
    let waker = listener.waker();
    std::thread::spawn(move || {
        while sender.send(event::read()).is_ok() {
            let _ = waker.try_send(());
        }
    });
    receiver
}

impl WatchState {
    fn read(&mut self, store: &mut Store) -> Result<(), Refusal> {
        self.rows = store.ask::<Overview>(Request::Overview)?.board.into_rows();
        let plan = self.rows.get(self.position()).and_then(|row| row.plan.as_ref());
        self.detail = plan.map(|plan| store.ask(Request::Detail { plan: plan.id.clone() })).transpose()?;
        Ok(())
    }

    fn position(&self) -> usize {
        self.rows.iter().position(|row| Some(&row.key) == self.picked.as_ref()).unwrap_or_default()
    }

    fn pick(&mut self, step: isize) {
        if let Some(row) =
            self.position().checked_add_signed(step).and_then(|position| self.rows.get(position))
        {
            self.picked = Some(row.key.clone());
            self.scroll = 0;
        }
    }

    fn scroll_by(&mut self, lines: isize) {
        let (before, count) =
            self.detail.as_ref().map_or((0, 0), |detail| (focus_position(detail), detail.tasks.len()));
        self.scroll = (self.scroll + lines).clamp(-(before as isize), (count - before) as isize);
    }
}

fn focus_position(detail: &PlanDetail) -> usize {
    let focus = detail.row.task.as_ref().map(|task| task.id);
    detail.tasks.iter().position(|task| Some(task.id) == focus).unwrap_or_default()
}
