//! A whole frontend, with a bot of its own: `cargo run --example tiny_frontend`.

use std::error::Error;
use std::io::stdin;

use quoridor::bots::{Bot, BotError, Context, Registry, Report};
use quoridor::session::{MemoryStore, NewGame, Session};
use quoridor::{Diagram, Move};

/// Runs for home and never thinks of a wall.
struct Sprinter;

impl Bot for Sprinter {
    fn choose(&mut self, context: &mut Context<'_>) -> Result<Report, BotError> {
        let position = context.position();
        let steps_after = |&mv: &Move| position.after(mv).steps_to_go(position.turn());
        let best = position.legal_moves().iter().min_by_key(steps_after);
        best.map(Report::new).ok_or(BotError::GameOver)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut bots = Registry::new();
    bots.register("sprinter", |_| Ok(Box::new(Sprinter)));

    // With a `DiskStore`, or a `Store` of your own, the game would outlive the program.
    let mut session = Session::open(MemoryStore::new(), bots, &["sprinter"])?;
    if session.unfinished().is_none() {
        session.start(&NewGame::against("sprinter"), 2024)?;
    }

    while let Some(table) = session.unfinished() {
        if let Some(job) = session.job() {
            let reply = job.run(session.registry())?;
            session.accept(&reply)?;
            println!("The bot plays {}.", reply.report().best_move());
            continue;
        }
        println!("{}You are 1. Your move?", Diagram::new(table.position()));
        let Some(line) = stdin().lines().next() else { return Ok(()) };
        if let Err(why) = play(&mut session, &line?) {
            println!("No: {why}.");
        }
    }

    println!("{}.", session.tally("sprinter"));
    Ok(())
}

fn play(session: &mut Session, line: &str) -> Result<(), Box<dyn Error>> {
    session.play(line.trim().parse()?)?;
    Ok(())
}
