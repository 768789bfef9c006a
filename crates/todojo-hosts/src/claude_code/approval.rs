//! The permission rule that lets Claude Code call our tools without asking.

use serde_json::{Value, json};

use crate::Host;
use crate::setup::entry::{Entry, array_at, items};
use crate::setup::{EditError, Sidecar};

/// Matches every tool of our server.
const RULE: &str = "mcp__todojo";

/// Our rule in `permissions.allow`.
pub struct Approval;

impl Entry for Approval {
    fn add(&self, settings: &mut Value, _: &Host, _: &Sidecar) -> Result<(), EditError> {
        let rules = array_at(settings, "permissions", "allow")?;
        if !rules.contains(&json!(RULE)) {
            rules.push(RULE.into());
        }
        Ok(())
    }

    /// A rule that the user had before `connect` stays.
    fn remove(&self, settings: &mut Value, host: &Host, original: &Value) {
        if self.lines(original, host).is_empty()
            && let Some(Value::Array(rules)) = settings.pointer_mut("/permissions/allow")
        {
            rules.retain(|rule| rule != RULE);
        }
    }

    fn lines(&self, settings: &Value, _: &Host) -> Vec<String> {
        let rules = items(&settings["permissions"]["allow"]).iter().filter(|rule| *rule == RULE);
        rules.map(|rule| format!("permissions.allow: {rule}")).collect()
    }

    fn proves_ownership(&self) -> bool {
        false
    }
}
