//! `calibrate`: measures the Elo of each of the rival's rungs.
//!
//! Each rung plays the one below it, which gives the distances. Hard then plays the rungs nearest to
//! it, which gives their place.

use quoridor_bot_api::Registry;
use quoridor_engine::training::{rival_on_rung, rival_rungs};
use quoridor_sim::Simulation;

use crate::output::{self, Failure, note};
use crate::tool::replace_file;

const FILE: &str = "crates/engine/rival.txt";

const HARD_ELO: f64 = 1200.0;

/// Hard's results count against the rungs that are within this many Elo of it.
const NEAR: f64 = 200.0;

/// Half of the games begin at the start, as people's do, and half after random moves.
const OPENING_PLIES: [usize; 2] = [0, 4];

/// The top rungs think for so long that they play only this part of the games.
const SLOW_RUNGS: usize = 2;
const SLOW_SHARE: u64 = 4;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cargo xtask calibrate\n  cargo xtask calibrate --games 400 --up-to 8"
)]
pub(crate) struct Args {
    /// The games of each match; the two slowest matches play a quarter as many
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = clap::value_parser!(u64).range(16..=1_000_000))]
    games: u64,
    /// Measure the rungs only up to this one, counted from 0; the others keep their distances
    #[arg(long, value_name = "RUNG", default_value_t = usize::MAX, hide_default_value = true)]
    up_to: usize,
    /// The seed of those games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

pub(crate) fn run(args: &Args) -> Result<(), Failure> {
    let mut registry = quoridor_bots::registry();
    registry.register("rung", |options| {
        let rival = options.take("n")?.and_then(rival_on_rung);
        Ok(Box::new(rival.ok_or_else(|| options.invalid("n", "there is no such rung"))?))
    });
    let rung = |number: usize| format!("rung:n={number}");

    let mut elos = vec![0.0];
    let known = rival_rungs();
    for number in 1..known.len() {
        let is_slow = number >= known.len() - SLOW_RUNGS;
        let games = if is_slow { args.games / SLOW_SHARE } else { args.games };
        let gain = if number <= args.up_to {
            lead(&registry, [&rung(number), &rung(number - 1)], games, args.seed)?
        } else {
            (known[number] - known[number - 1]) as f64
        };
        elos.push(elos[number - 1] + gain);
    }

    let mut places_of_hard = Vec::new();
    let rungs = elos.iter().enumerate().take(args.up_to.saturating_add(1));
    // A rung that was far below Hard last time will not be near it now.
    for (number, elo) in rungs.filter(|&(number, _)| known[number] as f64 > HARD_ELO - 2.0 * NEAR) {
        let lead = lead(&registry, [&rung(number), "hard"], args.games, args.seed)?;
        if lead > NEAR {
            break;
        }
        if lead > -NEAR {
            places_of_hard.push(elo - lead);
        }
    }
    if places_of_hard.is_empty() {
        return Err(Failure::new("no rung is near Hard"));
    }
    let hard = places_of_hard.iter().sum::<f64>() / places_of_hard.len() as f64;

    let lines: Vec<_> = elos.iter().map(|elo| format!("{:.0}", elo - hard + HARD_ELO)).collect();
    replace_file(FILE, lines.join("\n") + "\n")?;
    output::print(format_args!("{FILE} now has {}\n", lines.join(", ")))
}

/// The first bot's lead in Elo.
fn lead(registry: &Registry, bots: [&str; 2], games: u64, seed: u64) -> Result<f64, Failure> {
    let mut leads = Vec::new();
    for plies in OPENING_PLIES {
        let simulation = Simulation::new(registry, bots).with_settings(|it| {
            it.opening_plies = plies;
            it.adjudicate = true;
        });
        let report = simulation.with_games(games / 2).with_seed(seed).run()?;
        leads.extend(report.lead.map(|lead| lead.elo));
    }
    note(format_args!("{} against {}: {leads:+.0?}", bots[0], bots[1]));
    Ok(leads.iter().sum::<f64>() / leads.len() as f64)
}
