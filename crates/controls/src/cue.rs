//! What has just happened, for a sound or a vibration.

use serde::Serialize;

use crate::{Activity, Side, Stage, View};

/// Something that is worth a short sound. See [`Controls::take_cue`](crate::Controls::take_cue).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub enum Cue {
    /// A pawn has moved.
    Step,
    /// A wall has been placed.
    Wall,
    /// An input was refused.
    Refusal,
    /// The clock of whoever moves here has got low.
    LowTime,
    /// A game has ended other than in the person's loss, or an exercise is solved.
    End,
    /// The person has lost, or has made a wrong try.
    Loss,
}

impl Cue {
    /// What the change from one view to the next is worth. Opening another board is worth none.
    pub(crate) fn between(before: &View, after: &View) -> Option<Self> {
        let (before, after) = (before.stage()?, after.stage()?);
        let is_played = matches!(after.activity, Activity::Game | Activity::Exercise);
        let is_low = |stage: &Stage| {
            let is_low = |side: &Side| side.clock.as_ref().is_some_and(|clock| clock.is_low);
            stage.sides.iter().any(|side| side.colour == after.colour && is_low(side))
        };
        let pawns = before.board.pawns.iter().zip(&after.board.pawns);
        let moved = pawns.filter(|(from, to)| from != to).count();
        let placed = after.board.walls.len().checked_sub(before.board.walls.len());
        match (moved, placed) {
            _ if before.title != after.title => None,
            _ if is_played && after.is_lost && !before.is_lost => Some(Self::Loss),
            _ if is_played && after.is_over && !before.is_over => Some(Self::End),
            _ if is_played && before.is_over => None,
            (1, Some(0)) => Some(Self::Step),
            (0, Some(1)) => Some(Self::Wall),
            _ if after.mode.is_some() && is_low(after) && !is_low(before) => Some(Self::LowTime),
            _ => None,
        }
    }
}
