//! One plan in full, and plans in a list.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Peek, Row, TaskView};
use crate::plan::{Actor, Plan, PlanStatus, Revision, Status};
use crate::session::{Session, State};
use crate::{Activity, Millis, PlanId, Records, Settings, Spent, TaskId, Timer, text};

/// All that is shown of one plan.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PlanDetail {
    /// Its state, focus task, session and counts, as on the board.
    pub row: Row,
    pub created_at: Millis,
    pub parallel: bool,
    /// Whether to offer to move it to history, and to bring it back.
    pub can_clear: bool,
    pub can_restore: bool,
    pub waiting: Timer,
    pub unconfirmed: Timer,
    /// "5 completed · 1 active · 5 queued · 1 skipped".
    pub tally: String,
    /// The focus task and the next two, or recent ones when nothing is queued.
    pub cards: Vec<TaskView>,
    pub tasks: Vec<TaskView>,
    /// From its first interval to its last, or to now while `span_end` is none. None without intervals.
    pub span_start: Option<Millis>,
    pub span_end: Option<Millis>,
    /// When an answer or an edit will reach the agent.
    pub delivery: String,
}

impl PlanDetail {
    pub fn new(records: &Records, plan: &Plan, settings: &Settings) -> Self {
        let (session, now) = (records.owner(plan), records.now.wall);
        let mut row = Row::new(session, Some(plan), settings, now);
        let children =
            records.sessions.values().filter(|child| child.parent.is_some() && child.parent == plan.session);
        let children = children.filter(|_| plan.status == PlanStatus::Active);
        row.children = children
            .filter_map(|child| {
                Some(Row::new(Some(child), Some(records.current_plan(&child.id)?), settings, now))
            })
            .collect();
        let intervals = || plan.tasks.iter().flat_map(|task| &task.timeline.0);
        let others = Peek::new(plan, if row.task.is_some() { 2 } else { 3 });
        Self {
            created_at: plan.created_at,
            parallel: plan.flags.parallel,
            can_clear: plan.status == PlanStatus::Active,
            can_restore: plan.status == PlanStatus::Abandoned,
            waiting: plan.total(Spent::Waiting),
            unconfirmed: plan.total(Spent::Unconfirmed),
            tally: text::tally(
                Status::VARIANTS.iter().map(|&status| (plan.count(status), status.word())),
                " · ",
            ),
            cards: row.task.iter().cloned().chain(others.tasks).collect(),
            tasks: plan.tasks.iter().map(|task| TaskView::new(plan, task)).collect(),
            span_start: intervals().map(|interval| interval.start).min(),
            span_end: intervals()
                .map(|i| i.end)
                .collect::<Option<Vec<_>>>()
                .and_then(|ends| ends.into_iter().max()),
            delivery: match session.filter(|session| session.drives(plan)).map(Session::state) {
                Some(State::Working | State::NeedsYou) => "The agent is told at its next step.",
                Some(State::Stopped) => "The agent is stopped, so this arrives with your next prompt.",
                Some(State::Ended) => "The session has ended, so this arrives when you resume it.",
                None => "No agent is following this plan. The next one to work on it is told.",
            }
            .into(),
            row,
        }
    }
}

/// A plan as an entry of the history.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Summary {
    pub id: PlanId,
    pub name: String,
    pub status: PlanStatus,
    pub progress: String,
    pub work: Option<Timer>,
    pub folder: Option<String>,
    pub created_at: Millis,
    pub unseen: bool,
}

impl Summary {
    pub fn new(plan: &Plan) -> Self {
        Self {
            id: plan.id.clone(),
            name: plan.name().into(),
            status: plan.status,
            progress: plan.progress(),
            work: plan.work(),
            folder: plan.location.as_ref().map(|location| location.name().into()),
            created_at: plan.created_at,
            unseen: plan.unseen,
        }
    }
}

/// A line of a plan's history.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EventView {
    pub at: Millis,
    pub actor: Actor,
    /// None for what concerns the whole plan or its session.
    pub task: Option<TaskId>,
    pub text: String,
}

impl EventView {
    /// Newest first.
    pub fn merge(revisions: &[Revision], activity: &[Activity]) -> Vec<Self> {
        let logged = activity.iter().map(|a| Self {
            at: a.at,
            actor: Actor::System,
            task: None,
            text: a.text.clone(),
        });
        let changed = revisions.iter().flat_map(|revision| {
            let Revision { at, actor, .. } = *revision;
            revision.changes.iter().map(move |change| Self {
                at,
                actor,
                task: change.task(),
                text: change.words(),
            })
        });
        let mut events: Vec<_> = logged.chain(changed).collect();
        events.sort_by_key(|event| event.at);
        events.reverse();
        events
    }
}
