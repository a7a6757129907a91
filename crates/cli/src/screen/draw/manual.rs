//! The rules and the guide: the contents on the left, a page that scrolls on the right.

use quoridor_controls::{Note, Page, Passage};
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::Line;

use super::canvas::{Canvas, below, centred, right_of, row, wrapped};
use super::layout::Layout;
use crate::screen::board::Geometry;

const CONTENTS_WIDTH: u16 = 22;
const MAX_SIZE: Size = Size::new(104, 46);
/// More lines than any page has.
const MAX_PAGE_HEIGHT: u16 = 120;
const MIN_CAPTION_WIDTH: u16 = 18;

pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect, page: &Page, notes: &[Note], scroll: u16) {
    let area = centred(area, MAX_SIZE.width, MAX_SIZE.height);
    contents(canvas, below(Rect { width: CONTENTS_WIDTH, ..area }, 1), page);
    let column = right_of(area, CONTENTS_WIDTH + 1);
    let notes = canvas.notes(notes, column.width - 2);
    let note_lines = (notes.len() as u16).min(column.height / 3);
    let frame = Rect { height: column.height - note_lines, ..column };
    canvas.lines(right_of(below(column, frame.height), 1), &notes);
    let window = canvas.boxed(frame, &page.title, canvas.theme.faint());

    // The whole page is drawn off screen, and the part that shows is copied from there.
    let page_area = Rect { y: 0, height: MAX_PAGE_HEIGHT, ..window };
    let mut buffer = Buffer::empty(page_area);
    let mut off_screen =
        Canvas { buffer: &mut buffer, theme: canvas.theme, layout: Layout::default() };
    let figure_height = window.height / 2;
    let mut height = 0;
    for next in &page.passages {
        // An empty line comes before each passage.
        height += 1;
        height += passage(&mut off_screen, below(page_area, height), next, figure_height);
    }
    let scroll =
        canvas.scrolling(frame, height.min(MAX_PAGE_HEIGHT).saturating_sub(window.height), scroll);
    for cell in window.positions() {
        canvas.buffer[cell] = buffer[(cell.x, cell.y - window.y + scroll)].clone();
    }
}

fn contents(canvas: &mut Canvas<'_>, area: Rect, page: &Page) {
    let theme = canvas.theme;
    let mut line = 0;
    for chapter in &page.contents {
        canvas.line(right_of(row(area, line), 1), &Line::styled(&chapter.title, theme.accent()));
        line += 1;
        for link in &chapter.pages {
            let style = if link.selected { theme.selected() } else { Style::new() };
            let options =
                textwrap::Options::new(usize::from(area.width - 2)).subsequent_indent("  ");
            let lines: Vec<_> =
                textwrap::wrap(&link.label, options).into_iter().map(Line::from).collect();
            let cells = Rect { height: lines.len() as u16, ..below(area, line) }.intersection(area);
            canvas.buffer.set_style(cells, style);
            canvas.lines(right_of(cells, 2), &lines);
            canvas.target(cells, link.action, None);
            line += cells.height;
        }
        line += 1;
    }
}

/// Draws a paragraph, or a figure with its caption beside or under it, and gives its height.
fn passage(canvas: &mut Canvas<'_>, area: Rect, passage: &Passage, figure_height: u16) -> u16 {
    let Some(board) = &passage.board else {
        return text(canvas, area, &passage.text, Style::new());
    };
    let room = Size::new(area.width / 2, figure_height);
    let geometry = Geometry::fitting(board.size, room, canvas.theme.is_solid()).at(area.x, area.y);
    canvas.board(board, geometry);
    let size = geometry.size();
    let italic = Style::new().italic();
    let beside = right_of(below(area, 1), size.width + 2);
    if beside.width >= MIN_CAPTION_WIDTH {
        size.height.max(1 + text(canvas, beside, &passage.text, italic))
    } else {
        size.height + text(canvas, below(area, size.height), &passage.text, italic)
    }
}

fn text(canvas: &mut Canvas<'_>, area: Rect, text: &str, style: Style) -> u16 {
    let lines = wrapped(text, area.width, style);
    canvas.lines(area, &lines);
    lines.len() as u16
}
