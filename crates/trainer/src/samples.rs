//! What the games teach: positions, with the value and the policy that the network should give.

use quoridor_bot_api::Random;
use quoridor_engine::training::{self, SCORE_PER_LOGIT};
use quoridor_rules::{Move, Position, Size};

use crate::record::{Ply, Record};

/// How much of a position's target comes from later in the game, and not from its own search.
const LAMBDA: f32 = 0.85;

/// The search draws its scores towards its evaluations, which makes a lead look smaller than it is.
/// So a score counts this many times.
const SCORE_GAIN: f32 = 1.15;

/// A good move that scores this much less than another gets `e` times less of the policy.
const TEMPERATURE: f32 = 25.0;

/// What the network should say about one position.
pub(crate) struct Sample {
    pub(crate) position: Position,
    /// The mover's chance of winning.
    pub(crate) chance: f32,
    /// The good moves with their shares, which sum to 1. It is empty if nobody searched here.
    pub(crate) policy: Vec<(Move, f32)>,
}

/// All positions of many games, in a shuffled order. Going through them in turn teaches more than
/// drawing them at random, which shows some again before others have been seen.
pub(crate) struct Corpus {
    games: Vec<Record>,
    /// For each game, the number of positions in it and all before it.
    ends: Vec<usize>,
    /// The mover's chance in each position.
    chances: Vec<f32>,
    /// The index of each position.
    order: Vec<usize>,
    /// Each good move that was not played: the index of its position, and its place among the good.
    siblings: Vec<(usize, usize)>,
}

impl Corpus {
    pub(crate) fn new(games: Vec<Record>, random: &mut Random) -> Self {
        let (mut ends, mut chances, mut siblings) = (Vec::new(), Vec::new(), Vec::new());
        for game in &games {
            for (index, ply) in (chances.len()..).zip(&game.plies) {
                let others = (0..ply.good.len()).filter(|&place| ply.good[place].0 != ply.played);
                siblings.extend(others.map(|place| (index, place)));
            }
            chances.extend(targets(&game.plies));
            ends.push(chances.len());
        }
        let mut order: Vec<_> = (0..chances.len()).collect();
        random.shuffle(&mut order);
        random.shuffle(&mut siblings);
        Self { games, ends, chances, order, siblings }
    }

    pub(crate) fn positions(&self) -> usize {
        self.chances.len()
    }

    /// The searched position with that number. After the last they begin again.
    pub(crate) fn searched(&self, number: usize, random: &mut Random) -> Sample {
        let (position, ply, chance) = self.ply(self.order[number % self.order.len()], random);
        let weight =
            |score: i16| ((i32::from(score) - ply.best_score()) as f32 / TEMPERATURE).exp();
        let total: f32 = ply.good.iter().map(|&(_, score)| weight(score)).sum();
        let policy = ply.good.iter().map(|&(mv, score)| (mv, weight(score) / total)).collect();
        Sample { position, chance, policy }
    }

    /// A position after a good move that was not played. Beside the game's own positions, these
    /// teach the differences between moves. In the place of a settled one it gives a searched one.
    pub(crate) fn sibling(&self, number: usize, random: &mut Random) -> Sample {
        if let Some(&(index, place)) = self.siblings.get(number % self.siblings.len().max(1)) {
            let (position, ply, chance) = self.ply(index, random);
            let (mv, score) = ply.good[place];
            let position = position.after(mv);
            if !training::is_settled(&position) {
                let loss = chance_of(ply.best_score()) - chance_of(score.into());
                let chance = 1.0 - (chance - loss).max(0.0);
                return Sample { position, chance, policy: Vec::new() };
            }
        }
        self.searched(random.below(self.positions()), random)
    }

    /// A ply with the position before it and its target, as played or mirrored.
    fn ply(&self, index: usize, random: &mut Random) -> (Position, Ply, f32) {
        let number = self.ends.partition_point(|&end| end <= index);
        let Record { opening, plies } = &self.games[number];
        let (before, rest) = plies.split_at(index + plies.len() - self.ends[number]);
        let is_mirrored = random.one_in(2);
        let seen = |mv: Move| if is_mirrored { mv.mirrored(Size::STANDARD) } else { mv };
        let mut position = Position::default();
        for mv in opening.iter().copied().chain(before.iter().map(|ply| ply.played)) {
            position.play_unchecked(seen(mv));
        }
        let good = rest[0].good.iter().map(|&(mv, score)| (seen(mv), score)).collect();
        (position, Ply { played: seen(rest[0].played), good }, self.chances[index])
    }
}

fn chance_of(score: i32) -> f32 {
    1.0 / (1.0 + (-score as f32 * SCORE_GAIN / SCORE_PER_LOGIT as f32).exp())
}

/// The temporal-difference target of each ply. It is the search's chance, corrected by how much
/// better or worse the move that was played turned out than the search had thought. Nothing is
/// passed back across a move that the search had not scored.
fn targets(plies: &[Ply]) -> Vec<f32> {
    let mut targets: Vec<_> = plies.iter().map(|ply| chance_of(ply.best_score())).collect();
    for index in (0..plies.len().saturating_sub(1)).rev() {
        if let Some(expected) = plies[index].played_score().map(chance_of) {
            let surprise = 1.0 - targets[index + 1] - expected;
            targets[index] = (targets[index] + LAMBDA * surprise).clamp(0.0, 1.0);
        }
    }
    targets
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ply(played: &str, good: &[(&str, i16)]) -> Ply {
        let good = good.iter().map(|&(mv, score)| (mv.parse().unwrap(), score)).collect();
        Ply { played: played.parse().unwrap(), good }
    }

    #[test]
    fn a_target_looks_ahead_until_a_move_explores() {
        let lost = [("e8", -30_000)];
        let game = [ply("e2", &[("e2", 0)]), ply("a1h", &lost), ply("e3", &[("e3", -30_000)])];
        let targets = targets(&game);
        assert!((targets[0] - (0.5 + LAMBDA / 2.0)).abs() < 1e-6);
        assert!(targets[1] < 1e-6);
    }

    #[test]
    fn no_position_comes_twice_before_all_have_come() {
        let plies = ["e2", "e8", "e3", "e7", "e4"].map(|mv| ply(mv, &[(mv, 0)])).to_vec();
        let random = &mut Random::new(1);
        let corpus = Corpus::new(vec![Record { opening: Vec::new(), plies }], random);
        let seen = (3..8).map(|number| corpus.searched(number, random).position);
        assert_eq!(seen.collect::<std::collections::HashSet<_>>().len(), 5);
    }

    #[test]
    fn samples_come_as_played_and_mirrored() {
        let plies = vec![ply("e8", &[("e8", 0), ("a1v", -25)])];
        let random = &mut Random::new(1);
        let game = Record { opening: vec!["d1".parse().unwrap()], plies };
        let corpus = Corpus::new(vec![game], random);
        let mut siblings: Vec<_> = (0..20).map(|number| corpus.sibling(number, random)).collect();
        siblings.sort_by_key(|sample| sample.position.to_string());
        siblings.dedup_by_key(|sample| sample.position);
        let shown = |sample: &Sample| format!("{} {:.3}", sample.position, sample.chance);
        assert_eq!(
            siblings.iter().map(shown).collect::<Vec<_>>(),
            [" / a1 / d1 e9 / 10 9 / 1 0.536", " / h1 / f1 e9 / 10 9 / 1 0.536"]
        );
        assert!((corpus.searched(0, random).policy[0].1 - 0.731).abs() < 1e-3);
    }
}
