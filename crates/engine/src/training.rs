//! What the trainer, the tuner and the rival's calibration need. Any of it may change in any version.

use std::fmt;
use std::sync::Arc;

use quoridor_bot_api::{BotError, Context, Limits, Report};
use quoridor_rules::{Move, Position};

use crate::budget::Budget;
use crate::evaluator::Evaluator;
use crate::handcrafted::HandcraftedEval;
use crate::network::features::{self, Features};
pub use crate::network::features::{FACTS, HEADS, INPUTS, MAP, POLICY, measures};
pub use crate::network::weights::{
    ACTIVATION_SCALE, MAP_SCALE, SUM_SCALE, VALUE_WEIGHT_SCALE, WEIGHT_SCALE, header,
};
pub use crate::network::{HIDDEN, NARROW, Network, SCORE_PER_LOGIT, WIDTH};
pub use crate::priors::LOGIT;
use crate::rival::skill::{self, RUNGS};
use crate::search::Wanted;
use crate::{Expert, Rival};

/// An unfinished position of the standard game, as the network sees it.
pub struct Example<'a> {
    position: &'a Position,
    features: Features,
}

impl<'a> Example<'a> {
    /// Describes a position.
    pub fn new(position: &'a Position) -> Self {
        Self { position, features: Features::new(position) }
    }

    /// The inputs that are on.
    pub fn inputs(&self) -> Vec<u16> {
        self.features.inputs(self.position).all().to_vec()
    }

    /// The head of the value.
    pub fn head(&self) -> usize {
        features::head(self.position)
    }

    /// Each legal move, with the policy's outputs whose sum is its prior.
    pub fn moves(&self) -> Vec<(Move, [usize; 3])> {
        let features = self.features.move_features(self.position);
        self.position.legal_moves().iter().map(|mv| (mv, features.outputs(mv))).collect()
    }
}

impl fmt::Debug for Example<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Example").field("position", self.position).finish_non_exhaustive()
    }
}

/// An Expert with that network, or with the handcrafted evaluation.
pub fn expert(network: Option<Arc<Network>>) -> Expert {
    let mut expert = Expert::new();
    expert.network = network;
    expert
}

/// That Expert with each constant of its search as an option, and with any other network.
pub fn tunable(mut expert: Expert, network: Option<Network>) -> Expert {
    expert.settings.is_tunable = true;
    if let Some(network) = network {
        expert.network = Some(Arc::new(network));
    }
    expert
}

/// The percentage of the network's scores that the Expert reports.
pub const fn score_percent() -> i32 {
    crate::expert::CALIBRATION
}

/// The Elo of each of the rival's rungs, as it was last measured. A rung is a set of its settings.
pub fn rival_rungs() -> Vec<i64> {
    skill::measured()
}

/// The rival with the settings of that rung, counted from 0, if there is such a rung.
pub fn rival_on_rung(rung: usize) -> Option<Rival> {
    let mut rival = Rival::default();
    rival.skill = *RUNGS.get(rung)?;
    Some(rival)
}

/// Searches a position of two players until an iteration ends beyond that many nodes. It gives
/// the lines that score within `margin` of the best, up to `lines` of them and the best first.
///
/// # Errors
/// If there is no memory for the search.
pub fn good_lines(
    expert: &mut Expert,
    context: &mut Context<'_>,
    nodes: u64,
    lines: usize,
    margin: i32,
) -> Result<Vec<Report>, BotError> {
    let budget = Budget::new(&[Limits::new().with_nodes(8 * nodes)]).with_soft_nodes(nodes);
    expert.search(context, budget, Wanted::good_moves(lines, margin))
}

/// Whether the search would never ask the network about this position.
pub fn is_settled(position: &Position) -> bool {
    position.winner().is_some() || position.is_race() || position.sure_winner().is_some()
}

/// Each legal move with its prior, from that network or from the handcrafted evaluation.
pub fn priors(network: Option<&Network>, position: &Position) -> Vec<(Move, i32)> {
    let priors = match network {
        Some(network) => network.priors(&network.view(position), position),
        None => HandcraftedEval.priors(&HandcraftedEval.view(position), position),
    };
    priors.iter().map(|(mv, prior)| (mv, prior.into())).collect()
}

/// A position's score without a search, from that network or from the handcrafted evaluation.
pub fn score(network: Option<&Network>, position: &Position) -> i32 {
    match network {
        Some(network) => network.score(&network.view(position), position),
        None => HandcraftedEval.score(&HandcraftedEval.view(position), position),
    }
}
