//! The choices of the start screen's first page.

use quoridor_rules::{PlayerCount, Setup};
use quoridor_session::{NewGame, Seat, Session};

use super::{Reach, friends};
use crate::view::clock;
use crate::{ItemKind, words};

/// A choice on the start screen.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Choice {
    /// Goes on with the saved game.
    Resume,
    /// A standard game against that level.
    Level(String),
    /// A game against the rival.
    Rated,
    /// A standard game of two people.
    TwoPeople,
    /// The games with friends who are elsewhere.
    Friend,
    /// A game like the last custom one.
    Again,
    /// A puzzle near the person's level.
    Puzzles,
    /// The analyses, and the board for a new one.
    Analysis,
    /// The list of past games.
    PastGames,
    /// The page of seats, board and walls.
    Custom,
    /// The page of the rating.
    Rating,
    /// The rules.
    Rules,
    /// The guide.
    Guide,
    /// The page of backups.
    Move,
}

impl Choice {
    /// The choices that the session allows, in groups that belong together.
    pub(super) fn groups(session: &Session, reach: Reach) -> Vec<Vec<Self>> {
        let levels = session.levels().map(|level| Self::Level(level.to_owned()));
        let mut groups = vec![
            vec![Self::Resume],
            levels.collect(),
            vec![Self::Rated, Self::TwoPeople, Self::Friend, Self::Again],
            vec![Self::Puzzles, Self::Analysis, Self::PastGames],
            vec![Self::Custom, Self::Rating, Self::Rules, Self::Guide],
            vec![Self::Move],
        ];
        let has_friends = match reach {
            Reach::Nothing => false,
            Reach::Games => session.online_games().open().next().is_some(),
            Reach::Invitations => true,
        };
        for group in &mut groups {
            group.retain(|choice| {
                choice.is_offered(session) && (has_friends || *choice != Self::Friend)
            });
        }
        groups.retain(|group| !group.is_empty());
        groups
    }

    /// The choice that starts a game like the last one.
    pub(super) fn of_last_game(session: &Session) -> Option<Self> {
        let last = session.last_choices()?;
        let is_standard =
            last.setup().is_ok_and(Setup::is_standard) && last.time_control().is_none();
        Some(match last.seats() {
            _ if last.is_rated() => Self::Rated,
            [Seat::Human, Seat::Human] if is_standard => Self::TwoPeople,
            [Seat::Human, Seat::Bot(bot)] if is_standard && session.level(bot).is_some() => {
                Self::Level(bot.clone())
            }
            _ => Self::Again,
        })
    }

    /// The game that it starts, if it starts one.
    pub(super) fn new_game(&self, session: &Session) -> Option<NewGame> {
        match self {
            Self::Level(level) => Some(NewGame::against(level)),
            Self::Rated => Some(NewGame::rated()),
            Self::TwoPeople => Some(NewGame::between_people(PlayerCount::Two)),
            Self::Again => session.last_choices().cloned(),
            _ => None,
        }
    }

    /// Its name, and what stands beside that.
    pub(super) fn words(&self, session: &Session) -> (String, String) {
        let (label, detail) = match self {
            Self::Level(level) => {
                let seats = [Seat::Human, Seat::Bot(level.clone())];
                return (words::seats(&seats), session.tally(level).to_string());
            }
            Self::TwoPeople => ("Two people", "on this device".into()),
            Self::Friend => ("Play a friend", friends::summary(session.online_games())),
            Self::Resume => ("Go on", session.unfinished().map(words::table).unwrap_or_default()),
            Self::Rated => {
                ("Rated game", format!("your rating {}", words::rating(session.rating())))
            }
            Self::Again => ("Again", session.last_choices().map(describe).unwrap_or_default()),
            Self::Puzzles => ("Puzzles", "find the only move".into()),
            Self::Analysis => ("Analysis", "try out moves".into()),
            Self::PastGames => ("Past games", "view and review".into()),
            Self::Custom => ("Custom game", "four, clocks, boards".into()),
            Self::Rating => ("Rating", "your progress".into()),
            Self::Rules => ("Rules", "how to play".into()),
            Self::Guide => ("Guide", "how to win".into()),
            Self::Move => ("Move to another device", "backup".into()),
        };
        (label.to_owned(), detail)
    }

    /// What a person types for it.
    pub(super) fn word(&self) -> &str {
        match self {
            Self::Resume => "resume",
            Self::Level(level) => level,
            Self::Rated => "rated",
            Self::TwoPeople => "two",
            Self::Friend => "friend",
            Self::Again => "again",
            Self::Puzzles => "puzzle",
            Self::Analysis => "analysis",
            Self::PastGames => "history",
            Self::Custom => "custom",
            Self::Rating => "rating",
            Self::Rules => "rules",
            Self::Guide => "guide",
            Self::Move => "device",
        }
    }

    pub(super) fn kind(&self) -> ItemKind {
        match self {
            Self::Resume => ItemKind::Resume,
            Self::Level(_) => ItemKind::Level,
            Self::Rated => ItemKind::Rated,
            Self::TwoPeople => ItemKind::TwoPeople,
            Self::Friend => ItemKind::Friend,
            Self::Again => ItemKind::Again,
            Self::Puzzles => ItemKind::Puzzles,
            Self::Analysis => ItemKind::Analysis,
            Self::PastGames => ItemKind::PastGames,
            Self::Custom => ItemKind::Seats,
            Self::Rating => ItemKind::Rating,
            Self::Rules => ItemKind::Rules,
            Self::Guide => ItemKind::Guide,
            Self::Move => ItemKind::Move,
        }
    }

    pub(super) fn is_offered(&self, session: &Session) -> bool {
        match self {
            Self::Resume => session.unfinished().is_some(),
            Self::Rated => session.rival_elo().is_some(),
            Self::Again => Self::of_last_game(session) == Some(Self::Again),
            Self::Puzzles => session.analyst().is_some(),
            _ => true,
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
