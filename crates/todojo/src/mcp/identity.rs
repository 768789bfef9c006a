//! Which session makes a call. The host says so; the folder and recency never do.

use serde_json::{Map, Value};
use todojo_core::session::Facts;
use todojo_core::tools::Arguments;
use todojo_core::{Caller, Host, Refusal, SessionId};
use todojo_store::{Store, processes, system};

/// What one request says of where it comes from.
pub struct Origin {
    client: String,
    session: Option<SessionId>,
    parent: Option<SessionId>,
    /// Codex's, where the server may run in a plugin's folder.
    workspace: Option<String>,
}

impl Origin {
    pub fn new(client: String, meta: &Map<String, Value>, arguments: &Arguments) -> Self {
        // Hooks and plugins stamp the arguments with `host:id`.
        let stamp = |name: &str| {
            let id = SessionId::from_key(arguments.get(name).as_str().filter(|key| !key.is_empty())?);
            Some(SessionId::new(id.host, &id.id))
        };
        let codex =
            |name| Some(SessionId::new(Host::Codex, meta.get(name)?.as_str().filter(|id| !id.is_empty())?));
        let is_codex = Host::of_client(&client) == Host::Codex || meta.contains_key("threadId");
        let (session, parent) = match codex("threadId").or_else(|| codex("sessionId")).filter(|_| is_codex) {
            Some(thread) => (Some(thread.clone()), codex("sessionId").filter(|root| *root != thread)),
            None => (stamp("_session"), stamp("_parent")),
        };
        let workspaces = meta.get("x-codex-turn-metadata").and_then(|turn| turn["workspaces"].as_object());
        Self { client, session, parent, workspace: workspaces.and_then(|all| all.keys().next().cloned()) }
    }
}

/// What is the same for every call on this connection.
pub struct Connection {
    connected_host: Option<Host>,
    /// Stands for the session where the host names none.
    own_id: String,
    facts: Facts,
}

impl Connection {
    pub fn new(connected_host: Option<Host>) -> Self {
        let cwd = std::env::current_dir().ok().filter(|cwd| cwd.parent().is_some());
        Self {
            connected_host,
            own_id: format!("mcp-{}-{:x}", std::process::id(), system::now().wall),
            facts: Facts {
                cwd: cwd.map(|cwd| cwd.to_string_lossy().into()),
                process: processes::host(),
                ..Facts::default()
            },
        }
    }

    /// The caller, without facts.
    pub fn caller(&self, origin: &Origin, store: &mut Store) -> Result<Caller, Refusal> {
        let host = self.connected_host.unwrap_or_else(|| Host::of_client(&origin.client));
        let mut caller = Caller {
            parent: origin.parent.clone(),
            expects_hooks: self.connected_host.is_some(),
            ..Caller::default()
        };
        let from_environment = || {
            std::env::var("TODOJO_SESSION")
                .ok()
                .filter(|id| !id.is_empty())
                .map(|id| SessionId::new(host, &id))
        };
        if let Some(session) = origin.session.clone().or_else(from_environment) {
            caller.session = session;
        } else if let (Host::Gemini, Some(process)) = (host, &self.facts.process)
            && let Some(session) = store.session_of_process(host, process.pid)?
        {
            // Gemini CLI starts its hooks and its server from one process, which holds one conversation.
            let child = session.working_children.last().cloned();
            caller.parent = child.is_some().then(|| session.id.clone());
            caller.session = child.unwrap_or(session.id);
        } else {
            caller.session = SessionId::new(host, &self.own_id);
            caller.anonymous = true;
        }
        Ok(caller)
    }

    /// Read when a session first calls and when it makes a plan, not on every call.
    pub fn facts(&self, origin: &Origin, caller: &Caller) -> Facts {
        let mut facts = self.facts.clone();
        facts.client = Some(todojo_core::text::clip(&origin.client, 40)).filter(|name| !name.is_empty());
        if let Some(workspace) = origin
            .workspace
            .as_ref()
            .filter(|root| facts.cwd.as_ref().is_none_or(|cwd| !cwd.starts_with(*root)))
        {
            facts.cwd = Some(workspace.clone());
        }
        facts.branch = facts.cwd.as_ref().and_then(|cwd| system::git_branch(cwd.as_ref()));
        if caller.anonymous {
            facts.process = processes::find(std::process::id());
        }
        facts
    }
}
