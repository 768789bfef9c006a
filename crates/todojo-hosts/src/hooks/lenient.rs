//! Field types that let a payload parse even if parts of it are huge or malformed.

use std::collections::HashMap;
use std::fmt;
use std::ops::Deref;

use serde::Deserialize;
use serde::de::{self, Deserializer, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

/// A part of a payload that may be huge, and is parsed only for the few events that need it.
#[derive(Clone, Copy, Default, Deserialize)]
pub struct LazyJson<'a>(#[serde(borrow)] Option<&'a RawValue>);

impl<'a> LazyJson<'a> {
    pub fn parse<T: Deserialize<'a>>(self) -> Option<T> {
        serde_json::from_str(self.json()).ok()
    }

    pub fn json(self) -> &'a str {
        self.0.map_or("", RawValue::get)
    }

    /// The value at a JSON pointer.
    pub fn at(self, pointer: &str) -> Option<Value> {
        self.field(pointer).parse()
    }

    /// The string at a JSON pointer. Empty if there is none.
    pub fn text(self, pointer: &str) -> String {
        self.field(pointer).parse::<Text>().unwrap_or_default().0
    }

    /// Follows a pointer through objects without parsing their other fields.
    pub fn field(self, pointer: &str) -> Self {
        let step = |json: Self, key| json.parse::<HashMap<String, Self>>()?.remove(key);
        pointer.split('/').skip(1).try_fold(self, step).unwrap_or_default()
    }
}

/// A string that may be null, or hold half a surrogate pair, which JavaScript leaves when it cuts text.
#[derive(Clone, Debug, Default)]
pub struct Text(String);

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_option(TextVisitor)
    }
}

struct TextVisitor;

impl<'de> Visitor<'de> for TextVisitor {
    type Value = Text;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_none<E: de::Error>(self) -> Result<Text, E> {
        Ok(Text::default())
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<Text, D::Error> {
        deserializer.deserialize_bytes(self)
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<Text, E> {
        Ok(Text(String::from_utf8_lossy(bytes).into_owned()))
    }
}
