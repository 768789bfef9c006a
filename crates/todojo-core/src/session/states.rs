//! The state machine of a session.

use super::{Ask, Desk, Event, LastWords, Lease, Prompt, Turn, Wait};
use crate::{SessionId, Spent};

impl Desk<'_> {
    /// Applies an event of the session itself or, with `by`, of one of its subagents.
    pub fn observe(&mut self, event: Event, by: Option<&SessionId>) {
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
            self.begin_wait(ask, by);
        }
        match by {
            Some(child) => self.follow_child(event, child),
            None => self.follow_turn(event),
        }
        self.session.keep_going.observe(event, by.is_some(), self.now.wall);
        if matches!(self.session.lease, Lease::Lapsed(_)) {
            self.session.lease = Lease::None;
        }
        self.session.last_event = self.now.wall;
        self.session.lapsed_for = 0;
        self.sync(self.now.wall);
    }

    /// Decides what the time since the last event was.
    fn account_for_gap(&mut self, event: Event, by: Option<&SessionId>) {
        let session = &mut *self.session;
        if !session.is_busy() {
            return;
        }
        let last_event = session.last_event;
        let begins_anew = matches!(
            event,
            Event::Prompt(Prompt::User | Prompt::StopContinuation) | Event::Started { .. } | Event::Ended
        );
        let vouched_for = session.last_hook.is_some() && session.lease != Lease::None;
        if begins_anew && by.is_none() && (session.turn == Turn::Open || event == Event::Ended) {
            // The turn never reported its end, so nothing shows that it went on after its last event.
            session.working_children.clear();
            session.turn = Turn::Finished;
            self.recount(Spent::Work, None, last_event);
        } else if session.is_quiet(self.now.wall) && !vouched_for {
            self.recount(Spent::Work, Some(Spent::Unconfirmed), last_event);
        }
    }

    fn begin_wait(&mut self, ask: Ask, by: Option<&SessionId>) {
        let waits = &mut self.session.waits;
        let repeats =
            |wait: &Wait| wait.by.as_ref() == by && (wait.ask == ask || wait.ask != Ask::OpenQuestion);
        if !waits.iter().any(repeats) {
            waits.push(Wait { ask, since: self.now.wall, by: by.cloned() });
        }
        self.session.dismissed = false;
    }

    fn end_waits(&mut self, event: Event, by: Option<&SessionId>) {
        let reports_answers = self.session.id.host.reports_answers();
        let ends = |wait: &mut Wait| match event {
            Event::Asked(_) | Event::Compacted => false,
            Event::Prompt(Prompt::User | Prompt::StopContinuation) | Event::Started { .. } | Event::Ended
                if by.is_none() =>
            {
                true
            }
            _ if wait.ask == Ask::OpenQuestion => {
                wait.by.is_some() && wait.by.as_ref() == by && ends_turn(event)
            }
            Event::Answered { .. } | Event::PromptClosed if by.is_none() && !reports_answers => true,
            Event::ToolStarted | Event::ToolEnded { .. } | Event::Called if reports_answers => false,
            Event::Interrupted | Event::Failed if by.is_none() => true,
            _ => wait.by.as_ref() == by,
        };
        let ended: Vec<_> = self.session.waits.extract_if(.., ends).collect();
        let Some(asked_at) = ended.iter().find(|wait| wait.ask == Ask::Permission).map(|wait| wait.since)
        else {
            return;
        };
        // The host did not say when the user answered, or what.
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
        if self.session.waits.is_empty() {
            self.recount(Spent::Waiting, Some(kind), after);
        }
    }

    fn follow_child(&mut self, event: Event, child: &SessionId) {
        let children = &mut self.session.working_children;
        if ends_turn(event) {
            children.retain(|working| working != child);
        } else if begins_work(event) && !children.contains(child) {
            children.push(child.clone());
        }
    }

    fn follow_turn(&mut self, event: Event) {
        let now = self.now.wall;
        let session = &mut *self.session;
        let turn = match event {
            _ if begins_work(event) => Turn::Open,
            Event::TurnEnded(end) if end.last_words == LastWords::Request => Turn::Asked,
            Event::TurnEnded(_) => Turn::Finished,
            Event::Interrupted => Turn::Interrupted,
            Event::Failed => Turn::Failed,
            _ => session.turn,
        };
        // Some hosts follow an interrupt or an error with a plain end of turn.
        let echo =
            matches!(event, Event::TurnEnded(_)) && matches!(session.turn, Turn::Interrupted | Turn::Failed);
        if turn != session.turn && !echo {
            session.turn = turn;
            session.turn_at = now;
        }
        match event {
            Event::Prompt(Prompt::User | Prompt::StopContinuation) => {
                session.turn_at = now;
                session.touched = false;
                session.unclaimed.0.clear();
                session.dismissed = false;
                session.tools_since_touch = 0;
            }
            Event::ToolEnded { .. } => {
                session.tools_since_touch = session.tools_since_touch.saturating_add(1)
            }
            Event::Started { resumed: true } | Event::Compacted => session.owed_plan = true,
            Event::Interrupted | Event::Failed => session.working_children.clear(),
            _ => {}
        }
        if event == Event::Ended || (session.parent.is_some() && ends_turn(event)) {
            self.end(now);
        }
    }
}

fn begins_work(event: Event) -> bool {
    matches!(event, Event::Prompt(_) | Event::ToolStarted | Event::Called)
}

fn ends_turn(event: Event) -> bool {
    matches!(event, Event::TurnEnded(_) | Event::Interrupted | Event::Failed | Event::Ended)
}
