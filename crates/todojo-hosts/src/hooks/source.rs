//! Builds the reports of one payload.

use todojo_core::plan::ListWrite;
use todojo_core::session::{Event, Report};
use todojo_core::{Location, Millis, SessionId, text};

use super::HookContext;
use super::payload::non_empty;
use crate::Host;
use crate::setup::SERVER;

/// Longer than any system allows a path to be.
const MAX_PATH: usize = 32 << 10;
const MAX_AGENT_KIND: usize = 60;
const MAX_ID: usize = 200;

/// The session, turn and tool call that an event belongs to. Empty text stands for unknown throughout.
#[derive(Clone, Default)]
pub struct EventSource {
    pub session: SessionId,
    pub parent: Option<SessionId>,
    cwd: Option<String>,
    agent: Option<String>,
    turn_id: Option<String>,
    call_id: Option<String>,
}

impl EventSource {
    /// None without a session id.
    pub fn new(host: &Host, id: &str, parent: &str, cwd: &str) -> Option<Self> {
        Some(Self {
            session: host.session(non_empty(id)?),
            parent: non_empty(parent).map(|parent| host.session(parent)),
            cwd: non_empty(cwd).filter(|cwd| cwd.len() <= MAX_PATH).map(Into::into),
            ..Self::default()
        })
    }

    /// Sets the host's name for the kind of agent, such as `plan`.
    pub fn agent(self, kind: &str) -> Self {
        Self { agent: clipped(kind, MAX_AGENT_KIND), ..self }
    }

    pub fn turn(self, id: &str) -> Self {
        Self { turn_id: clipped(id, MAX_ID), ..self }
    }

    /// Sets the id of the tool call, or of the request to the user.
    pub fn call(self, id: &str) -> Self {
        Self { call_id: clipped(id, MAX_ID), ..self }
    }

    pub fn child(&self, id: SessionId) -> Self {
        Self { session: id, parent: Some(self.session.clone()), cwd: self.cwd.clone(), ..Self::default() }
    }

    /// Events that can be the first to show a session carry its folder. The rest leave it out, to spare
    /// the hook a look at the repository.
    pub fn report(&self, event: Event) -> Report {
        self.report_with_folder(
            event,
            matches!(event, Event::Started { .. } | Event::Prompt(_) | Event::Asked(_)),
        )
    }

    /// One of our own tools may make a plan, whose folder is fixed then, so its start carries the folder.
    pub fn tool_started(&self, tool: &str) -> Report {
        self.report_with_folder(Event::ToolStarted, tool.contains(SERVER))
    }

    /// `list` is what the tool wrote to the host's own todo list. That too may make a plan.
    pub fn tool_ended(&self, duration: Option<Millis>, list: Option<ListWrite>) -> Report {
        let report = self.report_with_folder(Event::ToolEnded { duration }, list.is_some());
        Report { list, ..report }
    }

    /// Ends the subagents that the store has as working, but that the host no longer runs.
    pub fn end_children(&self, context: &mut dyn HookContext, runs: impl Fn(&str) -> bool) -> Vec<Report> {
        let children =
            context.session(&self.session).into_iter().flat_map(|session| session.working_children);
        children
            .filter(|child| !runs(&child.id))
            .map(|child| self.child(child).report(Event::Ended))
            .collect()
    }

    fn report_with_folder(&self, event: Event, with_folder: bool) -> Report {
        let Self { session, parent, cwd, agent, turn_id, call_id } = self.clone();
        let mut report = Report { parent, turn_id, call_id, ..Report::new(session, event) };
        report.facts.agent = agent;
        report.facts.location = cwd.filter(|_| with_folder).map(Location::new);
        report
    }
}

fn clipped(text: &str, length: usize) -> Option<String> {
    non_empty(text).map(|text| text::clip(text, length))
}
