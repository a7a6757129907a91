//! Finding, proving and rating puzzles, for `cargo xtask puzzles`. It may change in any version.

mod candidates;
mod difficulty;
mod error;
mod middlegames;
mod prover;

use std::ops::Range;

use quoridor_bot_api::{Random, Registry};
use quoridor_rules::{Move, Position};

use self::error::Result;
use self::prover::Prover;
use crate::collection::write_line;
use crate::tactics::is_plain_step;
use crate::{Puzzle, PuzzleId, Theme};

/// The nodes in which a new puzzle must be proved. A phone has to refute wrong tries at once.
const MINING_NODES: u64 = 40_000;

/// The nodes for proving a puzzle again, perhaps with another version of the bot.
const CHECKING_NODES: u64 = 5_000_000;

/// Makes puzzles with the bots of a registry.
#[derive(Debug)]
pub struct Miner<'a> {
    /// The bots.
    pub registry: &'a Registry,
    /// The name of a bot that gives proofs, and has the option `MultiPV`.
    pub prover: &'a str,
    /// The names of the bots whose games are mined. Puzzles are rare, so these should be quick.
    pub players: &'a [&'a str],
}

impl Miner<'_> {
    /// Plays a game for each stream of that seed, and gives its puzzles of the themes that are wanted:
    /// at most one from its middlegame or, with `endings`, a proved one of each theme.
    ///
    /// # Errors
    /// If a bot cannot be made, or breaks down.
    pub fn mine(
        &self,
        seed: u64,
        streams: Range<u64>,
        endings: bool,
        is_wanted: impl Fn(Theme) -> bool,
    ) -> Result<Vec<Puzzle>> {
        let mut prover = Prover::new(self.registry, self.prover)?;
        let players = self.players.iter().map(|name| Ok(self.registry.create(name)?));
        let mut players = players.collect::<Result<Vec<_>>>()?;
        let mut puzzles = Vec::new();
        for stream in streams {
            let mut random = Random::stream(seed, stream);
            let game = candidates::play(&mut players, &mut random)?;
            if !endings {
                let suits = |position: &_, line: &_| is_wanted(Theme::of(position, line));
                let found = middlegames::of_game(&game, suits, &mut prover, &mut random)?;
                puzzles.extend(found.map(|(position, solution)| puzzle(position, solution, false)));
                continue;
            }
            let mut themes = Vec::new();
            for position in candidates::of_game(&game, &is_wanted, &mut prover, &mut random)? {
                let is_new = |theme| is_wanted(theme) && !themes.contains(&theme);
                if let Some(puzzle) = puzzle_in(position, &mut prover, is_new)? {
                    themes.push(puzzle.theme());
                    puzzles.push(puzzle);
                }
            }
        }
        Ok(puzzles)
    }

    /// Whether a search ten times as deep as any that made an unproved puzzle agrees with it.
    ///
    /// # Errors
    /// If a bot cannot be made, or breaks down.
    pub fn confirms(&self, puzzle: &Puzzle) -> Result<bool> {
        let mut prover = Prover::new(self.registry, self.prover)?;
        middlegames::is_confirmed(&puzzle.position, puzzle.solution[0], &mut prover)
    }

    /// Proves that the puzzle's first move wins and no other does, that it is no plain step, and
    /// that the solver is still winning at the end of the solution.
    ///
    /// # Errors
    /// With the first of those that does not hold.
    pub fn check(&self, puzzle: &Puzzle) -> Result<()> {
        let mut prover = Prover::new(self.registry, self.prover)?;
        let position = &puzzle.position;
        let first = puzzle.solution[0];
        let mut end = *position;
        puzzle.solution.iter().try_for_each(|&mv| end.play(mv))?;
        if prover.only_win(position, CHECKING_NODES)? != Some(first) {
            return Err(format!("{first} is not proved to be the only win").into());
        }
        if is_plain_step(position, first) {
            return Err(format!("{first} is the plain step home").into());
        }
        if end.turn() == position.turn() || !prover.is_lost(&end, CHECKING_NODES)? {
            return Err("the solution does not end in a proved win".into());
        }
        Ok(())
    }
}

/// The puzzle that starts in that position, if there is one and its theme is wanted.
fn puzzle_in(
    position: Position,
    prover: &mut Prover,
    is_wanted: impl Fn(Theme) -> bool,
) -> Result<Option<Puzzle>> {
    // A short search rules out most positions.
    let Some(line) = prover.likely_only_win(&position)? else { return Ok(None) };
    let likely_theme = Theme::of(&position, &line);
    if is_plain_step(&position, line[0]) || !is_wanted(likely_theme) {
        return Ok(None);
    }
    let Some(solution) = prover.solve(&position, MINING_NODES)? else { return Ok(None) };
    let puzzle = puzzle(position, solution, true);
    let is_good = is_wanted(puzzle.theme()) && !is_plain_step(&position, puzzle.solution[0]);
    Ok(is_good.then_some(puzzle))
}

fn puzzle(position: Position, solution: Vec<Move>, is_proved: bool) -> Puzzle {
    let (id, theme) = (PuzzleId::of(&position), Theme::of(&position, &solution));
    rated(&Puzzle { id, position, solution, rating: 0, is_proved, theme })
}

/// The puzzle with the rating that it would get today.
pub fn rated(puzzle: &Puzzle) -> Puzzle {
    Puzzle { rating: difficulty::rating(&puzzle.position, &puzzle.solution), ..puzzle.clone() }
}

/// The text of `puzzles.tsv`.
pub fn to_file(puzzles: &[Puzzle]) -> String {
    let mut lines: Vec<_> = puzzles.iter().map(write_line).collect();
    lines.sort();
    lines.concat()
}
