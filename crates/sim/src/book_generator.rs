//! Making a book: random openings, of which a bot keeps the level ones.

use std::collections::HashSet;
use std::fmt::Display;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;

use quoridor_bot_api::{Bot, Context, Limits, Random, Registry};
use quoridor_rules::{Game, Move, PlayerCount, Position, Setup};

use crate::ordered::{fold_in_order, thread_count};
use crate::played::Moves;
use crate::{Book, Error, Settings, Simulation};

/// The most openings that a book's file may have.
const MAX_OPENINGS: usize = 100_000;

/// An opening is level if the judge scores it within this many hundredths of a step.
const LEVEL_SCORE: u32 = 50;

/// The nodes of the judge's first look, which turns most candidates away at little cost.
const QUICK_NODES: u64 = 500;

/// A judge without scores plays a candidate out this often, and each side must win `MIN_WINS`.
const PLAYOUTS: u64 = 12;
const MIN_WINS: u64 = 3;

/// Candidates are made this many at a time. The search gives up when a whole batch adds nothing.
const BATCH: usize = 1000;

/// One thread's bot, lent for a batch.
type Judge<'a> = &'a mut Box<dyn Bot>;

/// Makes a [`Book`] of openings that are varied and *level*: neither side is clearly ahead, so the
/// stronger bot can win with both.
///
/// A candidate has 4 to 10 plies. Two times in three a ply is a step along a shortest route, and
/// otherwise a random wall. It is kept if its position is new and a bot, the *judge*, scores it
/// within half a step, first with 500 nodes and then with its own limits. A judge that gives no
/// scores plays it out against itself instead, and each side must win at least 3 of 12 games.
///
/// The book follows from the seed, whatever the threads.
///
/// ```
/// # use quoridor_sim::BookGenerator;
/// let mut registry = quoridor_bot_api::Registry::new();
/// quoridor_sim::register_yardsticks(&mut registry);
///
/// let setup = quoridor_rules::Setup::STANDARD;
/// let (registry, judge) = (&registry, "blocker");
/// let generator = BookGenerator { registry, judge, setup, count: 3, seed: 1, threads: None };
/// let book = generator.run(&mut |_| {})?;
/// assert_eq!(book.to_string().lines().count(), 3);
/// # Ok::<(), quoridor_sim::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct BookGenerator<'a> {
    /// It makes the judge.
    pub registry: &'a Registry,
    /// It should be at least as strong as the bots that will play on the book.
    pub judge: &'a str,
    /// The board, which must be for two players.
    pub setup: Setup,
    /// The number of openings, from 1 to 100,000.
    pub count: usize,
    /// The random seed.
    pub seed: u64,
    /// The threads to judge on; by default one for each core.
    pub threads: Option<usize>,
}

impl BookGenerator<'_> {
    /// Makes the book, and shows each opening to `observer` as it is added.
    ///
    /// # Errors
    /// If a setting is out of range, or the judge cannot be made, fails, or finds too few level
    /// openings.
    pub fn run(&self, observer: &mut dyn FnMut(&Game)) -> Result<Book, Error> {
        self.check()?;
        let mut judges = Vec::new();
        for _ in 0..thread_count(self.threads)? {
            judges.push(self.registry.create(self.judge)?);
        }
        let mut candidates = Candidates::new(self.setup, self.seed);
        let mut openings = Vec::new();
        while openings.len() < self.count {
            let found_before = openings.len();
            let batch = candidates.next_batch();
            let judge = |bot: &mut Judge<'_>, index: u64, _: &AtomicBool| {
                let candidate = &batch[index as usize];
                Ok(Some((candidate, self.is_level(bot.as_mut(), candidate)?)))
            };
            let keep = |judged: Vec<(&Candidate, bool)>| {
                for (candidate, is_level) in judged {
                    if is_level {
                        observer(&candidate.opening);
                        openings.push(candidate.opening.clone());
                    }
                    if openings.len() == self.count {
                        return Ok(ControlFlow::Break(()));
                    }
                }
                Ok(ControlFlow::Continue(()))
            };
            fold_in_order(judges.iter_mut().collect(), 0..batch.len() as u64, judge, keep)?;
            if openings.len() == found_before {
                let Self { judge, count, .. } = self;
                return Err(Error::Settings(format!(
                    "{judge} finds only {found_before} level openings on this board, not {count}"
                )));
            }
        }
        Ok(self.book_of(openings))
    }

    fn check(&self) -> Result<(), Error> {
        if !(1..=MAX_OPENINGS).contains(&self.count) {
            let reason = format!("a book has 1 to {MAX_OPENINGS} openings, not {}", self.count);
            return Err(Error::Settings(reason));
        }
        if self.setup.player_count() != PlayerCount::Two {
            return Err(Error::Settings("a book can be made only for two players".into()));
        }
        Ok(())
    }

    fn is_level(&self, judge: &mut dyn Bot, candidate: &Candidate) -> Result<bool, Error> {
        let failed = |why| self.judge_failed(candidate, why);
        judge.new_game(candidate.seed).map_err(failed)?;
        let mut random = Random::new(candidate.seed);
        for limits in [Limits::new().with_nodes(QUICK_NODES), Limits::new()] {
            let mut context = Context::new(&candidate.opening, &mut random).with_limits(limits);
            let report = judge.choose(&mut context).map_err(failed)?;
            match report.score() {
                _ if report.proven().is_some() => return Ok(false),
                Some(score) if score.unsigned_abs() > LEVEL_SCORE => return Ok(false),
                Some(_) => {}
                None => return self.both_sides_win(candidate),
            }
        }
        Ok(true)
    }

    fn both_sides_win(&self, candidate: &Candidate) -> Result<bool, Error> {
        let book = self.book_of(vec![candidate.opening.clone()]);
        let report = Simulation::of(self.registry, Settings::new([self.judge; 2], self.setup))
            .with_settings(|it| it.set_book(book))
            .with_games(PLAYOUTS)
            .with_seed(candidate.seed)
            .with_threads(1)
            .run()?;
        if let Some(forfeit) = report.first_forfeits.first() {
            return Err(self.judge_failed(candidate, &forfeit.reason));
        }
        let other_wins = report.games - report.unfinished - report.opener_wins;
        Ok(report.opener_wins.min(other_wins) >= MIN_WINS)
    }

    fn judge_failed(&self, candidate: &Candidate, why: impl Display) -> Error {
        let moves = Moves(candidate.opening.moves());
        Error::Settings(format!("{} cannot judge the opening {moves}: {why}", self.judge))
    }

    fn book_of(&self, openings: Vec<Game>) -> Book {
        Book::new("a generated book".into(), self.setup, openings)
    }
}

/// An opening that waits to be judged, and the seed to judge it with.
struct Candidate {
    opening: Game,
    seed: u64,
}

/// Makes random openings, none of whose positions came before.
struct Candidates {
    start: Position,
    random: Random,
    /// Hashes, since a large book takes millions of candidates.
    seen: HashSet<u64>,
}

impl Candidates {
    fn new(setup: Setup, seed: u64) -> Self {
        Self { start: Position::start(setup), random: Random::new(seed), seen: HashSet::new() }
    }

    fn next_batch(&mut self) -> Vec<Candidate> {
        let mut batch = Vec::new();
        for _ in 0..BATCH {
            let opening = self.random_opening();
            let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(opening.position());
            if opening.position().winner().is_none() && self.seen.insert(hash) {
                batch.push(Candidate { opening, seed: self.random.next_u64() });
            }
        }
        batch
    }

    fn random_opening(&mut self) -> Game {
        let mut game = Game::new(self.start);
        for _ in 0..4 + self.random.below(7) {
            let position = game.position();
            let wants_wall = self.random.one_in(3);
            let wall = if wants_wall { self.random.pick(position.legal_walls()) } else { None };
            let mv = wall.map(Move::Wall).or_else(|| step_forward(position));
            if mv.is_none_or(|mv| game.play(mv).is_err()) {
                break;
            }
        }
        game
    }
}

fn step_forward(position: &Position) -> Option<Move> {
    let steps_left = |&mv: &Move| position.after(mv).steps_to_go(position.turn());
    position.pawn_moves().iter().map(Move::Pawn).min_by_key(steps_left)
}
