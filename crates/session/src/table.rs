use quoridor_rules::{Direction, Game, IllegalMove, Move, Player, Position, Setup};

use crate::seat::bot_against_person;
use crate::{Colour, Ending, Outcome, Rating, Seat, SessionError, limits};

/// One game of a [`Session`](crate::Session), with those who sit at it.
///
/// ```
/// # use quoridor_rules::Player;
/// # use quoridor_session::{Colour, NewGame, Session};
/// # let mut session = Session::in_memory(quoridor_bots::registry(), &["easy"]);
/// session.start(&NewGame::against("easy").with_first(Player::One), 7)?;
/// let table = session.resumable()?;
/// assert_eq!(table.turn(), Some(Player::One));
/// assert_eq!(table.colour(Player::One), Colour::Blue);
/// assert_eq!(table.counts_for(), Some("easy"));
/// # Ok::<(), quoridor_session::SessionError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    pub(crate) game: Game,
    pub(crate) seats: Vec<Seat>,
    pub(crate) seed: u64,
    /// Tells this game from an earlier one with the same seats and seed.
    pub(crate) number: u64,
    /// Whether the game counts in the statistics.
    pub(crate) counts: bool,
    /// The rival's strength, if the game is rated.
    pub(crate) rival_elo: Option<u32>,
    /// How the game ended, if no pawn is home to show it.
    pub(crate) early_outcome: Option<Outcome>,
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

impl Table {
    /// The most moves in one game, so that it always fits in a save. Real games take under 200.
    pub const MAX_PLIES: usize = limits::MAX_PLIES;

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

    /// The seed that the opener's draw and all the bots' moves come from.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Who is to move, or `None` once the game has ended.
    pub fn turn(&self) -> Option<Player> {
        self.outcome().is_none().then(|| self.position().turn())
    }

    /// The person who is to move, or else the next whose turn comes.
    pub fn next_human(&self) -> Option<Player> {
        self.turn_order().find(|&player| *self.seat(player) == Seat::Human)
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        let home = self.position().winner().map(|winner| Outcome { winner, ending: Ending::Goal });
        home.or(self.early_outcome)
    }

    /// The level in whose statistics this game counts, if it does.
    pub fn counts_for(&self) -> Option<&str> {
        bot_against_person(&self.seats).filter(|_| self.counts).map(|(_, level)| level)
    }

    /// The rival's strength, if the game is rated.
    pub fn rival_elo(&self) -> Option<u32> {
        self.rival_elo
    }

    /// Whether the person won, if the game is over and had one person against one bot.
    pub fn is_won_by_person(&self) -> Option<bool> {
        let (bot, _) = bot_against_person(&self.seats)?;
        Some(self.outcome()?.winner != bot)
    }

    /// A player's colour. Someone who plays against one bot is Blue in either seat.
    pub fn colour(&self, player: Player) -> Colour {
        match (self.is_turned(), player) {
            (true, Player::One) => Colour::Orange,
            (true, Player::Two) => Colour::Blue,
            _ => Colour::of(player),
        }
    }

    /// The side of the board to draw at the bottom: the one where Blue starts.
    pub fn bottom(&self) -> Direction {
        if self.is_turned() { Direction::North } else { Direction::South }
    }

    /// Why a move is illegal, with players called by their colours.
    pub fn explain(&self, why: IllegalMove) -> String {
        Colour::explain(why, |player| self.colour(player))
    }

    /// The seats in words, such as `against hard` or `between 4 people`.
    pub fn description(&self) -> String {
        match bot_against_person(&self.seats) {
            Some((_, bot)) => format!("against {bot}"),
            None if self.seats.iter().all(|seat| *seat == Seat::Human) => {
                format!("between {} people", self.seats.len())
            }
            None => {
                let names: Vec<_> = self.seats.iter().map(Seat::to_string).collect();
                format!("between {}", names.join(", "))
            }
        }
    }

    pub(crate) fn play(&mut self, mv: Move) -> Result<Played, SessionError> {
        if self.game.moves().len() >= Self::MAX_PLIES {
            return Err(SessionError::TooLong);
        }
        let player = self.position().turn();
        self.game.play(mv)?;
        Ok(Played { player, mv })
    }

    /// A pawn cannot leave the board, so one player's forfeit ends a game of four as well. It goes
    /// to whoever of the others would win a plain race.
    pub(crate) fn forfeit(&mut self, player: Player, ending: fn(Player) -> Ending) -> Outcome {
        let winner = self.position().leading_opponent(player);
        let outcome = Outcome { winner, ending: ending(player) };
        self.early_outcome = Some(outcome);
        outcome
    }

    pub(crate) fn finish(&mut self) -> Result<Outcome, SessionError> {
        let winner = self.position().decided().ok_or(SessionError::NotDecided)?;
        let outcome = Outcome { winner, ending: Ending::Decided };
        self.early_outcome = Some(outcome);
        Ok(outcome)
    }

    /// Checks that the seats, the game and its outcome fit together and are within the limits.
    pub(crate) fn check(&self) -> Result<(), SessionError> {
        let mut names = self.seats.iter().filter_map(Seat::bot);
        if self.seats.len() != self.position().player_count().get() {
            Err(SessionError::SeatCount)
        } else if self.game.moves().len() > Self::MAX_PLIES {
            Err(SessionError::TooLong)
        } else if names.any(|name| name.len() > Seat::MAX_NAME_BYTES) {
            Err(SessionError::NameTooLong)
        } else if self.rival_elo.is_some() && !self.can_be_rated() {
            Err(SessionError::CannotBeRated)
        } else {
            self.early_outcome.map_or(Ok(()), |outcome| outcome.check(self.position()))
        }
    }

    fn can_be_rated(&self) -> bool {
        bot_against_person(&self.seats).is_some()
            && self.game.start().setup().is_some_and(Setup::is_standard)
            && self.rival_elo <= Some(Rating::MAX)
    }

    /// Every player once, from the one to move.
    fn turn_order(&self) -> impl Iterator<Item = Player> {
        let ply = self.game.moves().len();
        (ply..ply + self.seats.len()).map(|ply| self.game.mover(ply))
    }

    /// Whether the board is drawn upside down, because the person who faces a bot is player 2.
    fn is_turned(&self) -> bool {
        matches!(bot_against_person(&self.seats), Some((Player::One, _)))
    }
}
