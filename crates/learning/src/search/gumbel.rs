//! Gumbel search: sequential halving at the root, and visits that follow the improved policy below it.

use rand::Rng;
use rand_distr::{Distribution, Exp1};

use super::nodes::{Choice, Node, Nodes, ROOT, best};
use super::priors::{CLOSED, exp, larger};

/// The paper's *c*<sub>visit</sub> and *c*<sub>scale</sub>, for values that are stretched to go from 0 to 1.
const VISIT_OFFSET: f32 = 50.0;
const VALUE_SCALE: f32 = 0.1;

/// The paper's σ at one node: what an action's value adds to its logit. The best gets 0.
struct Bonus {
    /// The value of an untried action: the network's, mixed with those of the children.
    mixed: f32,
    highest: f32,
    scale: f32,
}

impl Bonus {
    #[inline]
    fn at(nodes: &Nodes, index: usize) -> Self {
        let (mut lowest, mut highest, mut most_visits) = (f32::MAX, f32::MIN, 0);
        let (mut weighted, mut weights) = (0.0, f32::MIN_POSITIVE);
        for (_, child) in nodes.children(index) {
            (lowest, highest) = (-larger(-lowest, -child.q), larger(highest, child.q));
            (weighted, weights) = (weighted + child.prior * child.q, weights + child.prior);
            most_visits = most_visits.max(child.visits);
        }
        let Node { value, visits, .. } = nodes.all[index];
        let mixed = (value + (visits - 1) as f32 * weighted / weights) / visits as f32;
        let (lowest, highest) = (lowest.min(mixed), highest.max(mixed));
        // Below this spread, values differ only by rounding.
        let spread = (highest - lowest).max(1e-6);
        Self { mixed, highest, scale: (VISIT_OFFSET + most_visits as f32) * VALUE_SCALE / spread }
    }

    #[inline]
    fn of(&self, value: f32) -> f32 {
        self.scale * (value - self.highest)
    }

    /// A prior's weight in the improved policy.
    #[inline]
    fn improve(&self, prior: f32, value: f32) -> f32 {
        prior * exp(self.of(value))
    }
}

/// Below the root: the action whose share of the visits lags most behind the improved policy.
#[inline]
pub(super) fn choose(nodes: &Nodes, index: usize) -> Choice {
    let (node, bonus) = (&nodes.all[index], Bonus::at(nodes, index));
    let weight = |child: &Node| bonus.improve(child.prior, child.q);
    let total = nodes.children(index).map(|(_, child)| weight(child)).sum::<f32>()
        + bonus.improve(node.untried_total, bonus.mixed);
    let per_visit = total / node.visits as f32;
    let children = nodes.children(index);
    let tried = children
        .map(|(it, child)| (Choice::Child(it), weight(child) - per_visit * child.visits as f32));
    let untried = node
        .untried
        .map(|it| (Choice::Untried(it), bonus.improve(node.untried_prior, bonus.mixed)));
    best(untried.into_iter().chain(tried))
}

/// The root's plan: passes over its best actions, with half as many in each phase.
#[derive(Debug, Default)]
pub(super) struct Halving {
    /// The drawn actions with their noisy logits, the highest first.
    drawn: Vec<(u8, f32)>,
    /// Their nodes, as far as they have one.
    nodes: Vec<usize>,
    simulations_per_phase: usize,
    /// The actions in each pass of this phase.
    width: usize,
    passes_left: usize,
    simulations_left: usize,
    /// Whether this pass is the first of its phase, and so picks the actions that go on.
    is_halved: bool,
    /// The passes that are done, and the actions that this one has visited.
    pass: u32,
    visited: usize,
}

impl Halving {
    pub(super) fn new(
        logits: &[f32],
        considered: usize,
        noise: f32,
        simulations: u32,
        random: &mut impl Rng,
    ) -> Self {
        let top = logits.iter().fold(CLOSED, |top, &logit| larger(top, logit));
        let mut gumbel = || -Distribution::<f32>::sample(&Exp1, random).max(f32::MIN_POSITIVE).ln();
        let legal = (0..).zip(logits).filter(|&(_, &logit)| logit != CLOSED);
        let mut drawn: Vec<_> =
            legal.map(|(action, logit)| (action, logit - top + noise * gumbel())).collect();
        let order = |one: &(u8, f32), other: &(u8, f32)| {
            other.1.total_cmp(&one.1).then(one.0.cmp(&other.0))
        };
        let width = considered.min(drawn.len());
        drawn.select_nth_unstable_by(width - 1, order);
        drawn.truncate(width);
        drawn.sort_unstable_by(order);
        let simulations_per_phase =
            simulations as usize / width.next_power_of_two().ilog2().max(1) as usize;
        let passes_left = (simulations_per_phase / width).max(1);
        Self {
            drawn,
            simulations_per_phase,
            width,
            passes_left,
            simulations_left: simulations as usize,
            ..Self::default()
        }
    }

    pub(super) fn choose(&mut self, nodes: &Nodes) -> Choice {
        let choice = if self.pass == 0 {
            self.nodes.push(nodes.all.len());
            Choice::Untried(self.drawn[self.visited].0)
        } else if self.is_halved || self.simulations_left < self.width {
            Choice::Child(self.best_with_visits(nodes, self.pass))
        } else {
            // All that are left get a visit, so their order does not matter.
            let left = self.nodes.iter().find(|&&node| nodes.all[node].visits == self.pass);
            Choice::Child(*left.expect("the last pass visited as many"))
        };
        self.simulations_left -= 1;
        self.visited += 1;
        if self.visited == self.width {
            (self.pass, self.visited, self.passes_left) = (self.pass + 1, 0, self.passes_left - 1);
            self.is_halved = self.passes_left == 0;
        }
        if self.passes_left == 0 {
            self.width = (self.width / 2).max(2).min(self.width);
            self.passes_left = (self.simulations_per_phase / self.width).max(1);
        }
        choice
    }

    fn best_with_visits(&self, nodes: &Nodes, visits: u32) -> usize {
        let bonus = Bonus::at(nodes, ROOT);
        let drawn = self.nodes.iter().zip(&self.drawn).rev();
        let left = drawn.filter(|&(&node, _)| nodes.all[node].visits == visits);
        best(left.map(|(&node, (_, logit))| (node, logit + bonus.of(nodes.all[node].q))))
    }

    /// Writes the weights of the improved policy, and gives the action that is left.
    pub(super) fn conclude(&self, nodes: &mut Nodes, policy: &mut [f32]) -> usize {
        let bonus = Bonus::at(nodes, ROOT);
        let untried = bonus.improve(1.0, bonus.mixed);
        for (weight, prior) in policy.iter_mut().zip(nodes.row(ROOT)) {
            *weight = prior.max(0.0) * untried;
        }
        let mut most_visits = 0;
        for (_, child) in nodes.children(ROOT) {
            policy[usize::from(child.action)] = bonus.improve(child.prior, child.q);
            most_visits = most_visits.max(child.visits);
        }
        nodes.all[self.best_with_visits(nodes, most_visits)].action.into()
    }
}
