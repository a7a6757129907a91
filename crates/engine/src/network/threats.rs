//! What the opponent's next wall could do to a player's routes.

use quoridor_rules::{Player, PlayerCount, Position, Wall, WallSet};

use crate::routes::{RouteInfo, Routes};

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
}

impl Threats {
    const NONE: Self = Self {
        across: WallSet::EMPTY,
        closing: WallSet::EMPTY,
        forcing: [WallSet::EMPTY; DETOUR_CLASSES.len()],
        detour: 0,
        worst: None,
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
                _ => Self::new(position, player, routes, across, across & info.touching[1]),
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
        closing: WallSet,
    ) -> Self {
        let mut threats = Self { across, closing, ..Self::NONE };
        let (pawn, goal) = (position.pawn(player), position.goal(player));
        for wall in closing {
            let steps = position.grid().with_wall(wall).distance(pawn, goal);
            let detour = steps.map_or(0, |steps| steps - routes.steps);
            for (walls, least) in threats.forcing.iter_mut().zip(DETOUR_CLASSES) {
                if detour >= least {
                    walls.insert(wall);
                }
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
