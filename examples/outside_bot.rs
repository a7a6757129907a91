//! A bot from another crate gets matches, an SPRT, a report and a gate.
//!
//! Run it with `cargo run --release --example outside_bot`.

use quoridor::Move;
use quoridor::bots::{Bot, BotError, Context, Registry, Report};
use quoridor::sim::{Check, Gate, Simulation, Sprt};

/// Takes the best lead in steps, less `thrift` tenths of a step for spending a wall.
struct Miser {
    thrift: i32,
}

impl Bot for Miser {
    fn choose(&mut self, context: &mut Context<'_>) -> Result<Report, BotError> {
        let position = context.position();
        let worth = |&mv: &Move| {
            let next = position.after(mv);
            let steps = |player| 10 * i32::from(next.steps_to_go(player));
            let cost = if matches!(mv, Move::Wall(_)) { self.thrift } else { 0 };
            (next.winner().is_some(), steps(next.turn()) - steps(position.turn()) - cost)
        };
        let mut moves: Vec<_> = position.legal_moves().iter().collect();
        context.random().shuffle(&mut moves);
        moves.into_iter().max_by_key(worth).map(Report::new).ok_or(BotError::GameOver)
    }
}

fn main() -> Result<(), quoridor::sim::Error> {
    let mut registry = Registry::new();
    quoridor::sim::register_yardsticks(&mut registry);
    registry.register("miser", |options| {
        Ok(Box::new(Miser { thrift: options.take("thrift")?.unwrap_or(15) }))
    });

    // Does thrift help?
    let report = Simulation::new(&registry, ["miser", "miser:thrift=0"])
        .with_sprt(Sprt::normalized(0.0, 20.0)?)
        .run()?;
    let folder = "target/outside-bot";
    report.save(folder)?;
    println!("{report}\nThe plots are in {folder}/report.html.\n");

    // A project would bless once, commit the file, and check it in a test.
    let checks = ["runner", "blocker"].map(|yardstick| Check::new("miser", yardstick, 400));
    let gate = Gate::new(&registry, checks);
    let baselines = format!("{folder}/baselines.json");
    gate.bless(&baselines)?;
    let checked = gate.check(&baselines)?;
    assert!(checked.passed(), "{checked}");
    println!("{checked}");
    Ok(())
}
