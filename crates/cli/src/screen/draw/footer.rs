//! The keys that work now. Those of commands can be clicked too.

use quoridor_controls::{Action, Activity, Button, View};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::canvas::{Canvas, row, spread_width};
use crate::screen::theme::Theme;

/// A key with its effect, and what a click on them does.
type Hint = (Line<'static>, Option<Action>);

/// How many of the last commands are never left out: the list of all keys, and quitting.
const ALWAYS_SHOWN: usize = 2;

pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect, view: &View) {
    let theme = canvas.theme;
    let scrolling = (canvas.layout.max_scroll > 0).then_some(("↑↓", "scroll"));
    let keys = view.keys.iter().map(|help| (&*help.keys, &*help.effect)).chain(scrolling);
    let keys = keys.map(|(keys, effect)| (hint_text(keys, effect, Style::new(), theme), None));
    let commands = view.commands.iter().filter(|button| button.enabled);
    let commands = commands.map(|button| command(button, theme));
    if let Some(Activity::Invitation(Some(link))) = view.stage().map(|stage| &stage.activity) {
        // On a line of its own, so that it can be selected in one piece.
        canvas.line(row(area, 0), &Line::styled(link.as_str(), theme.accent()).centered());
        if area.height > 1 {
            line(canvas, row(area, 1), keys.chain(commands).collect());
        }
    } else if area.height > 1 {
        let mut upper: Vec<_> = keys.collect();
        let mut lower: Vec<_> = commands.collect();
        // Commands that are too many for their line join the keys, while there is room.
        while width(&lower) > area.width && width(&upper) + 2 + width(&lower[..1]) <= area.width {
            upper.push(lower.remove(0));
        }
        line(canvas, row(area, 0), upper);
        line(canvas, row(area, 1), lower);
    } else {
        line(canvas, area, keys.chain(commands).collect());
    }
}

/// Draws one line of hints, and leaves out the least needed until it fits. A hint without an action
/// is one for a key, such as the arrows.
fn line(canvas: &mut Canvas<'_>, area: Rect, mut hints: Vec<Hint>) {
    for least_needed in [Some(Action::Type), Some(Action::Manual), None, None, None, None] {
        let index = hints.iter().position(|(_, action)| *action == least_needed);
        if let Some(index) = index.filter(|_| width(&hints) > area.width) {
            hints.remove(index);
        }
    }
    while width(&hints) > area.width && hints.len() > ALWAYS_SHOWN {
        hints.remove(hints.len() - ALWAYS_SHOWN - 1);
    }
    let pieces = pieces(&hints);
    let gap = (2..=3).rev().find(|&gap| spread_width(&pieces, gap) <= area.width).unwrap_or(1);
    for (cells, (_, action)) in canvas.spread(area, &pieces, gap).into_iter().zip(hints) {
        if let Some(action) = action {
            canvas.target(cells, action, None);
        }
    }
}

fn pieces(hints: &[Hint]) -> Vec<Line<'static>> {
    hints.iter().map(|(line, _)| line.clone()).collect()
}

fn width(hints: &[Hint]) -> u16 {
    spread_width(&pieces(hints), 2)
}

fn command(button: &Button, theme: Theme) -> Hint {
    let style = if button.selected { Style::new().underlined() } else { theme.faint() };
    let key = button.key.map(|key| key.to_string()).unwrap_or_default();
    (hint_text(&key, &button.label, style, theme), Some(button.action))
}

fn hint_text(keys: &str, effect: &str, style: Style, theme: Theme) -> Line<'static> {
    let keys = if keys.is_empty() { String::new() } else { format!("{keys} ") };
    Line::from(vec![Span::styled(keys, theme.accent()), Span::styled(effect.to_lowercase(), style)])
}
