//! The state machine of a session.

use super::{Ask, Event, LastWords, Lease, Prompt, SessionWithPlans, TurnState};
use crate::{SessionId, Spent};

impl SessionWithPlans<'_> {
    /// Applies an event of the session itself or, with `by`, of one of its subagents.
    pub fn observe(&mut self, event: Event, by: Option<&SessionId>, call_id: Option<&str>) {
        let revives = matches!(
            event,
            Event::Started { .. } | Event::Prompt(_) | Event::ToolStarted | Event::Called | Event::Asked(_)
        );
        if event == Event::Noted || (self.session.ended_at.is_some() && !(revives && by.is_none())) {
            return;
        }
        self.session.ended_at = None;
        self.account_for_gap(event, by);
        self.drop_silent_chats();
        self.end_waits(event, by);
        if let Event::Asked(ask) = event {
            self.session.waits.begin(ask, by, call_id, self.now.wall);
            self.session.dismissed = false;
        }
        match by {
            Some(child) => self.follow_child(event, child),
            None => self.follow_turn(event),
        }
        self.session.keep_going.observe(event, by.is_some(), self.now.wall);
        if matches!(self.session.clock.lease, Lease::Lapsed(_)) {
            self.session.clock.lease = Lease::None;
        }
        self.session.clock.last_event = self.now.wall;
        self.session.clock.lapsed_for = 0;
        self.sync_timers(self.now.wall);
    }

    /// Decides what the time since the last event was.
    fn account_for_gap(&mut self, event: Event, by: Option<&SessionId>) {
        let session = &mut *self.session;
        if !session.is_busy() {
            return;
        }
        let last_event = session.clock.last_event;
        let begins_anew = matches!(
            event,
            Event::Prompt(Prompt::User | Prompt::StopContinuation) | Event::Started { .. } | Event::Ended
        );
        let vouched_for = session.hooks.last_at.is_some() && session.clock.lease != Lease::None;
        if begins_anew && by.is_none() && (session.turn.state == TurnState::Open || event == Event::Ended) {
            // The turn never reported its end, so only the time up to its last event is proven.
            session.working_children.clear();
            session.turn.state = TurnState::Finished;
            self.recount(Spent::Work, None, last_event);
        } else if session.is_quiet(self.now.wall) && !vouched_for {
            self.recount(Spent::Work, Some(Spent::Unconfirmed), last_event);
        }
    }

    fn end_waits(&mut self, event: Event, by: Option<&SessionId>) {
        let ended = self.session.waits.end(event, by, self.session.capabilities.reports_answers);
        let Some(asked_at) = ended.iter().find(|wait| wait.ask == Ask::Permission).map(|wait| wait.since)
        else {
            return;
        };
        // Where the host does not report the answer, the event that follows it tells what the wait was.
        let (kind, after) = match event {
            Event::ToolEnded { duration: Some(ran) } => {
                (Spent::Work, (self.now.wall - ran.max(0)).max(asked_at))
            }
            Event::ToolEnded { duration: None } => (Spent::Unconfirmed, asked_at),
            Event::ToolStarted | Event::Called | Event::TurnEnded(_) => {
                self.session.keep_going.refused = true;
                (Spent::Unconfirmed, asked_at)
            }
            Event::PromptClosed => {
                self.session.keep_going.grant_unproven = true;
                return;
            }
            _ => return,
        };
        if self.session.waits.open.is_empty() {
            self.recount(Spent::Waiting, Some(kind), after);
        }
    }

    fn follow_child(&mut self, event: Event, child: &SessionId) {
        let children = &mut self.session.working_children;
        if event.ends_turn() {
            children.retain(|working| working != child);
        } else if event.begins_work() && !children.contains(child) {
            children.push(child.clone());
        }
    }

    fn follow_turn(&mut self, event: Event) {
        let now = self.now.wall;
        let session = &mut *self.session;
        let turn = match event {
            _ if event.begins_work() => TurnState::Open,
            Event::TurnEnded(end) if end.last_words == LastWords::Request => TurnState::Asked,
            Event::TurnEnded(_) => TurnState::Finished,
            Event::Interrupted => TurnState::Interrupted,
            Event::Failed => TurnState::Failed,
            _ => session.turn.state,
        };
        // Some hosts follow an interrupt or an error with a plain end of turn.
        let echo = matches!(event, Event::TurnEnded(_))
            && matches!(session.turn.state, TurnState::Interrupted | TurnState::Failed);
        if turn != session.turn.state && !echo {
            session.turn.state = turn;
            session.turn.changed_at = now;
        }
        match event {
            Event::Prompt(Prompt::User | Prompt::StopContinuation) => {
                session.turn.changed_at = now;
                session.plans.touched = false;
                session.clock.unclaimed.0.clear();
                session.dismissed = false;
                session.plans.tools_since_touch = 0;
            }
            Event::ToolEnded { .. } => {
                session.plans.tools_since_touch = session.plans.tools_since_touch.saturating_add(1)
            }
            Event::Started { resumed: true } | Event::Compacted => session.plans.recap_due = true,
            Event::Interrupted | Event::Failed => session.working_children.clear(),
            _ => {}
        }
        if event == Event::Ended || (session.parent.is_some() && event.ends_turn()) {
            self.end(now);
        }
    }
}
