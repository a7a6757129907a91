//! Beside the board: the players or the review, the move list and the notes.

use quoridor_controls::{Activity, Note, Side, Stage};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::canvas::{Canvas, below, right_of, row};
use super::{analysis, move_list, review};

/// Lines that are kept free for notes, so that the usual ones move nothing.
const NOTE_LINES: u16 = 3;
const MIN_LIST_HEIGHT: u16 = 3;

pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect, stage: &Stage, notes: &[Note]) {
    let faint = canvas.theme.faint();
    let mut notes = canvas.notes(notes, area.width - 2);
    let (rest, note_lines) = match stage.review() {
        Some(panel) => {
            notes.splice(0..0, review::words(panel, area.width - 2, canvas.theme));
            (review::draw(canvas, area, panel), review::TEXT_LINES)
        }
        None => (players(canvas, area, stage), NOTE_LINES),
    };
    if stage.activity == Activity::SetUp {
        return canvas.lines(right_of(below(rest, 1), 1), &notes);
    }
    let rest = stage.analysis().map_or(rest, |panel| analysis::draw(canvas, rest, panel));
    let height =
        rest.height.saturating_sub(note_lines.max(notes.len() as u16)).max(MIN_LIST_HEIGHT);
    let title = stage.opening.as_ref().map_or("Moves".to_owned(), |name| format!("Moves · {name}"));
    let inner = canvas.boxed(Rect { height, ..rest }, &title, faint);
    move_list::draw(canvas, inner, stage);
    canvas.lines(right_of(below(rest, height), 1), &notes);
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
    let mut figures = Vec::new();
    if let Some(steps) = side.steps {
        let detour = side.detour.map(|detour| format!(" +{detour}")).unwrap_or_default();
        figures.extend([
            format!(" {steps}").into(),
            Span::styled(detour, ink.bold()),
            Span::styled(" to go", theme.faint()),
        ]);
    }
    if let Some(clock) = &side.clock {
        let text = format!(" {}{} ", if clock.is_low { "! " } else { "" }, clock.text);
        let style = if clock.is_running { ink.bold().reversed() } else { ink };
        figures.extend([" ".into(), Span::styled(text, style)]);
    }
    canvas.line(row(area, 0), &Line::from(figures).right_aligned());

    let left = side.walls_left.into();
    let spent = side.walls_at_start.saturating_sub(side.walls_left).into();
    let rack =
        vec![Span::styled("▌".repeat(left), ink), Span::styled("·".repeat(spent), theme.faint())];
    canvas.line(right_of(row(area, 1), 4), &Line::from(rack));
    let count = Line::styled(format!(" {}", crate::output::count(left, "wall")), theme.faint());
    canvas.line(row(area, 1), &count.right_aligned());
    if let Some([less, more]) = side.wall_count_actions {
        let buttons = right_of(row(area, 0), area.width.saturating_sub(7));
        canvas.line(buttons, &Line::styled("[-] [+]", theme.accent()));
        canvas.target(Rect { width: 3, ..buttons }, less, None);
        canvas.target(right_of(buttons, 4), more, None);
    }
}
