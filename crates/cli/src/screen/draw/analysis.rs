//! The chances and the analyst's best moves, or the openings, beside the board.

use quoridor_controls::{AnalysisPanel, Colour, Suggestion};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::canvas::{Canvas, below, right_of, row, words_that_fit};

const LINES: u16 = 3;

/// What openings leave of the area, for the move list and the notes.
const LEFT_BY_OPENINGS: u16 = 6;

/// Draws the box at the top of the area, and gives the room that is left.
pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect, analysis: &AnalysisPanel) -> Rect {
    let is_deepening = analysis.is_working && !analysis.is_openings;
    let title = format!("{}{}", analysis.summary, if is_deepening { "..." } else { "" });
    let wanted =
        if analysis.is_openings { area.height.saturating_sub(LEFT_BY_OPENINGS) } else { 0 };
    let frame = Rect { height: area.height.min(wanted.max(LINES + 3)), ..area };
    let inner = canvas.boxed(frame, &title, canvas.theme.faint());
    if let Some(chance) = analysis.blue_chance {
        bar(canvas, row(inner, 0), chance);
    }
    let mut rest = below(inner, 1);
    for suggestion in &analysis.suggestions {
        rest = below(rest, lines(canvas, rest, suggestion, analysis.colour));
    }
    below(area, frame.height)
}

/// Blue's chances grow from the left. The two parts differ in form too.
fn bar(canvas: &mut Canvas<'_>, area: Rect, chance: u8) {
    let label = format!("Blue {chance:>3}% ");
    let width = usize::from(area.width).saturating_sub(label.len());
    let blue = (width * usize::from(chance) + 50) / 100;
    let [full, empty] = if canvas.theme.unicode { ["█", "░"] } else { ["#", "-"] };
    let [own, other] = [Colour::Blue, Colour::Orange].map(|colour| canvas.theme.ink(colour));
    let parts = [(label, own), (full.repeat(blue), own), (empty.repeat(width - blue), other)];
    canvas.line(area, &parts.into_iter().map(|(text, style)| Span::styled(text, style)).collect());
}

/// Gives how many lines it has taken: one, and another for each further remark.
fn lines(canvas: &mut Canvas<'_>, area: Rect, suggestion: &Suggestion, mover: Colour) -> u16 {
    let theme = canvas.theme;
    let key = suggestion.button.key.map(|key| key.to_string()).unwrap_or_default();
    let start = Line::from(vec![
        Span::styled(format!("{key:1} "), theme.accent()),
        Span::styled(format!("{:4}", suggestion.button.label), theme.ink(mover).bold()),
        Span::raw(format!("{:>5}  ", suggestion.chance_text)),
    ]);
    canvas.line(row(area, 0), &start);
    canvas.target(row(area, 0), suggestion.button.action, None);

    let mut rest = right_of(row(area, 0), start.width() as u16);
    for button in &suggestion.continuation {
        let width = button.label.len() as u16;
        if width > rest.width {
            break;
        }
        canvas.line(rest, &Line::styled(&*button.label, theme.faint()));
        canvas.target(Rect { width, ..rest }, button.action, None);
        rest = right_of(rest, width + 1);
    }
    let mut taken = 1;
    for remark in &suggestion.remarks {
        if remark.len() > rest.width.into() {
            rest = right_of(row(area, taken), 2);
            taken += 1;
        }
        canvas.line(rest, &Line::styled(words_that_fit(remark, rest.width), theme.faint()));
        rest.width = 0;
    }
    taken
}
