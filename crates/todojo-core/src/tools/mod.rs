//! The tools that agents see, and how their arguments become calls.

mod args;
mod dialects;
mod embedded;
mod native;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

pub use args::{list_items, parse_status};

use crate::{Call, Code, Refusal, text};

/// The first line stands alone, as some hosts show the model nothing else.
const INSTRUCTIONS: &str =
    "Shows the user your plan live. For work of several steps, call create_task_plan first, with a title, \
without being asked, then advance_task as you finish each task. Skip it for one-step questions.
Block a task only on an outside obstacle, not a failing test.";

/// For every dialect. Not every host shows the model the skill, so what matters most is said here.
const HABITS: &str = "Update as the work happens: send each update together with your next action, as the first \
of parallel calls or in the same script, never alone. Before you end a turn, leave the plan true. Replies may \
report the user's edits to it: follow them.";

/// A tool as the server lists it.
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
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
    Serialize,
    Deserialize,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", parse_err_ty = Refusal, parse_err_fn = unknown_dialect)]
pub enum Dialect {
    #[default]
    Todojo,
    Copilot,
    PiTodo,
    Todo,
}

impl Dialect {
    pub fn word(self) -> &'static str {
        self.into()
    }

    pub fn tools(self) -> Vec<Tool> {
        match self {
            Dialect::Todojo => native::tools(),
            _ => vec![dialects::tool(self)],
        }
    }

    pub fn instructions(self) -> String {
        match self {
            Dialect::Todojo => format!("{INSTRUCTIONS} {HABITS}"),
            _ => format!(
                "Shows the user your plan live. For work of several steps, keep it in {} without being asked. \
                 Skip it for one-step questions.\n{HABITS}",
                dialects::tool_name(self)
            ),
        }
    }

    /// Understands the slips that models make, and refuses what could mean two things.
    pub fn parse(self, tool: &str, arguments: Value) -> Result<Call, Refusal> {
        let parsed = args::Args::new(arguments).and_then(|args| match self {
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

fn unknown_dialect(word: &str) -> Refusal {
    let known = Dialect::VARIANTS.iter().map(|dialect| dialect.word()).collect::<Vec<_>>().join(", ");
    args::bad(format!("Unknown dialect \"{}\". Choose from {known}.", text::clip(word, 40)))
}
