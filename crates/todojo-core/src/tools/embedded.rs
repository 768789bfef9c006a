//! Lists and objects that a model has sent as text, in JSON or as Python would write them.

use serde_json::Value;

use crate::text::{self, MAX_TASKS};
use crate::{Code, Refusal};

/// Both far above any real call, and checked before a parser spends stack or memory.
const MAX_DEPTH: usize = 32;
const MAX_VALUES: usize = 20 * MAX_TASKS;

/// Any other value, and text such as "[WIP] Fix it", comes back as it is.
pub(super) fn decode(value: Value) -> Result<Value, Refusal> {
    let Some(text) = value.as_str().map(str::trim).filter(|text| text.starts_with(['[', '{'])) else {
        return Ok(value);
    };
    let Some(json) = as_json5(text)? else { return Ok(value) };
    let inside = text[1..].trim_start();
    match json5::from_str(&json) {
        Ok(decoded) => Ok(decoded),
        Err(cause) if inside.starts_with(['"', '\'', '{']) => {
            Err(broken(&text::clip(&cause.to_string(), 80)))
        }
        Err(_) => Ok(value),
    }
}

fn broken(cause: &str) -> Refusal {
    Refusal::new(
        Code::BadInput,
        format!("A list or object was sent as text that is not valid JSON: {cause}."),
    )
}

/// Respells Python's three constants. None if words follow the closing bracket, as in a title.
fn as_json5(text: &str) -> Result<Option<String>, Refusal> {
    let mut json = String::with_capacity(text.len());
    let (mut depth, mut values, mut quote, mut escaped) = (0, 0, None, false);
    let mut rest = text;
    while let Some(c) = rest.chars().next() {
        let constants = [("None", "null"), ("True", "true"), ("False", "false")];
        if let Some((python, spelled)) =
            constants.iter().find(|(word, _)| quote.is_none() && rest.starts_with(word))
        {
            json.push_str(spelled);
            rest = &rest[python.len()..];
            continue;
        }
        json.push(c);
        rest = &rest[c.len_utf8()..];
        match (quote, c) {
            (Some(_), _) if escaped => escaped = false,
            (Some(_), '\\') => escaped = true,
            (Some(open), _) if c == open => quote = None,
            (None, '"' | '\'') => quote = Some(c),
            (None, '[' | '{') => depth += 1,
            (None, ']' | '}') if depth == 1 => return Ok(rest.is_empty().then_some(json)),
            (None, ']' | '}') => depth -= 1,
            // JSON5 would skip a comment, and with it brackets that were counted here.
            (None, '/') => return Ok(None),
            (None, ',') => values += 1,
            _ => {}
        }
        if depth > MAX_DEPTH {
            return Err(broken("it is nested too deeply"));
        }
        text::check_task_count(values * MAX_TASKS / MAX_VALUES)?;
    }
    Ok(Some(json))
}
