//! The protocol's side of the server.

use std::sync::{Arc, Mutex, PoisonError};

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, ListToolsResult,
    MetaObject, PaginatedRequestParams, ServerCapabilities, ServerConfig, Tool, ToolAnnotations,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};
use serde_json::{Map, Value, json};
use todojo_core::tools::{self, Dialect};

use super::identity::Origin;
use super::service::Service;

const DEBUG_PING: &str = "debug_ping";

pub struct Handler {
    pub service: Arc<Mutex<Service>>,
    pub dialect: Dialect,
    pub debug: bool,
}

impl ServerHandler for Handler {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("todojo", env!("CARGO_PKG_VERSION")))
            .with_instructions(self.dialect.instructions())
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let ping = self.debug.then(|| tools::Tool {
            name: DEBUG_PING,
            description: "Logs a marker and returns it, to prove that ToDoJo is loaded.",
            schema: json!({"type": "object", "properties": {"marker": {"type": "string"}}}),
            read_only: true,
        });
        Ok(ListToolsResult::with_all_items(
            self.dialect.tools().into_iter().chain(ping).map(declare).collect(),
        ))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let arguments = request.arguments.unwrap_or_default();
        let client = context.client_info().map(|client| client.name).unwrap_or_default();
        let outcome = if self.debug && request.name == DEBUG_PING {
            Ok(ping(&arguments))
        } else {
            let origin = Origin::new(client, &context.meta, &arguments);
            self.service.lock().unwrap_or_else(PoisonError::into_inner).call(
                &request.name,
                arguments.into(),
                origin,
            )
        };
        Ok(match outcome {
            Ok(text) => CallToolResult::success(vec![ContentBlock::text(text)]),
            Err(refusal) => CallToolResult::error(vec![ContentBlock::text(refusal.for_agent())]),
        }
        .into())
    }
}

pub fn declare(tool: tools::Tool) -> Tool {
    let Value::Object(schema) = tool.schema else { unreachable!("a tool's schema is an object") };
    // Codex asks no approval for a tool that is neither destructive nor open to the world.
    let annotations = ToolAnnotations::new().read_only(tool.read_only).destructive(false).open_world(false);
    // Claude Code would otherwise show the model only the name.
    let meta = Map::from_iter([("anthropic/alwaysLoad".to_owned(), true.into())]);
    Tool::new(tool.name, tool.description, schema).with_annotations(annotations).with_meta(MetaObject(meta))
}

fn ping(arguments: &Map<String, Value>) -> String {
    let given = arguments.get("marker").and_then(Value::as_str).filter(|marker| !marker.is_empty());
    let marker = given.map_or_else(
        || format!("todojo-ping-{}", jiff::Timestamp::now().as_millisecond()),
        |m| todojo_core::text::clip(m, 200),
    );
    tracing::info!(marker, DEBUG_PING);
    marker
}
