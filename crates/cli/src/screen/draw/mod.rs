//! Draws a view into cells, and notes where the mouse finds what.

mod analysis;
mod ascii;
mod canvas;
mod dialog;
mod footer;
mod layout;
mod manual;
mod menu;
mod move_list;
mod panel;
mod review;
mod stage;

use quoridor_controls::{Button, Dialog, Key, Screen, View};
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::text::Line;

use self::canvas::{Canvas, centred, row};
pub(super) use self::layout::Layout;
use super::theme::Theme;

/// One line short of the classic 24, which is what tmux leaves of it.
const MIN_SIZE: Size = Size::new(66, 23);

/// `file_name` is that of a file which is being asked for. Nothing under the question takes clicks.
pub(super) fn frame(
    buffer: &mut Buffer,
    view: &View,
    file_name: Option<&str>,
    theme: Theme,
    scroll: u16,
) -> Layout {
    let area = buffer.area;
    let mut canvas = Canvas { buffer, theme, layout: Layout::default() };
    if area.width < MIN_SIZE.width || area.height < MIN_SIZE.height {
        too_small(&mut canvas, area, view);
    } else {
        screen(&mut canvas, area, view, scroll);
        if let Some(name) = file_name {
            canvas.layout = Layout::default();
            dialog::file_prompt(&mut canvas, area, name);
        }
    }
    if !theme.unicode {
        ascii::convert(canvas.buffer);
    }
    canvas.layout
}

fn screen(canvas: &mut Canvas<'_>, area: Rect, view: &View, scroll: u16) {
    let footer = if area.height > MIN_SIZE.height { 2 } else { 1 };
    let body = Rect { height: area.height - footer, ..area };
    match &view.screen {
        Screen::Menu(menu) => menu::draw(canvas, body, menu, &view.notes),
        Screen::Game(stage) | Screen::Viewer(stage) => {
            stage::draw(canvas, body, stage, &view.notes);
        }
        Screen::Manual(page) => manual::draw(canvas, body, page, &view.notes, scroll),
        _ => {}
    }
    match &view.dialog {
        Some(dialog) => {
            canvas.layout = Layout::default();
            dialog::draw(canvas, area, dialog, scroll);
        }
        None => footer::draw(canvas, Rect { y: body.bottom(), height: footer, ..area }, view),
    }
}

fn too_small(canvas: &mut Canvas<'_>, area: Rect, view: &View) {
    canvas.layout.is_too_small = true;
    let notice = format!(
        "The window is too small: {}×{}. Quoridor needs {}×{}.",
        area.width, area.height, MIN_SIZE.width, MIN_SIZE.height
    );
    let text = match view.dialog.as_ref().and_then(question) {
        Some(question) => format!("{question}\n{notice}"),
        None => format!("{notice} Q quits."),
    };
    let lines = textwrap::wrap(&text, usize::from(area.width.clamp(1, 32)));
    let block = centred(area, area.width, lines.len() as u16);
    for (index, line) in (0..).zip(lines) {
        canvas.line(row(block, index), &Line::from(line).centered());
    }
}

/// A dialog in a few words, if a letter or digit answers it.
fn question(dialog: &Dialog) -> Option<String> {
    let answer = |button: &Button| match button.key {
        Some(key @ Key::Char(_)) => Some(format!("{} ({key})", button.label)),
        _ => None,
    };
    let answers: Vec<_> = dialog.answers.iter().filter_map(answer).collect();
    (!answers.is_empty()).then(|| format!("{} {}", dialog.title, answers.join(", ")))
}
