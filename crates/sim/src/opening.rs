//! The opening of each round.

use quoridor_bot_api::Random;
use quoridor_rules::{Game, Move, Position};

use crate::{Book, draws};

pub(crate) enum Openings<'a> {
    Drawn {
        start: Box<Position>,
        plies: usize,
        seed: u64,
    },
    /// A book's lines in the order of play. All are used before any is used again.
    Shuffled(Vec<&'a Game>),
}

impl<'a> Openings<'a> {
    pub(crate) fn shuffled(book: &'a Book, seed: u64) -> Self {
        let mut lines: Vec<_> = book.openings().iter().collect();
        draws::for_book(seed).shuffle(&mut lines);
        Self::Shuffled(lines)
    }

    pub(crate) fn of(&self, round: u64) -> Game {
        match *self {
            Self::Drawn { ref start, plies, seed } => {
                draw(**start, plies, &mut draws::for_opening(seed, round))
            }
            Self::Shuffled(ref lines) => lines[(round % lines.len() as u64) as usize].clone(),
        }
    }
}

/// Everybody moves the pawn, then everybody places a wall, and so on, all at random. Drawing from
/// all legal moves alike would place walls nearly every time.
fn draw(start: Position, plies: usize, random: &mut Random) -> Game {
    let mut game = Game::new(start);
    for ply in 0..plies {
        let position = game.position();
        let is_wall_lap = ply / start.player_count().get() % 2 == 1;
        let wall = if is_wall_lap { random.pick(position.legal_walls()) } else { None };
        let not_home = position.pawn_moves() - position.goal(position.turn());
        let mv = wall.map(Move::Wall).or_else(|| random.pick(not_home).map(Move::Pawn));
        if mv.is_none_or(|mv| game.play(mv).is_err()) {
            break;
        }
    }
    game
}
