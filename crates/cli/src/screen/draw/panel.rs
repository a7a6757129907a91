//! Beside the board: the players or the review, the move list and the notes.

use quoridor_controls::{Note, Round, Side, Stage};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::canvas::{Canvas, below, beyond, row};
use super::review;

/// Lines that are kept free for notes, so that the usual ones move nothing.
const NOTE_LINES: u16 = 3;
const MIN_LIST_HEIGHT: u16 = 3;
/// The columns of a round's number, and of each of its moves.
const CELL: u16 = 4;

pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect, stage: &Stage, notes: &[Note]) {
    let faint = canvas.theme.faint();
    let mut notes = canvas.notes(notes, area.width - 2);
    let (rest, note_lines) = match &stage.review {
        Some(panel) => {
            notes.splice(0..0, review::words(panel, area.width - 2, canvas.theme));
            (review::draw(canvas, area, panel), review::TEXT_LINES)
        }
        None => (players(canvas, area, stage), NOTE_LINES),
    };
    let height =
        rest.height.saturating_sub(note_lines.max(notes.len() as u16)).max(MIN_LIST_HEIGHT);
    let title = stage.opening.as_ref().map_or("Moves".to_owned(), |name| format!("Moves · {name}"));
    let inner = canvas.boxed(Rect { height, ..rest }, &title, faint);
    move_list(canvas, inner, stage);
    canvas.lines(beyond(below(rest, height), 1), &notes);
}

/// Draws the players' box at the top of the area, and gives the room that is left.
fn players(canvas: &mut Canvas<'_>, area: Rect, stage: &Stage) -> Rect {
    let height = 2 * stage.sides.len() as u16 + 2;
    let inner = canvas.boxed(Rect { height, ..area }, &stage.title, canvas.theme.faint());
    for (line, player) in (0..).step_by(2).zip(&stage.sides) {
        side(canvas, below(inner, line), player);
    }
    below(area, height)
}

fn side(canvas: &mut Canvas<'_>, area: Rect, side: &Side) {
    let theme = canvas.theme;
    let ink = theme.ink(side.colour);
    let marker = Span::styled(if side.active { "▸ " } else { "  " }, ink);
    let name = format!("{} {}", theme.emblem(side.colour), side.name);
    canvas.line(row(area, 0), &Line::from(vec![marker, Span::styled(name, ink.bold())]));
    if let Some(steps) = side.steps {
        let detour = side.detour.map(|detour| format!(" +{detour}")).unwrap_or_default();
        let spans = vec![
            format!(" {steps}").into(),
            Span::styled(detour, ink.bold()),
            Span::styled(" to go", theme.faint()),
        ];
        canvas.line(row(area, 0), &Line::from(spans).right_aligned());
    }

    let (left, spent) = (side.walls_left.into(), (side.walls_at_start - side.walls_left).into());
    let rack =
        vec![Span::styled("▌".repeat(left), ink), Span::styled("·".repeat(spent), theme.faint())];
    canvas.line(beyond(row(area, 1), 4), &Line::from(rack));
    let count = Line::styled(format!(" {}", crate::output::count(left, "wall")), theme.faint());
    canvas.line(row(area, 1), &count.right_aligned());
}

/// Rounds fill columns from the top, and scroll so that the current move stays in sight.
fn move_list(canvas: &mut Canvas<'_>, area: Rect, stage: &Stage) {
    let number_width = CELL.max(stage.rounds.len().to_string().len() as u16 + 2);
    // A mark takes one column more than the space after a move.
    let pitch = CELL + 1 + u16::from(stage.review.is_some());
    let width = number_width + pitch * stage.sides.len() as u16;
    let (columns, lines) = ((area.width / width).max(1), usize::from(area.height));
    let capacity = usize::from(columns) * lines;
    let is_current = |round: &Round| round.entries.iter().any(|entry| entry.current);
    let current = stage.rounds.iter().position(is_current).unwrap_or(0);
    let first =
        current.saturating_sub(capacity / 2).min(stage.rounds.len().saturating_sub(capacity));

    for (index, round) in stage.rounds.iter().skip(first).take(capacity).enumerate() {
        let left = (index / lines) as u16 * (area.width / columns);
        let line = beyond(row(area, (index % lines) as u16), left);
        let number = format!("{:>1$}.", round.number, usize::from(number_width - 2));
        canvas.line(line, &Line::styled(number, canvas.theme.faint()));
        for (x, entry) in (number_width..).step_by(pitch.into()).zip(&round.entries) {
            let cells = beyond(line, x - 1);
            let cells = Rect { width: cells.width.min(pitch), ..cells };
            let emphasis =
                if entry.current { Style::new().reversed().bold() } else { Style::new() };
            let style = canvas.theme.ink(entry.colour).patch(emphasis);
            let text =
                format!(" {}{} ", entry.text, entry.mark.as_ref().map_or("", |mark| &mark.symbol));
            canvas.line(cells, &Span::styled(text, style).into());
            if let Some(action) = entry.action {
                canvas.target(cells, action, None);
            }
        }
    }
}
