//! The footer and the lists inside Pi, as lines that fit its terminal.

use serde::{Deserialize, Serialize};
use todojo_core::plan::{Plan, PlanStatus, Status, Task};
use todojo_core::settings::{PiSettings, millis};
use todojo_core::{Millis, PlanId, text};
use unicode_width::UnicodeWidthChar;

const FOOTER_TITLE: usize = 40;

/// What the extension has to draw in.
#[derive(Clone, Copy, Debug)]
pub struct Viewport {
    /// Zero if Pi has no terminal.
    pub columns: usize,
    /// The full list is open.
    pub full: bool,
    /// When the conversation was opened, or last moved to another branch.
    pub opened_at: Millis,
}

/// The plan's version at one point in a conversation. The extension keeps these in Pi's session file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlanMark {
    pub plan: PlanId,
    pub version: u32,
}

/// All that the extension draws.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PiView {
    pub mark: Option<PlanMark>,
    /// The width that the lines were made for.
    pub columns: usize,
    pub footer: Option<String>,
    pub live: Vec<StyledLine>,
    /// Empty unless the full list is open.
    pub full: Vec<StyledLine>,
    /// When to ask again, because a finished list is then hidden.
    pub expires_in: Option<Millis>,
}

/// One line of a list.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct StyledLine {
    /// An icon and a number, or the space that they take.
    pub lead: String,
    pub text: String,
    pub tone: ThemeColor,
    pub struck: bool,
}

/// Colours, by the names that Pi's themes give them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ThemeColor {
    Accent,
    Success,
    Warning,
    Error,
    Dim,
}

impl PiView {
    pub fn new(viewport: &Viewport, plan: Option<&Plan>, settings: &PiSettings, now: Millis) -> Self {
        let mark = plan.map(|plan| PlanMark { plan: plan.id.clone(), version: plan.version });
        let mut view = Self { mark, columns: viewport.columns, ..Self::default() };
        let plan = plan.filter(|plan| plan.status != PlanStatus::Abandoned);
        if viewport.full {
            view.full = plan.map_or_else(
                || vec![note("No tasks.", viewport.columns)],
                |plan| full(plan, viewport.columns),
            );
        }
        let finished_at =
            plan.filter(|plan| plan.status == PlanStatus::Completed).map(|plan| plan.updated_at);
        // A list that was finished before the conversation was opened is not shown as live.
        let Some(plan) = plan.filter(|_| finished_at.is_none_or(|at| at > viewport.opened_at)) else {
            return view;
        };
        view.footer = Some(match plan.focus() {
            Some(task) => {
                format!("{} {} {}", plan.progress(), task.status.glyph(), fit(&task.title, FOOTER_TITLE))
            }
            None => format!("{} {} All done", plan.progress(), Status::Completed.glyph()),
        });
        let stays_for = finished_at.map(|at| at + millis(settings.hide_delay_seconds) - now);
        if viewport.columns >= settings.min_terminal_width as usize && stays_for.is_none_or(|time| time > 0) {
            view.live = live(plan, viewport.columns.min(settings.width as usize), settings.height as usize);
            view.expires_in = stays_for;
        }
        view
    }
}

fn live(plan: &Plan, width: usize, height: usize) -> Vec<StyledLine> {
    let all = plan.tasks.len();
    // One line is the heading. Another counts the tasks that are left out, if there is room for it.
    let shown = if all < height { all } else { height.saturating_sub(2).max(1) };
    let focus = plan.focus().and_then(|focus| plan.tasks.iter().position(|task| task.id == focus.id));
    let first = focus.unwrap_or(all).saturating_sub(usize::from(shown > 2)).min(all - shown);
    let mut lines = vec![heading(plan, width)];
    lines.extend(plan.tasks[first..first + shown].iter().map(|task| {
        let line = task_line(task, width);
        StyledLine { text: fit(&line.text, width.saturating_sub(cells(&line.lead))), ..line }
    }));
    if shown < all {
        lines.push(note(&format!("{} more: /todos", all - shown), width));
    }
    lines.truncate(height);
    lines
}

fn full(plan: &Plan, width: usize) -> Vec<StyledLine> {
    let mut lines = vec![heading(plan, width)];
    for task in &plan.tasks {
        let line = task_line(task, width);
        let indent = " ".repeat(cells(&line.lead));
        let room = width.saturating_sub(indent.len());
        for (row, text) in wrap(&line.text, room).into_iter().enumerate() {
            lines.push(StyledLine {
                lead: if row == 0 { &line.lead } else { &indent }.clone(),
                text,
                ..line
            });
        }
        let details = [&task.description, &task.note]
            .into_iter()
            .flatten()
            .chain(task.answers.iter().map(|answer| &answer.text));
        let details = details.flat_map(|detail| wrap(&text::printable(detail), room));
        lines.extend(details.map(|text| StyledLine {
            lead: indent.clone(),
            text,
            tone: ThemeColor::Dim,
            struck: false,
        }));
    }
    lines
}

fn heading(plan: &Plan, width: usize) -> StyledLine {
    note(&format!("{} {}", plan.progress(), plan.title.as_deref().unwrap_or("Tasks")), width)
}

fn note(text: &str, width: usize) -> StyledLine {
    StyledLine { lead: String::new(), text: fit(text, width), tone: ThemeColor::Dim, struck: false }
}

fn task_line(task: &Task, width: usize) -> StyledLine {
    let reason = task.reason.as_deref().map(|reason| format!(" ({reason})")).unwrap_or_default();
    StyledLine {
        lead: fit(&format!("{} {} ", task.status.glyph(), task.id), width),
        text: text::printable(&format!("{}{reason}", task.title)),
        tone: match task.status {
            Status::Queued => ThemeColor::Warning,
            Status::Active => ThemeColor::Accent,
            Status::Blocked => ThemeColor::Error,
            Status::Completed => ThemeColor::Success,
            Status::Skipped => ThemeColor::Dim,
        },
        struck: !task.status.is_open(),
    }
}

/// Errs on the wide side, because Pi exits on a line that is too wide. Pi counts every emoji as two cells.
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
