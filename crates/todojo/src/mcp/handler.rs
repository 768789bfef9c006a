//! Answers MCP requests: the handshakes, the lists of tools and resources, and tool calls.

use std::borrow::Cow;
use std::sync::{Arc, Mutex, PoisonError};

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, CancelledNotificationParam, ClientCapabilities,
    ContentBlock, DiscoverResult, Implementation, InitializeRequestParams, InitializeResult,
    ListResourcesResult, ListToolsResult, MetaObject, PaginatedRequestParams, ProtocolVersion,
    ReadResourceRequestParams, ReadResourceResponse, ReadResourceResult, ServerCapabilities, ServerConfig,
    Tool, ToolAnnotations,
};
use rmcp::service::{NotificationContext, RequestContext};
use rmcp::{ErrorData, RoleServer, ServerHandler};
use serde_json::{Map, Value, json};
use todojo_core::Refusal;
use todojo_core::tools::{self, Dialect};

use super::card::Card;
use super::identity::Origin;
use super::message::Arguments;
use super::service::Service;

const DEBUG_PING: &str = "debug_ping";

/// What `rmcp` calls for each request. No method awaits, so calls are carried out in the order they came.
pub struct Handler {
    pub service: Arc<Mutex<Service>>,
    pub dialect: Dialect,
    pub debug: bool,
}

impl Handler {
    /// A dialect lists its one tool and no other, so it has no card.
    fn card(&self, client: Option<&ClientCapabilities>) -> Option<Card> {
        Card::for_client(client?).filter(|_| self.dialect == Dialect::Todojo)
    }

    fn card_for(&self, context: &RequestContext<RoleServer>) -> Option<Card> {
        self.card(context.client_capabilities().as_ref())
    }

    fn answer(
        &self,
        tool: &str,
        arguments: Value,
        context: &RequestContext<RoleServer>,
    ) -> Result<CallToolResult, Refusal> {
        let reply = |text| CallToolResult::success(vec![ContentBlock::text(text)]);
        let mut service = self.service.lock().unwrap_or_else(PoisonError::into_inner);
        if self.debug && tool == DEBUG_PING {
            Ok(reply(ping(&arguments)))
        } else if let Some(card) = Card::has_tool(tool).then(|| self.card_for(context)).flatten() {
            card.call(tool, &arguments, service.store()?)
        } else {
            let client = context.client_info().map(|client| client.name).unwrap_or_default();
            let origin = Origin::new(client, &context.meta, &arguments);
            service.call(tool, arguments, origin).map(reply)
        }
    }
}

impl ServerHandler for Handler {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("todojo", env!("CARGO_PKG_VERSION")))
            .with_instructions(self.dialect.instructions())
    }

    // 2025-03-26 is the only version that requires batches, which `rmcp` cannot serve.
    fn supported_protocol_versions(&self) -> Cow<'static, [ProtocolVersion]> {
        let known = ProtocolVersion::KNOWN_VERSIONS.iter();
        known.filter(|&version| *version != ProtocolVersion::V_2025_03_26).cloned().collect()
    }

    // Both handshakes offer resources only with the card, so that other clients have nothing more to list.
    async fn initialize(
        &self,
        request: InitializeRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<InitializeResult, ErrorData> {
        let mut result = self.negotiate_initialize(&request)?;
        if request.protocol_version == ProtocolVersion::V_2025_03_26 {
            // `rmcp` would offer the newest version, on which a client of that age disconnects.
            result.protocol_version = ProtocolVersion::V_2024_11_05;
        }
        if let Some(card) = self.card(Some(&request.capabilities)) {
            card.advertise(&mut result.capabilities);
        }
        context.peer.set_peer_info(request);
        Ok(result)
    }

    async fn discover(&self, context: RequestContext<RoleServer>) -> Result<DiscoverResult, ErrorData> {
        let mut info = self.get_info();
        if let Some(card) = self.card_for(&context) {
            card.advertise(&mut info.capabilities);
        }
        Ok(DiscoverResult::from_server_info(self.supported_protocol_versions().into_owned(), info))
    }

    async fn list_resources(
        &self,
        _: Option<PaginatedRequestParams>,
        context: RequestContext<RoleServer>,
    ) -> Result<ListResourcesResult, ErrorData> {
        Ok(ListResourcesResult::with_all_items(
            self.card_for(&context).map(Card::resource).into_iter().collect(),
        ))
    }

    async fn read_resource(
        &self,
        request: ReadResourceRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<ReadResourceResponse, ErrorData> {
        let contents = self.card_for(&context).and_then(|card| card.read(&request.uri));
        let contents =
            contents.ok_or_else(|| ErrorData::resource_not_found("There is no such resource.", None))?;
        Ok(ReadResourceResult::new(vec![contents]).into())
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        context: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let ping = self.debug.then(|| tools::Tool {
            name: DEBUG_PING,
            description: "Logs a marker and returns it, to prove that ToDoJo is loaded.",
            schema: json!({"type": "object", "properties": {"marker": {"type": "string"}}}),
            read_only: true,
        });
        let mut tools = self.dialect.tools().into_iter().chain(ping).map(declare).collect();
        if let Some(card) = self.card_for(&context) {
            card.add_tools(&mut tools);
        }
        Ok(ListToolsResult::with_all_items(tools))
    }

    async fn on_cancelled(&self, _: CancelledNotificationParam, _: NotificationContext<RoleServer>) {
        self.service.lock().unwrap_or_else(PoisonError::into_inner).call_cancelled();
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        mut context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let Arguments(arguments) = context.extensions.remove().unwrap_or_default();
        Ok(self
            .answer(&request.name, arguments, &context)
            .unwrap_or_else(|refusal| CallToolResult::error(vec![ContentBlock::text(refusal.for_agent())]))
            .into())
    }
}

/// A tool as MCP lists it.
pub fn declare(tool: tools::Tool) -> Tool {
    let Value::Object(schema) = tool.schema else { unreachable!("a tool's schema is an object") };
    // Some hosts ask the user to approve each call of a tool that is destructive or reaches outside.
    let annotations = ToolAnnotations::new().read_only(tool.read_only).destructive(false).open_world(false);
    // A host that loads tools on demand would otherwise show the model only the name.
    let meta = Map::from_iter([("anthropic/alwaysLoad".to_owned(), true.into())]);
    Tool::new(tool.name, tool.description, schema).with_annotations(annotations).with_meta(MetaObject(meta))
}

fn ping(arguments: &Value) -> String {
    let given = arguments["marker"].as_str().filter(|marker| !marker.is_empty());
    let marker = given.map_or_else(
        || format!("todojo-ping-{}", jiff::Timestamp::now().as_millisecond()),
        |m| todojo_core::text::clip(m, 200),
    );
    tracing::info!(marker, DEBUG_PING);
    marker
}
