//! The rows of the start screen's pages.

use quoridor_rules::{PlayerCount, Setup};
use quoridor_session::{NewGame, Seat, Session};

use super::Reach;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Row {
    Resume,
    /// A standard game against that level.
    Level(String),
    Rated,
    TwoPeople,
    Friend,
    /// A game like the last custom one.
    Again,
    Puzzles,
    Analysis,
    PastGames,
    Custom,
    Rating,
    Rules,
    Guide,
    /// The page of backups.
    Move,
    StartCustom,
    Invite,
    /// A game with a friend, by its link.
    Online(String),
    Players,
    Seat(usize),
    /// How strong the rivals are.
    Strength,
    Size,
    Walls,
    Clock,
    Reset,
    Backup,
    Restore,
}

impl Row {
    /// The rows of the first page that the session allows, in groups that belong together.
    pub(super) fn of_first_page(session: &Session, reach: Reach) -> Vec<Vec<Self>> {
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
            group.retain(|row| row.is_offered(session) && (has_friends || *row != Self::Friend));
        }
        groups.retain(|group| !group.is_empty());
        groups
    }

    /// The row that starts a game like the last one.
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
