//! The events that each host's configuration must send to `todojo hook`.

use todojo_core::{Host, Millis, SECOND};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Subscription {
    pub name: &'static str,
    /// None for every occurrence.
    pub matcher: Option<&'static str>,
    pub timeout_seconds: u32,
}

/// A hook gives up by itself within a second, so this only matters on a machine that is swamped.
const BRIEF: u32 = 10;
/// Codex allows `SessionEnd` and `Interrupt` no more.
const PARTING: u32 = 3;
/// The end of a turn holds the countdown to a nudge.
const TURN_END: u32 = 300;

/// The longest countdown, which leaves time to send the nudge before the host gives up on the hook.
pub const PATIENCE: Millis = (TURN_END - BRIEF) as Millis * SECOND;

const fn every(name: &'static str, timeout_seconds: u32) -> Subscription {
    Subscription { name, matcher: None, timeout_seconds }
}

const fn only(name: &'static str, matcher: &'static str) -> Subscription {
    Subscription { name, matcher: Some(matcher), timeout_seconds: BRIEF }
}

/// Codex asks the user to trust a hook anew whenever its definition changes.
const CODEX: &[Subscription] = &[
    every("SessionStart", BRIEF),
    every("UserPromptSubmit", BRIEF),
    every("PreToolUse", BRIEF),
    every("PermissionRequest", BRIEF),
    every("PostToolUse", BRIEF),
    every("SubagentStart", BRIEF),
    every("SubagentStop", BRIEF),
    every("Stop", TURN_END),
    every("Interrupt", PARTING),
    every("SessionEnd", PARTING),
];

const CLAUDE_CODE: &[Subscription] = &[
    every("SessionStart", BRIEF),
    every("UserPromptSubmit", BRIEF),
    every("PreToolUse", BRIEF),
    every("PermissionRequest", BRIEF),
    every("PermissionDenied", BRIEF),
    only("Notification", "elicitation_dialog"),
    every("PostToolUse", BRIEF),
    every("PostToolUseFailure", BRIEF),
    every("SubagentStart", BRIEF),
    every("SubagentStop", BRIEF),
    every("Stop", TURN_END),
    every("StopFailure", BRIEF),
    every("SessionEnd", PARTING),
];

const GEMINI: &[Subscription] = &[
    every("SessionStart", BRIEF),
    every("BeforeAgent", BRIEF),
    every("BeforeTool", BRIEF),
    every("Notification", BRIEF),
    every("AfterTool", BRIEF),
    // `auto` fires before every request to the model, compressed or not.
    only("PreCompress", "manual"),
    every("AfterAgent", TURN_END),
    every("SessionEnd", PARTING),
];

/// Empty for OpenCode and Pi, whose plugins subscribe for themselves.
pub fn subscriptions(host: Host) -> &'static [Subscription] {
    match host {
        Host::Codex => CODEX,
        Host::ClaudeCode => CLAUDE_CODE,
        Host::Gemini => GEMINI,
        Host::OpenCode | Host::Pi | Host::Other => &[],
    }
}
