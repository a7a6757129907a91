//! The evaluation for boards that the network has not learnt.

use quoridor_rules::{Move, PlayerCount, Position, Wall};

use crate::evaluator::Evaluator;
use crate::priors::{ILLEGAL, LOGIT, Priors};
use crate::routes::{MoveKind, RouteInfo};
use crate::score::STEP;

/// The worth of holding that many walls. The last ones count most: they keep the opponent honest.
const fn walls_worth(walls: u8) -> i32 {
    match walls {
        0 => 0,
        1 => 300,
        2 => 520,
        _ => 200 + 160 * walls as i32,
    }
}

pub(crate) struct HandcraftedEval;

impl Evaluator for HandcraftedEval {
    type View = RouteInfo;

    fn view(&self, position: &Position) -> RouteInfo {
        RouteInfo::new(position)
    }

    #[inline]
    fn renew(&self, info: &mut RouteInfo, position: &Position, origin: Option<(&RouteInfo, Move)>) {
        info.renew(position, origin);
    }

    #[inline]
    fn score(&self, info: &RouteInfo, position: &Position) -> i32 {
        let walls = |player| walls_worth(position.walls_left(player));
        let lead = i32::from(info.opponent.steps) - i32::from(info.mover.steps);
        let (mover, opponent) = (position.turn(), position.turn().next(PlayerCount::Two));
        STEP * lead + STEP / 2 + walls(mover) - walls(opponent)
    }

    fn priors(&self, info: &RouteInfo, position: &Position) -> Priors {
        let of_kind = |kind| {
            let half_logits = match kind {
                MoveKind::Pawn { forward: true } => 0,
                MoveKind::Pawn { forward: false } => -4,
                MoveKind::Wall { harm, touches, hinders_mover } => {
                    [[-12, -9, -7], [-7, -4, -2], [-4, -2, -1]][harm][touches]
                        - i32::from(hinders_mover)
                }
            };
            half_logits * LOGIT / 2
        };
        let mut priors = Priors::new();
        for to in position.pawn_moves() {
            priors.add_pawn_move(to, of_kind(info.kind(to.into())));
        }
        let walls = position.legal_walls();
        if !walls.is_empty() {
            let priors = priors.walls.insert([ILLEGAL; Wall::COUNT]);
            for wall in walls {
                priors[wall.index()] = of_kind(info.kind(wall.into())) as i16;
            }
        }
        priors
    }
}
