//! What the levels ask about a position.

use quoridor_bot_api::{Proven, Report};
use quoridor_rules::{Move, Player, Position, Square, SquareSet, Wall, WallSet};

/// The worth of one step, in the unit of scores.
pub(crate) const STEP: i32 = 100;

/// The score of a win, less one for each ply until then.
pub(crate) const WIN: i32 = 30_000;

/// The move that wins at once, if there is one.
pub(crate) fn win_in_one(position: &Position) -> Option<Report> {
    win_among(position.pawn_moves(), position)
}

/// The one of the mover's pawn moves that wins at once, if there is one.
#[inline]
pub(crate) fn win_among(pawn_moves: SquareSet, position: &Position) -> Option<Report> {
    let home = (pawn_moves & position.goal(position.turn())).iter().next()?;
    Some(Report::new(Move::Pawn(home)).with_score(WIN - 1).with_proven(Some(Proven::Win)))
}

/// The mover's opponents, from the one who moves next.
pub(crate) fn opponents(position: &Position) -> impl Iterator<Item = Player> + use<> {
    let players = position.player_count();
    let first = position.turn().next(players);
    std::iter::successors(Some(first), move |player| Some(player.next(players)))
        .take(players.get() - 1)
}

/// The mover's pawn moves that leave the fewest steps to go, and that number.
pub(crate) fn best_steps(position: &Position) -> Option<(SquareSet, i32)> {
    let nearest = position.grid().nearest(position.pawn_moves(), position.goal(position.turn()));
    nearest.map(|(moves, steps)| (moves, steps.into()))
}

/// The player's steps to go from a square that the pawn can move to.
pub(crate) fn steps_from(position: &Position, player: Player, square: Square) -> i32 {
    position.grid().distance(square, position.goal(player)).map_or(0, i32::from)
}

/// The player's steps to go once a legal wall is placed.
pub(crate) fn steps_with(position: &Position, player: Player, wall: Wall) -> i32 {
    let grid = position.grid().with_wall(wall);
    grid.distance(position.pawn(player), position.goal(player)).map_or(0, i32::from)
}

/// One player's shortest route, kept so as to skip the walls that cannot lengthen it.
#[derive(Clone, Copy)]
pub(crate) struct KnownRoute {
    player: Player,
    pub(crate) steps: i32,
    pub(crate) cutting: WallSet,
}

impl KnownRoute {
    pub(crate) fn new(position: &Position, player: Player) -> Self {
        let route = position.route(player);
        Self { player, steps: route.steps().into(), cutting: route.cutting_walls() }
    }

    /// The steps to go once a legal wall is placed.
    pub(crate) fn steps_with(&self, position: &Position, wall: Wall) -> i32 {
        if self.cutting.contains(wall) {
            steps_with(position, self.player, wall)
        } else {
            self.steps
        }
    }
}
