//! The start screen: a board on the left, the title and the choices on the right.

use quoridor_controls::{Colour, Curve, Item, ItemKind, Menu, Note};
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::canvas::{Canvas, below, centred, right_of, row, words_that_fit};
use crate::graph;
use crate::screen::board::Geometry;

const LOGO: [&str; 3] = [
    "█▀█ █ █ █▀█ █▀█ █ █▀▄ █▀█ █▀█",
    "█ █ █ █ █ █ █▀▄ █ █ █ █ █ █▀▄",
    "▀▀▄ ▀▀▀ ▀▀▀ ▀ ▀ ▀ ▀▀  ▀▀▀ ▀ ▀",
];
const WIDTH: u16 = 38;
const MIN_LIST_ITEMS: u16 = 5;
const MAX_CURVE_HEIGHT: u16 = 14;

pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect, menu: &Menu, notes: &[Note]) {
    // The room is that of the largest board, so that the list stays put when the size changes.
    let wide_gap = (area.width / 20).clamp(3, 8);
    let gap = if area.width < 82 { wide_gap - 2 } else { wide_gap };
    let room = Size::new(area.width.saturating_sub(WIDTH + gap), area.height - 2);
    let solid = canvas.theme.is_solid();
    let largest = Geometry::fitting(9, room, solid).size();
    let mut list = centred(area, WIDTH, area.height);
    if largest.width <= room.width {
        let both = centred(area, largest.width + gap + WIDTH, area.height);
        let picture = centred(Rect { width: largest.width, ..both }, largest.width, largest.height);
        if menu.curves.is_empty() {
            let geometry = Geometry::fitting(menu.board.size, largest, solid);
            let place = centred(picture, geometry.size().width, geometry.size().height);
            canvas.board(&menu.board, geometry.at(place.x, place.y));
        } else {
            curves(canvas, picture, &menu.curves);
        }
        list = right_of(both, largest.width + gap);
    } else if let Some(rating) = menu.curves.first() {
        curve(canvas, Rect { height: list.height / 2, ..list }, rating);
        list = below(list, list.height / 2);
    }
    choices(canvas, list, menu, notes);
}

fn curves(canvas: &mut Canvas<'_>, area: Rect, curves: &[Curve]) {
    let height = area.height / curves.len() as u16;
    for (index, each) in (0..).zip(curves) {
        curve(canvas, Rect { height, ..below(area, index * height) }, each);
    }
}

fn curve(canvas: &mut Canvas<'_>, area: Rect, curve: &Curve) {
    let theme = canvas.theme;
    let frame = centred(area, area.width, area.height.min(MAX_CURVE_HEIGHT));
    let inner = canvas.boxed(frame, &curve.title, theme.faint());
    let blue = theme.ink(Colour::Blue);
    let value = Span::styled(&curve.value, blue.bold());
    canvas.line(row(inner, 0), &Line::from(vec![value, format!("  {}", curve.results).into()]));
    let inner = below(inner, 1);
    let line = |(label, bars)| {
        Line::from(vec![Span::styled(label, theme.faint()), Span::styled(bars, blue)])
    };
    let dates = graph::dates(curve).map(|dates| Line::styled(dates, theme.faint()));
    let bars = graph::rating(curve, inner.width.into(), inner.height.saturating_sub(1).into());
    let lines: Vec<_> = bars.into_iter().map(line).chain(dates).collect();
    canvas.lines(below(inner, inner.height.saturating_sub(lines.len() as u16)), &lines);
}

/// As room runs short, the logo goes first and then the space between groups. A list that is still
/// too long scrolls, to keep the focus in sight.
fn choices(canvas: &mut Canvas<'_>, area: Rect, menu: &Menu, notes: &[Note]) {
    let notes = canvas.notes(notes, area.width - 1);
    let all_items = menu.groups.iter().map(Vec::len).sum::<usize>() as u16;
    let groups = menu.groups.len() as u16;
    let is_one_list = groups == 1;
    let room = area.height.saturating_sub(4 + notes.len() as u16).max(MIN_LIST_ITEMS);
    let items = if is_one_list { all_items.min(room) } else { all_items };
    let focus = menu.groups.iter().flatten().position(|item| item.focused).unwrap_or(0) as u16;
    // By whole screenfuls, so that the list stands still under a mouse.
    let skipped = if items < all_items { focus / items * items } else { 0 };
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
    canvas.lines(right_of(block, 2), &title);
    let mut line = title_height;
    for group in &menu.groups {
        line += spacing;
        for entry in group.iter().skip(skipped.into()).take(items.into()) {
            item(canvas, row(block, line), entry);
            line += 1;
        }
    }
    let rest = below(block, line.max(title_height + spacing * groups + items));
    canvas.lines(right_of(below(rest, u16::from(rest.height > notes.len() as u16)), 1), &notes);
}

fn item(canvas: &mut Canvas<'_>, area: Rect, item: &Item) {
    let theme = canvas.theme;
    let unless_focused = |style| if item.focused { Style::new() } else { style };
    if item.focused {
        canvas.buffer.set_style(area, theme.selected());
    }
    let emblem = item.colour.map(|colour| {
        let sign = item.change.clone().unwrap_or_else(|| theme.emblem(colour).to_string());
        Span::styled(format!("{sign} "), unless_focused(theme.ink(colour)))
    });
    let marker = Span::raw(if item.focused { "▸ " } else { "  " });
    let label: Line<'_> =
        [marker].into_iter().chain(emblem).chain([Span::raw(&item.label)]).collect();
    canvas.line(area, &label);
    // In a list the focus is the row that Delete means, so a mouse on its way there must not move it.
    canvas.target(area, item.action, (item.kind != ItemKind::Kept).then_some(item.focus));

    let rest = right_of(Rect { width: area.width - 1, ..area }, label.width() as u16 + 1);
    let Some([less, more]) = item.steps else {
        let detail = words_that_fit(&item.detail, rest.width);
        let detail = Line::styled(detail, unless_focused(theme.faint()));
        return canvas.line(rest, &detail.right_aligned());
    };
    let arrow = |glyph| Span::styled(glyph, unless_focused(theme.faint()));
    let setting = Line::from(vec![arrow("◂"), format!("{:^8.8}", item.detail).into(), arrow("▸")]);
    let cells = right_of(rest, rest.width.saturating_sub(setting.width() as u16));
    canvas.line(cells, &setting);
    canvas.target(Rect { x: cells.x - 1, width: 4, ..cells }, less, Some(item.focus));
    canvas.target(right_of(cells, 3), more, Some(item.focus));
}
