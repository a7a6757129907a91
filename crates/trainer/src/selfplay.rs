//! Games of the engine against itself, with some moves that it would not choose.

use std::sync::Arc;

use anyhow::{Context as _, Result};
use quoridor_bot_api::{Bot, Context, Limits, Random};
use quoridor_engine::Expert;
use quoridor_engine::training::{self, Network, VALUE_SCALE};
use quoridor_rules::{Game, Move, Position};
use rayon::prelude::*;

use crate::record::{Ply, Record};

/// A game is given up after this many plies.
const MAX_PLIES: usize = 140;

/// A game has taught all that it can once this many searches in a row have proved its result.
const MAX_PROOFS: u32 = 2;

/// A side that is this far behind plays its best, which keeps games close.
const EXPLORE_DOWN_TO: i32 = -150;

/// Plays one game for each of the seed's streams in `games`.
pub(crate) fn play(
    network: Option<&Arc<Network>>,
    nodes: u64,
    seed: u64,
    games: std::ops::Range<u64>,
) -> Result<Vec<Record>> {
    let limits = Limits::new().with_nodes(nodes);
    let expert = || training::expert(network.cloned()).with_limits(limits).with_hash(1);
    let network = network.map(AsRef::as_ref);
    let one = |expert: &mut Expert, number| play_one(expert, network, Random::stream(seed, number));
    games.into_par_iter().map_init(expert, one).collect()
}

fn play_one(expert: &mut Expert, network: Option<&Network>, mut random: Random) -> Result<Record> {
    expert.new_game(0)?;
    let (mut game, mut plies) = (Game::default(), Vec::new());
    let opening = random.below(14);
    let mut proofs = 0;
    while !is_settled(game.position()) && proofs < MAX_PROOFS && plies.len() < MAX_PLIES {
        let report = expert.choose(&mut Context::new(&game, &mut random))?;
        let (best, score) = (report.best_move(), report.score().context("no score")?);
        let odds = if plies.len() < opening {
            3
        } else if score > 400 {
            7
        } else {
            14
        };
        let played = if score >= EXPLORE_DOWN_TO && random.one_in(odds) {
            explore(network, game.position(), &mut random).unwrap_or(best)
        } else {
            best
        };
        proofs = if report.proven().is_some() && played == best { proofs + 1 } else { 0 };
        game.play(played)?;
        plies.push(Ply(played, best, score));
    }
    Ok(Record(plies))
}

/// Whether the search would never ask the network about this position.
fn is_settled(position: &Position) -> bool {
    position.winner().is_some()
        || position.is_race()
        || position.players().any(|player| position.sure_win(player).is_some())
}

/// Mostly a move drawn from the flattened policy; sometimes any move at all.
fn explore(network: Option<&Network>, position: &Position, random: &mut Random) -> Option<Move> {
    const TEMPERATURE: f64 = 1.6;
    if random.one_in(6) {
        return random.pick(position.legal_moves());
    }
    // The largest of logits with Gumbel noise is a draw from their softmax.
    let noisy = training::priors(network, position).into_iter().map(|(mv, prior)| {
        let uniform = (random.next_u64() as f64 + 1.0) / 2_f64.powi(64);
        (f64::from(prior) / f64::from(VALUE_SCALE) / TEMPERATURE - (-uniform.ln()).ln(), mv)
    });
    noisy.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, mv)| mv)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_repeats_its_games_and_they_differ() {
        let games = play(None, 200, 1, 0..4).unwrap();
        assert_eq!(games[2..], play(None, 200, 1, 2..4).unwrap());
        assert_ne!(games[0], games[1]);
    }
}
