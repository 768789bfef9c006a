//! Reads and writes `config.toml`. A bad line is named, and the rest of the file still counts.

use std::io;
use std::path::Path;

use serde_json::Value;
use todojo_core::view::Problem;
use todojo_core::{Code, Refusal, Settings, settings, text};
use toml_edit::{Document, DocumentMut, Item, TableLike};

use crate::{Paths, atomic, doorbell, io_refusal};

/// Reading stops after this many lines that are not TOML.
const MAX_BROKEN_LINES: usize = 20;

/// What `config.toml` sets, and the lines of it that were not used.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Config {
    pub settings: Settings,
    pub problems: Vec<Problem>,
}

pub fn load(paths: &Paths) -> Config {
    match read(&paths.config()) {
        Ok(text) if text.is_empty() => Config::default(),
        Ok(text) => parse(&text),
        Err(refusal) => Config {
            problems: vec![Problem { key: String::new(), message: refusal.message }],
            ..Config::default()
        },
    }
}

/// Sets one dotted key, and keeps the rest of the file as the user wrote it.
pub fn set(paths: &Paths, key: &str, value: &Value) -> Result<(), Refusal> {
    let refuse = |message| Refusal::new(Code::BadInput, message);
    assign(&mut defaults(), key, value.clone()).map_err(|cause| refuse(format!("{key} {cause}.")))?;
    let path = paths.config();
    let old = read(&path)?;
    let mut document: DocumentMut = old.parse().map_err(|error: toml_edit::TomlError| {
        refuse(format!("{} Mend that first.", broken(&old, &error).1.message))
    })?;

    let (table, name) = key.split_once('.').map_or((None, key), |(table, name)| (Some(table), name));
    let table = match table {
        None => document.as_item_mut(),
        Some(table) => document.entry(table).or_insert_with(toml_edit::table),
    };
    let table = table
        .as_table_like_mut()
        .ok_or_else(|| refuse(format!("config.toml has no table to hold {key}.")))?;
    let mut new: toml_edit::Value =
        value.to_string().parse().map_err(|_| refuse(format!("{key} cannot hold that text.")))?;
    match table.get_mut(name).and_then(Item::as_value_mut) {
        Some(slot) => {
            *new.decor_mut() = slot.decor().clone();
            *slot = new;
        }
        None => drop(table.insert(name, Item::Value(new))),
    }
    let text = document.to_string();
    let text = if old.contains("\r\n") { text.replace("\r\n", "\n").replace('\n', "\r\n") } else { text };
    atomic::replace(&path, &text).map_err(|cause| io_refusal("write", &path, cause))?;
    doorbell::ring(paths);
    Ok(())
}

fn read(path: &Path) -> Result<String, Refusal> {
    match std::fs::read(path) {
        Ok(bytes) => Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(String::new()),
        Err(error) => Err(io_refusal("read", path, error)),
    }
}

fn parse(text: &str) -> Config {
    let mut lines: Vec<_> = text.lines().collect();
    let mut problems = Vec::new();
    let mut values = defaults();
    while problems.len() < MAX_BROKEN_LINES {
        let text = lines.join("\n");
        match Document::parse(text.as_str()) {
            Ok(document) => {
                take_table(document.as_table(), "", &text, &mut values, &mut problems);
                break;
            }
            Err(error) => {
                let (line, problem) = broken(&text, &error);
                problems.push(problem);
                match lines.get_mut(line - 1).filter(|line| !line.is_empty()) {
                    Some(line) => *line = "",
                    None => break,
                }
            }
        }
    }
    Config { settings: serde_json::from_value(values).unwrap_or_default(), problems }
}

fn take_table(
    table: &dyn TableLike,
    prefix: &str,
    text: &str,
    values: &mut Value,
    problems: &mut Vec<Problem>,
) {
    for (name, item) in table.iter() {
        let key = format!("{prefix}{name}");
        if let Some(inner) = item.as_table_like() {
            take_table(inner, &format!("{key}."), text, values, problems);
        } else if let Err(cause) = assign(values, &key, item.as_value().map_or(Value::Null, to_json)) {
            let line = line_at(text, item.span().map_or(0, |span| span.start));
            problems.push(Problem {
                message: format!("config.toml line {line}: {} {cause}.", text::clip(&key, 60)),
                key,
            });
        }
    }
}

/// Sets a key if the value suits it, or else says why not.
fn assign(values: &mut Value, key: &str, value: Value) -> Result<(), String> {
    let mut changed = values.clone();
    let slot = changed.pointer_mut(&format!("/{}", key.replace('.', "/"))).filter(|slot| !slot.is_object());
    let slot = slot.ok_or("is not a setting")?;
    let (least, most) = settings::range(key);
    let expected = match &*slot {
        Value::Bool(_) => "true or false".into(),
        Value::Number(number) => {
            format!("a {}number from {least} to {most}", if number.is_f64() { "" } else { "whole " })
        }
        Value::Array(_) => "a list of quoted names".into(),
        _ if key.ends_with("theme") => "\"system\", \"light\" or \"dark\"".into(),
        _ => "quoted text".to_owned(),
    };
    let in_range = value.as_f64().is_none_or(|number| (least..=most).contains(&number));
    let default = std::mem::replace(slot, value);
    if !in_range || serde_json::from_value::<Settings>(changed.clone()).is_err() {
        return Err(format!("must be {expected}; the default is {default}"));
    }
    *values = changed;
    Ok(())
}

fn defaults() -> Value {
    serde_json::to_value(Settings::default()).unwrap_or_default()
}

fn to_json(value: &toml_edit::Value) -> Value {
    match value {
        toml_edit::Value::String(text) => text.value().as_str().into(),
        toml_edit::Value::Integer(number) => (*number.value()).into(),
        toml_edit::Value::Float(number) => (*number.value()).into(),
        toml_edit::Value::Boolean(flag) => (*flag.value()).into(),
        toml_edit::Value::Array(items) => items.iter().map(to_json).collect(),
        toml_edit::Value::Datetime(_) | toml_edit::Value::InlineTable(_) => Value::Null,
    }
}

fn broken(text: &str, error: &toml_edit::TomlError) -> (usize, Problem) {
    let line = line_at(text, error.span().map_or(0, |span| span.start));
    (
        line,
        Problem {
            key: String::new(),
            message: format!("config.toml line {line}: {}.", text::clip(error.message(), 120)),
        },
    )
}

fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|byte| *byte == b'\n').count() + 1
}
