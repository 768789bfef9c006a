//! A bare `rmcp` server that answers any call with one durable commit.

use std::sync::{Mutex, PoisonError};

use anyhow::Context;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, ServerCapabilities, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use rusqlite::Connection;

struct Floor {
    path: String,
    /// Opened at the first call, so that the start is the least that it can be too.
    connection: Mutex<Option<Connection>>,
}

impl Floor {
    fn commit(&self) -> rusqlite::Result<usize> {
        let mut slot = self.connection.lock().unwrap_or_else(PoisonError::into_inner);
        let connection = slot.take().map_or_else(|| floor_sidecar::open(&self.path), Ok)?;
        floor_sidecar::commit(slot.insert(connection))
    }
}

impl ServerHandler for Floor {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
    }

    async fn call_tool(
        &self,
        _: CallToolRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        self.commit().map_err(|error| ErrorData::internal_error(error.to_string(), None))?;
        Ok(CallToolResult::success(vec![ContentBlock::text("ok")]).into())
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    let path = std::env::args().nth(1).context("name a database")?;
    let floor = Floor { path, connection: Mutex::default() };
    floor.serve(rmcp::transport::io::stdio_pipes()).await?.waiting().await?;
    Ok(())
}
