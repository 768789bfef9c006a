//! The chat card: the plan's views as an MCP App, for the clients that can show one.

use rmcp::model::{
    CallToolResult, ClientCapabilities, ContentBlock, MetaObject, Resource, ResourceContents,
    ServerCapabilities, Tool,
};
use serde_json::{Map, Value, json};
use todojo_core::api::Request;
use todojo_core::view::{EventView, PlanDetail};
use todojo_core::{Code, PlanId, Refusal, tools};
use todojo_store::Store;

use super::handler::declare;

const EXTENSION: &str = "io.modelcontextprotocol/ui";
const MIME_TYPE: &str = "text/html;profile=mcp-app";
const URI: &str = "ui://todojo/card.html";
const CREATE: &str = "create_task_plan";
const RENDER: &str = "render_todojo";
const VIEW: &str = "get_todojo_view";

#[cfg(feature = "card")]
const HTML: Option<&str> = Some(include_str!(concat!(env!("OUT_DIR"), "/card.html")));
#[cfg(not(feature = "card"))]
const HTML: Option<&str> = None;

/// The chat card. A value exists only if this build has the card and the client can show it.
#[derive(Clone, Copy)]
pub struct Card {
    html: &'static str,
}

impl Card {
    pub fn for_client(client: &ClientCapabilities) -> Option<Self> {
        let html = HTML?;
        let types = client.extensions.as_ref()?.get(EXTENSION)?.get("mimeTypes")?.as_array()?;
        types.iter().any(|offered| offered == MIME_TYPE).then_some(Self { html })
    }

    pub fn advertise(self, capabilities: &mut ServerCapabilities) {
        capabilities.resources.get_or_insert_default();
        capabilities.extensions.get_or_insert_default().insert(EXTENSION.into(), Map::new());
    }

    /// Makes a new plan mount the card, and adds the card's own tools.
    pub fn add_tools(self, tools: &mut Vec<Tool>) {
        let mounts = json!({"resourceUri": URI});
        for tool in tools.iter_mut().filter(|tool| tool.name == CREATE) {
            set_ui(tool, mounts.clone());
        }
        let render = "Show the user the plan as a live card. Call it once, as the last call of a turn.";
        tools.push(tool_of_plan(RENDER, render, mounts));
        tools.push(tool_of_plan(VIEW, "What the card draws.", json!({"visibility": ["app"]})));
    }

    pub fn resource(self) -> Resource {
        Resource::new(URI, "ToDoJo").with_description("A plan, live").with_mime_type(MIME_TYPE)
    }

    pub fn read(self, uri: &str) -> Option<ResourceContents> {
        // No origin is declared here, so the host allows the card no network access.
        let meta = Map::from_iter([("ui".to_owned(), json!({"prefersBorder": false}))]);
        (uri == URI).then(|| {
            ResourceContents::text(self.html, URI).with_mime_type(MIME_TYPE).with_meta(MetaObject(meta))
        })
    }

    pub fn has_tool(tool: &str) -> bool {
        [RENDER, VIEW].contains(&tool)
    }

    /// Only reads, so it neither counts as the agent's activity nor marks the user's edits as told.
    pub fn call(self, tool: &str, arguments: &Value, store: &mut Store) -> Result<CallToolResult, Refusal> {
        let id = arguments["plan_id"].as_str().filter(|id| !id.trim().is_empty());
        let id = PlanId::from(id.ok_or_else(|| {
            Refusal::new(Code::BadInput, "plan_id is missing.").instead(format!("{tool} again with plan_id"))
        })?);
        let detail: PlanDetail = store.ask(Request::Detail { plan: id.clone() })?;
        // The card reads its plan's id from "Plan <id>", which also begins the reply to a create.
        let mut result = CallToolResult::success(vec![ContentBlock::text(format!("Plan {id} is on show."))]);
        if tool == VIEW {
            let events: Option<Vec<EventView>> =
                (arguments["events"] == true).then(|| store.ask(Request::Events { plan: id })).transpose()?;
            result.structured_content = Some(json!({"detail": detail, "events": events}));
        }
        Ok(result)
    }
}

fn tool_of_plan(name: &'static str, description: &'static str, ui: Value) -> Tool {
    let mut schema =
        json!({"type": "object", "properties": {"plan_id": {"type": "string"}}, "required": ["plan_id"]});
    if name == VIEW {
        schema["properties"]["events"] = json!({"type": "boolean"});
    }
    let mut tool = declare(tools::Tool { name, description, schema, read_only: true });
    set_ui(&mut tool, ui);
    tool
}

fn set_ui(tool: &mut Tool, ui: Value) {
    tool.meta.get_or_insert_default().0.insert("ui".into(), ui);
}
