//! The start screen's words.

use quoridor_rules::{Player, Position, Setup};
use quoridor_session::{Colour, Seat, Session};

use super::{Choice, Line, Page, Start, curve};
use crate::facing::Facing;
use crate::view::Scene;
use crate::{Action, Board, Button, Item, ItemKind, Key, KeyHelp, Menu, Note, Screen, Tone, words};

impl Start {
    pub(crate) const KEYS: &[(&str, &str)] = &[
        ("↑ ↓, W S", "go through the list"),
        ("← →, A D", "change a setting"),
        ("Enter, Space", "choose"),
        ("Esc", "go back"),
        ("Paste", "look at a record, a position or a link"),
    ];

    pub(crate) fn scene(&self, session: &Session) -> Scene {
        let mut indices = 0..;
        let mut items = |lines: &Vec<Line>| -> Vec<Item> {
            lines.iter().zip(&mut indices).map(|(line, i)| self.item(line, i, session)).collect()
        };
        let groups = self.groups(session).iter().map(&mut items).collect();
        let title = match self.page {
            Page::First => "Quoridor",
            Page::Custom => "Custom game",
            Page::Rating => "Your rating",
        };
        let curve = (self.page == Page::Rating).then(|| curve(session.rating()));
        let menu = Menu { title: title.into(), groups, board: self.board(session), curve };

        let (label, detail) = self.words(&self.focus, session);
        let change = KeyHelp::new("←→", "change");
        let second = if self.focus.is_setting() { change } else { KeyHelp::new("Enter", "choose") };
        let back = Button::new("Back", Action::Back).key(Key::Escape);
        Scene {
            notes: self.notes(session),
            commands: if self.page == Page::First { vec![] } else { vec![back] },
            keys: vec![KeyHelp::new("↑↓", "select"), second],
            speech: vec![format!("{title}."), format!("{label}. {detail}").trim_end().to_owned()],
            ..Scene::new(Screen::Menu(menu))
        }
    }

    fn item(&self, line: &Line, index: usize, session: &Session) -> Item {
        let (label, detail) = self.words(line, session);
        Item {
            kind: line.kind(),
            label,
            detail,
            aside: None,
            colour: if let Line::Seat(index) = line { Some(self.colour(*index)) } else { None },
            focused: *line == self.focus,
            action: Action::Choose(index),
            focus: Action::Focus(index),
            steps: line.is_setting().then_some([Action::Less(index), Action::More(index)]),
        }
    }

    fn words(&self, line: &Line, session: &Session) -> (String, String) {
        let custom = &self.custom;
        let (label, detail) = match line {
            Line::Choice(choice) => return choice.words(session),
            Line::Seat(index) => {
                return (format!("Player {}", index + 1), words::seat(&custom.seats[*index]));
            }
            Line::StartCustom => ("Start", String::new()),
            Line::Players => ("Players", custom.seats.len().to_string()),
            Line::Size => ("Board", format!("{0}×{0}", custom.size)),
            Line::Walls => ("Walls each", custom.walls().to_string()),
            Line::Reset => ("Reset statistics", String::new()),
        };
        (label.to_owned(), detail)
    }

    /// The colour that a seat will have: whoever plays against one bot is Blue.
    fn colour(&self, index: usize) -> Colour {
        let swapped = matches!(self.custom.seats[..], [Seat::Bot(_), Seat::Human]);
        Colour::of(Player::ALL[if swapped { 1 - index } else { index }])
    }

    fn board(&self, session: &Session) -> Board {
        let setup = match (&self.focus, session.unfinished()) {
            (Line::Choice(Choice::Resume), Some(table)) => {
                return Board::of_game(table.game(), Facing::of(table));
            }
            (Line::Choice(choice), _) => choice.new_game(session).and_then(|new| new.setup().ok()),
            _ => Some(self.custom.usual_setup()),
        };
        let start = Position::start(setup.unwrap_or_default());
        Board::of_position(&start, Facing::upright(&start))
    }

    /// They do not depend on the focus, which a finger never moves without pressing.
    fn notes(&self, session: &Session) -> Vec<Note> {
        let is_uncounted = session.is_against_level(&self.custom.seats)
            && !self.custom.new_game().setup().is_ok_and(Setup::is_standard);
        match self.page {
            Page::Custom if is_uncounted => {
                vec![Note::new(Tone::News, words::ONLY_STANDARD_COUNTS)]
            }
            Page::First | Page::Custom => Vec::new(),
            Page::Rating => {
                let ratings = words::ratings(session).into_iter();
                let scale = Note::new(Tone::Tip, "The scale is this game's own: Hard has 1200.");
                ratings.map(|text| Note::new(Tone::News, text)).chain([scale]).collect()
            }
        }
    }
}

impl Line {
    fn kind(&self) -> ItemKind {
        match self {
            Self::Choice(choice) => choice.kind(),
            Self::StartCustom => ItemKind::Start,
            Self::Players | Self::Seat(_) | Self::Size | Self::Walls => ItemKind::Setting,
            Self::Reset => ItemKind::Reset,
        }
    }

    fn is_setting(&self) -> bool {
        self.kind() == ItemKind::Setting
    }
}
