//! Lenient reading of arguments. Each kind of slip is understood here, once, for every tool.

use serde_json::Value;

use super::embedded::decode;
use crate::plan::{ListItem, Status, TaskPatch};
use crate::text::{self, MAX_TASKS};
use crate::{Code, PlanId, Refusal, TaskId};

/// A field's own name, then what models and other todo tools call it.
pub(super) type Names = &'static [&'static str];

pub(super) const TITLE: Names =
    &["title", "text", "content", "subject", "step", "name", "task", "todo", "label", "summary"];
/// Beside a change of status, a field such as `summary` is a report, and must not rename the task.
const NEW_TITLE: Names = &["title", "text", "content", "subject"];
pub(super) const DESCRIPTION: Names = &["description", "details", "detail", "desc", "body"];
pub(super) const LIST: Names =
    &["tasks", "todos", "items", "steps", "todo_list", "task_list", "list", "updates", "plan"];
pub(super) const TASK: Names = &["task_id", "id", "task", "task_number", "number"];
pub(super) const REASON: Names =
    &["reason", "block_reason", "skip_reason", "blocker", "why", "message", "note"];
const WRAPPERS: Names = &["arguments", "args", "input", "parameters", "params"];
const PLAN: Names = &["plan_id", "plan"];
const NOTE: Names = &["note", "notes", "comment"];
const NOTHING: Names = &["null", "none", "undefined", "na"];
const STATUS: Names = &["status", "state"];

/// Without differences of case and separators, so that `taskId` is `task_id`.
pub(super) fn plain(word: &str) -> String {
    let mut plain = word.to_lowercase();
    plain.retain(char::is_alphanumeric);
    plain
}

fn is_named(plain_name: &str, name: &str) -> bool {
    plain_name.bytes().eq(name.bytes().filter(|byte| *byte != b'_'))
}

pub(super) fn bad(message: String) -> Refusal {
    Refusal::new(Code::BadInput, message)
}

pub fn parse_status(word: &str) -> Result<Status, Refusal> {
    Ok(match plain(word).as_str() {
        "queued" | "pending" | "todo" | "notstarted" | "open" | "new" | "planned" => Status::Queued,
        "active" | "inprogress" | "doing" | "started" | "working" | "running" | "current" | "wip" => {
            Status::Active
        }
        "blocked" | "onhold" | "stuck" => Status::Blocked,
        "completed" | "complete" | "done" | "finished" => Status::Completed,
        "skipped" | "skip" | "cancelled" | "canceled" | "deleted" | "dropped" | "wontdo" => Status::Skipped,
        _ => {
            let word = text::clip(word, 40);
            return Err(bad(format!(
                "\"{word}\" is not a status; use pending, in_progress, completed, blocked or skipped."
            )));
        }
    })
}

/// A list in the shape of any todo tool, such as a host's own.
pub fn list_items(list: &Value) -> Result<Vec<ListItem>, Refusal> {
    entries("list", list.clone())?.into_iter().map(|entry| Args::entry(entry)?.item()).collect()
}

/// One value where a list belongs is a list of one.
fn entries(name: &str, value: Value) -> Result<Vec<Value>, Refusal> {
    let entries = match decode(value)? {
        Value::Array(entries) => entries,
        Value::String(lines) if lines.trim().contains('\n') => {
            return Err(bad(format!(
                "{name} is text of several lines, which could be one item or many; send an array."
            )));
        }
        Value::Object(wrapper)
            if wrapper.len() == 1
                && LIST.iter().any(|name| wrapper.get(*name).is_some_and(Value::is_array)) =>
        {
            return entries(name, wrapper.into_values().next().unwrap_or_default());
        }
        one => vec![one],
    };
    text::check_task_count(entries.len())?;
    let mut flat = Vec::with_capacity(entries.len());
    for entry in entries {
        // An object sent as text is decoded when its turn comes, so that only one is held at a time.
        let is_list = entry.as_str().is_some_and(|text| text.trim_start().starts_with('['));
        match if is_list { decode(entry)? } else { entry } {
            Value::Array(inner) => flat.extend(inner),
            Value::Null => {}
            entry => flat.push(entry),
        }
        text::check_task_count(flat.len())?;
    }
    Ok(flat)
}

fn scalar(name: &str, value: Value) -> Result<String, Refusal> {
    match value {
        Value::String(text) => Ok(text),
        Value::Number(number) => Ok(number
            .as_f64()
            .filter(|_| number.is_f64())
            .map_or_else(|| number.to_string(), |n| n.to_string())),
        Value::Array(mut one) if one.len() == 1 => scalar(name, one.remove(0)),
        _ => Err(bad(format!("{name} must be text."))),
    }
}

/// An object's fields. Reading one removes it, and those never read are ignored.
pub(super) struct Args(Vec<(String, Value)>);

impl Args {
    pub fn new(arguments: Value) -> Result<Self, Refusal> {
        let fields = match decode(arguments)? {
            Value::Object(wrapper)
                if wrapper.len() == 1 && WRAPPERS.iter().any(|name| wrapper.get(*name).is_some()) =>
            {
                return Self::new(wrapper.into_values().next().unwrap_or_default());
            }
            Value::Object(fields) => fields,
            Value::Null => Default::default(),
            _ => return Err(bad("The arguments must be an object.".into())),
        };
        // Hooks stamp calls with fields that begin with an underscore.
        let given = fields.into_iter().filter(|(name, value)| !value.is_null() && !name.starts_with('_'));
        Ok(Self(given.map(|(name, value)| (plain(&name), value)).collect()))
    }

    /// An entry of a list, where bare text is a title.
    pub fn entry(entry: Value) -> Result<Self, Refusal> {
        match decode(entry)? {
            object @ Value::Object(_) => Self::new(object),
            title => Ok(Self(vec![("title".into(), scalar("A task", title)?.into())])),
        }
    }

    pub fn has(&self, names: &[&str]) -> bool {
        names.iter().any(|name| self.0.iter().any(|(given, _)| is_named(given, name)))
    }

    /// The value under the earliest of `names`. Two spellings of that name must agree.
    fn take(&mut self, names: Names) -> Result<Option<Value>, Refusal> {
        let is_blank = |value: &Value| value.as_str().is_some_and(|text| text.trim().is_empty());
        for name in names {
            let mut found = None;
            for (_, value) in self.0.extract_if(.., |(given, _)| is_named(given, name)) {
                match &found {
                    _ if is_blank(&value) => {}
                    Some(first) if value != *first => return Err(given_twice(names)),
                    _ => found = Some(value),
                }
            }
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    pub fn text(&mut self, names: Names) -> Result<Option<String>, Refusal> {
        self.take(names)?.map(|value| scalar(names[0], value)).transpose()
    }

    /// As `text`, but words such as "null" and "current" count as left out.
    fn id(&mut self, names: Names) -> Result<Option<String>, Refusal> {
        Ok(self.text(names)?.filter(|id| !NOTHING.contains(&plain(id).as_str()) && plain(id) != "current"))
    }

    pub fn key(&mut self) -> Result<Option<String>, Refusal> {
        Ok(self.text(&["id", "task_id"])?.map(|key| key.trim().into()))
    }

    pub fn plan(&mut self) -> Result<Option<PlanId>, Refusal> {
        Ok(self.id(PLAN)?.map(|id| id.as_str().into()))
    }

    /// Every one of `names` that is given must name the same task.
    pub fn task(&mut self, names: Names) -> Result<Option<TaskId>, Refusal> {
        let first: Option<TaskId> = self.id(names)?.map(|id| id.parse()).transpose()?;
        while let Ok(Some(other)) = self.text(names) {
            if let (Some(first), Ok(other)) = (first, other.parse::<TaskId>())
                && first != other
            {
                return Err(bad(format!("{} is given as both {first} and {other}.", names[0])));
            }
        }
        Ok(first)
    }

    pub fn tasks(&mut self, names: Names) -> Result<Option<Vec<TaskId>>, Refusal> {
        let Some(entries) = self.list(names)? else { return Ok(None) };
        let mut ids = Vec::new();
        for entry in entries {
            let entry = decode(entry)?;
            if entry.is_object() {
                ids.push(required(TASK, Args::new(entry)?.task(TASK)?)?);
                continue;
            }
            let text = scalar(names[0], entry)?;
            match text.parse() {
                Ok(id) => ids.push(id),
                Err(_) => {
                    for id in text
                        .split([',', ';', ' '])
                        .filter(|id| id.contains(char::is_alphanumeric))
                        .take(MAX_TASKS + 1)
                    {
                        ids.push(id.parse()?);
                    }
                }
            }
            text::check_task_count(ids.len())?;
        }
        Ok(Some(ids))
    }

    pub fn flag(&mut self, names: Names) -> Result<Option<bool>, Refusal> {
        let word = match self.take(names)? {
            None => return Ok(None),
            Some(Value::Bool(flag)) => return Ok(Some(flag)),
            Some(other) => scalar(names[0], other).unwrap_or_default(),
        };
        match plain(&word).as_str() {
            "true" | "yes" | "on" | "1" => Ok(Some(true)),
            "false" | "no" | "off" | "0" => Ok(Some(false)),
            "null" | "none" => Ok(None),
            _ => Err(bad(format!("{} must be true or false.", names[0]))),
        }
    }

    pub fn list(&mut self, names: Names) -> Result<Option<Vec<Value>>, Refusal> {
        let list = self.take(names)?.map(|value| entries(names[0], value)).transpose()?;
        while let Some(other) = self.take(names)? {
            if other.as_array().is_some_and(|other| !other.is_empty() && Some(other) != list.as_ref()) {
                return Err(given_twice(names));
            }
        }
        Ok(list)
    }

    pub fn status(&mut self) -> Result<Option<Status>, Refusal> {
        match self.text(STATUS)?.filter(|word| !NOTHING.contains(&plain(word).as_str())) {
            Some(word) => parse_status(&word).map(Some),
            None => Ok(self
                .flag(&["done", "completed"])?
                .map(|done| if done { Status::Completed } else { Status::Queued })),
        }
    }

    /// A title and a description. Some tools have only the second, and mean the first.
    pub fn wording(&mut self) -> Result<(String, Option<String>), Refusal> {
        match (self.text(TITLE)?, self.text(DESCRIPTION)?) {
            (Some(title), description) => Ok((title, description)),
            (None, title) => Ok((required(TITLE, title)?, None)),
        }
    }

    pub fn item(mut self) -> Result<ListItem, Refusal> {
        let (title, description) = self.wording()?;
        Ok(ListItem {
            key: self.key()?,
            title,
            description,
            note: self.text(NOTE)?,
            status: self.status()?.unwrap_or_default(),
        })
    }

    pub fn patch(&mut self) -> Result<TaskPatch, Refusal> {
        Ok(TaskPatch {
            title: self.text(NEW_TITLE)?,
            description: self.text(DESCRIPTION)?,
            note: self.text(NOTE)?,
            status: self.status()?,
            reason: self.text(REASON)?,
        })
    }

    /// The entries of a list, or the arguments themselves where they are its one entry.
    pub fn entries_or_self<T>(
        mut self,
        marks_entry: Names,
        read: fn(Self) -> Result<T, Refusal>,
    ) -> Result<Vec<T>, Refusal> {
        match self.list(LIST)? {
            Some(entries) if !entries.is_empty() => {
                entries.into_iter().map(|entry| read(Args::entry(entry)?)).collect()
            }
            _ if self.has(marks_entry) => Ok(vec![read(self)?]),
            _ => Err(bad("The list of tasks is missing or empty.".into())),
        }
    }
}

fn given_twice(names: Names) -> Refusal {
    bad(format!("{} is given twice, with different values.", names[0]))
}

pub(super) fn required<T>(names: Names, value: Option<T>) -> Result<T, Refusal> {
    value.ok_or_else(|| bad(format!("{} is missing.", names[0])))
}
