//! The analyst's best moves, beside the board.

use quoridor_controls::AnalysisPanel;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::canvas::{Canvas, below, row, words_that_fit};

const LINES: u16 = 3;

/// Draws the box at the top of the area, and gives the room that is left.
pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect, analysis: &AnalysisPanel) -> Rect {
    let theme = canvas.theme;
    let title = format!("{}{}", analysis.summary, if analysis.is_working { "..." } else { "" });
    let frame = Rect { height: area.height.min(LINES + 2), ..area };
    let inner = canvas.boxed(frame, &title, theme.faint());
    for (line, suggestion) in (0..LINES).zip(&analysis.suggestions) {
        let key = suggestion.button.key.map(|key| key.to_string()).unwrap_or_default();
        let mut spans = Line::from(vec![
            Span::styled(format!("{key} "), theme.accent()),
            Span::styled(
                format!("{:4}", suggestion.button.label),
                theme.ink(analysis.colour).bold(),
            ),
            Span::raw(format!("{:>5} ", suggestion.chance_text)),
        ]);
        let room = inner.width.saturating_sub(spans.width() as u16 + 1);
        let continuation = words_that_fit(&suggestion.continuation, room);
        spans.push_span(Span::styled(format!(" {continuation}"), theme.faint()));
        canvas.line(row(inner, line), &spans);
        canvas.target(row(inner, line), suggestion.button.action, None);
    }
    below(area, frame.height)
}
