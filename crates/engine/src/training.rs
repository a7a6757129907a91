//! The network's shape and inputs, for the trainer. Any of this may change in any version.

use std::sync::Arc;

use quoridor_rules::{Move, PlayerCount, Position, Square};

use crate::Expert;
use crate::evaluator::Evaluator;
use crate::network::features::{Active, Viewpoint};
pub use crate::network::features::{FACTS, INPUTS, PLACES, POLICY, measures};
pub use crate::network::weights::{VALUE_SCALE, WEIGHT_SCALE};
pub use crate::network::{HIDDEN, Network, SCORE_PER_LOGIT, SECOND};
use crate::survey::Survey;
use crate::written::Written;

/// An unfinished position of the standard game, as the network sees it.
#[derive(Debug)]
pub struct Example {
    /// The inputs that are on.
    pub inputs: Vec<u16>,
    /// The rows of the table of priors by pawn.
    pub pawns: [usize; 2],
    /// Each legal move, with the policy's outputs for its place and for its kind.
    pub moves: Vec<(Move, usize, usize)>,
}

impl Example {
    /// Describes a position.
    pub fn new(position: &Position) -> Self {
        let (survey, mover) = (Survey::new(position), position.turn());
        let (view, pawn) = (Viewpoint(mover), position.pawn(mover));
        let mut inputs = Active::new(position, &survey).inputs().to_vec();
        inputs.extend(position.walls().iter().map(|wall| view.wall(wall) as u16));
        let other = position.pawn(mover.next(PlayerCount::Two));
        let mut moves = Vec::new();
        survey.each_kind(&position.legal_moves(), |mv, kind| {
            moves.push((mv, view.place(mv, pawn), PLACES + kind.index()));
        });
        Self { inputs, pawns: [view.square(pawn), Square::COUNT + view.square(other)], moves }
    }
}

/// An Expert with that network, or with the written evaluation.
pub fn expert(network: Option<Arc<Network>>) -> Expert {
    let mut expert = Expert::new();
    expert.network = network;
    expert
}

/// Each legal move with its prior, from that network or from the written evaluation.
pub fn priors(network: Option<&Network>, position: &Position) -> Vec<(Move, i32)> {
    let mut priors = Vec::new();
    let keep = |mv, prior| priors.push((mv, prior));
    match network {
        Some(network) => network.priors(&network.view(position), position, keep),
        None => Written.priors(&Written.view(position), position, keep),
    }
    priors
}

/// A position's score, without a search.
pub fn score(network: &Network, position: &Position) -> i32 {
    network.score(&network.view(position), position)
}
