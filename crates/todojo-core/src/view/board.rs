//! Everything that is live, in the order in which it matters.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Row, Tone};
use crate::plan::{Plan, PlanStatus, Status, Task};
use crate::session::{Ask, Session, State};
use crate::settings::millis;
use crate::{Ledger, MINUTE, Millis, SessionId, Settings, text};

/// A row that has been stopped for this long folds away.
const IDLE: Millis = 15 * MINUTE;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Board {
    pub rows: Vec<Row>,
    /// Rows that are idle or past the limit.
    pub folded: Vec<Row>,
    /// "8 idle · 1 ended early", or empty.
    pub folded_label: String,
    pub attention: Attention,
    /// Finished plans that the user has not opened, counted up to 100.
    pub unseen: u32,
    #[serde(skip)]
    pub alerts: Vec<Alert>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Attention {
    #[default]
    Idle,
    Working,
    NeedsYou,
}

/// Something worth one notification, for as long as it is true.
#[derive(Clone, Debug, PartialEq)]
pub struct Alert {
    /// The same for one wait, block or finish, and different for the next.
    pub key: String,
    pub kind: AlertKind,
    pub since: Millis,
    pub title: String,
    pub body: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AlertKind {
    Waiting,
    Finished,
}

impl Board {
    /// `ledger` holds the live sessions and plans, and those that finished a moment ago.
    pub fn new(ledger: &Ledger, unseen: u32, settings: &Settings) -> Self {
        let now = ledger.now.wall;
        let mut owned: BTreeMap<&SessionId, Vec<&Plan>> = BTreeMap::new();
        for plan in ledger.plans.values() {
            if let Some(owner) = &plan.session {
                owned.entry(owner).or_default().push(plan);
            }
        }
        let mut board = Board { unseen, ..Board::default() };
        let mut rows = Vec::new();
        let mut children: BTreeMap<SessionId, Vec<Row>> = BTreeMap::new();
        for session in ledger.sessions.values() {
            let plans = owned.remove(&session.id).unwrap_or_default();
            let root = ledger.ancestors(&session.id).pop();
            for plan in shown(session, &plans, settings, now) {
                let row = Row::new(Some(session), plan, settings, now);
                board.alerts.extend(waiting_alert(session, plan, &row).filter(|_| root.is_none()));
                match &root {
                    Some(root) => children.entry(root.clone()).or_default().extend(plan.map(|_| row)),
                    None => rows.push((session, plan, row)),
                }
            }
            board.alerts.extend(plans.iter().filter_map(|plan| finished_alert(session, plan)));
        }

        // By age within a tone, so that rows keep their places while their agents work.
        rows.sort_by_key(|(session, plan, row)| {
            (row.tone, plan.map_or((1, session.turn_at), |plan| (0, plan.created_at)))
        });
        for (session, plan, mut row) in rows {
            row.children = children.remove(&session.id).unwrap_or_default();
            board.attention = match (board.attention, row.tone) {
                (_, Tone::NeedsYou | Tone::Blocked) => Attention::NeedsYou,
                (Attention::Idle, Tone::Working) => Attention::Working,
                (attention, _) => attention,
            };
            let last_change = session.stopped_at().max(plan.map_or(0, |plan| plan.updated_at));
            let idle = row.tone >= Tone::Stopped && now - last_change > IDLE;
            let fits = board.rows.len() < settings.window.max_rows as usize;
            if fits && !idle { board.rows.push(row) } else { board.folded.push(row) }
        }
        let count = |tones: &[Tone]| board.folded.iter().filter(|row| tones.contains(&row.tone)).count();
        let counts = [
            (count(&[Tone::NeedsYou]), "waiting for you"),
            (count(&[Tone::Blocked]), "blocked"),
            (count(&[Tone::Working]), "working"),
            (count(&[Tone::Done]), "done"),
            (count(&[Tone::Stopped]), "idle"),
            (count(&[Tone::Ended]), "ended early"),
        ];
        board.folded_label = text::tally(counts, " · ");
        board
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty() && self.folded.is_empty()
    }

    pub fn all_rows(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().chain(&self.folded)
    }
}

/// The plans of a session that get a row, with none for a row that says there is no plan.
fn shown<'a>(
    session: &Session,
    plans: &[&'a Plan],
    settings: &Settings,
    now: Millis,
) -> Vec<Option<&'a Plan>> {
    let needs_you = session.state() == State::NeedsYou;
    let lingers = |plan: &Plan| {
        plan.unseen
            && !needs_you
            && (0..millis(settings.window.hide_delay_seconds)).contains(&(now - plan.updated_at))
    };
    let shows = |plan: &&&Plan| match plan.status {
        PlanStatus::Active => !plan.dismissed || (needs_you && !session.dismissed),
        PlanStatus::Completed => !plan.dismissed && lingers(plan),
        PlanStatus::Abandoned => false,
    };
    let mut rows: Vec<_> = plans.iter().filter(shows).map(|plan| Some(*plan)).collect();
    // A turn that has seen its plan finish or go has nothing more to show, unless it asks for the user.
    let has_had_plan = session.touched || plans.iter().any(|plan| session.drives(plan));
    let is_hidden = session.dismissed || session.anonymous || session.state() == State::Ended;
    let has_children = !session.working_children.is_empty();
    if rows.is_empty() && !is_hidden && (needs_you || has_children || !has_had_plan) {
        rows.push(None);
    }
    rows
}

fn alert_place(session: &Session) -> String {
    let folder = session.facts.cwd.as_deref().and_then(super::folder);
    let place = folder.map(|folder| format!(" in {}", text::clip(&folder, 40)));
    format!("{}{}", session.id.host.label(), place.unwrap_or_default())
}

fn waiting_alert(session: &Session, plan: Option<&Plan>, row: &Row) -> Option<Alert> {
    let headline = text::clip(&row.headline, 120);
    let (since, what, body) = match row.tone {
        Tone::NeedsYou => {
            let wait = session.waits.first()?;
            let asks =
                if wait.ask == Ask::Permission { "It asks for permission" } else { "It has a question" };
            (wait.since, "needs you", plan.map_or(asks.into(), |_| format!("{asks}: {headline}")))
        }
        Tone::Blocked => {
            let task =
                plan?.with_status(Status::Blocked).max_by_key(|task| task.status_at).filter(is_news)?;
            (task.status_at, "is blocked", text::clip(task.reason.as_ref().unwrap_or(&task.title), 200))
        }
        Tone::Stopped => {
            (session.keep_going.gave_up_at?, "has stopped", format!("ToDoJo gave up nudging: {headline}"))
        }
        _ => return None,
    };
    let (key, title) = (format!("{} {what} {since}", session.id), format!("{} {what}", alert_place(session)));
    Some(Alert { key, kind: AlertKind::Waiting, since, title, body })
}

fn finished_alert(session: &Session, plan: &Plan) -> Option<Alert> {
    let last = plan.tasks().max_by_key(|task| task.status_at).filter(is_news)?;
    (plan.unseen && plan.status == PlanStatus::Completed).then(|| Alert {
        key: format!("{} finished {}", plan.id, last.status_at),
        kind: AlertKind::Finished,
        since: last.status_at,
        title: format!("{} is done", alert_place(session)),
        body: text::clip(plan.name(), 160),
    })
}

/// The user needs no alert for a status that they set themselves.
fn is_news(task: &&Task) -> bool {
    task.pins.overruled.is_none()
}
