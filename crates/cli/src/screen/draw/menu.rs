//! The start screen: a board on the left, the title and the choices on the right.

use quoridor_controls::{Item, Menu, Note};
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::canvas::{Canvas, below, beyond, centred, row};
use crate::screen::board::Geometry;

const LOGO: [&str; 3] = [
    "█▀█ █ █ █▀█ █▀█ █ █▀▄ █▀█ █▀█",
    "█ █ █ █ █ █ █▀▄ █ █ █ █ █ █▀▄",
    "▀▀▄ ▀▀▀ ▀▀▀ ▀ ▀ ▀ ▀▀  ▀▀▀ ▀ ▀",
];
const WIDTH: u16 = 38;

pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect, menu: &Menu, notes: &[Note]) {
    // The room is that of the largest board, so that the list stays put when the size changes.
    let gap = (area.width / 20).clamp(3, 8).saturating_sub(u16::from(area.width < 82) * 2);
    let room = Size::new(area.width.saturating_sub(WIDTH + gap), area.height - 2);
    let solid = canvas.theme.is_solid();
    let largest = Geometry::fitting(9, room, solid).size();
    let mut list = centred(area, WIDTH, area.height);
    if largest.width <= room.width {
        let both = centred(area, largest.width + gap + WIDTH, area.height);
        let geometry = Geometry::fitting(menu.board.size, largest, solid);
        let size = geometry.size();
        let place = centred(Rect { width: largest.width, ..both }, size.width, size.height);
        canvas.board(&menu.board, geometry.at(place.x, place.y));
        list = beyond(both, largest.width + gap);
    }
    choices(canvas, list, menu, notes);
}

/// As room runs short, the logo goes first and then the space between groups.
fn choices(canvas: &mut Canvas<'_>, area: Rect, menu: &Menu, notes: &[Note]) {
    let notes = canvas.notes(notes, area.width - 1);
    let items = menu.groups.iter().map(Vec::len).sum::<usize>() as u16;
    let groups = menu.groups.len() as u16;
    let has_logo =
        canvas.theme.unicode && menu.title == "Quoridor" && items + groups + 4 <= area.height;
    let title: Vec<_> = if has_logo { LOGO.to_vec() } else { vec![&*menu.title] };
    let title_height = title.len() as u16;
    let block = below(area, area.height.saturating_sub(title_height + items + groups) / 2);
    let needed = title_height + items + groups + notes.len() as u16;
    let block =
        if needed > block.height { below(area, area.height.saturating_sub(needed)) } else { block };
    let spacing = u16::from(needed <= block.height);

    let accent = canvas.theme.accent();
    // Many fonts leave a seam between full blocks.
    let cell = |c| {
        if c == '█' {
            Span::styled("█", Style { bg: accent.fg, ..accent })
        } else {
            Span::styled(String::from(c), accent)
        }
    };
    let title: Vec<Line<'_>> = title.iter().map(|line| line.chars().map(cell).collect()).collect();
    canvas.lines(beyond(block, 2), &title);
    let mut line = title_height;
    for group in &menu.groups {
        line += spacing;
        for entry in group {
            item(canvas, row(block, line), entry);
            line += 1;
        }
    }
    let rest = below(block, line);
    canvas.lines(beyond(below(rest, u16::from(rest.height > notes.len() as u16)), 1), &notes);
}

fn item(canvas: &mut Canvas<'_>, area: Rect, item: &Item) {
    let theme = canvas.theme;
    let unless_focused = |style| if item.focused { Style::new() } else { style };
    if item.focused {
        canvas.buffer.set_style(area, theme.selected());
    }
    let emblem = item.colour.map(|colour| {
        Span::styled(format!("{} ", theme.emblem(colour)), unless_focused(theme.ink(colour)))
    });
    let marker = Span::raw(if item.focused { "▸ " } else { "  " });
    let mut label: Line<'_> =
        [marker].into_iter().chain(emblem).chain([Span::raw(&item.label)]).collect();
    if let Some(aside) = &item.aside {
        label.push_span(Span::styled(format!(" ({aside})"), unless_focused(theme.faint())));
    }
    canvas.line(area, &label);
    canvas.target(area, item.action, Some(item.focus));

    let rest = beyond(Rect { width: area.width - 1, ..area }, label.width() as u16 + 1);
    let Some([less, more]) = item.steps else {
        let detail = Line::styled(&item.detail, unless_focused(theme.faint()));
        let fits = detail.width() <= rest.width.into();
        return canvas.line(rest, &if fits { detail.right_aligned() } else { detail });
    };
    let arrow = |glyph| Span::styled(glyph, unless_focused(theme.faint()));
    let setting = Line::from(vec![arrow("◂"), format!("{:^8.8}", item.detail).into(), arrow("▸")]);
    let cells = beyond(rest, rest.width.saturating_sub(setting.width() as u16));
    canvas.line(cells, &setting);
    canvas.target(Rect { x: cells.x - 1, width: 4, ..cells }, less, Some(item.focus));
    canvas.target(beyond(cells, 3), more, Some(item.focus));
}
