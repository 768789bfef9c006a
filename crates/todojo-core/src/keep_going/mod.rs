//! Whether to nudge an agent that stopped with work left. When in doubt, it is left alone.

mod wording;

use serde::{Deserialize, Serialize};
use strum::{EnumMessage, IntoStaticStr};

pub use wording::{NUDGE_MARK, classify_last_words, classify_prompt};

use crate::plan::{Plan, PlanStatus, Status};
use crate::session::{Event, LastWords, Prompt, Session, TurnEnd, TurnState};
use crate::settings::{KeepGoingSettings, millis};
use crate::{Millis, PlanId, TaskId};

/// A session's record of nudges. It is stored, because each hook is a new process.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct KeepGoing {
    /// The user's choice for this session, which comes before the setting.
    pub choice: Option<bool>,
    /// When the pending nudge is due.
    pub countdown: Option<Millis>,
    pub last: Option<Nudge>,
    pub since_prompt: u32,
    /// Nudges in a row that have not been followed by progress.
    pub fruitless: u32,
    /// A nudge has already asked for the tasks that are queued behind a blocked one.
    pub asked_past_block: bool,
    /// A permission was refused, or may have been, since the user's last prompt.
    pub refused: bool,
    /// A permission prompt has closed, and only its tool's result would show that it was granted.
    pub grant_unproven: bool,
    pub cancelled: bool,
    pub interrupted_at: Option<Millis>,
    pub gave_up_at: Option<Millis>,
}

/// A nudge that was sent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Nudge {
    pub at: Millis,
    pub plan: PlanId,
    /// The tasks whose completion would be progress.
    pub open: Vec<TaskId>,
}

/// What to do at the end of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    Nudge { wait: Millis },
    Hold(Reason),
    GiveUp(Reason),
}

/// Why there is no nudge. `todojo events` gives its name, and people read its message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumMessage, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Reason {
    #[strum(message = "keep going is off")]
    Off,
    #[strum(message = "no task is left")]
    NothingLeft,
    #[strum(message = "the plan is abandoned")]
    Abandoned,
    #[strum(message = "it is a subagent")]
    Subagent,
    #[strum(message = "the agent is on the skip list")]
    SkippedAgent,
    #[strum(message = "the host cannot be continued here")]
    CannotContinue,
    #[strum(message = "you interrupted it")]
    Interrupted,
    #[strum(message = "the model's API failed")]
    ApiError,
    #[strum(message = "a permission was not granted")]
    PermissionRefused,
    #[strum(message = "you cancelled the countdown")]
    Cancelled,
    #[strum(message = "there was new activity")]
    NewActivity,
    #[strum(message = "it asked you something")]
    WaitingForUser,
    #[strum(message = "its last message may be meant for you")]
    Unclear,
    #[strum(message = "background work is running")]
    BackgroundWork,
    #[strum(message = "the host is in planning mode")]
    PlanningMode,
    #[strum(message = "it has not touched the plan since your prompt")]
    PlanUntouched,
    #[strum(message = "what is left is blocked")]
    Blocked,
    #[strum(message = "nudges brought no progress")]
    NoProgress,
    #[strum(message = "the limit of nudges per prompt is reached")]
    PromptLimit,
    #[strum(message = "the wait would outlast the host's hook")]
    HookTimeout,
}

/// The one decision, for every host, at the end of a turn that `session` has already observed.
pub fn decide(
    session: &Session,
    plan: Option<&Plan>,
    end: TurnEnd,
    settings: &KeepGoingSettings,
    now: Millis,
) -> Decision {
    let record = &session.keep_going;
    if !record.is_on(settings) {
        return Decision::Hold(Reason::Off);
    }
    let Some(plan) = plan.filter(|plan| plan.left() > 0) else { return Decision::Hold(Reason::NothingLeft) };
    let skipped = |agent: &String| settings.skip_agents.iter().any(|skip| skip.eq_ignore_ascii_case(agent));
    let just_interrupted =
        record.interrupted_at.is_some_and(|at| now - at < millis(settings.after_interrupt_seconds));
    let may_pass_block = plan.first(Status::Queued).is_some() && !record.asked_past_block;
    let guards = [
        (plan.status == PlanStatus::Abandoned, Reason::Abandoned),
        (session.parent.is_some(), Reason::Subagent),
        (session.facts.agent.as_ref().is_some_and(skipped), Reason::SkippedAgent),
        (end.max_wait.is_none() || session.ended_at.is_some(), Reason::CannotContinue),
        (session.turn.state == TurnState::Interrupted || just_interrupted, Reason::Interrupted),
        (session.turn.state == TurnState::Failed, Reason::ApiError),
        (record.refused, Reason::PermissionRefused),
        (record.cancelled, Reason::Cancelled),
        (end.last_words == LastWords::Request || !session.waits.open.is_empty(), Reason::WaitingForUser),
        (end.background_work || !session.working_children.is_empty(), Reason::BackgroundWork),
        (end.planning_mode, Reason::PlanningMode),
        (!session.plans.touched, Reason::PlanUntouched),
        (is_behind_block(plan) && !may_pass_block, Reason::Blocked),
        (end.last_words == LastWords::Unclear, Reason::Unclear),
    ];
    if let Some((_, reason)) = guards.into_iter().find(|(applies, _)| *applies) {
        return Decision::Hold(reason);
    }

    let fruitless = record.fruitless_by(plan);
    let cooldown = millis(settings.cooldown_seconds * settings.backoff_factor.powi(fruitless as i32));
    let cooled_in = record.last.as_ref().map_or(0, |last| cooldown.saturating_sub(now - last.at));
    let wait = millis(settings.countdown_seconds).max(cooled_in);
    if fruitless >= settings.max_without_progress {
        Decision::GiveUp(Reason::NoProgress)
    } else if record.since_prompt >= settings.max_per_prompt {
        Decision::GiveUp(Reason::PromptLimit)
    } else if Some(wait) > end.max_wait {
        Decision::GiveUp(Reason::HookTimeout)
    } else {
        Decision::Nudge { wait }
    }
}

fn is_behind_block(plan: &Plan) -> bool {
    plan.first(Status::Active).is_none() && plan.first(Status::Blocked).is_some()
}

impl KeepGoing {
    pub fn is_on(&self, settings: &KeepGoingSettings) -> bool {
        self.choice.unwrap_or(settings.enabled)
    }

    pub(crate) fn observe(&mut self, event: Event, by_child: bool, now: Millis) {
        match event {
            Event::Answered { refused: true } => self.refused = true,
            Event::ToolEnded { .. } => self.grant_unproven = false,
            Event::ToolStarted | Event::Called | Event::TurnEnded(_) => self.refused |= self.grant_unproven,
            _ if by_child => {}
            Event::Interrupted => self.interrupted_at = Some(now),
            Event::Prompt(prompt @ (Prompt::User | Prompt::StopContinuation)) => {
                let choice = if prompt == Prompt::User { self.choice } else { Some(false) };
                *self = Self {
                    choice,
                    last: self.last.take(),
                    interrupted_at: self.interrupted_at,
                    ..Self::default()
                };
            }
            _ => {}
        }
    }

    /// Counts a nudge against the bounds, and returns its text.
    pub(crate) fn record(&mut self, plan: &Plan, now: Millis) -> Option<String> {
        let text = wording::nudge(plan)?;
        let fruitless = self.fruitless_by(plan);
        self.asked_past_block = is_behind_block(plan) || (self.asked_past_block && fruitless > 0);
        self.fruitless = fruitless + 1;
        self.since_prompt += 1;
        self.gave_up_at = None;
        let open = plan.tasks.iter().filter(|task| task.status.is_open()).map(|task| task.id).collect();
        self.last = Some(Nudge { at: now, plan: plan.id.clone(), open });
        Some(text)
    }

    /// Only completing a task that was open at the last nudge is progress.
    fn fruitless_by(&self, plan: &Plan) -> u32 {
        let progressed = self.last.as_ref().is_some_and(|last| {
            last.plan == plan.id
                && plan.with_status(Status::Completed).any(|task| last.open.contains(&task.id))
        });
        if progressed { 0 } else { self.fruitless }
    }

    pub(crate) fn shift(&mut self, by: Millis) {
        let last = self.last.as_mut().map(|last| &mut last.at);
        [last, self.interrupted_at.as_mut(), self.gave_up_at.as_mut()]
            .into_iter()
            .flatten()
            .for_each(|at| *at += by);
    }
}
