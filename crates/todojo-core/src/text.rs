//! Limits on text, and the forms in which text and times are shown.

use crate::{Code, Millis, Refusal, SECOND};

pub const MAX_PLAN_TITLE: usize = 160;
/// For a task's title, and for a reason.
pub const MAX_LINE: usize = 500;
/// For a description, a note or an answer.
pub const MAX_PARAGRAPH: usize = 4000;
pub const MAX_TASKS: usize = 1000;

/// Trims `text`, and refuses it by `name` when it is too long. Blank text is none.
pub(crate) fn optional(name: &str, text: Option<&str>, limit: usize) -> Result<Option<String>, Refusal> {
    let Some(text) = text.map(str::trim).filter(|text| !text.is_empty()) else { return Ok(None) };
    if text.len() > limit && text.chars().nth(limit).is_some() {
        return Err(Refusal::new(
            Code::OverLimit,
            format!("The {name} is over the limit of {limit} characters."),
        ));
    }
    Ok(Some(text.to_owned()))
}

pub(crate) fn required(name: &str, text: &str, limit: usize) -> Result<String, Refusal> {
    optional(name, Some(text), limit)?
        .ok_or_else(|| Refusal::new(Code::BadInput, format!("The {name} is empty.")))
}

pub(crate) fn check_task_count(count: usize) -> Result<(), Refusal> {
    if count > MAX_TASKS {
        return Err(Refusal::new(Code::OverLimit, format!("A plan is limited to {MAX_TASKS} tasks.")));
    }
    Ok(())
}

/// One line that cannot steer a terminal or reverse the text around it.
pub fn printable(text: &str) -> String {
    text.replace(is_unsafe, " ")
}

fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A printable line of at most `limit` characters.
pub fn clip(text: &str, limit: usize) -> String {
    let mut starts = text.char_indices().map(|(at, _)| at);
    match (starts.clone().nth(limit.saturating_sub(1)), starts.nth(limit)) {
        (Some(last), Some(_)) => printable(&text[..last]) + "…",
        _ => printable(text),
    }
}

/// A printable line of about `limit` bytes, which bounds its tokens in any script.
pub(crate) fn clip_bytes(text: &str, limit: usize) -> String {
    clip(text, text[..text.floor_char_boundary(limit)].chars().count())
}

/// `2:14` or `1:02:14`.
pub fn clock(duration: Millis) -> String {
    match duration.max(0) / SECOND {
        s @ ..3600 => format!("{}:{:02}", s / 60, s % 60),
        s => format!("{}:{:02}:{:02}", s / 3600, s / 60 % 60, s % 60),
    }
}

/// `42s`, `8m`, `3h` or `2d`.
pub fn age(duration: Millis) -> String {
    match duration.max(0) / SECOND {
        s @ ..60 => format!("{s}s"),
        s @ ..3600 => format!("{}m", s / 60),
        s @ ..86_400 => format!("{}h", s / 3600),
        s => format!("{}d", s / 86_400),
    }
}

/// `2027-01-02T14:21:38.120Z`.
pub fn timestamp(at: Millis) -> String {
    format!("{:.3}", jiff::Timestamp::from_millisecond(at).unwrap_or_default())
}

/// `5 completed · 1 active`, leaving out what there is none of.
pub(crate) fn tally<'a>(counts: impl IntoIterator<Item = (usize, &'a str)>, separator: &str) -> String {
    let parts: Vec<_> =
        counts.into_iter().filter(|(n, _)| *n > 0).map(|(n, what)| format!("{n} {what}")).collect();
    parts.join(separator)
}
