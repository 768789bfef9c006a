//! Works out which session makes a call. Only what the host says counts, never the folder or recency.

use serde_json::{Map, Value};
use todojo_core::session::{Facts, Process, Session};
use todojo_core::{Caller, HostId, Refusal, SessionId, text};
use todojo_hosts::{CallMetadata, HOSTS, Host, Identity, SESSION_VARIABLE};
use todojo_store::{Store, processes, system};

/// What one request says about where it comes from.
pub struct Origin {
    client: String,
    named: Option<CallMetadata>,
}

impl Origin {
    pub fn new(client: String, meta: &Map<String, Value>, arguments: &Value) -> Self {
        let from_metadata = HOSTS.iter().find_map(|host| match host.identity {
            Identity::Metadata(read) => read(&client, meta),
            _ => None,
        });
        // A stamp is `host:id`. Metadata wins over it, since the model can write arguments.
        let stamp = |name| arguments[name].as_str().filter(|key| !key.is_empty()).map(SessionId::from_key);
        let stamped =
            || Some(CallMetadata { session: stamp("_session")?, parent: stamp("_parent"), workspace: None });
        Self { client, named: from_metadata.or_else(stamped) }
    }
}

/// What is the same for every call to this server.
pub struct Connection {
    connected_host: Option<&'static Host>,
    /// Stands for the session if the host names none.
    own_id: String,
    cwd: Option<String>,
    host_process: Option<Process>,
    /// Reads an environment variable.
    variable: fn(&str) -> Option<String>,
}

impl Connection {
    pub fn new(connected_host: Option<&'static Host>) -> Self {
        // Desktop apps start their servers in the root folder, which is no project.
        let cwd = std::env::current_dir().ok().filter(|cwd| cwd.parent().is_some());
        Self {
            connected_host,
            own_id: format!("mcp-{}-{:x}", std::process::id(), system::now().wall),
            cwd: cwd.map(|cwd| cwd.to_string_lossy().into()),
            host_process: processes::host(),
            variable: |name| std::env::var(name).ok(),
        }
    }

    /// The caller, without facts.
    pub fn caller(&self, origin: &Origin, store: &mut Store) -> Result<Caller, Refusal> {
        self.identify(origin, |host, pid| store.session_of_process(host, pid))
    }

    fn identify(
        &self,
        origin: &Origin,
        session_of_process: impl FnOnce(&HostId, u32) -> Result<Option<Session>, Refusal>,
    ) -> Result<Caller, Refusal> {
        let host = self
            .connected_host
            .or_else(|| HOSTS.iter().copied().find(|host| host.client_name == origin.client));
        let (host_id, identity) =
            (host.map(Host::host_id).unwrap_or_default(), host.map(|host| host.identity));
        let variable = if let Some(Identity::Variable(name)) = identity { name } else { SESSION_VARIABLE };

        let mut caller = Caller { expects_hooks: self.connected_host.is_some(), ..Caller::default() };
        if let Some(named) = &origin.named {
            caller.session = named.session.clone();
            caller.parent = named.parent.clone();
        } else if let Some(id) = (self.variable)(variable).filter(|id| !id.is_empty()) {
            caller.session = SessionId::new(host_id.as_str(), &id);
        } else if let (Some(Identity::Process), Some(process)) = (identity, &self.host_process)
            && let Some(session) = session_of_process(&host_id, process.pid)?
        {
            // While a subagent works, its parent waits for it, so the call is the latest subagent's.
            let child = session.working_children.last().cloned();
            caller.parent = child.is_some().then(|| session.id.clone());
            caller.session = child.unwrap_or(session.id);
        } else {
            caller.session = SessionId::new(host_id.as_str(), &self.own_id);
            caller.anonymous = true;
        }
        Ok(caller)
    }

    /// Reads the disk, so it is for a session's first call and for a new plan, not for every call.
    pub fn facts(&self, origin: &Origin, caller: &Caller) -> Facts {
        Facts {
            location: self.folder(origin).map(system::locate),
            client: Some(text::clip(&origin.client, 40)).filter(|name| !name.is_empty()),
            // A session that stands for this connection ends with this server.
            process: if caller.anonymous {
                processes::find(std::process::id())
            } else {
                self.host_process.clone()
            },
            ..Facts::default()
        }
    }

    /// The server's own folder, unless that is outside the workspace, as a plugin's folder is.
    fn folder<'a>(&'a self, origin: &'a Origin) -> Option<&'a str> {
        let workspace = origin.named.as_ref().and_then(|named| named.workspace.as_deref());
        let is_inside = |cwd: &&str| workspace.is_none_or(|root| std::path::Path::new(cwd).starts_with(root));
        self.cwd.as_deref().filter(is_inside).or(workspace)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    const HOST_PID: u32 = 7;

    fn connection(host: &str) -> Connection {
        Connection {
            connected_host: todojo_hosts::find(host),
            own_id: "own".into(),
            cwd: Some("/project/src".into()),
            host_process: Some(Process { pid: HOST_PID, started: 0 }),
            variable: |_| None,
        }
    }

    fn origin(client: &str, meta: Value, arguments: Value) -> Origin {
        Origin::new(client.into(), meta.as_object().unwrap(), &arguments)
    }

    fn unnamed(client: &str) -> Origin {
        origin(client, json!({}), json!({}))
    }

    /// The caller as text. The host's process has the session `gemini:known`, with these subagents working.
    fn who(connection: &Connection, origin: &Origin, children: &[&str]) -> String {
        let lookup = |host: &HostId, pid| {
            let working_children = children.iter().map(|id| SessionId::new("gemini", id)).collect();
            let id = SessionId::new(host.as_str(), "known");
            Ok((pid == HOST_PID).then(|| Session { id, working_children, ..Session::default() }))
        };
        let caller = connection.identify(origin, lookup).unwrap();
        let parent = caller.parent.map(|parent| format!(" under {parent}")).unwrap_or_default();
        format!("{}{parent}{}", caller.session, if caller.anonymous { " (anonymous)" } else { "" })
    }

    #[test]
    fn metadata_names_a_thread_and_its_root_and_wins_over_a_stamp() {
        let cases = [
            ("codex-mcp-client", json!({"sessionId": "a", "threadId": "a"}), "codex:a"),
            ("codex-mcp-client", json!({"sessionId": "a", "threadId": "b"}), "codex:b under codex:a"),
            ("codex-mcp-client", json!({"sessionId": "a", "threadId": ""}), "codex:a"),
            ("codex-mcp-client", json!({"sessionId": "a"}), "codex:a"),
            ("a desktop app", json!({"threadId": "b"}), "codex:b"),
            ("another client", json!({"sessionId": "a"}), "opencode:stamped"),
            ("codex-mcp-client", json!({"threadId": 5}), "opencode:stamped"),
        ];
        for (client, meta, expected) in cases {
            let origin = origin(client, meta, json!({"_session": "opencode:stamped"}));
            assert_eq!(who(&connection(""), &origin, &[]), expected);
        }
    }

    #[test]
    fn a_stamp_names_a_session_and_its_parent() {
        let cases = [
            (json!({"_session": "claude-code:a"}), "claude-code:a"),
            (
                json!({"_session": "claude-code:b", "_parent": "claude-code:a"}),
                "claude-code:b under claude-code:a",
            ),
            (json!({"_session": "a"}), "other:a"),
            (json!({"_session": ""}), "claude-code:own (anonymous)"),
            (json!({"_session": 5, "_parent": "claude-code:a"}), "claude-code:own (anonymous)"),
            (json!("not an object"), "claude-code:own (anonymous)"),
        ];
        for (arguments, expected) in cases {
            assert_eq!(who(&connection("claude-code"), &origin("", json!({}), arguments), &[]), expected);
        }
    }

    #[test]
    fn the_variable_names_the_session_of_any_client_unless_the_call_does() {
        let with_variable = |host| Connection {
            variable: |name| (name == "TODOJO_SESSION").then(|| "set".into()),
            ..connection(host)
        };
        assert_eq!(who(&with_variable("pi"), &unnamed(""), &[]), "pi:set");
        assert_eq!(who(&with_variable("gemini"), &unnamed(""), &[]), "gemini:set");
        assert_eq!(who(&with_variable(""), &unnamed("an editor"), &[]), "other:set");
        let stamped = origin("", json!({}), json!({"_session": "pi:stamped"}));
        assert_eq!(who(&with_variable("pi"), &stamped, &[]), "pi:stamped");
        let empty = Connection { variable: |_| Some(String::new()), ..connection("pi") };
        assert_eq!(who(&empty, &unnamed(""), &[]), "pi:own (anonymous)");
    }

    #[test]
    fn the_process_names_its_session_or_the_latest_subagent() {
        let gemini = connection("gemini");
        assert_eq!(who(&gemini, &unnamed(""), &[]), "gemini:known");
        assert_eq!(who(&gemini, &unnamed(""), &["first", "last"]), "gemini:last under gemini:known");
        assert_eq!(who(&connection(""), &unnamed("gemini-cli-mcp-client"), &[]), "gemini:known");
        for host_process in [None, Some(Process { pid: HOST_PID + 1, started: 0 })] {
            let without_hooks = Connection { host_process, ..connection("gemini") };
            assert_eq!(who(&without_hooks, &unnamed(""), &[]), "gemini:own (anonymous)");
        }
    }

    #[test]
    fn otherwise_the_connection_is_the_session() {
        assert_eq!(who(&connection(""), &unnamed("an editor"), &[]), "other:own (anonymous)");
        assert_eq!(who(&connection(""), &unnamed("opencode"), &[]), "opencode:own (anonymous)");
        assert_eq!(who(&connection("codex"), &unnamed("opencode"), &[]), "codex:own (anonymous)");
    }

    #[test]
    fn hooks_are_expected_only_from_a_connected_host() {
        let expects =
            |host| connection(host).identify(&unnamed("opencode"), |_, _| Ok(None)).unwrap().expects_hooks;
        assert_eq!([expects("opencode"), expects("")], [true, false]);
    }

    #[test]
    fn the_workspace_replaces_a_folder_outside_it() {
        let in_workspace = |root: &str| {
            let meta = json!({"threadId": "a", "x-codex-turn-metadata": {"workspaces": {root: {}}}});
            origin("", meta, json!({}))
        };
        let server = connection("");
        assert_eq!(server.folder(&unnamed("")), Some("/project/src"));
        assert_eq!(server.folder(&in_workspace("/project")), Some("/project/src"));
        assert_eq!(server.folder(&in_workspace("/pro")), Some("/pro"));
        assert_eq!(Connection { cwd: None, ..server }.folder(&in_workspace("/other")), Some("/other"));
    }
}
