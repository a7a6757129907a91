//! Saying what to play.

use std::num::NonZero;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use quoridor_bot_api::{Limits, Registry, Stop};
use quoridor_rules::{Position, Setup};

use crate::opening::Openings;
use crate::referee::{Event, Referee};
use crate::schedule::Schedule;
use crate::{Book, Error, PlayedGame, Progress, Report, Settings, Shard, Sprt, run};

const MAX_THREADS: usize = 1024;

/// A match of two bots, a round robin of more, or a table of four.
///
/// Games come in *rounds* that share an opening. In a round every two bots play a pair of games
/// with sides swapped; at a table of four, every bot takes every seat.
#[derive(Clone, Debug)]
#[must_use]
pub struct Simulation<'a> {
    registry: &'a Registry,
    bots: Vec<String>,
    setup: Setup,
    games: Option<u64>,
    seed: u64,
    opening_plies: Option<usize>,
    book: Option<Book>,
    ms: Option<u64>,
    sprt: Option<Sprt>,
    threads: Option<usize>,
    shard: Option<Shard>,
    folder: Option<PathBuf>,
    stop: Stop,
}

impl<'a> Simulation<'a> {
    /// A run among 2 to 16 bots, which `registry` makes from their names once for each thread.
    pub fn new(registry: &'a Registry, bots: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            registry,
            bots: bots.into_iter().map(Into::into).collect(),
            setup: Setup::STANDARD,
            games: None,
            seed: 1,
            opening_plies: None,
            book: None,
            ms: None,
            sprt: None,
            threads: None,
            shard: None,
            folder: None,
            stop: Stop::new(),
        }
    }

    /// The board; the standard one by default. Four players need exactly four bots.
    pub fn with_setup(self, setup: Setup) -> Self {
        Self { setup, ..self }
    }

    /// The games in all, rounded up to whole rounds. The default is 1,000, or with a sequential
    /// test at most 1,000,000.
    pub fn with_games(self, games: u64) -> Self {
        Self { games: Some(games), ..self }
    }

    /// The source of all chance; 1 by default.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The length of the drawn openings, from 0 to 100. By default each player makes one random
    /// pawn move and places one random wall; longer openings go on alternating so.
    pub fn with_opening_plies(self, plies: usize) -> Self {
        Self { opening_plies: Some(plies), ..self }
    }

    /// Takes the openings from a book, in an order drawn from the seed.
    pub fn with_book(self, book: Book) -> Self {
        Self { book: Some(book), ..self }
    }

    /// Gives the bots that long for a move, in whole milliseconds. Such a run cannot be repeated.
    pub fn with_move_time(self, time: Duration) -> Self {
        Self { ms: Some(time.as_millis().try_into().unwrap_or(u64::MAX)), ..self }
    }

    /// Ends a match at the first pair after which the test has a verdict.
    pub fn with_sprt(self, sprt: Sprt) -> Self {
        Self { sprt: Some(sprt), ..self }
    }

    /// The threads to play on, from 1 to 1,024; by default one for each core.
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Plays only that shard's rounds, all of them, for [`merge`](crate::merge) to join.
    pub fn with_shard(self, shard: Shard) -> Self {
        Self { shard: Some(shard), ..self }
    }

    /// Streams the games into that folder and leaves the reports there. If it holds a part of the
    /// same run, the run goes on from there.
    pub fn with_folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }

    /// Ends the run when the signal is raised, with a report of the rounds that were complete.
    pub fn with_stop(self, stop: Stop) -> Self {
        Self { stop, ..self }
    }

    /// Plays the games.
    ///
    /// # Errors
    /// Before any game: if the settings make no sense, a bot cannot be made, or the folder cannot
    /// be written or holds another run. Later: if a write fails, or a bot cannot be made again
    /// after a forfeit.
    pub fn run(&self) -> Result<Report, Error> {
        self.run_with(|_| {})
    }

    /// Plays the games, and shows each round to `observer`, in order. Other threads wait while it
    /// runs, so it should be quick.
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub fn run_with(&self, observer: impl FnMut(&Progress<'_>) + Send) -> Result<Report, Error> {
        let (settings, event) = self.prepare()?;
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        let threads = self.threads.unwrap_or_else(|| cores().min(MAX_THREADS));
        if !(1..=MAX_THREADS).contains(&threads) {
            let reason = format!("a run takes 1 to {MAX_THREADS} threads, not {threads}");
            return Err(Error::Settings(reason));
        }
        let threads = event.schedule.share().clamp(1, threads as u64);
        let referees = (0..threads).map(|_| Referee::new(&event)).collect::<Result<_, _>>()?;
        run::run(&settings, self.shard, &event.schedule, referees, self.folder.as_deref(), observer)
    }

    /// Plays only the game with that number, counted from 1, as the whole run would. It is `None`
    /// if the stop signal cut it short.
    ///
    /// # Errors
    /// If the settings make no sense, a bot cannot be made, or the run has no such game.
    pub fn replay(&self, number: u64) -> Result<Option<PlayedGame>, Error> {
        let (_, event) = self.prepare()?;
        let total = event.schedule.total();
        if !(1..=total).contains(&number) {
            return Err(Error::Settings(format!("this run has games 1 to {total}, not {number}")));
        }
        Referee::new(&event)?.play(number - 1, &AtomicBool::new(false))
    }

    fn prepare(&self) -> Result<(Settings, Event<'_>), Error> {
        self.check().map_err(|reason| Error::Settings(reason.into()))?;
        let (start, seed) = (Position::start(self.setup), self.seed);
        let players = self.setup.player_count().get();
        let plies = self.opening_plies.unwrap_or(if self.book.is_some() { 0 } else { 2 * players });
        let settings = Settings {
            bots: self.bots.clone(),
            size: self.setup.size().get(),
            players: players as u8,
            walls: self.setup.walls(),
            first: self.setup.first().number(),
            games: self.games.unwrap_or(if self.sprt.is_some() { 1_000_000 } else { 1_000 }),
            seed,
            opening_plies: plies,
            book: self.book.as_ref().map(Book::id),
            ms: self.ms,
            sprt: self.sprt,
        };
        let schedule = Schedule::new(&settings, self.shard)?;
        let settings = Settings { games: schedule.total(), ..settings };
        let openings = match &self.book {
            Some(book) => Openings::shuffled(book, seed),
            None => Openings::Drawn { start: start.into(), plies, seed },
        };
        let timed = |ms| Limits::new().with_move_time(Duration::from_millis(ms));
        let limits = self.ms.map(timed).unwrap_or_default();
        let Self { registry, bots: names, stop, .. } = self;
        Ok((settings, Event { registry, names, seed, schedule, openings, limits, stop }))
    }

    fn check(&self) -> Result<(), &'static str> {
        match (&self.book, self.opening_plies) {
            (Some(_), Some(_)) => Err("openings are drawn or come from a book, not both"),
            (Some(book), _) if book.setup() != self.setup => Err("the book is for another board"),
            _ => Ok(()),
        }
    }
}
