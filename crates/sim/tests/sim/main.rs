//! Runs, folders, books and the gate, through the public interface.

mod adjudication;
mod book_making;
mod books;
mod folders;
mod forfeits;
mod format_1;
mod gate;
mod limits;
mod records;
mod resuming;
mod runs;
mod tournaments;
mod tuning;

use quoridor_bot_api::{Bot, BotError, Context, Registry, Report as Answer};
use quoridor_sim::{PlayedGame, Report, Simulation};
use serde_json::Value;

/// The yardsticks and `sloppy:every=N`.
fn registry() -> Registry {
    let mut registry = Registry::new();
    quoridor_sim::register_yardsticks(&mut registry);
    let yardsticks = registry.clone();
    registry.register("sloppy", move |options| {
        let every = options.take("every")?.unwrap_or(8);
        Ok(Box::new(Sloppy { runner: yardsticks.create("runner")?, every, wasted_draws: 0 }))
    });
    registry
}

/// A runner who makes a random move once in `every` turns.
struct Sloppy {
    runner: Box<dyn Bot>,
    every: usize,
    wasted_draws: usize,
}

impl Bot for Sloppy {
    fn choose(&mut self, context: &mut Context<'_>) -> Result<Answer, BotError> {
        for _ in 0..self.wasted_draws {
            context.random().next_u64();
        }
        if !context.random().one_in(self.every) {
            return self.runner.choose(context);
        }
        let moves = context.position().legal_moves();
        context.random().pick(moves).map(Answer::new).ok_or(BotError::GameOver)
    }
}

/// The registry after an edit to `sloppy`.
fn edited_registry(every: usize, wasted_draws: usize) -> Registry {
    let mut edited = registry();
    edited.register("sloppy", move |_| {
        Ok(Box::new(Sloppy { runner: registry().create("runner")?, every, wasted_draws }))
    });
    edited
}

/// A report's JSON without its timings.
fn timeless(report: &Report) -> Value {
    let mut json = serde_json::to_value(report).unwrap();
    json.as_object_mut().unwrap().remove("timing").unwrap();
    json
}

fn run_and_keep(simulation: &Simulation<'_>) -> (Report, Vec<PlayedGame>) {
    let mut games = Vec::new();
    let report = simulation.run_with(|progress| games.extend_from_slice(progress.round)).unwrap();
    (report, games)
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T, quoridor_sim::Error>, words: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(words), "{message:?} does not say {words:?}");
}
