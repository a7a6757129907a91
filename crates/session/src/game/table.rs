use std::time::Duration;

use quoridor_rules::{Game, Move, Player, Position, Setup, SetupError};
use serde::{Deserialize, Deserializer, Serialize, de};

use super::bot_against_person;
use super::clocks::Clocks;
use crate::{Ending, Outcome, Seat, SessionError, limits};

const STALLING_OCCURRENCES: usize = 5;

/// One game, with those who sit at it, any clocks, and how it ended.
///
/// It needs no [`Session`](crate::Session) and no store, and it serialises. What is deserialised has
/// passed the rules. It reads no clock: each event comes with the time, which matters only in a game
/// [with clocks](Self::with_clock).
///
/// ```
/// # use std::time::Duration;
/// # use quoridor_rules::{Game, Player};
/// # use quoridor_session::{Seat, Table};
/// let table = Table::new(Game::default(), [Seat::Human, Seat::Human])?;
/// let mut table = table.with_name(Player::One, "Ann")?;
/// table.play("e2".parse()?, Duration::ZERO)?;
/// table.resign(Player::Two, Duration::ZERO)?;
///
/// let json = serde_json::to_string(&table)?;
/// assert_eq!(serde_json::from_str::<Table>(&json)?, table);
/// assert_eq!(table.to_record().tag("Winner"), Some("Ann"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
// The order and the types of the fields are part of the stored format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Table {
    pub(crate) game: Game,
    pub(crate) seats: Vec<Seat>,
    /// A name for each seat that has one.
    pub(crate) names: Vec<Option<String>>,
    pub(crate) clocks: Option<Box<Clocks>>,
    /// How the game ended, if no pawn is home to show it.
    pub(crate) early_outcome: Option<Outcome>,
    pub(crate) seed: u64,
    /// Tells a game that a session began from every other, on any device.
    pub(crate) id: Option<u64>,
    /// Whether the game counts in the statistics.
    pub(crate) counts: bool,
    /// The rival's strength, if the game is rated.
    pub(crate) rival_elo: Option<u32>,
}

/// A move that has been made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Played {
    /// Who made it.
    pub player: Player,
    /// The move.
    pub mv: Move,
}

/// Setting a table, and looking at it.
impl Table {
    /// The most moves in one game, so that it always fits in a save. Real games take under 200.
    pub const MAX_PLIES: usize = limits::MAX_PLIES;

    /// A table that goes on from where `game` stands, with those seats in the order of the players.
    ///
    /// # Errors
    /// If there is not one seat for each pawn, or the game or a bot's name is too long.
    pub fn new(game: Game, seats: impl IntoIterator<Item = Seat>) -> Result<Self, SessionError> {
        let seats = Vec::from_iter(seats);
        let table = Self {
            game,
            names: vec![None; seats.len()],
            seats,
            clocks: None,
            early_outcome: None,
            seed: 0,
            id: None,
            counts: false,
            rival_elo: None,
        };
        table.checked()
    }

    /// Gives a player a name.
    ///
    /// # Errors
    /// If there is no such player, or the name is longer than [`Seat::MAX_NAME_BYTES`].
    pub fn with_name(mut self, player: Player, name: &str) -> Result<Self, SessionError> {
        let seat = self.names.get_mut(player.index()).ok_or(SetupError::NoSuchPlayer(player))?;
        *seat = Some(name.to_owned());
        self.checked()
    }

    /// Ends the game as it has ended elsewhere.
    ///
    /// # Errors
    /// If it cannot have ended in that way.
    pub fn with_outcome(mut self, outcome: Outcome) -> Result<Self, SessionError> {
        outcome.check(self.position())?;
        self.early_outcome = Some(outcome).filter(|it| it.ending != Ending::Goal);
        Ok(self)
    }

    /// The start and the moves so far.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        self.game.position()
    }

    /// The seats, in the order of the players.
    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    /// Who plays that pawn.
    ///
    /// # Panics
    /// If the player has no seat.
    pub fn seat(&self, player: Player) -> &Seat {
        &self.seats[player.index()]
    }

    /// A player's name, if one was given. It may come from outside, so show it only as text.
    pub fn name(&self, player: Player) -> Option<&str> {
        self.names.get(player.index())?.as_deref()
    }

    /// The seed that the opener's draw and all the bots' moves come from.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Who is to move, or `None` once the game has ended.
    pub fn turn(&self) -> Option<Player> {
        self.outcome().is_none().then(|| self.position().turn())
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        let home = self.position().winner().map(|winner| Outcome { winner, ending: Ending::Goal });
        home.or(self.early_outcome)
    }

    /// Whether only bots play, and have come to the same position for the fifth time. The rules have
    /// no draw, so such a game stays unfinished.
    pub fn has_stalled(&self) -> bool {
        !self.seats.contains(&Seat::Human) && self.game.occurrences() >= STALLING_OCCURRENCES
    }

    /// The level in whose statistics this game counts, if it does.
    pub fn counts_for(&self) -> Option<&str> {
        bot_against_person(&self.seats).filter(|_| self.counts).map(|(_, level)| level)
    }

    /// The rival's strength, if the game is rated.
    pub fn rival_elo(&self) -> Option<u32> {
        self.rival_elo
    }

    /// The person, if the game is one of a person against a bot.
    pub fn person_against_bot(&self) -> Option<Player> {
        let (bot, _) = bot_against_person(&self.seats)?;
        Some(bot.next(self.position().player_count()))
    }

    /// Whether the person won, if the game is over and had one person against one bot.
    pub fn is_won_by_person(&self) -> Option<bool> {
        Some(self.outcome()?.winner == self.person_against_bot()?)
    }
}

/// What happens at a table. A refusal leaves it as it was.
impl Table {
    /// Plays the move of whoever is to move.
    ///
    /// # Errors
    /// If the game is over or too long, the mover's time is up, or the move is illegal.
    pub fn play(&mut self, mv: Move, now: Duration) -> Result<Played, SessionError> {
        let player = self.turn().ok_or(SessionError::AlreadyOver)?;
        if self.game.moves().len() >= Self::MAX_PLIES {
            return Err(SessionError::TooLong);
        }
        let clocks = self.clocks.as_ref().map(|it| it.after_move(player, now)).transpose()?;
        self.game.play(mv)?;
        self.clocks = clocks.map(Box::new);
        if self.outcome().is_some() {
            self.stop_clock(now);
        }
        Ok(Played { player, mv })
    }

    /// Checks that `player` is to move, and that the next ply is `ply`, counted from 1. It is for a
    /// host of people who are far apart, whose moves may arrive late or twice.
    ///
    /// # Errors
    /// If another ply is next, or another player is to move.
    pub fn check_turn(&self, player: Player, ply: usize) -> Result<(), SessionError> {
        let next_ply = self.game.moves().len() + 1;
        match self.position().turn() {
            _ if ply != next_ply => Err(SessionError::WrongPly(next_ply)),
            mover if mover != player => Err(SessionError::WrongPlayer(mover)),
            _ => Ok(()),
        }
    }

    /// A player gives up, on anyone's turn. A pawn cannot leave the board, so this ends a game of
    /// four too: of the others, the one with the fewest steps to go wins, and on a tie the one who
    /// would move sooner.
    ///
    /// # Errors
    /// If the game is over, or has no such player.
    pub fn resign(&mut self, player: Player, now: Duration) -> Result<Outcome, SessionError> {
        self.forfeit(player, Ending::Resignation, now)
    }

    /// A player has left the game. The winner is chosen as after [resigning](Self::resign).
    ///
    /// # Errors
    /// If the game is over, or has no such player.
    pub fn abandon(&mut self, player: Player, now: Duration) -> Result<Outcome, SessionError> {
        self.forfeit(player, Ending::Abandonment, now)
    }

    /// Ends a [decided](Position::decided) game with its result.
    ///
    /// # Errors
    /// If the game is over, or is not decided.
    pub fn finish(&mut self, now: Duration) -> Result<Outcome, SessionError> {
        let winner = self.position().decided().ok_or(SessionError::NotDecided)?;
        self.end(Outcome { winner, ending: Ending::Decided }, now)
    }

    /// A player loses in that way. The winner is chosen as after [resigning](Self::resign).
    pub(crate) fn forfeit(
        &mut self,
        player: Player,
        ending: fn(Player) -> Ending,
        now: Duration,
    ) -> Result<Outcome, SessionError> {
        self.seats.get(player.index()).ok_or(SetupError::NoSuchPlayer(player))?;
        let winner = self.position().leading_opponent(player);
        self.end(Outcome { winner, ending: ending(player) }, now)
    }

    fn end(&mut self, outcome: Outcome, now: Duration) -> Result<Outcome, SessionError> {
        self.turn().ok_or(SessionError::AlreadyOver)?;
        self.stop_clock(now);
        self.early_outcome = Some(outcome);
        Ok(outcome)
    }

    /// The table, if the seats, the game and its outcome fit together and are within the limits.
    pub(crate) fn checked(self) -> Result<Self, SessionError> {
        let players = self.position().player_count().get();
        let bots = self.seats.iter().filter_map(Seat::bot);
        let mut names = bots.chain(self.names.iter().filter_map(Option::as_deref));
        if self.seats.len() != players || self.names.len() != players {
            return Err(SessionError::SeatCount);
        } else if self.game.moves().len() > Self::MAX_PLIES {
            return Err(SessionError::TooLong);
        } else if names.any(|name| name.len() > Seat::MAX_NAME_BYTES) {
            return Err(SessionError::NameTooLong);
        } else if self.rival_elo.is_some() && !self.can_be_rated() {
            return Err(SessionError::CannotBeRated);
        }
        self.early_outcome.map_or(Ok(()), |outcome| outcome.check(self.position()))?;
        Ok(self)
    }

    fn can_be_rated(&self) -> bool {
        bot_against_person(&self.seats).is_some()
            && self.game.start().setup().is_some_and(Setup::is_standard)
            && self.clocks.is_none()
            && self.rival_elo <= Some(limits::MAX_RATING)
    }
}

/// Reads the fields of a table, without checking that they fit together.
#[derive(Deserialize)]
#[serde(remote = "Table")]
struct Unchecked {
    game: Game,
    seats: Vec<Seat>,
    names: Vec<Option<String>>,
    clocks: Option<Box<Clocks>>,
    early_outcome: Option<Outcome>,
    seed: u64,
    id: Option<u64>,
    counts: bool,
    rival_elo: Option<u32>,
}

impl<'de> Deserialize<'de> for Table {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Unchecked::deserialize(deserializer)?.checked().map_err(de::Error::custom)
    }
}
