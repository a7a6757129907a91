//! The order in which a node's moves are tried.

use quoridor_rules::{Move, Wall};

use crate::priors::{ILLEGAL, LOGIT, MAX_PRIOR, Priors, WALLS};

/// The most moves that a position of two players can have.
const MAX_MOVES: usize = Wall::COUNT + 5;

/// Every legal move's prior is above this.
const BELOW_ALL: i32 = (ILLEGAL as i32 - MAX_PRIOR) / 2;

/// Hands out moves from the highest prior down. It sorts no further than it is asked to.
pub(super) struct MovePicker {
    priors: Priors,
    best_prior: i32,
    /// Moves have been admitted down to this prior.
    least_prior: i32,
    /// The admitted moves that have not been handed out.
    waiting: [(Move, i16); MAX_MOVES + 1],
    len: usize,
}

impl MovePicker {
    #[inline]
    pub(super) fn new(priors: Priors) -> Self {
        let of_walls = priors.walls.as_ref().and_then(|walls| walls.iter().copied().max());
        let of_pawn = priors.pawn_moves().iter().map(|&(_, prior)| prior).max();
        let best_prior = of_walls.max(of_pawn).map_or(0, i32::from);
        let waiting = [(Move::Wall(WALLS[0]), 0); MAX_MOVES + 1];
        Self { priors, best_prior, least_prior: i16::MAX.into(), waiting, len: 0 }
    }

    /// Makes the moves available whose prior lies at most `range` below the best.
    #[inline]
    pub(super) fn admit(&mut self, range: i32) {
        let least = self.best_prior.saturating_sub(range).max(BELOW_ALL);
        let new = least as i16..self.least_prior as i16;
        self.least_prior = least;
        let mut add = |mv, prior| {
            self.waiting[self.len] = (mv, prior);
            self.len += usize::from(new.contains(&prior));
        };
        if let Some(walls) = &self.priors.walls {
            for (priors, walls) in walls.as_chunks::<8>().0.iter().zip(WALLS.as_chunks::<8>().0) {
                if priors.iter().copied().fold(i16::MIN, i16::max) >= new.start {
                    for (&prior, &wall) in priors.iter().zip(walls) {
                        add(Move::Wall(wall), prior);
                    }
                }
            }
        }
        for &(mv, prior) in self.priors.pawn_moves() {
            add(mv, prior);
        }
    }

    /// The next available move, and how far its prior lies below the best.
    #[inline]
    pub(super) fn next(&mut self) -> Option<(Move, i32)> {
        let best = (0..self.len).max_by_key(|&index| self.waiting[index].1)?;
        let (mv, prior) = self.waiting[best];
        self.len -= 1;
        self.waiting[best] = self.waiting[self.len];
        Some((mv, self.best_prior - i32::from(prior)))
    }

    /// How widely the priors are spread over the available moves: the logarithm of their joint
    /// chance over that of the best, in the unit of a prior. It is 0 if there is one move.
    #[inline]
    pub(super) fn breadth(&self) -> i32 {
        // Powers and logarithms of 2 are taken as straight between whole numbers.
        const HALVING: u32 = 177;
        const ONE: u32 = 1 << 16;
        let chance = |&(_, prior): &(Move, i16)| {
            let gap = (self.best_prior - i32::from(prior)).min(16 * LOGIT) as u32;
            (ONE - gap % HALVING * (ONE / 2 / HALVING)) >> (gap / HALVING)
        };
        let sum = self.waiting[..self.len].iter().map(chance).sum::<u32>().max(ONE);
        let doublings = (sum / ONE).ilog2();
        (doublings * HALVING + ((sum >> doublings) - ONE) * HALVING / ONE) as i32
    }

    /// The available moves that have not been handed out, in no order.
    #[inline]
    pub(super) fn waiting(&self) -> impl Iterator<Item = Move> {
        self.waiting[..self.len].iter().map(|&(mv, _)| mv)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_breadth_is_near_the_logarithm_of_the_joint_chance() {
        for gaps in [&[0][..], &[0, 0], &[0, 256], &[0, 90, 300, 700, 9000], &[0; 5]] {
            let mut priors = Priors::new();
            for (wall, gap) in WALLS.iter().zip(gaps) {
                priors.add_pawn_move(wall.square(), 50 - gap);
            }
            let mut picker = MovePicker::new(priors);
            picker.admit(i32::MAX);
            let chance: f64 = gaps.iter().map(|&gap| (-f64::from(gap) / 256.0).exp()).sum();
            assert!((f64::from(picker.breadth()) - 256.0 * chance.ln()).abs() < 20.0, "{gaps:?}");
        }
    }
}
