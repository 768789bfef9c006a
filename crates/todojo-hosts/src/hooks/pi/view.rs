//! The footer and the lists inside Pi, as lines that fit its terminal.

use serde::Serialize;
use todojo_core::plan::{Plan, PlanStatus, Status, Task};
use todojo_core::settings::{PiSettings, millis};
use todojo_core::{Millis, text};
use unicode_width::UnicodeWidthChar;

use super::{Mark, Screen};

const FOOTER_TITLE: usize = 40;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    pub mark: Option<Mark>,
    /// The width that the lines were made for.
    pub columns: usize,
    pub footer: Option<String>,
    pub live: Vec<Line>,
    /// Only where the full list was asked for.
    pub full: Vec<Line>,
    /// When to ask again, because a finished list is then hidden.
    pub expires_in: Option<Millis>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Line {
    /// An icon and a number, or the space that they take.
    pub lead: String,
    pub text: String,
    pub tone: Tone,
    pub struck: bool,
}

/// Colours, by the names that Pi's themes give them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    Accent,
    Success,
    Warning,
    Error,
    Dim,
}

impl View {
    pub fn new(screen: &Screen, plan: Option<&Plan>, settings: &PiSettings, now: Millis) -> Self {
        let mut view = Self { mark: plan.map(Mark::of), columns: screen.columns, ..Self::default() };
        let plan = plan.filter(|plan| plan.status != PlanStatus::Abandoned);
        if screen.full {
            view.full = plan
                .map_or_else(|| vec![note("No tasks.", screen.columns)], |plan| full(plan, screen.columns));
        }
        let finished_at =
            plan.filter(|plan| plan.status == PlanStatus::Completed).map(|plan| plan.updated_at);
        // A list that was finished before the conversation was opened is history.
        let Some(plan) = plan.filter(|_| finished_at.is_none_or(|at| at > screen.opened_at)) else {
            return view;
        };
        view.footer = Some(match plan.focus() {
            Some(task) => {
                format!("{} {} {}", plan.progress(), task.status.glyph(), fit(&task.title, FOOTER_TITLE))
            }
            None => format!("{} {} All done", plan.progress(), Status::Completed.glyph()),
        });
        let stays_for = finished_at.map(|at| at + millis(settings.hide_delay_seconds) - now);
        if screen.columns >= settings.min_terminal_width as usize && stays_for.is_none_or(|time| time > 0) {
            view.live = live(plan, screen.columns.min(settings.width as usize), settings.height as usize);
            view.expires_in = stays_for;
        }
        view
    }
}

fn live(plan: &Plan, width: usize, height: usize) -> Vec<Line> {
    let all = plan.tasks.len();
    // One line is the heading. Another counts the tasks that are left out, if there is room for it.
    let shown = if all < height { all } else { height.saturating_sub(2).max(1) };
    let focus = plan.focus().and_then(|focus| plan.tasks.iter().position(|task| task.id == focus.id));
    let first = focus.unwrap_or(all).saturating_sub(usize::from(shown > 2)).min(all - shown);
    let mut lines = vec![heading(plan, width)];
    lines.extend(plan.tasks[first..first + shown].iter().map(|task| {
        let line = task_line(task, width);
        Line { text: fit(&line.text, width.saturating_sub(cells(&line.lead))), ..line }
    }));
    if shown < all {
        lines.push(note(&format!("{} more: /todos", all - shown), width));
    }
    lines.truncate(height);
    lines
}

fn full(plan: &Plan, width: usize) -> Vec<Line> {
    let mut lines = vec![heading(plan, width)];
    for task in &plan.tasks {
        let line = task_line(task, width);
        let indent = " ".repeat(cells(&line.lead));
        let room = width.saturating_sub(indent.len());
        for (row, text) in wrap(&line.text, room).into_iter().enumerate() {
            lines.push(Line { lead: if row == 0 { &line.lead } else { &indent }.clone(), text, ..line });
        }
        let details = [&task.description, &task.note].into_iter().flatten();
        let details = details.flat_map(|detail| wrap(&text::printable(detail), room));
        lines.extend(details.map(|text| Line { lead: indent.clone(), text, tone: Tone::Dim, struck: false }));
    }
    lines
}

fn heading(plan: &Plan, width: usize) -> Line {
    note(&format!("{} {}", plan.progress(), plan.title.as_deref().unwrap_or("Tasks")), width)
}

fn note(text: &str, width: usize) -> Line {
    Line { lead: String::new(), text: fit(text, width), tone: Tone::Dim, struck: false }
}

fn task_line(task: &Task, width: usize) -> Line {
    let reason = task.reason.as_deref().map(|reason| format!(" ({reason})")).unwrap_or_default();
    Line {
        lead: fit(&format!("{} {} ", task.status.glyph(), task.id), width),
        text: text::printable(&format!("{}{reason}", task.title)),
        tone: match task.status {
            Status::Queued => Tone::Warning,
            Status::Active => Tone::Accent,
            Status::Blocked => Tone::Error,
            Status::Completed => Tone::Success,
            Status::Skipped => Tone::Dim,
        },
        struck: !task.status.is_open(),
    }
}

/// Never less than Pi counts, since it stops at a line that is too wide. It draws every emoji wide.
fn char_cells(c: char) -> usize {
    if c >= '\u{1f000}' { 2 } else { c.width().unwrap_or(1).max(1) }
}

fn cells(text: &str) -> usize {
    text.chars().map(char_cells).sum()
}

/// The longest beginning of `text` that fits.
fn head(text: &str, width: usize) -> &str {
    let mut used = 0;
    let overflow = text.find(|c| {
        used += char_cells(c);
        used > width
    });
    &text[..overflow.unwrap_or(text.len())]
}

fn fit(text: &str, width: usize) -> String {
    let text = text::printable(text);
    match width {
        _ if cells(&text) <= width => text,
        0 => String::new(),
        _ => format!("{}…", head(&text, width - 1)),
    }
}

fn wrap(mut text: &str, width: usize) -> Vec<String> {
    let mut rows = Vec::new();
    while let row = head(text, width)
        && !row.is_empty()
    {
        let at_space = row.rfind(' ').filter(|at| *at > 0 && row.len() < text.len());
        let (row, rest) = text.split_at(at_space.unwrap_or(row.len()));
        rows.push(row.into());
        text = rest.trim_start();
    }
    rows
}
