//! The tools that agents see, and how their arguments become calls.

mod args;
mod dialects;
mod embedded;
mod native;

use std::str::FromStr;

use serde_json::{Value, json};

pub use args::{list_items, parse_status};
/// JSON that borrows its text from the message, which spares a long list most of its allocations.
pub use serde_json_borrow::Value as Arguments;

use crate::{Call, Code, Refusal, text};

/// The first line stands alone, as Codex may show nothing else.
const INSTRUCTIONS: &str =
    "Shows the user your plan live. For work of several steps, call create_task_plan first, \
without being asked, then advance_task as you finish each task. Skip it for one-step questions.
Update as the work happens, not afterwards. Block a task only on an outside obstacle, not a failing test. \
Replies may report the user's edits to the plan: follow them.";

pub fn read_arguments(json: &str) -> Result<Arguments<'_>, Refusal> {
    serde_json::from_str(json).map_err(|cause| args::bad(format!("The arguments cannot be read: {cause}.")))
}

pub struct Tool {
    pub name: &'static str,
    pub description: &'static str,
    pub schema: Value,
    pub read_only: bool,
}

impl Tool {
    fn new(name: &'static str, description: &'static str, properties: Value, required: &[&str]) -> Self {
        Self { name, description, schema: object(properties, required), read_only: false }
    }

    fn reading(self) -> Self {
        Self { read_only: true, ..self }
    }
}

fn object(properties: Value, required: &[&str]) -> Value {
    let mut schema = json!({"type": "object"});
    schema["properties"] = properties;
    if !required.is_empty() {
        schema["required"] = required.into();
    }
    schema
}

/// The set of tools that a server lists: ours, or another todo tool's in their place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    #[default]
    Todojo,
    Copilot,
    PiTodo,
    Todo,
}

impl Dialect {
    pub const ALL: [Dialect; 4] = [Dialect::Todojo, Dialect::Copilot, Dialect::PiTodo, Dialect::Todo];

    pub fn slug(self) -> &'static str {
        match self {
            Dialect::Todojo => "todojo",
            Dialect::Copilot => "copilot",
            Dialect::PiTodo => "pi-todo",
            Dialect::Todo => "todo",
        }
    }

    pub fn tools(self) -> Vec<Tool> {
        match self {
            Dialect::Todojo => native::tools(),
            _ => vec![dialects::tool(self)],
        }
    }

    pub fn instructions(self) -> String {
        match self {
            Dialect::Todojo => INSTRUCTIONS.into(),
            _ => format!(
                "Shows the user your plan live. For work of several steps, keep it in {} without being asked, \
                 and update it as the work happens. Skip it for one-step questions.\n\
                 Replies may report the user's edits to the list: follow them.",
                dialects::tool_name(self)
            ),
        }
    }

    /// Understands the slips that models make, and refuses what could mean two things.
    pub fn parse<'a>(self, tool: &str, arguments: impl Into<Arguments<'a>>) -> Result<Call, Refusal> {
        let parsed = args::Args::new(arguments.into()).and_then(|args| match self {
            Dialect::Todojo => native::parse(tool, args),
            _ => dialects::parse(self, tool, args),
        });
        parsed
            .and_then(|call| call.ok_or_else(|| self.unknown(tool)))
            .map_err(|refusal| self.with_usage(tool, refusal))
    }

    /// Adds the call to make to a refusal that names none.
    pub fn with_usage(self, tool: &str, refusal: Refusal) -> Refusal {
        let tools = self.tools();
        let Some(tool) = tools.iter().find(|known| known.name == tool) else { return refusal };
        if refusal.instead.is_some() && self == Dialect::Todojo || refusal.code == Code::Unavailable {
            return refusal;
        }
        let required =
            |name: &String| tool.schema["required"].as_array().is_some_and(|all| all.contains(&json!(name)));
        let names =
            tool.schema["properties"].as_object().into_iter().flat_map(|properties| properties.keys());
        let names: Vec<_> =
            names.map(|name| format!("{name}{}", if required(name) { "" } else { "?" })).collect();
        refusal.instead(format!("{} again with {}", tool.name, names.join(", ")))
    }

    fn unknown(self, tool: &str) -> Refusal {
        let known: Vec<_> = self.tools().iter().map(|tool| tool.name).collect();
        Refusal::new(Code::NotFound, format!("There is no tool \"{}\".", text::clip(tool, 40)))
            .instead(format!("one of {}", known.join(", ")))
    }
}

impl FromStr for Dialect {
    type Err = Refusal;

    fn from_str(slug: &str) -> Result<Self, Refusal> {
        Dialect::ALL.into_iter().find(|dialect| dialect.slug() == slug).ok_or_else(|| {
            let known = Dialect::ALL.map(Dialect::slug).join(", ");
            Refusal::new(
                Code::BadInput,
                format!("Unknown dialect \"{}\". Choose from {known}.", text::clip(slug, 40)),
            )
        })
    }
}
