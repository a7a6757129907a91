//! Games of the engine against itself, with some moves that it would not choose.

use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use quoridor_bot_api::{Bot, Context, Random, Report};
use quoridor_engine::Expert;
use quoridor_engine::training::{self, LOGIT, Network};
use quoridor_rules::{Game, Move, Position};
use rayon::prelude::*;

use crate::record::{Ply, Record};

/// An opening has up to this many plies, and gives neither side more than this lead.
const MAX_OPENING_PLIES: usize = 18;
const MAX_OPENING_LEAD: i32 = 350;

/// A game is given up after this many searches.
const MAX_PLIES: usize = 140;

/// A game has taught all that it can once this many searches in a row have found it decided.
const MAX_DECIDED: u32 = 2;

/// A proof decides a game. So does this lead, except in one game of so many.
const DECISIVE_LEAD: i32 = 850;
const PLAYED_OUT: usize = 5;

/// A move is good if it scores within this much of the best. A search finds at most so many.
const MARGIN: i32 = 60;
const MAX_GOOD_MOVES: usize = 5;

/// A good move that scores this much less than another is played `e` times less often.
const SCORE_TEMPERATURE: f64 = 20.0;

/// An exploring move is drawn from the priors, flattened by this factor.
const PRIOR_TEMPERATURE: f64 = 1.6;

/// A side explores more when it is this far ahead, and not at all when it is this far behind.
/// That keeps games close.
const CLEAR_LEAD: i32 = 300;
const CLEAR_DEFICIT: i32 = -150;

/// Plays one game for each of the seed's streams in `games`.
pub(crate) fn play(
    network: Option<&Arc<Network>>,
    nodes: u64,
    seed: u64,
    games: Range<u64>,
) -> Result<Vec<Record>> {
    let expert = || training::expert(network.cloned()).with_hash(1);
    let network = network.map(AsRef::as_ref);
    let one = |expert: &mut Expert, number| {
        play_one(expert, network, nodes, Random::stream(seed, number))
    };
    games.into_par_iter().map_init(expert, one).collect()
}

fn play_one(
    expert: &mut Expert,
    network: Option<&Network>,
    nodes: u64,
    mut random: Random,
) -> Result<Record> {
    expert.new_game(0)?;
    let (mut game, mut plies) = (draw_opening(network, &mut random)?, Vec::new());
    let opening = game.moves().to_vec();
    let is_played_out = random.one_in(PLAYED_OUT);
    let mut decided = 0;
    while !training::is_settled(game.position()) && decided < MAX_DECIDED && plies.len() < MAX_PLIES
    {
        let context = &mut Context::new(&game, &mut random);
        let lines = training::good_lines(expert, context, nodes, MAX_GOOD_MOVES, MARGIN)?;
        let score = |line: &Report| line.score().unwrap_or(0);
        let odds = if score(&lines[0]) > CLEAR_LEAD { 5 } else { 16 };
        let played = if score(&lines[0]) >= CLEAR_DEFICIT && random.one_in(odds) {
            decided = 0;
            explore(network, game.position(), &mut random)
        } else {
            let is_far_apart = !is_played_out && score(&lines[0]).abs() >= DECISIVE_LEAD;
            decided = if is_far_apart || lines[0].proven().is_some() { decided + 1 } else { 0 };
            let logit = |line| f64::from(score(line)) / SCORE_TEMPERATURE;
            draw(lines.iter().map(|line| (line.best_move(), logit(line))), &mut random)
        };
        game.play(played)?;
        let good = lines.iter().map(|line| (line.best_move(), score(line) as i16)).collect();
        plies.push(Ply { played, good });
    }
    Ok(Record { opening, plies })
}

/// A game whose first moves come from the priors alone. Searching them would cost a fifth of the
/// time, and mostly repeat positions that other games have.
fn draw_opening(network: Option<&Network>, random: &mut Random) -> Result<Game> {
    let plies = 1 + random.below(MAX_OPENING_PLIES);
    loop {
        let mut game = Game::default();
        while game.moves().len() < plies && !training::is_settled(game.position()) {
            let position = game.position();
            let may_explore = training::score(network, position) >= CLEAR_DEFICIT;
            game.play(if may_explore && random.one_in(4) {
                explore(network, position, random)
            } else {
                draw_by_priors(network, position, 1.0, random)
            })?;
        }
        if !training::is_settled(game.position())
            && training::score(network, game.position()).abs() <= MAX_OPENING_LEAD
        {
            return Ok(game);
        }
    }
}

/// Mostly a move drawn from the flattened priors; sometimes any move at all.
fn explore(network: Option<&Network>, position: &Position, random: &mut Random) -> Move {
    let temperature = if random.one_in(6) { f64::INFINITY } else { PRIOR_TEMPERATURE };
    draw_by_priors(network, position, temperature, random)
}

fn draw_by_priors(
    network: Option<&Network>,
    position: &Position,
    temperature: f64,
    random: &mut Random,
) -> Move {
    let scale = 1.0 / temperature / f64::from(LOGIT);
    let priors = training::priors(network, position).into_iter();
    draw(priors.map(|(mv, prior)| (mv, f64::from(prior) * scale)), random)
}

/// A move drawn from the softmax of their logits, as the largest after adding Gumbel noise.
fn draw(logits: impl Iterator<Item = (Move, f64)>, random: &mut Random) -> Move {
    let noisy = logits.map(|(mv, logit)| {
        let uniform = (random.next_u64() as f64 + 1.0) / 2_f64.powi(64);
        (mv, logit - (-uniform.ln()).ln())
    });
    noisy.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(Move::Pass, |(mv, _)| mv)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_repeats_its_games_and_they_differ() {
        let games = play(None, 200, 1, 0..4).unwrap();
        assert_eq!(games[2..], play(None, 200, 1, 2..4).unwrap());
        assert_ne!(games[0], games[1]);
        assert!(games.iter().all(Record::is_sound));
    }
}
