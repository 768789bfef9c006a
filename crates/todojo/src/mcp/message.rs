//! Turns a line from the client into a message, or into the answer that says why it is refused.

use rmcp::ErrorData;
use rmcp::model::{
    CallToolResult, ClientJsonRpcMessage, ContentBlock, RequestId, ServerJsonRpcMessage, ServerResult,
};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use todojo_core::text::{MAX_TASKS, clip};

pub const MAX_MESSAGE: usize = 8 << 20;
/// How many bytes at each end of a longer message are searched for its id.
pub const EDGE: usize = 512;
/// A parsed value takes some 40 times the room of a `0,`, so their number is limited too.
const MAX_VALUES: usize = 50 * MAX_TASKS;

/// What a line holds.
pub enum Incoming {
    Message(Box<ClientJsonRpcMessage>),
    Refused(Box<ServerJsonRpcMessage>),
    /// A blank line, or a notification or response that cannot be read. JSON-RPC answers neither.
    Ignored,
}

/// A tool call's arguments. They travel in the request's extensions, because `rmcp` accepts only an object
/// and some models send text.
#[derive(Clone, Default)]
pub struct Arguments(pub Value);

/// The fields that say how to answer a message. Reading them costs no memory for the rest.
#[derive(Deserialize)]
struct Envelope {
    id: Option<RequestId>,
    method: Option<String>,
    #[serde(alias = "error")]
    result: Option<IgnoredAny>,
}

pub fn parse(line: &[u8]) -> Incoming {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
    if line.is_empty() {
        return Incoming::Ignored;
    }
    let cause = if line.len() > MAX_VALUES && count_values(line) > MAX_VALUES {
        format!("The message holds too many values. A plan is limited to {MAX_TASKS} tasks.")
    } else {
        match serde_json::from_slice(line).and_then(to_message) {
            Ok(message) => return Incoming::Message(Box::new(message)),
            Err(cause) => format!("The request cannot be read: {}.", clip(&cause.to_string(), 100)),
        }
    };
    match serde_json::from_slice(line) {
        Ok(Envelope { id: None, method: Some(_), .. } | Envelope { method: None, result: Some(_), .. }) => {
            Incoming::Ignored
        }
        Ok(Envelope { id, method, .. }) => refuse(id, method.as_deref() == Some("tools/call"), cause),
        Err(error) if error.is_data() => refuse(None, false, cause),
        Err(_) => error(None, ErrorData::parse_error("The line is not one JSON-RPC message.", None)),
    }
}

/// Answers a message that is over the limit. Its middle may be missing from `line`.
pub fn refuse_long(line: &[u8]) -> Incoming {
    let head = String::from_utf8_lossy(&line[..line.len().min(EDGE)]);
    let tail = String::from_utf8_lossy(&line[line.len().saturating_sub(EDGE)..]);
    // Each of these is valid JSON only if its id is the message's own, and not one in the arguments.
    let leading =
        head.find("\"id\"").and_then(|at| Some(format!("{}}}", &head[..at + head[at..].find(',')?])));
    let trailing = tail.rfind("\"id\"").map(|at| format!("{{{}", &tail[at..]));
    let id = leading.iter().chain(&trailing).find_map(|part| serde_json::from_str::<Envelope>(part).ok()?.id);
    let is_call = head.contains("tools/call") || tail.contains("tools/call");
    refuse(id, is_call, format!("The message is over the limit of {} MiB.", MAX_MESSAGE >> 20))
}

fn to_message(mut json: Value) -> serde_json::Result<ClientJsonRpcMessage> {
    let is_call = json["method"] == "tools/call";
    let params = json.get_mut("params").and_then(Value::as_object_mut).filter(|_| is_call);
    let arguments = params.and_then(|params| params.remove("arguments")).unwrap_or_default();
    let mut message = ClientJsonRpcMessage::deserialize(json)?;
    message.insert_extension(Arguments(arguments));
    Ok(message)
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

/// A tool call is refused by a result, not by an error, because hosts show only results to the model.
fn refuse(id: Option<RequestId>, is_call: bool, cause: String) -> Incoming {
    tracing::debug!("a message was refused");
    let Some(id) = id.clone().filter(|_| is_call) else {
        return error(id, ErrorData::invalid_request(cause, None));
    };
    let result = CallToolResult::error(vec![ContentBlock::text(format!("{cause} Nothing was changed."))]);
    Incoming::Refused(Box::new(ServerJsonRpcMessage::response(ServerResult::CallToolResult(result), id)))
}

fn error(id: Option<RequestId>, error: ErrorData) -> Incoming {
    Incoming::Refused(Box::new(ServerJsonRpcMessage::error(error, id)))
}

#[cfg(test)]
mod tests {
    use rmcp::model::{ClientRequest, GetExtensions, GetMeta};
    use serde_json::json;

    use super::*;

    fn call(arguments: &str) -> String {
        let params = format!(r#"{{"name":"add_task","arguments":{arguments},"_meta":{{"threadId":"a"}}}}"#);
        format!(r#"{{"jsonrpc":"2.0","id":7,"method":"tools/call","params":{params}}}"#)
    }

    fn request(line: &str) -> ClientRequest {
        let Incoming::Message(message) = parse(line.as_bytes()) else { panic!("no message in {line:.80}") };
        message.into_request().unwrap().0
    }

    fn answer(incoming: Incoming) -> Value {
        let Incoming::Refused(answer) = incoming else { panic!("it was not refused") };
        json!(answer)
    }

    fn assert_call_refused(incoming: Incoming, cause: &str) {
        let answer = answer(incoming);
        assert_eq!((&answer["id"], &answer["result"]["isError"]), (&json!(7), &json!(true)), "{answer}");
        assert!(answer["result"]["content"][0]["text"].as_str().unwrap().contains(cause), "{answer}");
    }

    #[test]
    fn a_call_keeps_its_metadata_and_arguments_of_any_type() {
        for sent in [json!({"title": "A"}), json!(r#"{"title": "A"}"#), json!([1]), Value::Null] {
            let request = request(&call(&sent.to_string()));
            assert!(
                matches!(&request, ClientRequest::CallToolRequest(call) if call.params.name == "add_task")
            );
            assert_eq!(request.extensions().get::<Arguments>().unwrap().0, sent);
            assert_eq!(request.get_meta().get("threadId"), Some(&json!("a")));
        }
    }

    #[test]
    fn a_byte_order_mark_and_a_carriage_return_are_skipped() {
        let request = request("\u{feff}{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"ping\"}\r\n");
        assert!(matches!(request, ClientRequest::PingRequest(_)));
    }

    #[test]
    fn what_is_not_json_gets_a_parse_error() {
        for line in [&br#"{"jsonrpc": "2.0", "id"#[..], b"\xff\xfe", b"{}{}"] {
            assert_eq!(answer(parse(line))["error"]["code"], -32700);
        }
    }

    #[test]
    fn json_that_is_not_a_request_gets_an_invalid_request_error() {
        for (line, id) in [
            (r#"{"jsonrpc":"2.0","id":5}"#, json!(5)),
            (r#"{"id":"a","method":"ping"}"#, json!("a")),
            (r#"[{"jsonrpc":"2.0","id":1,"method":"ping"}]"#, Value::Null),
            ("{}", Value::Null),
            ("3", Value::Null),
        ] {
            let answer = answer(parse(line.as_bytes()));
            assert_eq!((&answer["id"], &answer["error"]["code"]), (&id, &json!(-32600)), "{line}");
        }
    }

    #[test]
    fn blank_lines_and_unreadable_notifications_and_responses_get_no_answer() {
        for line in [" \r\n", r#"{"method":"x"}"#, r#"{"id":1,"result":{}}"#, r#"{"id":1,"error":"x"}"#] {
            assert!(matches!(parse(line.as_bytes()), Incoming::Ignored), "{line}");
        }
    }

    #[test]
    fn a_call_whose_arguments_cannot_be_read_is_refused_by_its_id() {
        for arguments in [r#""\ud83d""#.into(), "1e999".into(), "[".repeat(10_000) + &"]".repeat(10_000)] {
            assert_call_refused(parse(call(&arguments).as_bytes()), "cannot be read");
        }
    }

    #[test]
    fn values_are_limited_but_commas_in_text_are_not() {
        assert_call_refused(
            parse(call(&json!(vec![0; MAX_VALUES]).to_string()).as_bytes()),
            "too many values",
        );
        request(&call(&json!(vec![0; MAX_VALUES - 20]).to_string()));
        request(&call(&json!(["\\", "\"".to_owned() + &",".repeat(2 * MAX_VALUES)]).to_string()));
    }

    #[test]
    fn a_long_call_is_refused_by_its_own_id_at_either_end() {
        let params = json!({"arguments": [{"id": 1, "title": "é".repeat(EDGE)}, {"id": 2}]});
        let id_first = json!({"id": 7, "method": "tools/call", "params": params});
        let id_last = json!({"method": "tools/call", "params": params, "id": 7});
        for message in [id_first, id_last] {
            assert_call_refused(refuse_long(format!("{message}\n").as_bytes()), "8 MiB");
        }
        let no_id = json!({"method": "tools/call", "params": params}).to_string();
        assert_eq!(answer(refuse_long(no_id.as_bytes()))["id"], Value::Null);
    }
}
