//! The view of a list.

use quoridor_rules::Position;
use quoridor_session::Session;

use super::{List, PAGE_ROWS, Subject};
use crate::view::Scene;
use crate::{Action, Board, Button, Item, ItemKind, Key, KeyHelp, Menu, Screen, Tone, words};

impl List {
    pub(crate) fn keys(&self) -> &'static [(&'static str, &'static str)] {
        match self.subject {
            Subject::PastGames(_) => &[
                ("↑ ↓, W S", "go through the games"),
                ("PgUp, PgDn", "fifty newer, fifty older"),
                ("Home, End", "the newest, the oldest"),
                ("Enter, Space", "open the game in the viewer"),
                ("O, R", "narrow the list by opponent, by result"),
                ("E", "export the listed games to a file"),
                ("I, Paste", "import games"),
                ("X", "delete this game, or all"),
                ("Esc", "to the start screen"),
            ],
            Subject::Analyses => &[
                ("↑ ↓, W S", "go through the analyses"),
                ("PgUp, PgDn", "fifty newer, fifty older"),
                ("Enter, Space", "go on with this analysis"),
                ("N", "a new analysis"),
                ("X", "delete this analysis"),
                ("Esc", "to the start screen"),
            ],
        }
    }

    pub(crate) fn show(&self, session: &Session, scene: &mut Scene) -> Screen {
        let (title, noun, promise) = match self.subject {
            Subject::PastGames(_) => {
                ("Past games", "game", "Every game that you finish is kept here.")
            }
            Subject::Analyses => {
                ("Analyses", "analysis", "Every board that you change is kept here.")
            }
        };
        let first = self.focus / PAGE_ROWS * PAGE_ROWS;
        let end = self.shown.len().min(first + PAGE_ROWS);
        let items: Vec<_> = (first..end).map(|index| self.item(index, session)).collect();
        let count = match self.shown.len() {
            0 if self.rows.is_empty() => promise.to_owned(),
            all if all <= PAGE_ROWS => format!("{}.", words::count(all, noun)),
            all => {
                format!("{} to {end} of {}, the newest first.", first + 1, words::count(all, noun))
            }
        };

        scene.note(Tone::Tip, count);
        scene.commands = self.commands(first, end);
        let (mut groups, mut board) = (Vec::new(), None);
        if !items.is_empty() {
            (groups, board) = (vec![items], self.row(self.focus).board());
            scene.keys = KeyHelp::list(&[("↑↓", "select"), ("Enter", "open")]);
        }
        let board = board.unwrap_or_else(|| Board::upright(&Position::default()));
        let menu = Menu { title: title.into(), groups, board, curves: Vec::new(), is_list: true };
        scene.speech = menu.speech();
        Screen::Menu(menu)
    }

    fn item(&self, index: usize, session: &Session) -> Item {
        let row = self.row(index);
        let number = (self.rows.len() - self.shown[index]).to_string();
        let change = row.game().and_then(|game| session.rating_change(game));
        let (colour, thumbnail) = row.end().unzip();
        let date = self.date_of(row).unwrap_or_default();
        Item {
            change: change.map(|change| format!("{change:+}")),
            // Two analyses may have the same name and date.
            aside: row.length().or_else(|| Some(format!("no. {number}"))),
            colour,
            thumbnail,
            focused: index == self.focus,
            ..Item::new(index, ItemKind::Kept, &number, &row.label(), &date)
        }
    }

    /// The list's commands, where `first..end` are the rows on the page.
    fn commands(&self, first: usize, end: usize) -> Vec<Button> {
        let all = self.shown.len();
        let mut commands = match self.subject {
            Subject::PastGames(_) => vec![
                Button::new("Export", Action::Export).letter('e').enabled(all > 0),
                Button::new("Import", Action::Import).letter('i'),
            ],
            Subject::Analyses => vec![Button::new("New analysis", Action::Analyse).letter('n')],
        };
        if let Subject::PastGames(filter) = &self.subject
            && !self.rows.is_empty()
        {
            let steps = [(Action::NextOpponent, 'o'), (Action::NextResult, 'r')];
            for ((label, is_on), (action, key)) in filter.labels().into_iter().zip(steps) {
                commands.push(Button::new(label, action).letter(key).selected(is_on));
            }
        }
        commands.push(Button::new("Delete", Action::Delete).letter('x').enabled(all > 0));
        if all > PAGE_ROWS {
            let show = |label, index, key| Button::new(label, Action::ShowGame(index)).key(key);
            commands.extend([
                show("Newest", 0, Key::Home).enabled(first > 0),
                show("Newer", first.saturating_sub(PAGE_ROWS), Key::PageUp).enabled(first > 0),
                show("Older", end, Key::PageDown).enabled(end < all),
                show("Oldest", all - 1, Key::End).enabled(end < all),
            ]);
        }
        commands.push(Button::new("Back", Action::Back).key(Key::Escape));
        commands
    }
}
