use quoridor_bot_api::{Analysis, Bot, Context, Random, Stop};
use quoridor_rules::Game;

use crate::threads::share;
use crate::{Batch, Encoding, Error};

/// In a bot's policy, a move that scores this much less than another is e times less likely.
const SCORE_SCALE: f32 = 50.0;

/// For each of some games, a move to play and what to learn from its position.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Targets {
    /// The action to play.
    pub actions: Vec<usize>,
    /// A probability for each action, game after game.
    pub policies: Vec<f32>,
    /// The mover's prospects, from −1 to 1.
    pub values: Vec<f32>,
}

/// One game's part of the [`Targets`].
pub(crate) struct Target<'a> {
    pub(crate) action: &'a mut usize,
    /// It begins as zeros.
    pub(crate) policy: &'a mut [f32],
    pub(crate) value: &'a mut f32,
}

impl Targets {
    pub(crate) fn new(encoding: &Encoding, games: usize) -> Self {
        let policies = vec![0.0; games * encoding.action_count()];
        Self { actions: vec![0; games], policies, values: vec![0.0; games] }
    }

    pub(crate) fn each(
        &mut self,
        encoding: &Encoding,
    ) -> impl Iterator<Item = Target<'_>> + use<'_> {
        let policies = self.policies.chunks_exact_mut(encoding.action_count());
        let parts = self.actions.iter_mut().zip(policies).zip(&mut self.values);
        parts.map(|((action, policy), value)| Target { action, policy, value })
    }

    /// What a bot makes of each game. `bots` are copies of it, and each gets a thread.
    ///
    /// A policy is all on the bot's move, or spread by their scores over the moves that it lists. A
    /// value is NaN if the bot gives no [chance](quoridor_bot_api::AnalysisLine::chance).
    ///
    /// # Errors
    /// If the bot fails or plays an illegal move, or `stop` is raised.
    pub fn of_bot(
        batch: &Batch,
        bots: &mut [Box<dyn Bot>],
        seed: u64,
        stop: &Stop,
    ) -> Result<Self, Error> {
        let (encoding, games) = (batch.encoding(), batch.games().collect::<Vec<_>>());
        let mut targets = Self::new(encoding, games.len());
        let mut workers: Vec<_> = bots.iter_mut().map(|bot| (bot, Ok(()))).collect();
        let jobs = games.iter().zip(targets.each(encoding)).enumerate();
        share(&mut workers, jobs, |(bot, outcome), (index, (game, target))| {
            if outcome.is_ok() {
                let random = Random::stream(seed, index as u64);
                let labelled = target.label(encoding, game, &mut ***bot, random, stop);
                *outcome = labelled.map_err(|why| why.in_game(index));
            }
        });
        workers.into_iter().try_for_each(|(_, outcome)| outcome).map(|()| targets)
    }
}

impl Target<'_> {
    fn label(
        self,
        encoding: &Encoding,
        game: &Game,
        bot: &mut dyn Bot,
        mut random: Random,
        stop: &Stop,
    ) -> Result<(), Error> {
        if stop.is_raised() {
            return Err(Error::Stopped);
        }
        // So the answer does not depend on which games this copy had before.
        bot.new_game(random.next_u64())?;
        let report = bot.choose(&mut Context::new(game, &mut random).with_stop(stop))?;
        let position = game.position();
        let Analysis { best, lines, .. } = Analysis::new(&report, position.player_count());
        *self.action = encoding.action_of(position, best.mv)?;
        *self.value = best.chance.map_or(f32::NAN, |chance| (2.0 * chance - 1.0) as f32);
        let top = lines.iter().filter_map(|line| line.score).max().unwrap_or(0) as f32;
        for line in &lines {
            let behind = line.score.map_or(0.0, |score| top - score as f32);
            self.policy[encoding.action_of(position, line.mv)?] = (-behind / SCORE_SCALE).exp();
        }
        normalize(self.policy);
        Ok(())
    }
}

/// Scales weights so that they add up to 1.
pub(crate) fn normalize(weights: &mut [f32]) {
    let total: f32 = weights.iter().sum();
    for weight in &mut *weights {
        *weight /= total;
    }
}
