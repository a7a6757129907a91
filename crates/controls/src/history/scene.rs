//! The view of the past games.

use quoridor_rules::Position;

use super::{History, PAGE_GAMES, date};
use crate::facing::Facing;
use crate::view::Scene;
use crate::{Action, Board, Button, Item, ItemKind, Key, KeyHelp, Menu, Note, Screen, Tone, words};

impl History {
    pub(crate) const KEYS: &[(&str, &str)] = &[
        ("↑ ↓, W S", "go through the games"),
        ("PgUp, PgDn", "fifty newer, fifty older"),
        ("Home, End", "the newest, the oldest"),
        ("Enter, Space", "open the game in the viewer"),
        ("E", "export all games to a file"),
        ("I, Paste", "import games"),
        ("X", "delete this game, or all"),
        ("Esc", "to the start screen"),
    ];

    pub(crate) fn scene(&self) -> Scene {
        let first = self.focus / PAGE_GAMES * PAGE_GAMES;
        let end = self.games.len().min(first + PAGE_GAMES);
        let items: Vec<_> = (first..end).map(|index| self.item(index)).collect();
        let mut speech = vec!["Past games.".to_owned()];
        if let Some(item) = items.iter().find(|item| item.focused) {
            speech.push(format!("{}. {}", item.label, item.detail).trim_end().to_owned());
        }

        let mut notes = Vec::new();
        if let Some(problem) = self.problems.first() {
            notes.push(Note::new(Tone::Warning, words::sentence(problem)));
        }
        let count = match self.games.len() {
            0 => "Every game that you finish is kept here.".to_owned(),
            all if all <= PAGE_GAMES => format!("{}.", words::count(all, "game")),
            all => format!("{} to {end} of {all} games, the newest first.", first + 1),
        };
        notes.push(Note::new(Tone::Tip, count));

        let has_games = !items.is_empty();
        let groups = if has_games { vec![items] } else { Vec::new() };
        let menu =
            Menu { title: "Past games".to_owned(), groups, board: self.board(), curve: None };
        let keys = if has_games { &[("↑↓", "select"), ("Enter", "open")][..] } else { &[] };
        let commands = self.commands(first, end);
        Scene { notes, commands, keys: KeyHelp::list(keys), speech, screen: Screen::Menu(menu) }
    }

    fn item(&self, index: usize) -> Item {
        let game = &self.games[index];
        let table = game.table();
        Item {
            kind: ItemKind::PastGame,
            label: words::result(game),
            detail: game.end_time().map(|time| date(time, self.utc_offset)).unwrap_or_default(),
            aside: Some(words::count(table.game().moves().len(), "move")),
            colour: table.outcome().map(|outcome| table.colour(outcome.winner)),
            focused: index == self.focus,
            action: Action::Choose(index),
            focus: Action::Focus(index),
            steps: None,
        }
    }

    fn board(&self) -> Board {
        let start = Position::default();
        match self.games.get(self.focus) {
            Some(game) => Board::of_game(game.table().game(), Facing::of_table(game.table())),
            None => Board::of_position(&start, Facing::upright(&start)),
        }
    }

    /// The list's commands, where `first..end` are the games on the page.
    fn commands(&self, first: usize, end: usize) -> Vec<Button> {
        let all = self.games.len();
        let mut commands = vec![
            Button::new("Export", Action::Export).letter('e').enabled(all > 0),
            Button::new("Import", Action::Import).letter('i'),
            Button::new("Delete", Action::Delete).letter('x').enabled(all > 0),
        ];
        if all > PAGE_GAMES {
            let show = |label, index, key| Button::new(label, Action::ShowGame(index)).key(key);
            commands.extend([
                show("Newest", 0, Key::Home).enabled(first > 0),
                show("Newer", first.saturating_sub(PAGE_GAMES), Key::PageUp).enabled(first > 0),
                show("Older", end, Key::PageDown).enabled(end < all),
                show("Oldest", all - 1, Key::End).enabled(end < all),
            ]);
        }
        commands.push(Button::new("Back", Action::Back).key(Key::Escape));
        commands
    }
}
