//! The start screen's view.

use quoridor_rules::{Player, Position, Setup};
use quoridor_session::{Colour, NewGame, Seat, Session, Ticket, Viewpoint};

use super::{MenuPage, Reach, Row, Start, friends, rating_curves};
use crate::dates::TimeZone;
use crate::facing::Facing;
use crate::view::{Scene, clock};
use crate::{Action, Board, Button, Item, ItemKind, Key, KeyHelp, Menu, Screen, Tone, words};

impl Start {
    pub(crate) const KEYS: &[(&str, &str)] = &[
        ("↑ ↓, W S", "go through the list"),
        ("← →, A D", "change a setting"),
        ("Enter, Space", "choose"),
        ("Esc", "go back"),
        ("Paste", "look at a record, a position or a link"),
    ];

    pub(crate) fn show(&self, session: &Session, zone: TimeZone, scene: &mut Scene) -> Screen {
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
        let curves =
            if self.page == MenuPage::Rating { rating_curves(session, zone) } else { Vec::new() };
        let (board, is_list) = (self.board(session), self.page == MenuPage::Friends);
        let menu = Menu { title: title.into(), groups, board, curves, is_list };
        let is_setting = menu.groups.iter().flatten().any(|it| it.focused && it.steps.is_some());
        let second = if is_setting { ("←→", "change") } else { ("Enter", "choose") };
        scene.keys = KeyHelp::list(&[("↑↓", "select"), second]);
        scene.speech = menu.speech();
        self.add_notes(session, scene);
        if self.page == MenuPage::Friends {
            let invite = Button::new("Invite", Action::Invite).letter('n');
            scene.commands.extend((self.reach == Reach::Invitations).then_some(invite));
            scene.commands.push(Button::new("Forget", Action::Delete).letter('x'));
        }
        if self.page != MenuPage::First {
            scene.commands.push(Button::new("Back", Action::Back).key(Key::Escape));
        }
        Screen::Menu(menu)
    }

    fn item(&self, row: &Row, index: usize, session: &Session) -> Item {
        use ItemKind as Kind;
        let custom = &self.custom;
        let item = |kind, word: &str, label: &str, detail: &str| Item {
            focused: *row == self.focus,
            ..Item::new(index, kind, word, label, detail)
        };
        let setting = |word, label, value: String| item(Kind::Setting, word, label, &value);
        match row {
            Row::Resume => {
                let game = session.unfinished().map(words::table).unwrap_or_default();
                item(Kind::Resume, "resume", "Go on", &game)
            }
            Row::Level(level) => {
                let label = words::seats(&[Seat::Human, Seat::Bot(level.clone())]);
                item(Kind::Level, level, &label, &session.tally(level).to_string())
            }
            Row::Rated => {
                let rating = format!("your rating {}", words::rating(session.rating()));
                item(Kind::Rated, "rated", "Rated game", &rating)
            }
            Row::TwoPeople => item(Kind::TwoPeople, "two", "Two people", "on this device"),
            Row::Friend => {
                let games = friends::summary(session.online_games());
                item(Kind::Friend, "friend", "Play a friend", &games)
            }
            Row::Again => {
                let choices = session.last_choices().map(describe).unwrap_or_default();
                item(Kind::Again, "again", "Again", &choices)
            }
            Row::Puzzles => item(Kind::Puzzles, "puzzle", "Puzzles", "find the only move"),
            Row::Analysis => item(Kind::Analysis, "analysis", "Analysis", "try out moves"),
            Row::PastGames => item(Kind::PastGames, "history", "Past games", "view and review"),
            Row::Custom => item(Kind::Seats, "custom", "Custom game", "four, clocks, boards"),
            Row::Rating => item(Kind::Rating, "rating", "Rating", "your progress"),
            Row::Rules => item(Kind::Rules, "rules", "Rules", "how to play"),
            Row::Guide => item(Kind::Guide, "guide", "Guide", "how to win"),
            Row::Move => item(Kind::Move, "device", "Move to another device", "backup"),
            Row::StartCustom => item(Kind::Start, "start", "Start", ""),
            Row::Invite => item(Kind::Start, "invite", "Invite", "get a link to send"),
            Row::Online(link) => {
                let ticket = session.online_games().ticket(link);
                let (label, detail) = ticket.map(friends::words).unwrap_or_default();
                item(Kind::Kept, &(index + 1).to_string(), &label, &detail)
            }
            Row::Players => setting("players", "Players", custom.seats.len().to_string()),
            &Row::Seat(place) => {
                let (seat, label) = (&custom.seats[place], format!("Player {}", place + 1));
                let who = if custom.is_rival(seat) { "Rival".into() } else { words::seat(seat) };
                let colour = Some(self.colour(place));
                Item { colour, ..item(Kind::Setting, &label.to_lowercase(), &label, &who) }
            }
            Row::Strength => {
                let elo = custom.rival.as_ref().map(|(_, elo)| elo.to_string());
                setting("strength", "Strength", elo.unwrap_or_default())
            }
            Row::Size => setting("size", "Board", format!("{0}×{0}", custom.size)),
            Row::Walls => setting("walls", "Walls each", custom.walls().to_string()),
            Row::Clock => {
                setting("clock", "Clock", custom.clock.map_or("none".into(), clock::describe))
            }
            Row::Reset => item(Kind::Reset, "reset", "Reset statistics", ""),
            Row::Backup => item(Kind::Backup, "backup", "Back up", "on the old device"),
            Row::Restore => item(Kind::Restore, "restore", "Restore", "on the new device"),
        }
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
        let setup = match (self.focus.new_game(session), session.unfinished()) {
            (Some(new), _) => new.setup().unwrap_or_default(),
            _ if self.page != MenuPage::First => self.custom.usual_setup(),
            (None, Some(table)) => {
                let facing = Facing::new(table.position(), Viewpoint::local(table));
                return Board::of_game(table.game(), facing);
            }
            (None, None) => Setup::STANDARD,
        };
        Board::upright(&Position::start(setup))
    }

    /// No note depends on the focus, since a finger cannot move that without pressing.
    fn add_notes(&self, session: &Session, scene: &mut Scene) {
        let custom = &self.custom;
        match self.page {
            MenuPage::Custom if session.is_against_level(&custom.seats) => {
                if custom.clock.is_some() {
                    scene.note(Tone::News, words::TIMED_DOES_NOT_COUNT);
                } else if !custom.new_game().setup().is_ok_and(Setup::is_standard) {
                    scene.note(Tone::News, words::ONLY_STANDARD_COUNTS);
                }
            }
            MenuPage::Invite if custom.clock.is_none() => {
                scene.note(Tone::Tip, "Without a clock, a game may last for days.");
            }
            MenuPage::Invite => {
                let text = "A clock has minutes to start with, and seconds for each move.";
                scene.note(Tone::Tip, text);
            }
            MenuPage::First | MenuPage::Custom | MenuPage::Friends => {}
            MenuPage::Move => {
                let text = "One file holds your games, statistics, ratings, puzzles and analyses, \
                            and your seats in games with friends, so keep it to yourself. \
                            Restoring adds them to what is here, and removes nothing.";
                scene.note(Tone::Tip, text);
            }
            MenuPage::Rating => {
                scene.note(Tone::News, words::rating_certainty(session.rating()));
                scene.note(Tone::Tip, "The scale is this game's own: Hard has 1200.");
            }
        }
    }
}

/// The seats, and the board, walls and clock if they are not the usual ones.
fn describe(new: &NewGame) -> String {
    let mut parts = vec![words::seats_in_short(new.seats())];
    if let Ok(setup) = new.setup() {
        if setup.size() != Setup::STANDARD.size() {
            parts.push(format!("{0}×{0}", setup.size()));
        }
        if setup.walls() != Setup::new(setup.size(), setup.player_count()).walls() {
            parts.push(words::count(setup.walls().into(), "wall"));
        }
    }
    parts.extend(new.time_control().map(clock::describe));
    parts.join(", ")
}
