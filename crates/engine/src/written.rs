//! The evaluation for boards that the network has not learnt.

use quoridor_rules::{Move, PlayerCount, Position};

use crate::evaluator::{Evaluator, NAT};
use crate::survey::{Kind, Survey};

const STEP: i32 = 100;

/// The worth of holding that many walls. The last ones count most: they keep the opponent honest.
const fn walls_worth(walls: u8) -> i32 {
    match walls {
        0 => 0,
        1 => 300,
        2 => 520,
        _ => 200 + 160 * walls as i32,
    }
}

pub(crate) struct Written;

impl Evaluator for Written {
    type View = Survey;

    fn view(&self, position: &Position) -> Survey {
        Survey::new(position)
    }

    #[inline]
    fn view_after(&self, survey: &Survey, mv: Move, next: &Position) -> Survey {
        survey.after(mv, next)
    }

    #[inline]
    fn score(&self, survey: &Survey, position: &Position) -> i32 {
        let walls = |player| walls_worth(position.walls_left(player));
        let lead = i32::from(survey.waiter.steps) - i32::from(survey.mover.steps);
        let (mover, waiter) = (position.turn(), position.turn().next(PlayerCount::Two));
        STEP * lead + STEP / 2 + walls(mover) - walls(waiter)
    }

    fn priors(&self, survey: &Survey, position: &Position, mut each: impl FnMut(Move, i32)) {
        survey.each_kind(&position.legal_moves(), |mv, kind| {
            let halves = match kind {
                Kind::Pawn { forward: true } => 0,
                Kind::Pawn { forward: false } => -4,
                Kind::Wall { harm, touches, hinders_mover } => {
                    [[-12, -9, -7], [-7, -4, -2], [-4, -2, -1]][harm][touches]
                        - i32::from(hinders_mover)
                }
            };
            each(mv, halves * NAT / 2);
        });
    }
}
