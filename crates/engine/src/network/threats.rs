//! What the opponent's next wall could do to a player's routes.

use quoridor_rules::{Player, PlayerCount, Position, Square, Wall, WallSet};

use crate::checkered::{Checkered, CheckeredGrid};
use crate::routes::{RouteInfo, Routes, goal_of};

/// A wall's detour is classed by how many of these it reaches.
const DETOUR_CLASSES: [u8; 3] = [2, 4, 7];

#[derive(Clone, Copy)]
pub(crate) struct Threats {
    /// The legal walls across the corridor.
    pub(crate) across: WallSet,
    /// Those of them that close a gap, by touching walls or the border twice.
    pub(crate) closing: WallSet,
    /// For each class of detour, the closing walls that force at least that.
    pub(crate) forcing: [WallSet; DETOUR_CLASSES.len()],
    /// The most steps that a closing wall adds, and that wall.
    pub(crate) detour: u8,
    pub(crate) worst: Option<Wall>,
    pub(crate) bypass: Bypass,
}

/// The way home if all walls stood that close a gap, or that touch something and cut a bottleneck.
/// It says what several walls could do, for the price of one flood fill.
#[derive(Clone, Copy)]
pub(crate) struct Bypass {
    /// The steps that it adds, if there is such a way.
    pub(crate) detour: Option<u8>,
    /// The most that it adds to today's steps from any square of the corridor. A wall does most
    /// harm once the pawn has walked up to it.
    pub(crate) late_detour: u8,
}

impl Bypass {
    const DIRECT: Self = Self { detour: Some(0), late_detour: 0 };

    #[inline]
    fn new(grid: &CheckeredGrid, pawn: Square, goal: &Checkered, routes: &Routes) -> Self {
        let (steps, furthest) = grid.distances(pawn, routes.checkered_corridor, goal);
        Self {
            detour: steps.map(|steps| steps - routes.steps),
            late_detour: furthest.saturating_sub(routes.steps),
        }
    }
}

impl Threats {
    const NONE: Self = Self {
        across: WallSet::EMPTY,
        closing: WallSet::EMPTY,
        forcing: [WallSet::EMPTY; DETOUR_CLASSES.len()],
        detour: 0,
        worst: None,
        bypass: Bypass::DIRECT,
    };

    /// The threats to the mover and to the opponent. `known` are those to the mover before the
    /// opponent's last move, if that was a pawn's.
    #[inline]
    pub(crate) fn of_both(
        position: &Position,
        info: &RouteInfo,
        known: Option<&Self>,
    ) -> [Self; 2] {
        let (mover, legal) = (position.turn(), position.open_slots());
        let opponent = mover.next(PlayerCount::Two);
        let of = |player: Player, routes: &Routes, known: Option<&Self>| {
            if position.walls_left(player.next(PlayerCount::Two)) == 0 {
                return Self::NONE;
            }
            let across = routes.across & legal;
            match known {
                Some(known) if known.across == across => *known,
                _ => Self::new(position, player, routes, across, info),
            }
        };
        [of(mover, &info.mover, known), of(opponent, &info.opponent, None)]
    }

    #[inline]
    fn new(
        position: &Position,
        player: Player,
        routes: &Routes,
        across: WallSet,
        info: &RouteInfo,
    ) -> Self {
        let (pawn, goal) = (position.pawn(player), goal_of(position, player));
        let closing = across & info.touching[1];
        let mut threats = Self { across, closing, ..Self::NONE };
        let harmful = closing | (across & routes.lengthening & info.touching[0]);
        if !harmful.is_empty() {
            let grid = harmful.iter().fold(info.grid, CheckeredGrid::with_wall);
            threats.bypass = Bypass::new(&grid, pawn, goal, routes);
        }
        // No wall does more harm alone than all do together.
        if threats.bypass.detour == Some(0) {
            return threats;
        }
        for wall in closing {
            let steps = info.grid.with_wall(wall).distance(pawn, goal);
            let detour = steps.map_or(0, |steps| steps - routes.steps);
            for (walls, least) in threats.forcing.iter_mut().zip(DETOUR_CLASSES) {
                *walls |= if detour >= least { wall.into() } else { WallSet::EMPTY };
            }
            if detour > threats.detour {
                threats.detour = detour;
                threats.worst = Some(wall);
            }
        }
        threats
    }

    /// The walls that would take the place of the worst one, if that is worth preventing.
    #[inline]
    pub(crate) fn preventing(&self, position: &Position) -> WallSet {
        match self.worst {
            Some(worst) if self.detour >= DETOUR_CLASSES[0] => {
                position.grid().free_slots() - position.grid().with_wall(worst).free_slots()
            }
            _ => WallSet::EMPTY,
        }
    }
}
