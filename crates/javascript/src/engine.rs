//! The bots and the review, which run in a worker.

use quoridor_bot_api::{Analysis, Context, Random, Report};
use quoridor_review::Review;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Result, game, json, reason};

#[wasm_bindgen]
extern "C" {
    /// An object that hears how the work is going.
    #[wasm_bindgen(typescript_type = "{ report(json: string): void }")]
    pub type Listener;

    #[wasm_bindgen(method)]
    fn report(this: &Listener, json: &str);
}

/// The JSON of an [`Analysis`]. Each earlier move of the same bot has used one of the seed's streams.
#[wasm_bindgen]
pub fn choose(
    start: &str,
    moves: &str,
    bot: &str,
    seed: u64,
    earlier_moves: u32,
    listener: &Listener,
) -> Result<String> {
    let game = game(start, moves)?;
    let analysis = |report: &Report| json(&Analysis::new(report, game.start().player_count()));
    let mut progress = |report: &Report| analysis(report).iter().for_each(|it| listener.report(it));
    let mut random = Random::stream(seed, earlier_moves.into());
    let mut context = Context::new(&game, &mut random).with_progress(&mut progress);
    let mut bot = quoridor_bots::registry().create(bot).map_err(reason)?;
    analysis(&bot.choose(&mut context).map_err(reason)?)
}

/// The JSON of a [`Review`]. The listener hears the share of the work that is done.
#[wasm_bindgen]
pub fn review(
    start: &str,
    moves: &str,
    bot: &str,
    nodes_per_ply: Option<f64>,
    listener: &Listener,
) -> Result<String> {
    let mut review = Review::new(&game(start, moves)?, bot).map_err(reason)?;
    if let Some(nodes) = nodes_per_ply {
        let nodes =
            u32::try_from(nodes as i64).map_err(|_| "nodesPerPly is from 0 to 2 ** 32 - 1")?;
        review = review.with_nodes_per_ply(nodes);
    }
    let registry = quoridor_bots::registry();
    while let Some(job) = review.job() {
        review.accept(&job.run(&registry).map_err(reason)?);
        listener.report(&json(&review.progress())?);
    }
    json(&review)
}
