//! One line from the client: the message in it, or the answer that says why there is none.

use rmcp::RoleServer;
use rmcp::model::{
    CallToolRequest, CallToolRequestMethod, CallToolRequestParams, ClientRequest, GetExtensions, RequestId,
    RequestMetaObject,
};
use rmcp::service::RxJsonRpcMessage;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use todojo_core::text::MAX_TASKS;

pub const MAX_MESSAGE: usize = 8 << 20;
/// How much of each end of a longer message is kept.
pub const EDGE: usize = 512;
/// A parsed value takes some 40 times the room of a `0,`, so their number is limited too.
const MAX_VALUES: usize = 50 * MAX_TASKS;

pub enum Incoming {
    Message(Box<RxJsonRpcMessage<RoleServer>>),
    Refused(Value),
    /// A blank line, or a notification that cannot be read.
    Nothing,
}

/// A call's arguments as they were sent. They travel in the request's extensions.
#[derive(Clone)]
pub struct RawArguments(pub Box<RawValue>);

#[derive(Deserialize)]
struct Envelope {
    id: Option<RequestId>,
    method: Option<String>,
}

#[derive(Deserialize)]
struct CallMessage {
    id: RequestId,
    #[serde(rename = "method")]
    _method: CallToolRequestMethod,
    params: ToolCall,
}

#[derive(Deserialize)]
struct ToolCall {
    name: String,
    arguments: Option<Box<RawValue>>,
    #[serde(rename = "_meta")]
    meta: Option<RequestMetaObject>,
}

pub fn read(line: &[u8]) -> Incoming {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
    if line.is_empty() {
        return Incoming::Nothing;
    }
    let is_crowded = line.len() > MAX_VALUES && count_values(line) > MAX_VALUES;
    // Nearly every message is a call, and this reads one in a single pass.
    let call = match (!is_crowded).then(|| serde_json::from_slice(line).map(tool_call)) {
        Some(Ok(call)) => return Incoming::Message(Box::new(call)),
        other => other,
    };
    let Ok(Envelope { id, method }) = serde_json::from_slice(line) else {
        return error(None, -32700, "The line is not one JSON-RPC message.");
    };
    let is_call = method.as_deref() == Some("tools/call");
    let Some(call) = call else {
        let cause = format!("The message holds too many values. A plan is limited to {MAX_TASKS} tasks.");
        return refuse(id, is_call, &cause);
    };
    match if is_call { call } else { serde_json::from_slice(line) } {
        Ok(message) => Incoming::Message(Box::new(message)),
        Err(_) if id.is_none() || method.is_none() => Incoming::Nothing,
        Err(cause) => refuse(
            id,
            is_call,
            &format!("The request cannot be read: {}.", todojo_core::text::clip(&cause.to_string(), 100)),
        ),
    }
}

pub fn too_long(head: &[u8], tail: &[u8]) -> Incoming {
    let (head, tail) = (String::from_utf8_lossy(head), String::from_utf8_lossy(tail));
    // Each parses only if the id that it holds is the message's own.
    let leading =
        head.find("\"id\"").and_then(|at| Some(format!("{}}}", &head[..at + head[at..].find(',')?])));
    let trailing = tail.rfind("\"id\"").map(|at| format!("{{{}", &tail[at..]));
    let id = leading.iter().chain(&trailing).find_map(|part| serde_json::from_str::<Envelope>(part).ok()?.id);
    let is_call = head.contains("tools/call") || tail.contains("tools/call");
    refuse(id, is_call, &format!("The message is over the limit of {} MiB.", MAX_MESSAGE >> 20))
}

/// Built directly, as `rmcp` would try each kind of request in turn, and turn away arguments sent as text.
fn tool_call(CallMessage { id, params, .. }: CallMessage) -> RxJsonRpcMessage<RoleServer> {
    let ToolCall { name, arguments, meta } = params;
    let mut request = ClientRequest::CallToolRequest(CallToolRequest::new(CallToolRequestParams::new(name)));
    request.extensions_mut().insert(RawArguments(arguments.unwrap_or_default()));
    request.extensions_mut().insert(meta.unwrap_or_default());
    RxJsonRpcMessage::<RoleServer>::request(request, id)
}

fn count_values(json: &[u8]) -> usize {
    let (mut in_text, mut escaped) = (false, false);
    let begins_value = |&&byte: &&u8| {
        in_text ^= byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        !in_text && matches!(byte, b',' | b'[' | b'{')
    };
    json.iter().filter(begins_value).count()
}

/// A tool call gets a result, which the model can act on.
fn refuse(id: Option<RequestId>, is_call: bool, cause: &str) -> Incoming {
    tracing::debug!("a message was refused");
    if !is_call || id.is_none() {
        return error(id, -32600, cause);
    }
    let content = json!([{"type": "text", "text": format!("{cause} Nothing was changed.")}]);
    Incoming::Refused(
        json!({"jsonrpc": "2.0", "id": id, "result": {"resultType": "complete", "isError": true, "content": content}}),
    )
}

fn error(id: Option<RequestId>, code: i32, message: &str) -> Incoming {
    Incoming::Refused(json!({"jsonrpc": "2.0", "id": id, "error": {"code": code, "message": message}}))
}
