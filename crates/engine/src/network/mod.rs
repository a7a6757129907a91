//! The learned evaluation for the standard board: one wide layer, shared by a value and a policy.

// The trainer sees some of these items, through `training`.
#![cfg_attr(not(feature = "unstable-training"), allow(unreachable_pub))]

pub(crate) mod features;
mod kernels;
mod threats;
mod viewpoint;
pub(crate) mod weights;

use quoridor_rules::{Move, Position, Setup, Wall};

use self::features::{Features, Inputs, PADDED_POLICY};
use self::kernels::{MAX_ACTIVATION, Tile};
pub use self::weights::Network;
use self::weights::{ACTIVATION_SCALE, MAP_SCALE, SUM_SCALE, VALUE_WEIGHT_SCALE, WEIGHT_SCALE};
use crate::evaluator::Evaluator;
use crate::priors::{LOGIT, MAX_PRIOR, Priors};

/// The sums of the first layer.
pub const WIDTH: usize = 256;

/// The outputs of the first layer, each the product of two of its sums.
pub const HIDDEN: usize = WIDTH / 2;

/// The width of each of the two layers between the first and the value.
pub const NARROW: usize = Tile::OUTPUTS;

/// The score at which the odds of winning are `e` to one.
pub const SCORE_PER_LOGIT: i32 = 200;

#[derive(Clone)]
pub(crate) struct View {
    features: Features,
    inputs: Inputs,
    hidden: [u8; HIDDEN],
}

impl Network {
    /// Whether the position is like those that the network has learnt from.
    pub(crate) fn knows(position: &Position) -> bool {
        let standard = Setup::STANDARD;
        (position.size(), position.player_count()) == (standard.size(), standard.player_count())
            && position.players().all(|player| position.walls_left(player) <= standard.walls())
    }
}

impl Evaluator for Network {
    type View = View;

    fn view(&self, position: &Position) -> View {
        let features = Features::new(position);
        let inputs = features.inputs(position);
        let hidden = self.kernels.first_layer(&self.first, inputs.all());
        View { features, inputs, hidden }
    }

    #[inline]
    fn renew(&self, view: &mut View, position: &Position, origin: Option<(&View, Move)>) {
        view.features.renew(position, origin.map(|(before, mv)| (&before.features, mv)));
        view.features.list(position, &mut view.inputs);
        view.hidden = self.kernels.first_layer(&self.first, view.inputs.all());
    }

    #[inline]
    fn score(&self, view: &View, position: &Position) -> i32 {
        let head = features::head(position);
        let second = activate(self.second.apply(self.kernels, head, &view.hidden));
        let third = activate(self.third.apply(self.kernels, 0, &second));
        let mut sum = self.value_bias;
        for (activations, weights) in [second, third].iter().zip(&self.value) {
            for (&activation, &weight) in activations.iter().zip(weights) {
                sum = sum.wrapping_add(i32::from(activation) * i32::from(weight));
            }
        }
        let scale = i64::from(ACTIVATION_SCALE * VALUE_WEIGHT_SCALE);
        (i64::from(sum) * i64::from(SCORE_PER_LOGIT) / scale) as i32
    }

    #[inline]
    fn priors(&self, view: &View, position: &Position) -> Priors {
        /// Four outputs of this size still add up to a prior.
        const LIMIT: i32 = MAX_PRIOR / 4;
        let walls = position.legal_walls();
        let first_block = if walls.is_empty() { Wall::COUNT / Tile::OUTPUTS } else { 0 };
        let mut outputs = [0; PADDED_POLICY];
        for (block, outputs) in
            outputs.as_chunks_mut::<{ Tile::OUTPUTS }>().0.iter_mut().enumerate().skip(first_block)
        {
            let sums = self.policy.apply(self.kernels, block, &view.hidden);
            for (output, sum) in outputs.iter_mut().zip(sums) {
                *output = (sum >> (SUM_SCALE / LOGIT).ilog2()).clamp(-LIMIT, LIMIT) as i16;
            }
        }

        let (moves, mut priors) = (view.features.move_features(position), Priors::new());
        for to in position.pawn_moves() {
            let prior = moves.outputs(to.into()).iter().map(|&it| i32::from(outputs[it])).sum();
            priors.add_pawn_move(to, prior);
        }
        if !walls.is_empty() {
            let bonuses = self.kernels.sum_rows(&self.by_map, view.inputs.of_map());
            for (output, bonus) in outputs.iter_mut().zip(bonuses) {
                let scale = (LOGIT / MAP_SCALE) as i16;
                *output += bonus.clamp(-LIMIT as i16 / scale, LIMIT as i16 / scale) * scale;
            }
            priors.walls = Some(moves.wall_priors(walls, &outputs));
        }
        priors
    }
}

/// Rounds weighted sums to the scale of activations, and clips them.
#[inline]
fn activate(sums: [i32; NARROW]) -> [u8; NARROW] {
    sums.map(|sum| {
        let rounded = sum.wrapping_add(WEIGHT_SCALE / 2) >> WEIGHT_SCALE.ilog2();
        rounded.clamp(0, MAX_ACTIVATION.into()) as u8
    })
}
