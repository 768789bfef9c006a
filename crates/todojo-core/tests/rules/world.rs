//! A ledger with a clock, used as the store uses one: settled first, and dropped after a refusal.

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
    patience: Some(280_000),
};
pub const STOP: Event = Event::TurnEnded(END);

#[derive(Clone)]
pub struct World {
    pub ledger: Ledger,
    pub settings: Settings,
    /// Who calls and reports.
    pub caller: Caller,
    pub dialect: Dialect,
    /// The plan that was made last.
    pub newest: PlanId,
}

pub fn session(id: &str) -> SessionId {
    SessionId::new(Host::ClaudeCode, id)
}

impl World {
    pub fn new() -> Self {
        Self {
            ledger: Ledger { now: Now { wall: 1_800_000_000_000, steady: 1_000_000 }, ..Ledger::default() },
            settings: Settings::default(),
            caller: Caller { session: session("main"), ..Caller::default() },
            dialect: Dialect::Todojo,
            newest: PlanId::default(),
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
        change: impl FnOnce(&mut Ledger) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let mut ledger = self.ledger.clone();
        ledger.spare_id = PlanId(format!("p{}", ledger.revisions.len()));
        ledger.settle();
        let result = change(&mut ledger)?;
        if ledger.plans.contains_key(&ledger.spare_id) {
            self.newest = ledger.spare_id.clone();
        }
        self.ledger = ledger;
        Ok(result)
    }

    pub fn with<T>(&mut self, change: impl FnOnce(&mut Ledger, &SessionId) -> T) -> T {
        let id = self.caller.session.clone();
        self.transact(|ledger| Ok(change(ledger, &id))).unwrap()
    }

    pub fn attempt(&mut self, tool: &str, arguments: Value) -> Result<String, Refusal> {
        let (call, caller) = (self.dialect.parse(tool, &arguments)?, self.caller.clone());
        self.transact(|ledger| ledger.call(&caller, &call))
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

    pub fn report(&mut self, event: Event, adjust: impl FnOnce(&mut Report)) -> Response {
        let mut report =
            Report { parent: self.caller.parent.clone(), ..Report::new(self.caller.session.clone(), event) };
        adjust(&mut report);
        let later: Vec<_> = match &report.branch {
            Some(session::Branch::At { plan, version }) => self
                .ledger
                .revisions
                .iter()
                .filter(|r| r.plan == *plan && r.version > *version)
                .cloned()
                .collect(),
            _ => Vec::new(),
        };
        let settings = self.settings.keep_going.clone();
        self.with(|ledger, _| ledger.report(&report, &later, &settings))
    }

    pub fn hook(&mut self, event: Event) -> Response {
        self.report(event, |_| {})
    }

    /// What the agent is told in the reply to an event that takes context.
    pub fn context(&mut self, event: Event) -> Option<String> {
        self.report(event, |report| report.takes_context = true).context
    }

    pub fn edit(&mut self, edit: Edit) -> Result<Option<u32>, Refusal> {
        let id = self.newest.clone();
        let undone =
            |version| self.ledger.revisions.iter().find(|r| r.plan == id && r.version == version).cloned();
        let undone = if let Edit::Undo { version } = edit { undone(version) } else { None };
        self.transact(|ledger| ledger.edit(&id, &edit, undone.as_ref()))
    }

    pub fn user_sets(&mut self, task: u32, status: Status) -> Option<u32> {
        self.edit(Edit::Update { task: TaskId(task), patch: TaskPatch::status(status) }).unwrap()
    }

    /// Time passes with nobody to vouch for it.
    pub fn pass(&mut self, duration: Millis) -> &mut Self {
        self.ledger.now.wall += duration;
        self.ledger.now.steady += duration;
        self
    }

    /// Time passes while the caller's sidecar renews its lease.
    pub fn live(&mut self, duration: Millis) -> &mut Self {
        for _ in 0..duration / RENEWAL {
            self.pass(RENEWAL).with(|ledger, id| ledger.renew(id));
        }
        self.pass(duration % RENEWAL)
    }

    /// What a reader sees.
    pub fn view(&self) -> Ledger {
        let mut ledger = self.ledger.clone();
        ledger.settle();
        ledger.hide_silence();
        ledger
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
    pub fn standing(&self) -> String {
        self.board().all_rows().next().unwrap().status.at(self.ledger.now.wall)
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
            .map(|kind| timeline.total(kind).at(self.ledger.now.wall) / SECOND)
    }
}

#[track_caller]
pub fn assert_says(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{text:?} lacks {part:?}");
    }
}
