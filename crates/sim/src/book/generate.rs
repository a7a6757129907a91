//! Making a book.

use std::collections::HashSet;

use quoridor_bot_api::{Random, Registry};
use quoridor_rules::{Game, Move, Position, Setup};

use super::Book;
use crate::{Error, Simulation};

/// As many as a book can be read with.
const MAX_OPENINGS: usize = 100_000;

/// A judge plays each candidate out this often, and each side must win at least `FAIR_WINS`.
const PLAYOUTS: u64 = 12;
const FAIR_WINS: u64 = 3;

/// The search gives up after this many candidates in a row that are known or unfair.
const PATIENCE: usize = 1000;

impl Book {
    /// Makes `count` openings for the standard game that are varied and not decided.
    ///
    /// A candidate has 4 to 10 plies. Two times in three a ply is a step along a shortest route,
    /// and otherwise a random wall. It is kept if its position is new, and if each side wins at
    /// least 3 of 12 games that the bot `judge` plays from it against itself.
    ///
    /// # Errors
    /// If `count` is not 1 to 100,000, the judge cannot be made, or it finds no fair openings, as
    /// a bot that never varies its play would.
    pub fn generate(
        registry: &Registry,
        judge: &str,
        count: usize,
        seed: u64,
    ) -> Result<Self, Error> {
        if !(1..=MAX_OPENINGS).contains(&count) {
            let reason = format!("a book has 1 to {MAX_OPENINGS} openings, not {count}");
            return Err(Error::Settings(reason));
        }
        let (mut random, mut seen, mut openings) = (Random::new(seed), HashSet::new(), Vec::new());
        let mut refused = 0;
        while openings.len() < count {
            let opening = candidate(&mut random);
            if seen.insert(*opening.position())
                && is_fair(&opening, registry, judge, random.next_u64())?
            {
                openings.push(opening);
                refused = 0;
            } else if refused == PATIENCE {
                return Err(Error::Settings(format!("{judge} finds no more fair openings")));
            } else {
                refused += 1;
            }
        }
        Ok(Self::of(openings))
    }

    fn of(openings: Vec<Game>) -> Self {
        Self { name: "a generated book".into(), setup: Setup::STANDARD, openings }
    }
}

fn candidate(random: &mut Random) -> Game {
    let mut game = Game::default();
    for _ in 0..4 + random.below(7) {
        let position = game.position();
        let wall = if random.one_in(3) { random.pick(position.legal_walls()) } else { None };
        let mv = wall.map(Move::Wall).or_else(|| step_forward(position));
        if mv.is_none_or(|mv| game.play(mv).is_err()) {
            break;
        }
    }
    game
}

fn step_forward(position: &Position) -> Option<Move> {
    let steps_left = |&mv: &Move| position.after(mv).steps_to_go(position.turn());
    position.pawn_moves().iter().map(Move::Pawn).min_by_key(steps_left)
}

fn is_fair(opening: &Game, registry: &Registry, judge: &str, seed: u64) -> Result<bool, Error> {
    let report = Simulation::new(registry, [judge, judge])
        .with_book(Book::of(vec![opening.clone()]))
        .with_games(PLAYOUTS)
        .with_seed(seed)
        .run()?;
    let other_wins = report.games - report.unfinished - report.opener_wins;
    Ok(report.opener_wins.min(other_wins) >= FAIR_WINS)
}
