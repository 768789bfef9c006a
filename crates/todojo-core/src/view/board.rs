//! Everything that is live, in the order in which it matters.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::row::location;
use super::{Row, RowState};
use crate::plan::{Plan, PlanStatus, Status, Task};
use crate::session::{Ask, Session, State};
use crate::settings::millis;
use crate::{MINUTE, Millis, Records, SessionId, Settings, text};

/// A row that has been stopped for this long folds away.
const IDLE: Millis = 15 * MINUTE;

/// The rows of all live sessions and unfinished plans.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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
    pub alerts: Vec<Alert>,
}

/// The most urgent state on the board, which the tray icon shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Attention {
    #[default]
    Idle,
    Working,
    NeedsYou,
}

/// Something worth one notification, for as long as it is true.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Alert {
    /// The same for one wait, block or finish, and different for the next.
    pub key: String,
    pub kind: AlertKind,
    pub since: Millis,
    pub title: String,
    pub body: String,
}

/// Which setting a notification falls under.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum AlertKind {
    Waiting,
    Finished,
}

impl Board {
    /// `records` holds the live sessions and plans, and those that finished a moment ago.
    pub fn new(records: &Records, unseen: u32, settings: &Settings) -> Self {
        let now = records.now.wall;
        let mut owned: BTreeMap<&SessionId, Vec<&Plan>> = BTreeMap::new();
        for plan in records.plans.values() {
            if let Some(owner) = &plan.session {
                owned.entry(owner).or_default().push(plan);
            }
        }
        let mut board = Board { unseen, ..Board::default() };
        let mut rows = Vec::new();
        let mut children: BTreeMap<SessionId, Vec<Row>> = BTreeMap::new();
        for session in records.sessions.values() {
            let plans = owned.remove(&session.id).unwrap_or_default();
            let root = records.ancestors(&session.id).pop();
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

        // By age within a state, so that rows keep their places while their agents work.
        rows.sort_by_key(|(session, plan, row)| {
            (row.state, plan.map_or((1, session.turn.changed_at), |plan| (0, plan.created_at)))
        });
        for (session, plan, mut row) in rows {
            row.children = children.remove(&session.id).unwrap_or_default();
            board.attention = match (board.attention, row.state) {
                (_, RowState::NeedsYou | RowState::Blocked) => Attention::NeedsYou,
                (Attention::Idle, RowState::Working) => Attention::Working,
                (attention, _) => attention,
            };
            let last_change = session.clock.proven_until().max(plan.map_or(0, |plan| plan.updated_at));
            let idle = row.state >= RowState::Stopped && now - last_change > IDLE;
            let fits = board.rows.len() < settings.window.max_rows as usize;
            if fits && !idle { board.rows.push(row) } else { board.folded.push(row) }
        }
        let count =
            |states: &[RowState]| board.folded.iter().filter(|row| states.contains(&row.state)).count();
        let counts = [
            (count(&[RowState::NeedsYou]), "waiting for you"),
            (count(&[RowState::Blocked]), "blocked"),
            (count(&[RowState::Working]), "working"),
            (count(&[RowState::Done]), "done"),
            (count(&[RowState::Stopped]), "idle"),
            (count(&[RowState::Ended]), "ended early"),
        ];
        board.folded_label = text::tally(counts, " · ");
        board
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty() && self.folded.is_empty()
    }

    pub fn into_rows(self) -> Vec<Row> {
        [self.rows, self.folded].concat()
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
    // Once a turn's plan is finished or gone, the session needs no row unless it waits for the user.
    let has_had_plan = session.plans.touched || plans.iter().any(|plan| session.drives(plan));
    let is_hidden = session.dismissed || session.anonymous || session.state() == State::Ended;
    let has_children = !session.working_children.is_empty();
    if rows.is_empty() && !is_hidden && (needs_you || has_children || !has_had_plan) {
        rows.push(None);
    }
    rows
}

/// The host and the folder, by which a notification names a session.
fn alert_subject(session: &Session, plan: Option<&Plan>) -> String {
    let folder = location(Some(session), plan).map(|at| format!(" in {}", text::clip(at.name(), 40)));
    format!("{}{}", session.host_label(), folder.unwrap_or_default())
}

fn waiting_alert(session: &Session, plan: Option<&Plan>, row: &Row) -> Option<Alert> {
    let headline = text::clip(&row.headline, 120);
    let (number, since, what, body) = match row.state {
        RowState::NeedsYou => {
            let wait = session.waits.open.first()?;
            let asks =
                if wait.ask == Ask::Permission { "It asks for permission" } else { "It has a question" };
            (
                wait.id.into(),
                wait.since,
                "needs you",
                plan.map_or(asks.into(), |_| format!("{asks}: {headline}")),
            )
        }
        RowState::Blocked => {
            let task =
                plan?.with_status(Status::Blocked).max_by_key(|task| task.status_at).filter(is_news)?;
            (
                task.status_at,
                task.status_at,
                "is blocked",
                text::clip(task.reason.as_ref().unwrap_or(&task.title), 200),
            )
        }
        RowState::Stopped => {
            let at = session.keep_going.gave_up_at?;
            (at, at, "has stopped", format!("ToDoJo gave up nudging: {headline}"))
        }
        _ => return None,
    };
    let (key, title) =
        (format!("{} {what} {number}", session.id), format!("{} {what}", alert_subject(session, plan)));
    Some(Alert { key, kind: AlertKind::Waiting, since, title, body })
}

fn finished_alert(session: &Session, plan: &Plan) -> Option<Alert> {
    let last = plan.tasks.iter().max_by_key(|task| task.status_at).filter(is_news)?;
    (plan.unseen && plan.status == PlanStatus::Completed).then(|| Alert {
        key: format!("{} finished {}", plan.id, last.status_at),
        kind: AlertKind::Finished,
        since: last.status_at,
        title: format!("{} is done", alert_subject(session, Some(plan))),
        body: text::clip(plan.name(), 160),
    })
}

/// The user needs no alert for a status that they set themselves.
fn is_news(task: &&Task) -> bool {
    task.pins.overruled.is_none()
}
