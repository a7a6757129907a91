//! `chances`: finds the percentage of the network's scores at which they best predict who wins.

use quoridor_bot_api::{Context, Random, Report};
use quoridor_engine::training::score_percent;
use quoridor_rules::{Game, Move, Setup};
use quoridor_sim::Book;
use rayon::prelude::*;

use crate::output::{self, Failure};
use crate::regress::BOOK;
use crate::tool::{replace_file, root};

const FILE: &str = "crates/engine/chances.txt";

const EXPERT: &str = "expert:nodes=10000,hash=4";

/// A game that is open after this many plies tells nothing.
const MAX_PLIES: usize = 200;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cargo xtask chances\n  cargo xtask chances --games 2000")]
pub(crate) struct Args {
    /// The games that the Expert plays against itself, each from an opening of the book
    #[arg(long, value_name = "N", default_value_t = 600, value_parser = clap::value_parser!(u16).range(1..=2000))]
    games: u16,
}

/// The leader's score in some position, and whether the leader won.
type Estimate = (i32, bool);

pub(crate) fn run(args: &Args) -> Result<(), Failure> {
    let book = Book::read(root().join(BOOK), Setup::STANDARD)?;
    let games = book.openings().par_iter().take(args.games.into()).map(estimates);
    let estimates = games.collect::<Result<Vec<_>, _>>()?.concat();
    let percent = best_percent(&estimates, score_percent());
    replace_file(FILE, format!("{percent}\n"))?;

    output::print(format_args!("{FILE} now has {percent}, from {} estimates\n", estimates.len()))?;
    for tenth in 5..10 {
        let chances =
            estimates.iter().map(|&(score, won)| (chance(score * percent / score_percent()), won));
        let alike: Vec<_> = chances.filter(|&(chance, _)| (10.0 * chance) as u8 == tenth).collect();
        let share = |sum: f64| 100.0 * sum / alike.len().max(1) as f64;
        let said = share(alike.iter().map(|&(chance, _)| chance).sum());
        let won = share(alike.iter().map(|&(_, won)| f64::from(won)).sum());
        output::print(format_args!("A leader with {said:.0} % won {won:.0} %\n"))?;
    }
    Ok(())
}

/// The estimates of one game, which is played until its result is proved.
fn estimates(opening: &Game) -> Result<Vec<Estimate>, Failure> {
    let mut expert = quoridor_bots::registry().create(EXPERT).map_err(Failure::new)?;
    let (mut game, mut random, mut scores) = (opening.clone(), Random::new(1), Vec::new());
    while game.moves().len() < MAX_PLIES {
        let report = expert.choose(&mut Context::new(&game, &mut random)).map_err(Failure::new)?;
        let (mover, score) = (game.position().turn(), report.score().unwrap_or(0));
        let leader = if score > 0 { mover } else { game.position().leading_opponent(mover) };
        if report.proven().is_some() && score != 0 {
            return Ok(scores.into_iter().map(|(score, who)| (score, who == leader)).collect());
        }
        scores.push((score.abs(), leader));
        game.play(report.best_move()).map_err(Failure::new)?;
    }
    Ok(Vec::new())
}

/// The percentage under which the results are likeliest, given scores at `reported` percent.
fn best_percent(estimates: &[Estimate], reported: i32) -> i32 {
    let likelihood = |percent: i32| -> f64 {
        let of_one = |&(score, won): &Estimate| {
            chance(if won { score } else { -score } * percent / reported).ln()
        };
        estimates.iter().map(of_one).sum()
    };
    (50..=250).max_by(|&a, &b| likelihood(a).total_cmp(&likelihood(b))).unwrap_or(reported)
}

fn chance(score: i32) -> f64 {
    Report::new(Move::Pass).with_score(score).chance().unwrap_or(0.5)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lead_that_wins_three_games_in_four_gets_that_chance() {
        // A score of 220 is a chance of 75 %.
        let estimates = [(200, true), (200, true), (200, true), (200, false)];
        assert_eq!(best_percent(&estimates, 100), 110);
    }
}
