use crate::{Error, thread_count};

/// The most games times simulations. On the standard board each takes 600 bytes.
const MAX_NODES: usize = 20_000_000;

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

impl SearchSettings {
    pub(super) fn check(&self, games: usize) -> Result<(), Error> {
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
