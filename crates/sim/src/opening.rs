//! The opening of each round.

use quoridor_bot_api::Random;
use quoridor_rules::{Game, Move, Position};

use crate::{Book, random_streams};

/// Where a run's openings come from.
pub(crate) enum Openings<'a> {
    /// That many random plies from the start.
    Random { start: Box<Position>, plies: usize, seed: u64 },
    /// A book's lines in the order of play. All are used before any is used again.
    Shuffled(Vec<&'a Game>),
}

impl<'a> Openings<'a> {
    pub(crate) fn shuffled(book: &'a Book, seed: u64) -> Self {
        let mut lines: Vec<_> = book.openings().iter().collect();
        random_streams::for_book(seed).shuffle(&mut lines);
        Self::Shuffled(lines)
    }

    /// The opening that all games of that round begin with.
    pub(crate) fn of(&self, round: u64) -> Game {
        match *self {
            Self::Random { ref start, plies, seed } => {
                random_opening(**start, plies, &mut random_streams::for_opening(seed, round))
            }
            Self::Shuffled(ref lines) => lines[(round % lines.len() as u64) as usize].clone(),
        }
    }
}

/// Everybody moves the pawn, then everybody places a wall, and so on, all at random. Picking from
/// all legal moves alike would place walls nearly every time.
fn random_opening(start: Position, plies: usize, random: &mut Random) -> Game {
    let mut game = Game::new(start);
    for ply in 0..plies {
        let position = game.position();
        let wants_wall = ply / start.player_count().get() % 2 == 1;
        let wall = if wants_wall { random.pick(position.legal_walls()) } else { None };
        let not_home = position.pawn_moves() - position.goal(position.turn());
        let mv = wall.map(Move::Wall).or_else(|| random.pick(not_home).map(Move::Pawn));
        if mv.is_none_or(|mv| game.play(mv).is_err()) {
            break;
        }
    }
    game
}
