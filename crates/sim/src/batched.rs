//! Games in lockstep, for bots that choose in many at once.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Instant;

use quoridor_rules::{Move, Position};

use crate::played::Fold;
use crate::referee::{GameInProgress, Referee};
use crate::{Error, Settings};

/// Those bots of a run that choose moves for many games in one call, as a network on a GPU does.
///
/// The registry must still know them, for a game that is [played alone](crate::Simulation::replay).
pub trait BatchedBots: Debug + Sync {
    /// The games in progress at a time, from 1 to 4,096. Each has its own copies of the other bots.
    fn games_at_once(&self) -> usize;

    /// Whether the bot with that index is one of these.
    fn has(&self, bot: usize) -> bool;

    /// That bot's move in each position, or `None` to end the run. The seed follows from the run's.
    fn choose(&self, bot: usize, positions: Vec<Position>, seed: u64) -> Option<Vec<Move>>;
}

pub(crate) fn check(bots: &dyn BatchedBots, settings: &Settings) -> Result<(), Error> {
    let (games, mut all) = (bots.games_at_once(), 0..settings.bots.len());
    if !(1..=4096).contains(&games) {
        return Err(Error::Settings(format!("a batch has 1 to 4096 games at once, not {games}")));
    }
    if all.any(|bot| bots.has(bot) && settings.of_bot(bot).limits().clock().is_some()) {
        let why = "a batched bot cannot be on a clock; give the others one of their own";
        return Err(Error::Settings(why.into()));
    }
    Ok(())
}

/// A referee, and its game with that game's place among the jobs.
struct Table<'a> {
    referee: Referee<'a>,
    game: Option<(u64, GameInProgress)>,
}

/// Plays the shard's games with those places, and folds them in order.
pub(crate) fn play(
    bots: &dyn BatchedBots,
    referees: Vec<Referee<'_>>,
    threads: usize,
    mut jobs: Range<u64>,
    fold: Fold<'_>,
) -> Result<(), Error> {
    let plan = referees[0].plan;
    let batched: Vec<_> = (0..plan.settings.bots.len()).filter(|&bot| bots.has(bot)).collect();
    let pauses = batched.iter().map(|bot| 1 << bot).sum();
    let mut tables: Vec<_> =
        referees.into_iter().map(|referee| Table { referee, game: None }).collect();
    let (mut unfolded, mut ended) = (jobs.clone(), BTreeMap::new());
    while !unfolded.is_empty() && !plan.stop.is_raised() {
        for (table, job) in tables.iter_mut().filter(|it| it.game.is_none()).zip(&mut jobs) {
            table.game = Some((job, table.referee.begin(plan.schedule.game_index(job))));
        }
        play_on(&mut tables, pauses, threads);
        for Table { referee, game } in &mut tables {
            if let Some((job, play)) = game.take_if(|(_, play)| play.ending.is_some()) {
                ended.extend(referee.finish(play).map(|played| (job, played)));
            }
        }
        let ready: Vec<_> = unfolded.clone().map_while(|job| ended.remove(&job)).collect();
        unfolded.start += ready.len() as u64;
        if fold(ready)? == ControlFlow::Break(()) {
            break;
        }
        let mut waiting: Vec<_> = plan.settings.bots.iter().map(|_| Vec::new()).collect();
        for (_, play) in tables.iter_mut().filter_map(|table| table.game.as_mut()) {
            waiting[play.mover()].push(play);
        }
        if batched.iter().any(|&bot| ask(bots, bot, &mut waiting[bot]).is_none()) {
            break;
        }
    }
    Ok(())
}

/// Has the other bots move, until each game ends or waits for a batched one.
fn play_on(tables: &mut [Table<'_>], pauses: u32, threads: usize) {
    let tables = Mutex::new(tables.iter_mut());
    let next = || tables.lock().unwrap_or_else(PoisonError::into_inner).next();
    let serve = || {
        for Table { referee, game } in std::iter::from_fn(next) {
            if let Some((_, play)) = game {
                referee.play_on(play, pauses, &AtomicBool::new(false));
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            // If the system has no more threads, the others do its share.
            _ = thread::Builder::new().spawn_scoped(scope, serve);
        }
        serve();
    });
}

/// Plays that bot's moves in the games that wait for it. Each gets an equal share of the time.
fn ask(bots: &dyn BatchedBots, bot: usize, games: &mut [&mut GameInProgress]) -> Option<()> {
    if games.is_empty() {
        return Some(());
    }
    // Each game gives one draw, as it would if it were played alone.
    let seed = games.iter_mut().fold(0, |seed, play| seed ^ play.random.next_u64());
    let began = Instant::now();
    let moves = bots.choose(bot, games.iter().map(|play| *play.game.position()).collect(), seed)?;
    let took = began.elapsed() / games.len() as u32;
    (moves.len() == games.len())
        .then(|| games.iter_mut().zip(moves).for_each(|(play, mv)| play.answer(mv, took)))
}
