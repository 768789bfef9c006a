//! Takes a session's messages out to its agent: those about itself, and those about each of its plans.

use super::Records;
use crate::SessionId;
use crate::outbox::{self, Message, Notice, Outbox, Receipt};
use crate::plan::PlanStatus;
use crate::session::{Event, Session, TurnState};

/// Edits that would take a reply past this many bytes wait for the next.
const ROOM: usize = 600;
/// A recap with the user's instructions belongs in one piece, so it gets more.
const ROOM_FOR_RECAP: usize = 6000;

impl Records {
    pub(super) fn outboxes(&mut self, id: &SessionId) -> impl Iterator<Item = &mut Outbox> {
        let plans = self.plans.values_mut().filter(move |plan| plan.session.as_ref() == Some(id));
        self.sessions
            .get_mut(id)
            .map(|session| &mut session.outbox)
            .into_iter()
            .chain(plans.map(|plan| &mut plan.outbox))
    }

    fn messages(&mut self, id: &SessionId) -> impl Iterator<Item = &mut Message> {
        self.outboxes(id).flat_map(|outbox| outbox.iter_mut())
    }

    pub(super) fn has_due_messages(&mut self, id: &SessionId) -> bool {
        let now = self.now.wall;
        self.messages(id).any(|message| message.is_due(now))
    }

    /// Words the messages that are due, and leaves the receipt for them in `self.receipt`.
    pub(super) fn offer(&mut self, id: &SessionId) -> Option<String> {
        let now = self.now.wall;
        // Two replies in one millisecond must not share a receipt.
        let offered_at =
            self.messages(id).filter_map(|message| Some(message.offered_at? + 1)).fold(now, i64::max);
        let session = self.sessions.get_mut(id)?;
        let current = session.plans.current.clone();
        let mut sentences = Vec::new();
        let own = pick(&mut session.outbox, now, offered_at, &mut |_| true);
        sentences.extend(outbox::sentences(None, false, &own.iter().collect::<Vec<_>>()));

        let mut plans: Vec<_> =
            self.plans.values_mut().filter(|plan| plan.session.as_ref() == Some(id)).collect();
        plans.sort_by_key(|plan| (Some(&plan.id) == current.as_ref(), plan.created_at));
        let (mut used, mut any) = (0, !own.is_empty());
        for plan in plans {
            let is_current = Some(&plan.id) == current.as_ref();
            if !is_current || plan.status != PlanStatus::Active {
                plan.outbox.retain(|message| message.notice != Notice::Recap);
            }
            let mut outbox = std::mem::take(&mut plan.outbox);
            let picked = pick(&mut outbox, now, offered_at, &mut |notice| {
                let fits = used < if notice.is_the_users() { ROOM } else { ROOM_FOR_RECAP };
                if fits {
                    used += outbox::sentences(Some(plan), true, &[notice]).concat().len();
                }
                fits
            });
            plan.outbox = outbox;
            any |= !picked.is_empty();
            sentences.extend(outbox::sentences(Some(plan), is_current, &picked.iter().collect::<Vec<_>>()));
        }
        self.receipt = any.then(|| Receipt { session: id.clone(), offered_at });
        (!sentences.is_empty()).then(|| format!("From ToDoJo: {}", sentences.join("\n")))
    }

    /// Applies what an event of the session shows about the messages that have gone out.
    pub(super) fn follow_messages(&mut self, id: &SessionId, event: Event) {
        let Some(Session { turn, .. }) = self.sessions.get_mut(id) else { return };
        let turn_was_open = turn.state == TurnState::Open;
        let has_read = turn.batch.shows_reading(event, self.now.wall);
        self.outboxes(id).for_each(|outbox| outbox.follow(event, turn_was_open, has_read));
    }

    /// The reply is one that the agent reads before it calls again.
    pub(super) fn await_answer(&mut self, id: &SessionId) {
        if let Some(session) = self.sessions.get_mut(id) {
            session.turn.batch.await_answer();
        }
    }

    /// The reply that this receipt is for has been written.
    pub fn confirm(&mut self, receipt: &Receipt) {
        let now = self.now.wall;
        let written =
            self.messages(&receipt.session).filter(|message| message.offered_at == Some(receipt.offered_at));
        written.for_each(|message| message.sent_at = Some(now));
    }

    /// The host has given up on a call.
    pub fn call_cancelled(&mut self, id: &SessionId) {
        if self.sessions.get(id).is_some_and(|session| !session.capabilities.cancels_every_call) {
            self.send_again(id);
        }
    }

    /// The session's latest reply may not have reached its model.
    pub(super) fn send_again(&mut self, id: &SessionId) {
        self.messages(id).for_each(Message::send_again);
    }
}

/// Marks the due messages that fit as offered, and returns their notices.
fn pick(
    outbox: &mut Outbox,
    now: i64,
    offered_at: i64,
    fits: &mut dyn FnMut(&Notice) -> bool,
) -> Vec<Notice> {
    let picked = outbox.iter_mut().filter(|message| message.is_due(now) && fits(&message.notice));
    let offer = |message: &mut Message| {
        message.offered_at = Some(offered_at);
        message.notice.clone()
    };
    picked.map(offer).collect()
}
