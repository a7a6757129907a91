//! The history heuristic: a move that has caused cutoffs elsewhere is likely to cause one here.

use quoridor_rules::{Move, Player};

use crate::parameters::Parameters;
use crate::priors::Priors;

/// The value that repeated success tends to.
const LIMIT: i32 = 8192;

/// The most that one cutoff changes a value.
const MAX_CHANGE: i32 = 2048;

type Row = [i16; Move::COUNT];

pub(super) struct History {
    /// For each player: a row for each move of the opponent that it answers, then one for all.
    rows: Vec<Row>,
}

impl History {
    pub(super) fn new() -> Self {
        Self { rows: vec![[0; Move::COUNT]; 2 * (Move::COUNT + 1)] }
    }

    /// Corrects the priors of the player's answers to `last`.
    #[inline]
    pub(super) fn correct(
        &self,
        priors: &mut Priors,
        player: Player,
        last: Move,
        parameters: &Parameters,
    ) {
        let [main, continuation] = rows_of(player, last).map(|row| &self.rows[row]);
        // The upper half of a product of two 16-bit numbers takes one vector instruction.
        let [main_weight, continuation_weight] =
            [parameters.history_weight, parameters.continuation_weight]
                .map(|weight| (weight * (1 << 16) / LIMIT) as i16);
        let scaled =
            |value: i16, weight: i16| ((i32::from(value) * i32::from(weight)) >> 16) as i16;
        let bonus = |index: usize| {
            scaled(main[index], main_weight)
                .wrapping_add(scaled(continuation[index], continuation_weight))
        };
        if let Some(walls) = &mut priors.walls {
            for (index, prior) in walls.iter_mut().enumerate() {
                *prior = prior.wrapping_add(bonus(index));
            }
        }
        for (mv, prior) in priors.pawn_moves_mut() {
            *prior += bonus(mv.index());
        }
    }

    /// Rewards the player's answer to `last` by `change`, or punishes it if that is negative.
    #[inline]
    pub(super) fn update(&mut self, player: Player, last: Move, mv: Move, change: i32) {
        let change = change.clamp(-MAX_CHANGE, MAX_CHANGE);
        for row in rows_of(player, last) {
            let value = &mut self.rows[row][mv.index()];
            *value += (change - i32::from(*value) * change.abs() / LIMIT) as i16;
        }
    }
}

/// The rows of the main history and of the continuation history.
#[inline]
const fn rows_of(player: Player, last: Move) -> [usize; 2] {
    let first = player.index() % 2 * (Move::COUNT + 1);
    [first + Move::COUNT, first + last.index()]
}
