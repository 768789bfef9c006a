//! Draws the board, and under it the tasks of the chosen row.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Borders, Paragraph, Wrap};
use todojo_core::Millis;
use todojo_core::plan::Status;
use todojo_core::text::printable;
use todojo_core::view::{LocationView, PlanDetail, Row, RowState, TaskView};

use super::{WatchState, focus_position};
use crate::commands::read::clock;

/// Narrower than this, a title needs the room more than its timer does.
const ROOM_FOR_FIGURES: u16 = 30;

pub(super) fn screen(frame: &mut Frame, state: &WatchState, now: Millis, colours: bool) {
    let [body, keys] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length((frame.area().height > 5).into())])
            .areas(frame.area());
    frame.render_widget(Line::from("q quit · ↑↓ choose · PgUp PgDn scroll").dim(), keys);
    let message = state.error.as_deref().or(state.rows.is_empty().then_some("No agent has a live plan."));
    if let Some(message) = message {
        frame.render_widget(Paragraph::new(printable(message)).wrap(Wrap { trim: true }), body);
    } else {
        let share = if state.detail.is_some() { body.height / 2 } else { body.height };
        let shown = state.rows.len().min((share / 2).max(1).into());
        let [rows, tasks] =
            Layout::vertical([Constraint::Length(2 * shown as u16), Constraint::Fill(1)]).areas(body);
        let first = (state.position() + 1).saturating_sub(shown);
        let areas = Layout::vertical(vec![Constraint::Length(2); shown]).split(rows);
        for ((position, each), area) in state.rows.iter().enumerate().skip(first).zip(areas.iter()) {
            row(frame, *area, each, position == state.position() && state.rows.len() > 1, now);
        }
        if let Some(detail) = &state.detail {
            task_list(frame, tasks, detail, state.scroll, state.rows.len() - shown, now);
        }
    }
    if !colours {
        frame.buffer_mut().content.iter_mut().for_each(|cell| cell.fg = Color::Reset);
    }
}

fn row(frame: &mut Frame, area: Rect, row: &Row, picked: bool, now: Millis) {
    let colour = match row.state {
        RowState::NeedsYou => Color::Magenta,
        RowState::Blocked => Color::Red,
        RowState::Working => Color::Blue,
        RowState::Done => Color::Green,
        RowState::Stopped | RowState::Ended => Color::Reset,
    };
    let [top, bottom] = Layout::vertical([Constraint::Length(1); 2]).areas(area);
    let marker = Span::from(if picked { "▌" } else { " " });
    let number = row.task.as_ref().map(|task| format!("{} ", task.id)).unwrap_or_default();
    let title = [
        marker.clone(),
        format!("{} ", row.state.glyph()).fg(colour),
        number.dim(),
        printable(&row.headline).bold(),
    ];
    let progress = row.plan.as_ref().map_or("", |plan| &plan.progress);
    with_figures(frame, top, Line::from(title.to_vec()), format!("{}  {progress:>5}", clock(row.timer, now)));

    let location = row.location.iter().map(|LocationView { name, branch, .. }| match branch {
        Some(branch) => format!("{name} ({branch})"),
        None => name.clone(),
    });
    let place = location.chain(row.session.iter().map(|session| session.host.clone()));
    let status = printable(&row.status.at(now));
    let facts = printable(&place.chain(row.remarks.iter().cloned()).collect::<Vec<_>>().join(" · "));
    let separator = if status.is_empty() || facts.is_empty() { "" } else { " · " };
    frame.render_widget(
        Line::from(vec![marker, "  ".into(), status.fg(colour), separator.dim(), facts.dim()]),
        bottom,
    );
}

fn task_list(
    frame: &mut Frame,
    area: Rect,
    detail: &PlanDetail,
    scroll: isize,
    hidden_rows: usize,
    now: Millis,
) {
    let name = detail.row.plan.as_ref().map_or("", |plan| &plan.name);
    let mut block = Block::new().borders(Borders::TOP).title(format!(" {} ", printable(name)).bold());
    if hidden_rows > 0 {
        block = block.title(Line::from(format!(" {hidden_rows} more agents ")).right_aligned());
    }
    let inner = block.inner(area);
    frame.render_widget(block, area);
    let height = usize::from(inner.height);
    let top = focus_position(detail).saturating_add_signed(scroll).saturating_sub(height / 3);
    let top = top.min(detail.tasks.len().saturating_sub(height));
    for (task, area) in detail.tasks.iter().skip(top).zip(inner.rows()) {
        with_figures(frame, area, task_line(task), clock(task.work, now));
    }
}

fn task_line(task: &TaskView) -> Line<'static> {
    let title = Span::from(printable(&task.title));
    let (colour, title) = match task.status {
        Status::Queued => (Color::Yellow, title),
        Status::Active => (Color::Blue, title.bold()),
        Status::Blocked => (Color::Red, title),
        Status::Completed => (Color::Green, title),
        Status::Skipped => (Color::Reset, title.dim().crossed_out()),
    };
    let remarks =
        task.reason.iter().chain(&task.edited).map(|remark| format!(" · {}", printable(remark)).dim());
    [format!(" {} ", task.status.glyph()).fg(colour), format!("{:4} ", task.id.to_string()).dim(), title]
        .into_iter()
        .chain(remarks)
        .collect()
}

fn with_figures(frame: &mut Frame, area: Rect, words: Line, figures: String) {
    let width = if area.width < ROOM_FOR_FIGURES { 0 } else { figures.len() as u16 + 2 };
    let [left, right] = Layout::horizontal([Constraint::Fill(1), Constraint::Length(width)]).areas(area);
    frame.render_widget(words, left);
    frame.render_widget(Line::from(format!(" {figures}")), right);
}
