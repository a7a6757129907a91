//! One game of a run.

use std::fmt;
use std::ops::ControlFlow;
use std::time::Duration;

use quoridor_rules::{Diagram, Game, Move, Player, Position};
use quoridor_text::printable;
use serde::Serialize;

use crate::Error;
use crate::digest::Digest;

/// A game that has not ended after this many plies, its opening included, is left unfinished.
pub const MAX_PLIES: usize = 400;

/// Adjudication ends a game once a position has occurred this often.
pub(crate) const REPETITIONS: usize = 3;

/// A game lost because a bot panicked, failed, played an illegal move or ran out of time. The win
/// goes to the opponent who was nearest to home.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Forfeit {
    /// The game's number, for [`Simulation::replay`](crate::Simulation::replay).
    pub game: u64,
    /// The bot at fault, as an index into the run's bots.
    pub bot: usize,
    /// What it did, and where.
    pub reason: String,
}

/// The time that a bot took over its moves.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ThinkTime {
    pub(crate) total: Duration,
    pub(crate) worst: Duration,
}

impl ThinkTime {
    pub(crate) fn add(&mut self, other: Self) {
        self.total = self.total.saturating_add(other.total);
        self.worst = self.worst.max(other.worst);
    }
}

/// Why a game went no further.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// A pawn is home, or the game has [`MAX_PLIES`].
    PlayedOut,
    /// That player forfeited, for that reason.
    Forfeit(Player, String),
    /// By adjudication: that player cannot be stopped from winning.
    Decided(Player),
    /// By adjudication: the game only repeats.
    Repetition,
}

/// A game of a run, with its result. It displays as the last position, the moves and the result.
#[derive(Clone, Debug)]
pub struct PlayedGame {
    pub(crate) number: u64,
    pub(crate) seats: [usize; 4],
    pub(crate) game: Game,
    pub(crate) opening_plies: usize,
    pub(crate) times: [ThinkTime; 4],
    pub(crate) scores: Option<Vec<Option<i32>>>,
    is_adjudicated: bool,
    forfeit: Option<Box<Forfeit>>,
    winner: Option<Player>,
    pub(crate) digest: u64,
}

/// Takes games in order, some at a time, and says whether more are wanted.
pub(crate) type Fold<'a> = &'a mut dyn FnMut(Vec<PlayedGame>) -> Result<ControlFlow<()>, Error>;

impl PlayedGame {
    /// A game without times or scores.
    pub(crate) fn new(
        number: u64,
        seats: [usize; 4],
        game: Game,
        opening_plies: usize,
        ending: Ending,
    ) -> Self {
        let winner = match ending {
            Ending::PlayedOut => game.position().winner(),
            Ending::Forfeit(loser, _) => Some(game.position().leading_opponent(loser)),
            Ending::Decided(winner) => Some(winner),
            Ending::Repetition => None,
        };
        let is_adjudicated = matches!(ending, Ending::Decided(_) | Ending::Repetition);
        let forfeit = match ending {
            Ending::Forfeit(loser, reason) => {
                Some(Box::new(Forfeit { game: number, bot: seats[loser.index()], reason }))
            }
            _ => None,
        };
        Self {
            number,
            seats,
            digest: Digest::of_game(&game),
            game,
            opening_plies,
            times: Default::default(),
            scores: None,
            is_adjudicated,
            forfeit,
            winner,
        }
    }

    /// The game's number in its run, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The start and all moves, the opening's included.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// How many of the moves the opening gave, rather than the bots.
    pub fn opening_plies(&self) -> usize {
        self.opening_plies
    }

    /// For each player, its bot as an index into the run's bots.
    pub fn seats(&self) -> &[usize] {
        &self.seats[..self.game.start().player_count().get()]
    }

    /// Who won, on the board, by a forfeit or by adjudication; `None` if the game is unfinished.
    pub fn winner(&self) -> Option<Player> {
        self.winner
    }

    /// The forfeit that ended the game, if one did.
    pub fn forfeit(&self) -> Option<&Forfeit> {
        self.forfeit.as_deref()
    }

    /// Whether the referee [ended the game early](crate::Settings::adjudicate): as decided
    /// if it has a winner, and otherwise for repeating itself.
    pub fn is_adjudicated(&self) -> bool {
        self.is_adjudicated
    }

    /// A score for each ply, if the run [keeps them](crate::Settings::scores): what the
    /// mover's bot made of its position, in hundredths of a step. There is none for a ply of the
    /// opening, or from a bot that gives none.
    pub fn scores(&self) -> Option<&[Option<i32>]> {
        self.scores.as_deref()
    }

    pub(crate) fn winning_bot(&self) -> Option<usize> {
        self.winner.map(|player| self.seats[player.index()])
    }

    pub(crate) fn forfeiting_player(&self) -> Option<Player> {
        let bot = self.forfeit()?.bot;
        self.game.start().players().find(|player| self.seats[player.index()] == bot)
    }

    /// How many moves that player's bot chose.
    pub(crate) fn choices_of(&self, player: Player) -> u32 {
        let players = self.seats().len();
        let first_mover = self.game.mover(self.opening_plies);
        let wait = (players + player.index() - first_mover.index()) % players;
        let choices = self.game.moves().len() - self.opening_plies;
        choices.saturating_sub(wait).div_ceil(players) as u32
    }

    /// The moves after the opening, each with the bot that chose it.
    pub(crate) fn choices(&self) -> impl Iterator<Item = (usize, Move)> {
        let players = self.game.start().player_count();
        let mut mover = self.game.mover(self.opening_plies);
        self.game.moves()[self.opening_plies..].iter().map(move |&mv| {
            let bot = self.seats[mover.index()];
            mover = mover.next(players);
            (bot, mv)
        })
    }
}

impl fmt::Display for PlayedGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (opening, choices) = self.game.moves().split_at(self.opening_plies);
        writeln!(f, "{}\n", Diagram::new(self.game.position()).to_string().trim_end())?;
        writeln!(f, "Start    {}", self.game.start())?;
        if !opening.is_empty() {
            writeln!(f, "Opening  {}", Moves(opening))?;
        }
        writeln!(f, "Moves    {}", Moves(choices))?;
        if let Some((loser, forfeit)) = self.forfeiting_player().zip(self.forfeit()) {
            writeln!(f, "Forfeit  by {loser}: {}", printable(&forfeit.reason))?;
        }
        match self.winner {
            Some(winner) if self.is_adjudicated => {
                writeln!(f, "Winner   {winner}, by adjudication: the race is decided")
            }
            None if self.is_adjudicated => {
                writeln!(f, "Winner   none, by adjudication: the position has occurred three times")
            }
            Some(winner) => writeln!(f, "Winner   {winner}"),
            None => writeln!(f, "Winner   none after {MAX_PLIES} plies"),
        }
    }
}

/// Displays moves with spaces between them.
pub(crate) struct Moves<'a>(pub(crate) &'a [Move]);

impl fmt::Display for Moves<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (ply, mv) in self.0.iter().enumerate() {
            f.write_str(if ply == 0 { "" } else { " " })?;
            mv.fmt(f)?;
        }
        Ok(())
    }
}

/// Replays through the rules what [`Moves`] has written.
pub(crate) fn replay(start: Position, moves: &str) -> Result<Game, String> {
    let mut game = Game::new(start);
    for word in moves.split_whitespace() {
        if game.moves().len() == MAX_PLIES {
            return Err(format!("a game has at most {MAX_PLIES} plies"));
        }
        let mv = word.parse().map_err(|why| format!("{why}"))?;
        game.play(mv).map_err(|why| format!("{mv} is illegal: {why}"))?;
    }
    Ok(game)
}
