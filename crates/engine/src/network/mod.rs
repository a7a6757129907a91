//! The learned evaluation for the standard board: one wide layer, shared by a value and a policy.

// The trainer sees some of these items, through `training`.
#![cfg_attr(not(feature = "unstable-training"), allow(unreachable_pub))]

pub(crate) mod features;
mod kernels;
pub(crate) mod weights;

use quoridor_rules::{Move, Player, PlayerCount, Position, Setup, Square, Wall};

use self::features::{Active, PLACES, Viewpoint};
use self::kernels::Row;
pub use self::weights::Network;
use self::weights::{VALUE_SCALE, WEIGHT_BITS};
use crate::evaluator::Evaluator;
use crate::survey::Survey;

/// The width of the first layer.
pub const HIDDEN: usize = 128;

/// The width of the layer between the first and the value.
pub const SECOND: usize = 32;

/// The score at which the odds of winning are `e` to one.
pub const SCORE_PER_LOGIT: i32 = 200;

pub(crate) struct View {
    survey: Survey,
    /// The first layer's bias and the rows of the walls on the board, as each player sees them.
    walls: [Row; 2],
    hidden: Row,
}

impl Network {
    /// Whether the position is like those that the network has learnt from.
    pub(crate) fn knows(position: &Position) -> bool {
        let standard = Setup::STANDARD;
        (position.size(), position.player_count()) == (standard.size(), standard.player_count())
            && position.players().all(|player| position.walls_left(player) <= standard.walls())
    }

    #[inline]
    fn add_wall(&self, sums: &mut [Row; 2], wall: Wall) {
        for (sums, player) in sums.iter_mut().zip([Player::One, Player::Two]) {
            let row = &self.inputs[Viewpoint(player).wall(wall)];
            for (sum, weight) in sums.0.iter_mut().zip(&row.0) {
                *sum = sum.wrapping_add(*weight);
            }
        }
    }

    #[inline]
    fn complete(&self, position: &Position, survey: Survey, walls: [Row; 2]) -> View {
        let start = &walls[position.turn().index() % 2];
        let hidden =
            kernels::activate(start, &self.inputs, Active::new(position, &survey).inputs());
        View { survey, walls, hidden }
    }
}

impl Evaluator for Network {
    type View = View;

    fn view(&self, position: &Position) -> View {
        let mut walls = [self.bias; 2];
        for wall in position.walls() {
            self.add_wall(&mut walls, wall);
        }
        self.complete(position, Survey::new(position), walls)
    }

    #[inline]
    fn view_after(&self, view: &View, mv: Move, next: &Position) -> View {
        let mut walls = view.walls;
        if let Move::Wall(wall) = mv {
            self.add_wall(&mut walls, wall);
        }
        self.complete(next, view.survey.after(mv, next), walls)
    }

    #[inline]
    fn score(&self, view: &View, _: &Position) -> i32 {
        let second =
            self.second.apply(&view.hidden).map(|sum| sum.clamp(0, i16::MAX.into()) as i16);
        let products = second.iter().zip(&self.value).map(|(&a, &b)| i32::from(a) * i32::from(b));
        let logit =
            (products.fold(0, i32::wrapping_add) >> WEIGHT_BITS) + i32::from(self.value_bias);
        logit * SCORE_PER_LOGIT / VALUE_SCALE
    }

    #[inline]
    fn priors(&self, view: &View, position: &Position, mut each: impl FnMut(Move, i32)) {
        let (mover, moves) = (position.turn(), position.legal_moves());
        let (viewpoint, pawn) = (Viewpoint(mover), position.pawn(mover));
        let mut outputs = self.policy.apply(&view.hidden);
        let other = position.pawn(mover.next(PlayerCount::Two));
        for row in [viewpoint.square(pawn), Square::COUNT + viewpoint.square(other)] {
            for (output, &bonus) in outputs.iter_mut().zip(&self.by_pawn[row]) {
                *output += i32::from(bonus);
            }
        }
        view.survey.each_kind(&moves, |mv, kind| {
            each(mv, outputs[viewpoint.place(mv, pawn)] + outputs[PLACES + kind.index()]);
        });
    }
}
