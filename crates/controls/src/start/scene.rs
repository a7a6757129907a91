//! The start screen's words.

use quoridor_rules::{Player, PlayerCount, Position, Setup};
use quoridor_session::{Colour, Seat, Session, Table};

use super::choices::is_preset;
use super::{Line, Start};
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
        let title = if self.seating { "People and bots" } else { "Quoridor" };
        let menu = Menu { title: title.into(), groups, board: self.board(session) };

        let (label, detail) = self.words(&self.focus, session);
        let aside = self.aside(&self.focus).map(|aside| format!("({aside})")).unwrap_or_default();
        let change = KeyHelp::new("←→", "change");
        let second = if self.focus.is_setting() { change } else { KeyHelp::new("Enter", "choose") };
        let back = Button::new("Back", Action::Back).key(Key::Escape);
        Scene {
            notes: self.tip(session).into_iter().collect(),
            commands: self.seating.then_some(back).into_iter().collect(),
            keys: vec![KeyHelp::new("↑↓", "select"), second],
            speech: vec![
                format!("{title}."),
                format!("{label}. {detail} {aside}").trim_end().to_owned(),
            ],
            ..Scene::new(Screen::Menu(menu))
        }
    }

    fn item(&self, line: &Line, index: usize, session: &Session) -> Item {
        let (label, detail) = self.words(line, session);
        Item {
            kind: line.kind(session),
            label,
            detail,
            aside: self.aside(line),
            colour: if let Line::Seat(index) = line { Some(self.colour(*index)) } else { None },
            focused: *line == self.focus,
            action: Action::Choose(index),
            focus: Action::Focus(index),
            steps: line.is_setting().then_some([Action::Less(index), Action::More(index)]),
        }
    }

    fn words(&self, line: &Line, session: &Session) -> (String, String) {
        let describe = |table: Option<&Table>| table.map(words::table).unwrap_or_default();
        let (label, detail) = match line {
            Line::Play(seats) if !is_preset(seats, session) => ("Again", words::seats(seats)),
            Line::Play(seats) => {
                let tally = seats[1].bot().map(|level| session.tally(level).to_string());
                return (words::seats(seats), tally.unwrap_or_default());
            }
            Line::Seat(index) => {
                return (format!("Player {}", index + 1), words::seat(&self.choices.mix()[*index]));
            }
            Line::Resume => ("Go on", describe(session.unfinished())),
            Line::Replay => ("Last game", describe(session.last_finished())),
            Line::OpenSeats => ("People and bots", "any mix".to_owned()),
            Line::Players => ("Players", self.choices.players.to_string()),
            Line::PlayMix => ("Start", String::new()),
            Line::Size => ("Board", format!("{0}×{0}", self.choices.size)),
            Line::Walls => ("Walls each", self.choices.walls(self.players_for_walls()).to_string()),
            Line::Rules => ("Rules", "how to play".to_owned()),
            Line::Guide => ("Guide", "how to win".to_owned()),
            Line::Reset => ("Reset statistics", String::new()),
        };
        (label.to_owned(), detail)
    }

    /// The first page starts games of two and of four, whose usual numbers of walls differ.
    fn aside(&self, line: &Line) -> Option<String> {
        let differs = *line == Line::Walls && !self.seating && self.choices.has_usual_walls();
        differs.then(|| format!("{} for four", self.choices.walls(PlayerCount::Four)))
    }

    /// The colour that a seat of the mix will have: whoever plays against one bot is Blue.
    fn colour(&self, index: usize) -> Colour {
        let swapped = matches!(self.choices.mix(), [Seat::Bot(_), Seat::Human]);
        Colour::of(Player::ALL[if swapped { 1 - index } else { index }])
    }

    fn board(&self, session: &Session) -> Board {
        let table = match self.focus {
            Line::Resume => session.unfinished(),
            Line::Replay => session.last_finished(),
            _ => None,
        };
        if let Some(table) = table {
            return Board::of_game(table.game(), Facing::of(table));
        }
        let start = Position::start(Setup::new(self.choices.size, self.players()));
        Board::of_position(&start, Facing::upright(&start))
    }

    /// It does not depend on the focus, which a finger never moves without pressing.
    fn tip(&self, session: &Session) -> Option<Note> {
        let offers_level = if self.seating {
            session.is_against_level(self.choices.mix())
        } else {
            session.levels().len() > 0
        };
        let setup = self.choices.new_game(&[Seat::Human, Seat::Human]).setup();
        let is_standard = setup.is_ok_and(Setup::is_standard);
        (offers_level && !is_standard).then(|| Note::new(Tone::News, words::ONLY_STANDARD_COUNTS))
    }
}

impl Line {
    fn kind(&self, session: &Session) -> ItemKind {
        match self {
            Self::Resume => ItemKind::Resume,
            Self::Play(seats) if !is_preset(seats, session) => ItemKind::Again,
            Self::Play(seats) => match seats[..] {
                [_, Seat::Bot(_)] => ItemKind::Level,
                [_, _] => ItemKind::TwoPeople,
                _ => ItemKind::FourPeople,
            },
            Self::OpenSeats => ItemKind::Seats,
            Self::PlayMix => ItemKind::Start,
            Self::Players | Self::Seat(_) | Self::Size | Self::Walls => ItemKind::Setting,
            Self::Replay => ItemKind::Replay,
            Self::Rules => ItemKind::Rules,
            Self::Guide => ItemKind::Guide,
            Self::Reset => ItemKind::Reset,
        }
    }

    fn is_setting(&self) -> bool {
        matches!(self, Self::Players | Self::Seat(_) | Self::Size | Self::Walls)
    }
}
