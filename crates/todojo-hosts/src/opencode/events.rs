//! OpenCode's own events, reduced to the fields that we read.

use serde::Deserialize;

use crate::hooks::lenient::{LazyJson, Text};

/// An event of OpenCode's bus, or a call of a plugin hook with the hook's arguments as its properties.
#[derive(Deserialize)]
pub struct RawEvent<'a> {
    #[serde(rename = "type")]
    pub kind: Text,
    #[serde(default, borrow)]
    pub properties: Properties<'a>,
}

/// The properties of all kinds of event together.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Properties<'a> {
    /// The request to the user that opens.
    pub id: Text,
    /// The request that is answered.
    #[serde(rename = "requestID")]
    pub request_id: Text,
    pub reply: Text,
    #[serde(rename = "callID")]
    pub call_id: Text,
    /// The tool's name in a call. Requests have an object here.
    #[serde(borrow)]
    pub tool: LazyJson<'a>,
    #[serde(borrow)]
    pub args: LazyJson<'a>,
    #[serde(alias = "info")]
    pub message: Message,
    #[serde(borrow)]
    pub part: MessagePart<'a>,
    #[serde(borrow)]
    pub parts: Vec<MessagePart<'a>>,
    #[serde(borrow)]
    pub status: LazyJson<'a>,
    #[serde(borrow)]
    pub error: LazyJson<'a>,
}

/// A message of the user or of the model, without its content.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Message {
    pub id: Text,
    pub role: Text,
    pub agent: Text,
}

/// A piece of a message's content, such as a text or a tool call.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct MessagePart<'a> {
    #[serde(rename = "type")]
    pub kind: Text,
    #[serde(rename = "messageID")]
    pub message_id: Text,
    pub text: Text,
    /// A program wrote it, not the user.
    pub synthetic: bool,
    #[serde(borrow)]
    pub state: LazyJson<'a>,
}
