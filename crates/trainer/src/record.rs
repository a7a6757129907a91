//! A game of self-play, and the lessons in it.

use quoridor_bot_api::Random;
use quoridor_engine::training::SCORE_PER_LOGIT;
use quoridor_rules::{Move, Position, Square, Wall};
use serde::{Deserialize, Serialize};

/// How much of a position's target comes from later in the game, and not from its own search.
const LAMBDA: f32 = 0.85;

/// The move played, the move that the search found, and the search's score.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ply(pub(crate) Move, pub(crate) Move, pub(crate) i32);

/// A game from the standard start.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record(pub(crate) Vec<Ply>);

/// What the network should say about one position.
pub(crate) struct Lesson {
    pub(crate) position: Position,
    pub(crate) best: Move,
    /// The mover's chance of winning.
    pub(crate) chance: f32,
}

impl Record {
    /// Whether every move is legal, as it is unless the file was damaged.
    pub(crate) fn is_legal(&self) -> bool {
        let mut position = Position::default();
        (self.0.iter())
            .all(|&Ply(played, best, _)| position.check(best).and(position.play(played)).is_ok())
    }

    fn lesson(&self, ply: usize, mirrored: bool) -> Lesson {
        let seen = |mv| if mirrored { mirror(mv) } else { mv };
        let mut position = Position::default();
        for &Ply(played, ..) in &self.0[..ply] {
            position.play_unchecked(seen(played));
        }
        Lesson { position, best: seen(self.0[ply].1), chance: target(&self.0[ply..]) }
    }
}

/// The temporal-difference target: the searches' chances from here on, the nearest counting most,
/// up to the first move that was not the search's own.
fn target(plies: &[Ply]) -> f32 {
    let chance = |score: i32| 1.0 / (1.0 + (-score as f32 / SCORE_PER_LOGIT as f32).exp());
    match *plies {
        [Ply(played, best, score), _, ..] if played == best => {
            (1.0 - LAMBDA) * chance(score) + LAMBDA * (1.0 - target(&plies[1..]))
        }
        [Ply(.., score), ..] => chance(score),
        [] => 0.5,
    }
}

fn mirror(mv: Move) -> Move {
    let mirrored = match mv {
        Move::Pawn(to) => Square::new(8 - to.file(), to.rank()).map(Move::Pawn),
        Move::Wall(wall) => {
            Wall::new(7 - wall.file(), wall.rank(), wall.orientation()).map(Move::Wall)
        }
        Move::Pass => None,
    };
    mirrored.unwrap_or(mv)
}

/// All positions of many games, to draw lessons from.
pub(crate) struct Corpus {
    games: Vec<Record>,
    /// For each game, the number of positions in it and all before it.
    ends: Vec<usize>,
}

impl Corpus {
    pub(crate) fn new(games: Vec<Record>) -> Self {
        let ends = games.iter().scan(0, |total, game| {
            *total += game.0.len();
            Some(*total)
        });
        Self { ends: ends.collect(), games }
    }

    pub(crate) fn positions(&self) -> usize {
        self.ends.last().copied().unwrap_or(0)
    }

    /// Any position, as played or mirrored.
    pub(crate) fn draw(&self, random: &mut Random) -> Lesson {
        let index = random.below(self.positions());
        let number = self.ends.partition_point(|&end| end <= index);
        let game = &self.games[number];
        game.lesson(index + game.0.len() - self.ends[number], random.one_in(2))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn record(plies: &[(&str, &str, i32)]) -> Record {
        Record(
            plies
                .iter()
                .map(|&(a, b, score)| Ply(a.parse().unwrap(), b.parse().unwrap(), score))
                .collect(),
        )
    }

    #[test]
    fn a_target_looks_ahead_until_a_move_explores() {
        let game = record(&[("e2", "e2", 0), ("a1h", "e8", -30_000), ("e3", "e3", -30_000)]);
        assert!((game.lesson(0, false).chance - (0.5 * (1.0 - LAMBDA) + LAMBDA)).abs() < 1e-6);
        assert!(game.lesson(1, false).chance < 1e-6);
    }

    #[test]
    fn a_mirrored_lesson_mirrors_position_and_move() {
        let lesson = record(&[("a1v", "e2", 0), ("e8", "d9", 0)]).lesson(1, true);
        assert_eq!(lesson.position.to_string(), " / h1 / e1 e9 / 9 10 / 2");
        assert_eq!(lesson.best.to_string(), "f9");
    }
}
