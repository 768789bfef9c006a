//! One line of the board: a session, a plan, or mostly both.

use serde::{Deserialize, Serialize};

use super::{LocationView, Phrase, RowState, SessionView, TaskView};
use crate::plan::{Plan, PlanStatus, Status};
use crate::session::{Ask, QUIET, Session, State, TurnState};
use crate::{Location, MINUTE, Millis, PlanId, Records, SessionId, Settings, Timer, text};

/// Past this many tasks a segment each would be too thin to see, so neighbours merge.
const MAX_SEGMENTS: usize = 60;
const PEEK_TASKS: usize = 3;
/// A row says that its plan is out of date after `QUIET` and this many tool calls without a write.
const TOOLS_BEFORE_STALE: u32 = 10;

/// One line of the board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Row {
    /// Stays the same while the row does.
    pub key: String,
    pub state: RowState,
    /// The focus task's title, "All done: …" or "No plan".
    pub headline: String,
    pub task: Option<TaskView>,
    /// The focus task's work, or the plan's once that is done.
    pub timer: Option<Timer>,
    /// Empty for a finished plan.
    pub status: Phrase,
    /// One word or two for a narrow list.
    pub short_status: String,
    /// Further facts, such as "2 subagents" or "agent not told yet".
    pub remarks: Vec<String>,
    /// Where its plan was made, or else where its session works.
    pub location: Option<LocationView>,
    pub session: Option<SessionView>,
    pub plan: Option<PlanBrief>,
    /// Its subagents.
    pub children: Vec<Row>,
}

/// As much of a plan as a row shows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PlanBrief {
    pub id: PlanId,
    pub name: String,
    pub status: PlanStatus,
    pub version: u32,
    /// `5/11`.
    pub progress: String,
    pub work: Option<Timer>,
    pub segments: Vec<Segment>,
    pub peek: Peek,
}

/// A run of tasks of one status in a progress bar.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Segment {
    pub status: Status,
    pub tasks: u32,
}

/// What the count opens: the queue, or the latest finished tasks when nothing is queued.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Peek {
    pub is_history: bool,
    pub tasks: Vec<TaskView>,
    /// "2 more queued · 5 completed".
    pub rest: String,
}

impl Peek {
    pub(super) fn new(plan: &Plan, most: usize) -> Self {
        let focus = plan.focus().map(|task| task.id);
        let others = |status| plan.with_status(status).filter(move |task| Some(task.id) != focus);
        let mut tasks: Vec<_> = others(Status::Queued).take(most).collect();
        let is_history = tasks.is_empty();
        if is_history {
            tasks = plan.tasks.iter().rev().filter(|task| Some(task.id) != focus).collect();
            tasks.sort_by_key(|task| std::cmp::Reverse(task.status_at));
            tasks.truncate(most);
        }
        let rest = [Status::Queued, Status::Active, Status::Blocked, Status::Completed, Status::Skipped].map(
            |status| {
                let shown = tasks.iter().filter(|task| task.status == status).count();
                let more = if shown > 0 { "more " } else { "" };
                (others(status).count() - shown, format!("{more}{}", status.word()))
            },
        );
        Self {
            is_history,
            rest: text::tally(rest.iter().map(|(count, words)| (*count, words.as_str())), " · "),
            tasks: tasks.into_iter().map(|task| TaskView::new(plan, task)).collect(),
        }
    }
}

impl PlanBrief {
    fn new(plan: &Plan) -> Self {
        let counted: Vec<_> =
            plan.tasks.iter().map(|task| task.status).filter(|s| *s != Status::Skipped).collect();
        let runs = counted.chunk_by(|a, b| a == b && counted.len() > MAX_SEGMENTS);
        Self {
            id: plan.id.clone(),
            name: plan.name().into(),
            status: plan.status,
            version: plan.version,
            progress: plan.progress(),
            work: plan.work(),
            segments: runs.map(|run| Segment { status: run[0], tasks: run.len() as u32 }).collect(),
            peek: Peek::new(plan, PEEK_TASKS),
        }
    }
}

impl Row {
    /// The row of a session's own plan. A finished plan keeps it until the next prompt.
    pub fn of_session(records: &Records, id: &SessionId, settings: &Settings) -> Option<Self> {
        let (session, plan) = (records.sessions.get(id)?, records.current_plan(id)?);
        let shows = plan.status == PlanStatus::Active
            || (plan.status == PlanStatus::Completed && session.plans.touched);
        shows.then(|| Row::new(Some(session), Some(plan), settings, records.now.wall))
    }

    pub fn new(session: Option<&Session>, plan: Option<&Plan>, settings: &Settings, now: Millis) -> Self {
        let focus = plan.and_then(|plan| Some(TaskView::new(plan, plan.focus()?)));
        let (state, short_status, status) = describe_state(session, plan, now);
        let key = plan.map(|plan| plan.id.to_string()).or(session.map(|session| session.id.to_string()));
        Self {
            key: key.unwrap_or_default(),
            state,
            headline: match (plan, &focus) {
                (None, _) => "No plan".into(),
                (Some(plan), None) => format!("All done: {}", plan.name()),
                (_, Some(task)) => task.title.clone(),
            },
            timer: focus.as_ref().map_or_else(|| plan?.work(), |task| task.work),
            task: focus,
            status,
            short_status: short_status.into(),
            remarks: session.map(|session| remarks(session, plan, state, now)).unwrap_or_default(),
            location: location(session, plan).map(Into::into),
            session: session.map(|session| SessionView::new(session, settings, now)),
            plan: plan.map(PlanBrief::new),
            children: Vec::new(),
        }
    }
}

pub(super) fn location<'a>(session: Option<&'a Session>, plan: Option<&'a Plan>) -> Option<&'a Location> {
    plan.map_or_else(|| session?.facts.location.as_ref(), |plan| plan.location.as_ref())
}

fn remarks(session: &Session, plan: Option<&Plan>, state: RowState, now: Millis) -> Vec<String> {
    let open = plan.filter(|plan| plan.status == PlanStatus::Active);
    let still_for =
        open.map(|plan| now - plan.updated_at.max(session.turn.changed_at)).filter(|still| *still > QUIET);
    let stale = still_for
        .filter(|_| state == RowState::Working && session.plans.tools_since_touch >= TOOLS_BEFORE_STALE);
    let remarks = [
        stale.map(|still| format!("plan not updated for {}", text::age(still))),
        open.filter(|plan| plan.outbox.unsent_edits().next().is_some()).map(|_| "agent not told yet".into()),
        match session.working_children.len() {
            0 => None,
            1 => Some("1 subagent".into()),
            count => Some(format!("{count} subagents")),
        },
        open.filter(|_| session.hooks.expected && session.hooks.last_at.is_none())
            .map(|_| "hooks are not running".into()),
    ];
    remarks.into_iter().flatten().collect()
}

/// The row's state, then its name in a word or two, then a whole phrase for it.
fn describe_state(
    session: Option<&Session>,
    plan: Option<&Plan>,
    now: Millis,
) -> (RowState, &'static str, Phrase) {
    let left = plan.map(|plan| format!(", {} left", plan.left())).unwrap_or_default();
    match plan.map(|plan| plan.status) {
        Some(PlanStatus::Completed) => return (RowState::Done, "Done", Phrase::default()),
        Some(PlanStatus::Abandoned) => {
            return (RowState::Ended, "Abandoned", Phrase::plain(format!("Abandoned{left}")));
        }
        _ => {}
    }
    let Some(session) = session.filter(|session| plan.is_none_or(|plan| session.drives(plan))) else {
        return (RowState::Stopped, "No agent", Phrase::plain(format!("No agent{left}")));
    };
    let since = |words: &str, at: Millis| match now - at {
        ..MINUTE => Phrase::plain(format!("{words}{left}")),
        _ => Phrase::timed(&format!("{words} "), at, format!(" ago{left}")),
    };
    if let Some(at) = session.ended_at {
        return (RowState::Ended, "Ended early", since("Ended early", at));
    }
    if let Some(wait) = session.waits.open.first() {
        let what = if wait.ask == Ask::Permission { ": permission" } else { ": question" };
        return (RowState::NeedsYou, "Needs you", Phrase::timed("Needs you for ", wait.since, what));
    }
    if let Some(due) = session.keep_going.countdown.filter(|due| *due > now) {
        return (RowState::Stopped, "Nudging", Phrase::timed("Keeps going in ", due, left));
    }
    let working = session.state() == State::Working && !session.is_quiet(now);
    let active = plan.and_then(|plan| plan.first(Status::Active));
    let blocked = plan.and_then(|plan| {
        plan.focus().filter(|t| t.status == Status::Blocked).or(plan.first(Status::Blocked))
    });
    if let Some(task) =
        blocked.filter(|task| active.is_none() && (!working || plan.and_then(|p| p.current) == Some(task.id)))
    {
        let is_focus = plan.and_then(Plan::focus).is_some_and(|focus| focus.id == task.id);
        let before = if is_focus { "Blocked ".into() } else { format!("{} blocked ", task.id) };
        let reason = task.reason.as_deref().map(|reason| format!(": {reason}")).unwrap_or_default();
        return (
            RowState::Blocked,
            "Blocked",
            Phrase::timed(&before, task.status_at, format!(" ago{reason}")),
        );
    }
    if working {
        let word = if active.is_some() && session.plans.touched { "Active" } else { "Working" };
        return (RowState::Working, word, Phrase::plain(word));
    }
    if session.state() == State::Working {
        return (
            RowState::Stopped,
            "Quiet",
            Phrase::timed("No activity for ", session.clock.last_event, left),
        );
    }
    let words = match session.turn.state {
        _ if session.keep_going.gave_up_at.is_some() => "Gave up nudging",
        TurnState::Asked => "Asked you something",
        TurnState::Interrupted => "Interrupted",
        TurnState::Failed => "API error",
        TurnState::NotBegun => "Idle",
        TurnState::Open | TurnState::Finished => "Stopped",
    };
    (RowState::Stopped, words, since(words, session.clock.proven_until()))
}
