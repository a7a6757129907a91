//! The start screen's view.

use quoridor_rules::{Player, Position, Setup};
use quoridor_session::{Colour, Seat, Session, Ticket, Viewpoint};

use super::{MenuPage, Reach, Row, Start, curves, friends};
use crate::dates::TimeZone;
use crate::facing::Facing;
use crate::view::{Scene, clock};
use crate::{Action, Board, Button, Item, ItemKind, Key, KeyHelp, Menu, Note, Screen, Tone, words};

impl Start {
    pub(crate) const KEYS: &[(&str, &str)] = &[
        ("↑ ↓, W S", "go through the list"),
        ("← →, A D", "change a setting"),
        ("Enter, Space", "choose"),
        ("Esc", "go back"),
        ("Paste", "look at a record, a position or a link"),
    ];

    pub(crate) fn scene(&self, session: &Session, zone: TimeZone) -> Scene {
        // Items are numbered through all groups.
        let mut indices = 0..;
        let mut groups = Vec::new();
        for rows in self.groups(session) {
            let numbered = rows.iter().zip(&mut indices);
            groups.push(numbered.map(|(row, index)| self.item(row, index, session)).collect());
        }
        let title = match self.page {
            MenuPage::First => "Quoridor",
            MenuPage::Custom => "Custom game",
            MenuPage::Invite => "Play a friend",
            MenuPage::Friends => "Games with friends",
            MenuPage::Rating => "Your rating",
            MenuPage::Move => "Move to another device",
        };
        let curves = if self.page == MenuPage::Rating { curves(session, zone) } else { Vec::new() };
        let board = self.board(session);
        let menu = Menu {
            title: title.into(),
            groups,
            board,
            curves,
            is_list: self.page == MenuPage::Friends,
        };

        let (label, detail) = self.words(&self.focus, session);
        let change = KeyHelp::new("←→", "change");
        let second = if self.focus.is_setting() { change } else { KeyHelp::new("Enter", "choose") };
        Scene {
            notes: self.notes(session),
            commands: self.commands(),
            keys: vec![KeyHelp::new("↑↓", "select"), second],
            speech: vec![format!("{title}."), format!("{label}. {detail}").trim_end().to_owned()],
            ..Scene::new(Screen::Menu(menu))
        }
    }

    fn commands(&self) -> Vec<Button> {
        let mut commands = Vec::new();
        if self.page == MenuPage::Friends {
            let invite = Button::new("Invite", Action::Invite).letter('n');
            commands.extend((self.reach == Reach::Invitations).then_some(invite));
            commands.push(Button::new("Forget", Action::Delete).letter('x'));
        }
        commands.extend(
            (self.page != MenuPage::First)
                .then(|| Button::new("Back", Action::Back).key(Key::Escape)),
        );
        commands
    }

    fn item(&self, row: &Row, index: usize, session: &Session) -> Item {
        let (label, detail) = self.words(row, session);
        Item {
            kind: row.kind(),
            word: row.word(index),
            label,
            detail,
            aside: None,
            colour: if let Row::Seat(index) = row { Some(self.colour(*index)) } else { None },
            change: None,
            thumbnail: None,
            focused: *row == self.focus,
            action: Action::Choose(index),
            focus: Action::Focus(index),
            steps: row.is_setting().then_some([Action::Less(index), Action::More(index)]),
        }
    }

    fn words(&self, row: &Row, session: &Session) -> (String, String) {
        let custom = &self.custom;
        let (label, detail) = match row {
            Row::Choice(choice) => return choice.words(session),
            Row::Seat(index) => {
                let seat = &custom.seats[*index];
                let who =
                    if custom.is_rival(seat) { "Rival".to_owned() } else { words::seat(seat) };
                return (format!("Player {}", index + 1), who);
            }
            Row::Online(link) => {
                return session.online_games().ticket(link).map(friends::words).unwrap_or_default();
            }
            Row::StartCustom => ("Start", String::new()),
            Row::Invite => ("Invite", "get a link to send".into()),
            Row::Clock => ("Clock", custom.clock.map_or("none".into(), clock::describe)),
            Row::Players => ("Players", custom.seats.len().to_string()),
            Row::Strength => ("Strength", custom.rival.iter().map(|it| it.1.to_string()).collect()),
            Row::Size => ("Board", format!("{0}×{0}", custom.size)),
            Row::Walls => ("Walls each", custom.walls().to_string()),
            Row::Reset => ("Reset statistics", String::new()),
            Row::Backup => ("Back up", "on the old device".into()),
            Row::Restore => ("Restore", "on the new device".into()),
        };
        (label.to_owned(), detail)
    }

    /// The colour that a seat will have: whoever plays against one bot is Blue.
    fn colour(&self, index: usize) -> Colour {
        let swapped = matches!(self.custom.seats[..], [Seat::Bot(_), Seat::Human]);
        Colour::of(Player::ALL[if swapped { 1 - index } else { index }])
    }

    fn board(&self, session: &Session) -> Board {
        if let Row::Online(link) = &self.focus
            && let Some(Ticket { table, seat: Some((player, _)), .. }) =
                session.online_games().ticket(link)
        {
            let viewpoint = Viewpoint::of_player(table.position(), *player);
            return Board::of_game(table.game(), Facing::new(table.position(), viewpoint));
        }
        let setup = match (&self.focus, session.unfinished()) {
            (Row::Choice(choice), Some(table)) if choice.new_game(session).is_none() => {
                let facing = Facing::new(table.position(), Viewpoint::local(table));
                return Board::of_game(table.game(), facing);
            }
            (Row::Choice(choice), _) => choice.new_game(session).and_then(|new| new.setup().ok()),
            _ => Some(self.custom.usual_setup()),
        };
        let start = Position::start(setup.unwrap_or_default());
        Board::of_position(&start, Facing::upright(&start))
    }

    /// The page's notes. None depends on the focus, since a finger cannot move that without pressing.
    fn notes(&self, session: &Session) -> Vec<Note> {
        let is_against_level =
            self.page == MenuPage::Custom && session.is_against_level(&self.custom.seats);
        match self.page {
            _ if is_against_level && self.custom.clock.is_some() => {
                vec![Note::new(Tone::News, words::TIMED_DOES_NOT_COUNT)]
            }
            _ if is_against_level
                && !self.custom.new_game().setup().is_ok_and(Setup::is_standard) =>
            {
                vec![Note::new(Tone::News, words::ONLY_STANDARD_COUNTS)]
            }
            MenuPage::Invite if self.custom.clock.is_none() => {
                vec![Note::new(Tone::Tip, "Without a clock, a game may last for days.")]
            }
            MenuPage::Invite => {
                vec![Note::new(
                    Tone::Tip,
                    "A clock has minutes to start with, and seconds for each move.",
                )]
            }
            MenuPage::First | MenuPage::Custom | MenuPage::Friends => Vec::new(),
            MenuPage::Move => {
                let text = "One file holds your games, statistics, ratings, puzzles and analyses, \
                            and your seats in games with friends, so keep it to yourself. \
                            Restoring adds them to what is here, and removes nothing.";
                vec![Note::new(Tone::Tip, text)]
            }
            MenuPage::Rating => {
                let scale = Note::new(Tone::Tip, "The scale is this game's own: Hard has 1200.");
                vec![Note::new(Tone::News, words::certainty(session.rating())), scale]
            }
        }
    }
}

impl Row {
    fn word(&self, place: usize) -> String {
        let word = match self {
            Self::Seat(index) => return format!("player {}", index + 1),
            Self::Online(_) => return (place + 1).to_string(),
            Self::Choice(choice) => choice.word(),
            Self::Invite => "invite",
            Self::Clock => "clock",
            Self::StartCustom => "start",
            Self::Players => "players",
            Self::Strength => "strength",
            Self::Size => "size",
            Self::Walls => "walls",
            Self::Reset => "reset",
            Self::Backup => "backup",
            Self::Restore => "restore",
        };
        word.to_owned()
    }

    fn kind(&self) -> ItemKind {
        match self {
            Self::Choice(choice) => choice.kind(),
            Self::StartCustom | Self::Invite => ItemKind::Start,
            Self::Online(_) => ItemKind::Kept,
            Self::Players
            | Self::Seat(_)
            | Self::Strength
            | Self::Size
            | Self::Walls
            | Self::Clock => ItemKind::Setting,
            Self::Reset => ItemKind::Reset,
            Self::Backup => ItemKind::Backup,
            Self::Restore => ItemKind::Restore,
        }
    }

    fn is_setting(&self) -> bool {
        self.kind() == ItemKind::Setting
    }
}
