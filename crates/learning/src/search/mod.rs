//! Monte Carlo tree search of many games at once, with a network that the caller runs.

mod exact;
mod gumbel;
mod nodes;
mod priors;
mod puct;
mod settings;
mod tree;

use quoridor_rules::PlayerCount;

pub use self::settings::{Method, SearchSettings};
use self::tree::Tree;
use crate::threads::share;
use crate::{Batch, Encoding, Error, Targets};

/// A thread takes this many trees at a time.
const TREES_PER_JOB: usize = 32;

/// A search of some games of two. Finished games and [decided](quoridor_rules::Position::decided)
/// races are scored exactly, and never reach the network.
///
/// ```
/// use quoridor_learning::{Batch, Method, Search, SearchSettings};
///
/// let batch = Batch::new(quoridor_rules::Setup::STANDARD, 8)?;
/// let method = Method::Gumbel { considered: 16, noise: 1.0 };
/// let settings = SearchSettings { method, simulations: 64, seed: 0, threads: 1 };
/// let mut search = Search::new(&batch, settings)?;
/// while let Some(leaves) = search.leaves() {
///     // A network that knows nothing.
///     search.accept(&vec![0.0; leaves.masks.len()], &vec![0.0; leaves.count])?;
/// }
/// assert_eq!(search.finish().actions.len(), 8);
/// # Ok::<(), quoridor_learning::Error>(())
/// ```
#[derive(Debug)]
pub struct Search {
    encoding: Encoding,
    settings: SearchSettings,
    trees: Vec<Tree>,
}

/// Positions that wait for the network, at most one from each game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Leaves {
    /// How many they are.
    pub count: usize,
    /// Each one's [observation](Encoding::observation) for its mover.
    pub observations: Vec<f32>,
    /// Each one's [mask](Encoding::mask).
    pub masks: Vec<bool>,
}

impl Search {
    /// Begins a search of each of the batch's games.
    ///
    /// # Errors
    /// If a setting is out of range, there are four players, or there is no memory for the trees.
    pub fn new(batch: &Batch, settings: SearchSettings) -> Result<Self, Error> {
        let (encoding, roots) = (batch.encoding(), batch.positions());
        if encoding.player_count() != PlayerCount::Two {
            return Err(Error::Setting("a search is for two players"));
        }
        settings.check(roots.len())?;
        let plant = |(game, root)| Tree::new(encoding, &settings, root, game);
        let mut trees = roots.iter().enumerate().map(plant).collect::<Result<Vec<_>, _>>()?;
        let workers = &mut workers(&settings, trees.len());
        share(workers, trees.chunks_mut(TREES_PER_JOB), |(), trees| {
            for tree in trees {
                tree.begin(encoding);
            }
        });
        Ok(Self { encoding: encoding.clone(), settings, trees })
    }

    /// The positions for the network to judge next, or `None` once the search is done.
    pub fn leaves(&self) -> Option<Leaves> {
        let waiting: Vec<_> = self.trees.iter().filter_map(Tree::leaf).collect();
        let mut masks = Vec::with_capacity(waiting.len() * self.encoding.action_count());
        for (_, mask) in &waiting {
            masks.extend_from_slice(mask);
        }
        let observations = self.encoding.observe(waiting.iter().map(|&(it, _)| (it, it.turn())));
        (!waiting.is_empty()).then_some(Leaves { count: waiting.len(), observations, masks })
    }

    /// Takes the network's answer for the [leaves](Self::leaves): for each, a logit for every action, and
    /// a value for the mover. The logits of illegal actions do not count.
    ///
    /// # Errors
    /// If the lengths are wrong, a logit is NaN or +∞, or a value is not from −1 to 1. Nothing has changed then.
    pub fn accept(&mut self, logits: &[f32], values: &[f32]) -> Result<(), Error> {
        let Self { encoding, settings, trees } = self;
        let actions = encoding.action_count();
        let mut waiting: Vec<_> = trees.iter_mut().filter(|tree| tree.leaf().is_some()).collect();
        if values.len() != waiting.len() || logits.len() != waiting.len() * actions {
            return Err(Error::Network("answer must have a value and all logits for each leaf"));
        }
        // Without an early exit, this is done on many numbers at once.
        if !logits.iter().map(|&logit| logit < f32::INFINITY).fold(true, |all, one| all & one) {
            return Err(Error::Network("logits must not be NaN or +inf"));
        }
        if !values.iter().all(|value| value.abs() <= 1.0) {
            return Err(Error::Network("values must be from -1 to 1, and not NaN"));
        }
        let workers = &mut workers(settings, waiting.len());
        let answers = logits.chunks(TREES_PER_JOB * actions).zip(values.chunks(TREES_PER_JOB));
        let jobs = waiting.chunks_mut(TREES_PER_JOB).zip(answers);
        share(workers, jobs, |(), (trees, (logits, values))| {
            for ((tree, logits), &value) in trees.iter_mut().zip(logits.chunks(actions)).zip(values)
            {
                tree.accept(encoding, settings, logits, value);
            }
        });
        Ok(())
    }

    /// What the search has found. A value is the mean of all simulations.
    ///
    /// # Panics
    /// If there are still [leaves](Self::leaves).
    pub fn finish(mut self) -> Targets {
        let mut targets = Targets::new(&self.encoding, self.trees.len());
        for (tree, mut target) in self.trees.iter_mut().zip(targets.each(&self.encoding)) {
            assert!(tree.leaf().is_none(), "the search is not done");
            tree.conclude(&self.encoding, &self.settings, &mut target);
        }
        targets
    }
}

fn workers(settings: &SearchSettings, trees: usize) -> Vec<()> {
    vec![(); settings.threads.min(trees.div_ceil(TREES_PER_JOB))]
}
