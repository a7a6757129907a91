//! PUCT, as in AlphaZero.

use rand::{Rng, RngExt};
use rand_distr::{Distribution, Gamma};

use super::nodes::{Choice, Nodes, ROOT, best};
use super::priors::CLOSED;

/// The paper's *c*<sub>base</sub>: exploration grows once a node has about this many visits.
const EXPLORATION_BASE: f32 = 19_652.0;

/// Values count from 0 to 1 here, and an untried action as a loss.
#[inline]
pub(super) fn choose(nodes: &Nodes, index: usize, exploration: f32) -> Choice {
    let node = &nodes.all[index];
    let visits = node.visits as f32;
    let share = (visits + 1.0) / EXPLORATION_BASE;
    // For most nodes the logarithm's series is as good, and much quicker.
    let growth = if share < 0.005 { share * (1.0 - 0.5 * share) } else { share.ln_1p() };
    let weight = visits.sqrt() * (exploration + growth);
    let tried = nodes.children(index).map(|(it, child)| {
        let bonus = weight * child.prior / (1 + child.visits) as f32;
        (Choice::Child(it), f32::midpoint(child.q, 1.0) + bonus)
    });
    let untried = node.untried.map(|it| (Choice::Untried(it), weight * node.untried_prior));
    best(untried.into_iter().chain(tried))
}

/// Replaces that share of the priors with a draw from a Dirichlet distribution.
pub(super) fn add_noise(priors: &mut [f32], share: f32, alpha: f32, random: &mut impl Rng) {
    let Some(gamma) = Gamma::new(f64::from(alpha), 1.0).ok().filter(|_| share > 0.0) else {
        return;
    };
    let legal = priors.iter_mut().filter(|prior| **prior != CLOSED);
    let draws: Vec<_> =
        legal.map(|prior| (prior, gamma.sample(random).max(f64::MIN_POSITIVE))).collect();
    let total: f64 = draws.iter().map(|(_, draw)| draw).sum();
    for (prior, draw) in draws {
        *prior += share * ((draw / total) as f32 - *prior);
    }
}

/// Writes the root's visits, and draws an action by them.
pub(super) fn conclude(
    nodes: &Nodes,
    temperature: f32,
    random: &mut impl Rng,
    policy: &mut [f32],
) -> usize {
    // The highest of logits with Gumbel noise is a draw from their softmax.
    best(nodes.children(ROOT).map(|(_, child)| {
        let (action, visits) = (usize::from(child.action), child.visits as f32);
        policy[action] = visits;
        let gumbel = -(-random.random_range(f32::MIN_POSITIVE..1.0).ln()).ln();
        (action, visits.ln() + temperature * gumbel)
    }))
}
