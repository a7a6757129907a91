//! The pieces that all screens are made of.

use quoridor_controls::{Action, Board, Button, Note, Tone};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Padding, Widget};

use super::layout::{Layout, Target};
use crate::screen::board::{self, Geometry};
use crate::screen::theme::{BRIGHT, SQUARE, Theme};

pub(super) struct Canvas<'a> {
    pub(super) buffer: &'a mut Buffer,
    pub(super) theme: Theme,
    pub(super) layout: Layout,
}

impl Canvas<'_> {
    /// Writes one line, cut off at the area's edge. Its style stays off the rest of the area.
    pub(super) fn line(&mut self, area: Rect, line: &Line<'_>) {
        let styled = |span: &Span<'_>| Span::styled(span.to_string(), line.style.patch(span.style));
        let spans = line.iter().map(styled).collect();
        Line { spans, style: Style::new(), alignment: line.alignment }.render(area, self.buffer);
    }

    pub(super) fn lines(&mut self, area: Rect, lines: &[Line<'_>]) {
        for (cells, line) in area.rows().zip(lines) {
            self.line(cells, line);
        }
    }

    /// A line that is being typed. Of a long text it shows the end.
    pub(super) fn typed_line(&mut self, area: Rect, prompt: &str, mut text: &str) {
        let mut room = usize::from(area.width).saturating_sub(prompt.len() + 1);
        for (start, letter) in text.char_indices().rev() {
            let end = start + letter.len_utf8();
            let Some(left) = room.checked_sub(Span::raw(&text[start..end]).width()) else {
                text = &text[end..];
                break;
            };
            room = left;
        }
        let prompt = Span::styled(prompt, self.theme.accent());
        let caret = Span::styled(" ", Style::new().reversed());
        self.line(area, &Line::from(vec![prompt, text.into(), caret]));
    }

    pub(super) fn board(&mut self, board: &Board, geometry: Geometry) {
        board::draw(self.buffer, board, geometry, self.theme);
    }

    /// Draws a titled box, and gives the room inside.
    pub(super) fn boxed(&mut self, area: Rect, title: &str, border: Style) -> Rect {
        let title = Span::styled(format!(" {title} "), Style::reset().bold());
        let block = Block::bordered().border_type(BorderType::Rounded).border_style(border);
        let block = block.title(title).padding(Padding::horizontal(1));
        let inner = block.inner(area);
        block.render(area, self.buffer);
        inner
    }

    /// Makes a box one that scrolls by up to `hidden` lines, says on its border if there is more
    /// below, and gives the lines to skip.
    pub(super) fn scrolling(&mut self, frame: Rect, hidden: u16, scroll: u16) -> u16 {
        self.layout.max_scroll = hidden;
        if scroll < hidden {
            let more = Line::styled(" ↓ more ", self.theme.accent());
            self.spread(row(frame, frame.height - 1), &[more], 0);
        }
        scroll.min(hidden)
    }

    pub(super) fn target(&mut self, area: Rect, press: Action, hover: Option<Action>) {
        self.layout.targets.push(Target { area, press, hover });
    }

    /// A button that shows `text`.
    pub(super) fn button(&self, text: &str, button: &Button) -> Span<'static> {
        let theme = self.theme;
        let style = match (button.selected, button.enabled) {
            (true, _) => theme.selected(),
            (_, false) => theme.faint(),
            _ if theme.is_solid() => theme.on(BRIGHT, SQUARE),
            _ => Style::new().bold(),
        };
        let text = if theme.is_solid() { format!(" {text} ") } else { format!("[{text}]") };
        Span::styled(text, style)
    }

    /// Writes pieces side by side in the middle of a line, and gives the cells of each.
    pub(super) fn spread(&mut self, area: Rect, pieces: &[Line<'_>], gap: u16) -> Vec<Rect> {
        let mut x = centred(area, spread_width(pieces, gap), 1).x;
        let place = |piece: &Line<'_>| {
            let cells = Rect::new(x, area.y, piece.width() as u16, 1).intersection(area);
            x += piece.width() as u16 + gap;
            self.line(cells, piece);
            cells
        };
        pieces.iter().map(place).collect()
    }

    /// The notes, wrapped. Trouble has a sign as well as a colour.
    pub(super) fn notes(&self, notes: &[Note], width: u16) -> Vec<Line<'static>> {
        let lines = |note: &Note| match note.tone {
            Tone::Tip => wrapped(&note.text, width, self.theme.faint()),
            Tone::News => wrapped(&note.text, width, Style::new().bold()),
            _ => wrapped(&format!("! {}", note.text), width, self.theme.alarm()),
        };
        notes.iter().flat_map(lines).collect()
    }
}

pub(super) fn spread_width(pieces: &[Line<'_>], gap: u16) -> u16 {
    pieces.iter().map(|piece| piece.width() as u16 + gap).sum::<u16>().saturating_sub(gap)
}

pub(super) fn wrapped(text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    let lines = textwrap::wrap(text, usize::from(width));
    lines.into_iter().map(|line| Line::styled(line.into_owned(), style)).collect()
}

/// A rectangle of at most that size in the middle of the area.
pub(super) fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

/// That line of the area, or nothing if it has fewer.
pub(super) fn row(area: Rect, index: u16) -> Rect {
    Rect { height: below(area, index).height.min(1), ..below(area, index) }
}

/// The area without its first lines.
pub(super) fn below(area: Rect, lines: u16) -> Rect {
    let lines = lines.min(area.height);
    Rect { y: area.y + lines, height: area.height - lines, ..area }
}

/// The area without its first columns.
pub(super) fn right_of(area: Rect, columns: u16) -> Rect {
    let columns = columns.min(area.width);
    Rect { x: area.x + columns, width: area.width - columns, ..area }
}

/// The text without its last words, if it is too wide. A part of a year or of a move would
/// read as another one.
pub(super) fn words_that_fit(mut text: &str, width: u16) -> &str {
    while Line::raw(text).width() > width.into() {
        text = text.rsplit_once(' ').map_or("", |(start, _)| start.trim_end_matches(','));
    }
    text
}
