use quoridor_rules::{Game, Player, PlayerCount};

use crate::evidence::{Evidence, Look};
use crate::{Finding, Job, Reply, ReviewError, judge};

/// A glance takes this part of a ply's nodes. The rest goes to close looks.
const GLANCE_PART: u64 = 4;

/// The least and the most nodes of a close look, in glances.
const CLOSE_GLANCES: (u64, u64) = (2, 16);

/// Nodes are kept back for this many close looks that only the answers to others will ask for.
const FOLLOW_UPS: u64 = 6;

/// A shorter game gets the nodes of one with this many plies.
const MIN_PLIES: usize = 40;

/// The review of one game, under way or finished. See the [crate's page](crate) for an example.
///
/// The bot first glances at every position. Then it looks closely wherever the chances
/// swung, and at the move that it would have made there. Those looks share a fixed number of nodes,
/// so a wild game takes little longer than a clean one.
#[derive(Clone, Debug)]
pub struct Review {
    bot: String,
    nodes_per_ply: u64,
    evidence: Evidence,
    /// The nodes that the answered jobs were allowed.
    spent: u64,
    /// `None` once the review is finished.
    next: Option<(Look, Job)>,
    progress: f64,
    findings: Vec<Finding>,
}

impl Review {
    /// The longest game that is reviewed.
    pub const MAX_PLIES: usize = 1000;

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
            evidence: Evidence::new(game),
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
        self.nodes_per_ply = u64::from(nodes).max(GLANCE_PART);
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
        let Some((look, job)) = awaited else { return false };
        self.evidence.add(job.position, look, reply.opinion.clone());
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
        let position = self.evidence.positions.get(plies)?;
        self.evidence.chance(position, position.players().find(|&seated| seated == player)?)
    }

    /// The mistakes, the blunders and the turning point, in the order of play. There are none until
    /// the review is finished.
    ///
    /// The move that the bot chooses after a close look is never among them, nor is any move in a
    /// game that was already lost.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// The move where the game turned: the costliest of those that the loser never recovered from.
    ///
    /// The loser is whoever is lost on the board in the end. There is no turning point if nobody
    /// is, or if none of those moves can be shown to have cost anything.
    pub fn turning_point(&self) -> Option<&Finding> {
        self.findings.iter().find(|finding| finding.is_turning_point())
    }

    /// How well a player played while the game was open, from 0 to 1. It is 1 if no move lost any
    /// chances. There is none until the review is finished, or if the game was never open.
    pub fn accuracy(&self, player: Player) -> Option<f64> {
        judge::accuracy(&self.evidence, player).filter(|_| self.is_finished())
    }

    /// Chooses the next search or, if none is needed, concludes.
    fn plan(&mut self) {
        let positions = &self.evidence.positions;
        let budget = self.nodes_per_ply * positions.len().max(MIN_PLIES) as u64;
        let glance = self.nodes_per_ply / GLANCE_PART;
        let unseen = positions.iter().find(|position| self.evidence.lacks(position, Look::Glance));

        let job = |position, nodes| Job { bot: self.bot.clone(), position, nodes };
        let to_spend;
        if let Some(&position) = unseen {
            self.next = Some((Look::Glance, job(position, glance)));
            // All glances count as a third of the work, since the rest is not yet known.
            to_spend = (3 * glance * positions.len() as u64).saturating_sub(self.spent).max(glance);
        } else {
            let questions = judge::open_questions(&self.evidence);
            let share = budget.saturating_sub(self.spent) / (questions.len() as u64 + FOLLOW_UPS);
            let nodes = share.clamp(CLOSE_GLANCES.0 * glance, CLOSE_GLANCES.1 * glance);
            self.next = questions.first().map(|&position| (Look::Close, job(position, nodes)));
            // As if one more were open, since the last answer may raise another question.
            to_spend = nodes * (questions.len() as u64 + 1);
        }

        if self.is_finished() {
            (self.progress, self.findings) = (1.0, judge::findings(&self.evidence));
        } else {
            self.progress = self.progress.max(self.spent as f64 / (self.spent + to_spend) as f64);
        }
    }
}
