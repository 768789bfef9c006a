//! Records with a clock, used as the store uses them: settled first, and dropped after a refusal.

use serde_json::{Value, json};
use todojo_core::plan::{Plan, Status, TaskPatch};
use todojo_core::session::{Event, LastWords, Prompt, RENEWAL, Report, Session, TurnEnd};
use todojo_core::tools::Dialect;
use todojo_core::view::Board;
use todojo_core::*;

pub const PROMPT: Event = Event::Prompt(Prompt::User);
pub const TOOL_END: Event = Event::ToolEnded { duration: None };
pub const END: TurnEnd = TurnEnd {
    last_words: LastWords::Statement,
    background_work: false,
    planning_mode: false,
    max_wait: Some(280_000),
};
pub const STOP: Event = Event::TurnEnded(END);

#[derive(Clone)]
pub struct World {
    pub records: Records,
    pub settings: Settings,
    /// Who calls and reports.
    pub caller: Caller,
    pub dialect: Dialect,
    /// The plan that was made last.
    pub newest: PlanId,
    /// Replies are committed, but never written to the host.
    pub loses_output: bool,
}

pub fn session(id: &str) -> SessionId {
    SessionId::new("plain", id)
}

/// Each of these hosts has the one capability that it is named for.
fn hosts(id: &HostId) -> Option<&'static Capabilities> {
    const PLAIN: Capabilities = Capabilities {
        label: "Host",
        resume_command: None,
        reports_answers: false,
        may_drop_replies: false,
        cancels_every_call: false,
    };
    match id.as_str() {
        "plain" => Some(&PLAIN),
        "reports-answers" => Some(&Capabilities { reports_answers: true, ..PLAIN }),
        "drops-replies" => Some(&Capabilities { may_drop_replies: true, ..PLAIN }),
        _ => None,
    }
}

impl World {
    pub fn new() -> Self {
        Self {
            records: Records::new(Now { wall: 1_800_000_000_000, steady: 1_000_000 }, hosts),
            settings: Settings::default(),
            caller: Caller { session: session("main"), ..Caller::default() },
            dialect: Dialect::Todojo,
            newest: PlanId::default(),
            loses_output: false,
        }
    }

    /// A prompt, and then a plan of these tasks with the first active.
    pub fn with_plan(titles: &[&str]) -> Self {
        let mut world = Self::new();
        world.hook(PROMPT);
        world.create(titles);
        world
    }

    pub fn be(&mut self, id: &str, parent: Option<&str>) -> &mut Self {
        self.caller.session = session(id);
        self.caller.parent = parent.map(session);
        self
    }

    pub fn transact<T>(
        &mut self,
        change: impl FnOnce(&mut Records) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let mut records = self.records.clone();
        let new_id = PlanId(format!("p{}", records.history.len()));
        records.new_plan_id = Some(new_id.clone());
        records.settle();
        let result = change(&mut records)?;
        if records.plans.contains_key(&new_id) {
            self.newest = new_id;
        }
        for revision in records.new_revisions.drain(..) {
            records.history.entry(revision.plan.clone()).or_default().push(revision);
        }
        if let Some(receipt) = records.receipt.take().filter(|_| !self.loses_output) {
            records.confirm(&receipt);
        }
        self.records = records;
        Ok(result)
    }

    pub fn with<T>(&mut self, change: impl FnOnce(&mut Records, &SessionId) -> T) -> T {
        let id = self.caller.session.clone();
        self.transact(|records| Ok(change(records, &id))).unwrap()
    }

    pub fn attempt(&mut self, tool: &str, arguments: Value) -> Result<String, Refusal> {
        let (call, caller) = (self.dialect.parse(tool, arguments)?, self.caller.clone());
        let CallOutcome { text, refusal, .. } = self.transact(|records| records.call(&caller, &call))?;
        refusal.map_or(Ok(text.clone()), |refusal| {
            Err(Refusal::new(refusal.code, format!("{} {text}", refusal.for_agent())))
        })
    }

    #[track_caller]
    pub fn call(&mut self, tool: &str, arguments: Value) -> String {
        self.attempt(tool, arguments).unwrap()
    }

    #[track_caller]
    pub fn refusal(&mut self, tool: &str, arguments: Value) -> String {
        self.attempt(tool, arguments).unwrap_err().for_agent()
    }

    pub fn create(&mut self, titles: &[&str]) -> PlanId {
        self.call("create_task_plan", json!({"tasks": titles}));
        self.newest.clone()
    }

    #[track_caller]
    pub fn on(&mut self, tool: &str, task: u32) -> String {
        self.call(tool, json!({"task_id": task, "reason": "no device"}))
    }

    pub fn report(&mut self, event: Event, adjust: impl FnOnce(&mut Report)) -> ReportOutcome {
        let mut report =
            Report { parent: self.caller.parent.clone(), ..Report::new(self.caller.session.clone(), event) };
        adjust(&mut report);
        let settings = self.settings.keep_going.clone();
        self.with(|records, _| records.report(&report, &settings))
    }

    pub fn hook(&mut self, event: Event) -> ReportOutcome {
        self.report(event, |_| {})
    }

    /// What the agent is told in the reply to an event that takes context.
    pub fn context(&mut self, event: Event) -> Option<String> {
        self.report(event, |report| report.takes_context = true).context
    }

    pub fn edit(&mut self, edit: Edit) -> Result<Option<u32>, Refusal> {
        let id = self.newest.clone();
        self.transact(|records| Ok(records.edit(&id, &edit)?.version))
    }

    pub fn user_sets(&mut self, task: u32, status: Status) -> Option<u32> {
        self.edit(Edit::Update { task: TaskId(task), patch: TaskPatch::status(status), expected: None })
            .unwrap()
    }

    /// Time passes with nobody to vouch for it.
    pub fn pass(&mut self, duration: Millis) -> &mut Self {
        self.records.now.wall += duration;
        self.records.now.steady += duration;
        self
    }

    /// Time passes while the caller's sidecar renews its lease.
    pub fn live(&mut self, duration: Millis) -> &mut Self {
        for _ in 0..duration / RENEWAL {
            self.pass(RENEWAL).with(|records, id| records.renew(id));
        }
        self.pass(duration % RENEWAL)
    }

    /// What a reader sees.
    pub fn view(&self) -> Records {
        let mut records = self.records.clone();
        records.settle();
        records.hide_silence();
        records
    }

    pub fn plan(&self) -> Plan {
        self.view().plans[&self.newest].clone()
    }

    pub fn session(&self) -> Session {
        self.view().sessions[&self.caller.session].clone()
    }

    pub fn board(&self) -> Board {
        Board::new(&self.view(), 0, &self.settings)
    }

    /// The first row's status line.
    pub fn status_line(&self) -> String {
        self.board().all_rows().next().unwrap().status.at(self.records.now.wall)
    }

    /// The newest plan as `T1✓ T2● T3○`.
    pub fn outline(&self) -> String {
        self.plan()
            .tasks
            .iter()
            .map(|task| format!("{}{}", task.id, task.status.glyph()))
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// A task's work, waiting and unconfirmed time, in seconds.
    pub fn seconds(&self, task: u32) -> [Millis; 3] {
        let timeline = self.plan().find(TaskId(task)).unwrap().timeline.clone();
        [Spent::Work, Spent::Waiting, Spent::Unconfirmed]
            .map(|kind| timeline.total(kind).at(self.records.now.wall) / SECOND)
    }
}

#[track_caller]
pub fn assert_says(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{text:?} lacks {part:?}");
    }
}
