//! Edits JSON through its syntax tree, which keeps comments, order and indentation.

use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstArray, CstInputValue, CstNode, CstObject, CstRootNode};
use serde_json::{Map, Value, json};

use super::{EditError, SERVER};

/// Settings files often have comments and trailing commas. Anything else that is not JSON is refused.
const OPTIONS: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

fn parse(text: &str) -> Result<CstRootNode, EditError> {
    CstRootNode::parse(text, &OPTIONS).map_err(|error| EditError::Syntax {
        format: "JSON",
        line: error.line_display(),
        cause: error.kind().to_string().to_lowercase(),
    })
}

pub(super) fn read(text: &str) -> Result<Value, EditError> {
    let root = parse(text)?;
    let value = root.value().map_or(Some(json!({})), |value| value.to_serde_value());
    value
        .filter(Value::is_object)
        .ok_or(EditError::WrongType { key: "its content".into(), expected: "an object" })
}

pub(super) fn write(text: &str, old: &Value, wanted: &Value) -> Result<String, EditError> {
    let root = parse(text)?;
    edit(&root.object_value_or_set().into(), old, wanted)?;
    Ok(root.to_string())
}

/// Returns false if the node has to be replaced as a whole.
fn edit(node: &CstNode, old: &Value, wanted: &Value) -> Result<bool, EditError> {
    match (node.as_object(), node.as_array(), old, wanted) {
        _ if old == wanted => {}
        (Some(node), _, Value::Object(old), Value::Object(wanted)) => edit_object(&node, old, wanted)?,
        (_, Some(node), Value::Array(old), Value::Array(wanted)) => edit_array(&node, old, wanted)?,
        _ => return Ok(false),
    }
    Ok(true)
}

fn edit_object(
    node: &CstObject,
    old: &Map<String, Value>,
    wanted: &Map<String, Value>,
) -> Result<(), EditError> {
    let properties = node.properties();
    for (key, was) in old.iter().filter(|(key, was)| wanted.get(*key) != Some(was)) {
        let named = properties.iter().filter(|property| property.decoded_name().as_ref() == Some(key));
        let [property] = named.collect::<Vec<_>>()[..] else {
            return Err(EditError::RepeatedKey(key.clone()));
        };
        match (property.value(), wanted.get(key)) {
            (Some(value), Some(wanted)) if edit(&value, was, wanted)? => {}
            (_, Some(wanted)) => property.set_value(input(wanted)),
            // An object or list with a comment of the user's in it is emptied instead of removed.
            (Some(value), None) if key != SERVER && has_comment(&value) => {
                edit(&value, was, &if was.is_array() { json!([]) } else { json!({}) })?;
            }
            (_, None) => property.clone().remove(),
        }
    }
    for (key, value) in wanted.iter().filter(|(key, _)| !old.contains_key(*key)) {
        node.append(key, input(value));
    }
    Ok(())
}

/// Our edits remove elements, change them in place, or append them, and never reorder.
fn edit_array(node: &CstArray, old: &[Value], wanted: &[Value]) -> Result<(), EditError> {
    let mut rest = wanted.iter().peekable();
    for (index, (element, was)) in node.elements().into_iter().zip(old).enumerate() {
        match rest.next_if(|next| *next == was || !old[index..].contains(next)) {
            Some(next) if edit(&element, was, next)? => {}
            Some(next) => {
                node.insert(wanted.len() - rest.len() - 1, input(next));
                element.remove();
            }
            None => element.remove(),
        }
    }
    rest.for_each(|value| drop(node.append(input(value))));
    Ok(())
}

fn has_comment(node: &CstNode) -> bool {
    node.is_comment() || node.children().iter().any(has_comment)
}

fn input(value: &Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(flag) => CstInputValue::Bool(*flag),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => text.into(),
        Value::Array(items) => CstInputValue::Array(items.iter().map(input).collect()),
        Value::Object(fields) => {
            CstInputValue::Object(fields.iter().map(|(key, value)| (key.clone(), input(value))).collect())
        }
    }
}
