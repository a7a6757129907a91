//! Beside the board: the players, the move list and the notes.

use quoridor_controls::{Note, Round, Side, Stage};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::canvas::{Canvas, below, beyond, row};

/// Lines that are kept free for notes, so that the usual ones move nothing.
const NOTE_LINES: u16 = 3;
const MIN_LIST_HEIGHT: u16 = 4;
/// The columns of a round's number, and of each of its moves.
const CELL: u16 = 4;

pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect, stage: &Stage, notes: &[Note]) {
    let faint = canvas.theme.faint();
    let players_height = 2 * stage.sides.len() as u16 + 2;
    let inner = canvas.boxed(Rect { height: players_height, ..area }, &stage.title, faint);
    for (line, player) in (0..).step_by(2).zip(&stage.sides) {
        side(canvas, below(inner, line), player);
    }

    let rest = below(area, players_height);
    let notes = canvas.notes(notes, area.width - 2);
    let height =
        rest.height.saturating_sub(NOTE_LINES.max(notes.len() as u16)).max(MIN_LIST_HEIGHT);
    let title = stage.opening.map_or("Moves".to_owned(), |name| format!("Moves · {name}"));
    let inner = canvas.boxed(Rect { height, ..rest }, &title, faint);
    move_list(canvas, inner, stage);
    canvas.lines(beyond(below(rest, height), 1), &notes);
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
    let width = number_width + (CELL + 1) * stage.sides.len() as u16;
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
        for (x, entry) in (number_width..).step_by(usize::from(CELL + 1)).zip(&round.entries) {
            let cells = beyond(line, x - 1);
            let cells = Rect { width: cells.width.min(CELL + 1), ..cells };
            let emphasis =
                if entry.current { Style::new().reversed().bold() } else { Style::new() };
            let style = canvas.theme.ink(entry.colour).patch(emphasis);
            canvas.line(cells, &Span::styled(format!(" {} ", entry.text), style).into());
            if let Some(action) = entry.action {
                canvas.target(cells, action, None);
            }
        }
    }
}
