use quoridor_rules::{Game, Player, PlayerCount, Position};

use crate::analysis::{Analysis, Depth};
use crate::{Finding, Job, Reply, ReviewError, judge};

/// A shallow search gets a ply's nodes divided by this. The rest goes to deep searches.
const SHALLOW_DIVISOR: u64 = 4;

/// The least and the most nodes of a deep search, as multiples of those of a shallow one.
const MIN_DEEP_FACTOR: u64 = 2;
const MAX_DEEP_FACTOR: u64 = 4;

/// The nodes of the deepest search, as a multiple of those of a shallow one.
const DEEPEST_FACTOR: u64 = 16;

/// Nodes are kept back for this many deep searches that the results of others may call for.
const FOLLOW_UPS: u64 = 6;

/// A shorter game gets the nodes of one with this many plies.
const MIN_PLIES: usize = 40;

/// The review of one game, under way or finished.
///
/// The bot first gives every position a shallow search. Then it searches deeply wherever the chances
/// swung, and after the move that it would have made there. Where its own choice turns out a mistake,
/// it searches deeper still. These searches share a fixed number of nodes, so a wild game takes little
/// longer than a clean one.
///
/// ```
/// # use quoridor_review::Review;
/// # use quoridor_rules::{Game, Player};
/// let mut game = Game::default();
/// game.play("e2".parse()?)?;
///
/// let bots = quoridor_bots::registry();
/// let mut review = Review::new(&game, "hard")?.with_nodes_per_ply(1000);
/// while let Some(job) = review.job() {
///     review.accept(&job.run(&bots)?);
/// }
/// assert!(review.chance(1, Player::One).is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Review {
    bot: String,
    nodes_per_ply: u64,
    analysis: Analysis,
    /// The nodes that the answered jobs were allowed.
    spent: u64,
    /// `None` once the review is finished.
    next: Option<(Depth, Job)>,
    progress: f64,
    findings: Vec<Finding>,
}

impl Review {
    /// The longest game that is reviewed.
    pub const MAX_PLIES: usize = crate::MAX_PLIES;

    const DEFAULT_NODES: u64 = 100_000;

    /// Begins a review by that bot, named as for
    /// [`Registry::create`](quoridor_bot_api::Registry::create). The game need not be over.
    ///
    /// # Errors
    /// If the game has four players, or more than [`MAX_PLIES`](Self::MAX_PLIES) plies.
    pub fn new(game: &Game, bot: &str) -> Result<Self, ReviewError> {
        if game.start().player_count() != PlayerCount::Two {
            return Err(ReviewError::FourPlayers);
        }
        if game.moves().len() > Self::MAX_PLIES {
            return Err(ReviewError::TooLong);
        }
        let mut review = Self {
            bot: bot.to_owned(),
            nodes_per_ply: Self::DEFAULT_NODES,
            analysis: Analysis::new(game),
            spent: 0,
            next: None,
            progress: 0.0,
            findings: Vec::new(),
        };
        review.plan();
        Ok(review)
    }

    /// Sets about how many nodes to search for each ply of the game. The default is
    /// enough for a review of several seconds.
    #[must_use]
    pub fn with_nodes_per_ply(mut self, nodes: u32) -> Self {
        self.nodes_per_ply = u64::from(nodes).max(SHALLOW_DIVISOR);
        self.plan();
        self
    }

    /// Leaves that many of the first plies unjudged, because the players did not choose them. They
    /// have [chances](Self::chance), but no findings and no part in the accuracy.
    #[must_use]
    pub fn with_opening_plies(mut self, plies: usize) -> Self {
        self.analysis.opening_plies = plies;
        self.plan();
        self
    }

    /// The name of the bot.
    pub fn bot(&self) -> &str {
        &self.bot
    }

    /// The search to run next, or `None` once the review is finished. It stays the same until its
    /// reply is accepted.
    pub fn job(&self) -> Option<Job> {
        self.next.as_ref().map(|(_, job)| job.clone())
    }

    /// Takes the reply to the current [`job`](Self::job), and says whether it was that. Any other
    /// reply is ignored.
    pub fn accept(&mut self, reply: &Reply) -> bool {
        let awaited = self.next.take_if(|(_, job)| job.id() == reply.id);
        let Some((depth, job)) = awaited else { return false };
        self.analysis.add(job.position, depth, reply.opinion.clone());
        self.spent += job.nodes;
        self.plan();
        true
    }

    /// Whether no job is left.
    pub fn is_finished(&self) -> bool {
        self.next.is_none()
    }

    /// The share of the work that is done. It never falls, and is 1 only at the end.
    pub fn progress(&self) -> f64 {
        self.progress
    }

    /// A player's chance of winning after that many plies, if the bot has got that far. It is 0 or
    /// 1 only where the result is certain, and may be corrected until the review is finished.
    pub fn chance(&self, plies: usize, player: Player) -> Option<f64> {
        let position = self.analysis.positions.get(plies)?;
        self.analysis.chance(position, position.players().find(|&seated| seated == player)?)
    }

    /// The mistakes, the blunders and the turning point, in the order of play. There are none until
    /// the review is finished.
    ///
    /// The move that the bot chooses after a deep search is never among them, nor is any move in a
    /// game that was already lost.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// The move where the game turned: the one that cost the loser the most chances that never came
    /// back, of those after which the game was never even again.
    ///
    /// The loser is whoever ends with less than a third of the chances. There is no turning point if nobody
    /// does, or if none of those moves can be shown to have cost anything.
    pub fn turning_point(&self) -> Option<&Finding> {
        self.findings.iter().find(|finding| finding.is_turning_point())
    }

    /// How well a player played while the game was open, from 0 to 1. It is 1 if no move lost any
    /// chances. There is none until the review is finished, or if the game was never open.
    pub fn accuracy(&self, player: Player) -> Option<f64> {
        if self.is_finished() { judge::accuracy(&self.analysis, player) } else { None }
    }

    /// Chooses the next search or, if none is needed, concludes.
    fn plan(&mut self) {
        let positions = &self.analysis.positions;
        let budget = self.nodes_per_ply * positions.len().max(MIN_PLIES) as u64;
        let shallow_nodes = self.nodes_per_ply / SHALLOW_DIVISOR;
        let unsearched =
            positions.iter().find(|position| self.analysis.needs_search(position, Depth::Shallow));

        let job = |position: Position, nodes| Job {
            bot: self.bot.clone(),
            position: position.original(),
            nodes,
        };
        let to_spend;
        if let Some(&position) = unsearched {
            self.next = Some((Depth::Shallow, job(position, shallow_nodes)));
            // The shallow searches count as a third of the work, since the rest is not yet known.
            to_spend = (3 * shallow_nodes * positions.len() as u64)
                .saturating_sub(self.spent)
                .max(shallow_nodes);
        } else {
            let left = budget.saturating_sub(self.spent);
            let (mut depth, mut pending) =
                (Depth::Deep, judge::positions_to_deepen(&self.analysis));
            let share = left / (pending.len() as u64 + FOLLOW_UPS);
            let mut nodes =
                share.clamp(MIN_DEEP_FACTOR * shallow_nodes, MAX_DEEP_FACTOR * shallow_nodes);
            if pending.is_empty() && left > 0 {
                (depth, pending) = (Depth::Deepest, judge::misjudged_positions(&self.analysis));
                nodes = DEEPEST_FACTOR * shallow_nodes;
            }
            self.next = pending.first().map(|&position| (depth, job(position, nodes)));
            // One more is counted, since the last result may call for another search.
            to_spend = nodes * (pending.len() as u64 + 1);
        }

        if self.is_finished() {
            self.progress = 1.0;
            self.findings = judge::findings(&self.analysis);
        } else {
            self.progress = self.progress.max(self.spent as f64 / (self.spent + to_spend) as f64);
        }
    }
}
