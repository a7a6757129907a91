//! Monte Carlo tree search of many games at once, with a network that the caller runs.

mod exact;
mod gumbel;
mod priors;
mod puct;
mod tree;

use quoridor_rules::{PlayerCount, Position};

use self::tree::Tree;
use crate::threads::share;
use crate::{Encoding, Error, Targets, thread_count};

/// The most games times simulations. On the standard board each takes 600 bytes.
const MAX_NODES: usize = 20_000_000;

/// A thread takes this many trees at a time.
const TREES_PER_JOB: usize = 32;

/// How a search shares out its simulations.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    /// Gumbel search, from Danihelka and others, "Policy improvement by planning with Gumbel" (2022). Its
    /// policies improve on the network's even with few simulations.
    Gumbel {
        /// How many of the root's moves are drawn, to be halved again and again.
        considered: usize,
        /// The scale of the noise that draws them: 1 to learn, 0 to play one's best.
        noise: f32,
    },
    /// PUCT, from Silver and others, "A general reinforcement learning algorithm that masters chess, shogi,
    /// and Go through self-play" (2018). A policy is the root's shares of visits.
    Puct {
        /// How much the priors count against the values.
        exploration: f32,
        /// The share of Dirichlet noise in the root's priors.
        noise: f32,
        /// That noise's concentration.
        alpha: f32,
        /// An action is drawn by its visits to the power of one over this. At 0 it is the most visited.
        temperature: f32,
    },
}

/// All that decides a search's result, and its threads, which do not.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SearchSettings {
    /// How simulations are shared out.
    pub method: Method,
    /// The simulations for each game.
    pub simulations: u32,
    /// The source of the noise, together with each game's index and position.
    pub seed: u64,
    /// The threads to work on.
    pub threads: usize,
}

impl Default for SearchSettings {
    fn default() -> Self {
        Self {
            method: Method::Gumbel { considered: 16, noise: 1.0 },
            simulations: 64,
            seed: 0,
            threads: 1,
        }
    }
}

impl SearchSettings {
    fn check(&self, games: usize) -> Result<(), Error> {
        let require = |holds: bool, rule| if holds { Ok(()) } else { Err(Error::Setting(rule)) };
        let is_sane = |number: f32| (0.0..=1000.0).contains(&number);
        thread_count(Some(self.threads))?;
        require((1..=1_000_000).contains(&self.simulations), "simulations are 1 to 1,000,000")?;
        let nodes = games.saturating_mul(self.simulations as usize);
        require(nodes <= MAX_NODES, "games times simulations are at most 20,000,000")?;
        match self.method {
            Method::Gumbel { considered, noise } => {
                require(considered >= 1, "considered is at least 1")?;
                require(is_sane(noise), "noise is from 0 to 1,000")
            }
            Method::Puct { exploration, noise, alpha, temperature } => {
                require(is_sane(exploration), "exploration is from 0 to 1,000")?;
                require((0.0..=1.0).contains(&noise), "noise is a share, from 0 to 1")?;
                require(is_sane(alpha) && alpha > 0.0, "alpha is above 0, and at most 1,000")?;
                require(is_sane(temperature), "temperature is from 0 to 1,000")
            }
        }
    }
}

/// A search of some games of two. Finished games and [decided](Position::decided) races are scored
/// exactly, and never reach the network.
///
/// ```
/// use quoridor_learning::{Batch, Search, SearchSettings};
///
/// let batch = Batch::new(quoridor_rules::Setup::STANDARD, 8)?;
/// let mut search = Search::new(batch.encoding(), batch.positions(), SearchSettings::default())?;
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
    /// Begins a search of each position.
    ///
    /// # Errors
    /// If a setting is out of range, there are four players, or a position is of another board or has a winner.
    pub fn new(
        encoding: &Encoding,
        positions: &[Position],
        settings: SearchSettings,
    ) -> Result<Self, Error> {
        if encoding.player_count() != PlayerCount::Two {
            return Err(Error::Setting("a search is for two players"));
        }
        settings.check(positions.len())?;
        let mut trees = Vec::with_capacity(positions.len());
        for (game, position) in positions.iter().enumerate() {
            encoding.check_board(position).map_err(|why| why.in_game(game))?;
            if position.winner().is_some() {
                return Err(Error::GameOver.in_game(game));
            }
            trees.push(Tree::new(*position, settings.seed, game));
        }
        share(
            &mut workers(&settings, trees.len()),
            trees.chunks_mut(TREES_PER_JOB),
            |(), trees| {
                for tree in &mut *trees {
                    tree.begin(encoding, &settings);
                }
            },
        );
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
        share(
            workers,
            waiting.chunks_mut(TREES_PER_JOB).zip(answers),
            |(), (trees, (logits, values))| {
                for ((tree, logits), &value) in
                    trees.iter_mut().zip(logits.chunks(actions)).zip(values)
                {
                    tree.accept(encoding, settings, logits, value);
                }
            },
        );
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
