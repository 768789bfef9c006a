//! Edits our server's table in a TOML file that lists servers under `mcp_servers`.
//!
//! The new text is spliced into the old, because printing a whole `toml_edit` document would change
//! its line endings and the order of its dotted keys.

use std::ops::Range;

use serde::Serialize;
use serde_json::Value;
use toml_edit::ser::ValueSerializer;
use toml_edit::{Document, InlineTable, Item, Key};

use super::{EditError, SERVER};

const SERVERS: &str = "mcp_servers";

pub(super) fn read(text: &str) -> Result<Value, EditError> {
    toml_edit::de::from_str(text).map_err(|error| EditError::Syntax {
        format: "TOML",
        line: text
            .bytes()
            .take(error.span().map_or(0, |span| span.start))
            .filter(|byte| *byte == b'\n')
            .count()
            + 1,
        cause: error.message().into(),
    })
}

pub(super) fn write(text: &str, old: &Value, wanted: &Value) -> Result<String, EditError> {
    let document = Document::parse(text).map_err(|_| EditError::Entangled)?;
    let (old, wanted) = (&old[SERVERS][SERVER], &wanted[SERVERS][SERVER]);
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let servers = document.get(SERVERS);
    if let Some(span) = servers.filter(|servers| servers.is_inline_table()).and_then(Item::span) {
        return Ok(splice(text, vec![(span.clone(), edit_inline(&text[span], wanted)?)]));
    }

    let cut = |item| lines_of(item, text).into_iter().map(|lines| (lines, String::new()));
    let assignments = |known: &Value| -> Result<String, EditError> {
        let fields = wanted.as_object().into_iter().flatten().filter(|(key, value)| known[key] != **value);
        fields.map(|(key, value)| Ok(format!("{} = {}{newline}", Key::new(key), to_toml(value)?))).collect()
    };
    let entry = servers.and_then(|servers| servers.get(SERVER));
    if let (Some(Item::Table(table)), Some(header), false) =
        (entry, entry.and_then(|entry| header_of(entry, text)), wanted.is_null())
    {
        let changed = table.iter().filter(|(key, _)| old[key] != wanted[key]);
        let mut edits: Vec<_> = changed.flat_map(|(_, item)| cut(item)).collect();
        edits.push((header.end..header.end, assignments(old)?));
        return Ok(splice(text, edits));
    }

    let mut edited = splice(text, entry.into_iter().flat_map(cut).collect());
    if !wanted.is_null() {
        if !edited.is_empty() {
            edited += &newline.repeat(if edited.ends_with('\n') { 1 } else { 2 });
        }
        edited += &format!("[{SERVERS}.{SERVER}]{newline}{}", assignments(&Value::Null)?);
    }
    Ok(edited)
}

/// TOML forbids a `[header]` that adds to `mcp_servers = { … }`, so that table is edited in place.
fn edit_inline(servers: &str, wanted: &Value) -> Result<String, EditError> {
    let parsed = servers.parse::<toml_edit::Value>().ok();
    let mut servers: InlineTable =
        parsed.and_then(|value| value.as_inline_table().cloned()).ok_or(EditError::Entangled)?;
    match wanted {
        Value::Null => servers.remove(SERVER),
        _ => servers.insert(SERVER, to_toml(wanted)?),
    };
    Ok(servers.to_string())
}

fn to_toml(value: &Value) -> Result<toml_edit::Value, EditError> {
    value.serialize(ValueSerializer::new()).map_err(|_| EditError::Entangled)
}

/// The lines that define an item. Comments on lines of their own are not among them.
fn lines_of(item: &Item, text: &str) -> Vec<Range<usize>> {
    let Item::Table(table) = item else {
        return item.span().map(|span| whole_lines(span, text)).into_iter().collect();
    };
    let with_blank_line = |header: Range<usize>| {
        let above = &text[..header.start];
        let blank = ["\r\n", "\n"]
            .into_iter()
            .find(|end| above.strip_suffix(end).is_some_and(|rest| rest.ends_with('\n')));
        header.start - blank.map_or(0, str::len)..header.end
    };
    let inner = table.iter().flat_map(|(_, item)| lines_of(item, text));
    header_of(item, text).map(with_blank_line).into_iter().chain(inner).collect()
}

fn header_of(item: &Item, text: &str) -> Option<Range<usize>> {
    let start = item.as_table().filter(|table| !table.is_implicit() && !table.is_dotted())?.span()?.start;
    Some(whole_lines(start..start, text))
}

fn whole_lines(span: Range<usize>, text: &str) -> Range<usize> {
    let start = text[..span.start].rfind('\n').map_or(0, |at| at + 1);
    start..text[span.end..].find('\n').map_or(text.len(), |at| span.end + at + 1)
}

fn splice(text: &str, mut edits: Vec<(Range<usize>, String)>) -> String {
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    let mut edited = text.to_owned();
    edits.into_iter().rev().for_each(|(range, new)| edited.replace_range(range, &new));
    edited
}
