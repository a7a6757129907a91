//! Helpers for rectangles of cells.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};

/// Puts a character in those cells. A colour that the style leaves open stays as it is.
pub(super) fn fill(buffer: &mut Buffer, cells: Rect, glyph: char, style: Style) {
    for position in cells.intersection(buffer.area).positions() {
        buffer[position].modifier = Modifier::empty();
        buffer[position].set_char(glyph).set_style(style);
    }
}

/// The one cell in the middle of those.
pub(super) fn middle(cells: Rect) -> Rect {
    Rect::new(cells.x + cells.width / 2, cells.y + cells.height / 2, 1, 1)
}
