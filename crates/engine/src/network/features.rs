//! What the network sees, and what its outputs stand for.

use quoridor_rules::{Move, Orientation, Player, PlayerCount, Position, Square, Wall, WallSet};

use super::threats::Threats;
use super::viewpoint::Viewpoint;
use crate::priors::{ILLEGAL, lane_masks};
use crate::routes::{MoveKind, RouteInfo, Routes};

/// The measures of one side, as the number of values that each can take.
const SIDE_MEASURES: [usize; 9] = [32, 11, 16, 10, 21, 20, 16, 20, 4];

/// The measures that compare the sides.
const JOINT_MEASURES: [usize; 3] = [33, 15, 33];

/// The walls on the four by four crossings around a pawn.
const NEARBY: usize = 2 * 4 * 4;

/// Where each group of one side's facts begins.
const PAWN: usize = 0;
const CORRIDOR: usize = PAWN + Square::COUNT;
const BOTTLENECKS: usize = CORRIDOR + Square::COUNT;
const NEAR_WALLS: usize = BOTTLENECKS + Square::COUNT;
const WORST_WALL: usize = NEAR_WALLS + NEARBY;
const SIDE_FACTS: usize = WORST_WALL + Wall::COUNT;

/// The other pawn's place, if it is within two files and two ranks.
const FACING: usize = 5 * 5;

/// The inputs that are either so or not. The walls on the board come first.
pub const FACTS: usize = Wall::COUNT + 2 * SIDE_FACTS + FACING;

/// All inputs: the facts, then for each of [`measures`] one input for each value.
pub const INPUTS: usize = FACTS + 2 * sum(&SIDE_MEASURES) + sum(&JOINT_MEASURES);

/// The value has this many heads, of which the walls in hand choose one.
pub const HEADS: usize = 4;

/// The places that a move can go to: each wall, then the twelve ways for a pawn.
const PLACES: usize = Wall::COUNT + 12;

/// A wall's effects: four classes of detour, and whether it prevents the opponent's worst wall.
const EFFECTS: usize = 4 * 2;

/// The policy's outputs. A move's prior is the sum of those for its place, its kind and its effect.
pub const POLICY: usize = PLACES + MoveKind::COUNT + EFFECTS;

/// The policy is worked out in whole blocks of 32.
pub(crate) const PADDED_POLICY: usize = POLICY.next_multiple_of(32);

/// The output for the first of the effects.
const NO_EFFECT: usize = POLICY - EFFECTS;

const fn sum(sizes: &[usize]) -> usize {
    match sizes {
        [] => 0,
        [first, rest @ ..] => *first + sum(rest),
    }
}

/// How many values each measure can take, in the order of their inputs.
#[cfg(feature = "unstable-training")]
pub fn measures() -> impl Iterator<Item = usize> {
    SIDE_MEASURES.into_iter().chain(SIDE_MEASURES).chain(JOINT_MEASURES)
}

/// The head of the value for a position.
#[inline]
pub(crate) fn head(position: &Position) -> usize {
    let mover = position.turn();
    match [mover, mover.next(PlayerCount::Two)].map(|player| position.walls_left(player)) {
        [0, _] => 0,
        [_, 0] => 1,
        [own, other] if own + other <= 8 => 2,
        _ => 3,
    }
}

/// All that is worked out about a position before the network sees it.
#[derive(Clone, Copy)]
pub(crate) struct Features {
    routes: RouteInfo,
    /// To the mover, and to the opponent.
    threats: [Threats; 2],
    viewpoint: Viewpoint,
}

impl Features {
    pub(crate) fn new(position: &Position) -> Self {
        Self::complete(position, RouteInfo::new(position), None)
    }

    /// The features of `next`, which `mv` made of the position of these.
    #[inline]
    pub(crate) fn after(&self, mv: Move, next: &Position) -> Self {
        let known = if let Move::Wall(_) = mv { None } else { Some(&self.threats[1]) };
        Self::complete(next, self.routes.after(mv, next), known)
    }

    #[inline]
    fn complete(position: &Position, routes: RouteInfo, known: Option<&Threats>) -> Self {
        let threats = Threats::of_both(position, &routes, known);
        Self { routes, threats, viewpoint: Viewpoint::of(position) }
    }

    /// Lists the inputs that are on.
    #[inline]
    pub(crate) fn list_inputs(&self, position: &Position, inputs: &mut Inputs) {
        let (mover, opponent) = (position.turn(), position.turn().next(PlayerCount::Two));
        for wall in position.walls() {
            inputs.add(self.viewpoint.wall(wall));
        }
        let mut next_measure = FACTS;
        let mut worst_steps = [0; 2];
        let sides = [(mover, &self.routes.mover), (opponent, &self.routes.opponent)];
        for (side, (player, routes)) in sides.into_iter().enumerate() {
            let threats = &self.threats[side];
            self.list_side(position, player, side, routes, inputs);
            worst_steps[side] = i32::from(routes.steps + threats.detour);
            let values = [
                usize::from(routes.steps),
                usize::from(position.walls_left(player)),
                usize::from(routes.furthest - routes.steps),
                (routes.region & position.goal(player)).len(),
                routes.region.len() / 4,
                threats.across.len(),
                (threats.across & routes.lengthening).len(),
                usize::from(threats.detour),
                threats.closing.len(),
            ];
            inputs.add_measures(&mut next_measure, values, SIDE_MEASURES);
        }
        if let (files @ -2..=2, ranks @ -2..=2) =
            self.viewpoint.offset(position.pawn(mover), position.pawn(opponent))
        {
            inputs.add(FACTS - FACING + (ranks * 5 + files + 12) as usize);
        }
        let lead = i32::from(self.routes.opponent.steps) - i32::from(self.routes.mover.steps);
        let walls =
            i32::from(position.walls_left(mover)) - i32::from(position.walls_left(opponent));
        let values = [lead + 16, walls + 7, worst_steps[1] - worst_steps[0] + 16];
        inputs.add_measures(&mut next_measure, values.map(|it| it.max(0) as usize), JOINT_MEASURES);
    }

    #[inline]
    fn list_side(
        &self,
        position: &Position,
        player: Player,
        side: usize,
        routes: &Routes,
        inputs: &mut Inputs,
    ) {
        let (first, viewpoint) = (Wall::COUNT + side * SIDE_FACTS, self.viewpoint);
        let pawn = position.pawn(player);
        inputs.add(first + PAWN + viewpoint.square(pawn));
        for square in routes.corridor - pawn.into() {
            let group = if routes.bottlenecks.contains(square) { BOTTLENECKS } else { CORRIDOR };
            inputs.add(first + group + viewpoint.square(square));
        }
        for wall in position.walls() & NEAR[pawn.index()] {
            inputs.add(first + NEAR_WALLS + viewpoint.wall_near(pawn, wall));
        }
        if let Some(wall) = self.threats[side].worst {
            inputs.add(first + WORST_WALL + viewpoint.wall(wall));
        }
    }

    /// The rows of the table of priors by pawn: for the mover's square, and for the opponent's.
    #[inline]
    pub(crate) fn pawn_rows(&self, position: &Position) -> [usize; 2] {
        let (mover, opponent) = (position.turn(), position.turn().next(PlayerCount::Two));
        let square = |player| self.viewpoint.square(position.pawn(player));
        [square(mover), Square::COUNT + square(opponent)]
    }

    /// Says which of the policy's outputs make up the prior of each move.
    #[inline]
    pub(crate) fn move_features(&self, position: &Position) -> MoveFeatures<'_> {
        MoveFeatures {
            features: self,
            pawn: position.pawn(position.turn()),
            preventing: self.threats[0].preventing(position),
        }
    }
}

pub(crate) struct MoveFeatures<'a> {
    features: &'a Features,
    pawn: Square,
    /// The walls that take the place of the worst threat to the mover.
    preventing: WallSet,
}

impl MoveFeatures<'_> {
    /// The outputs for a legal move's place, for its kind and for its effect.
    #[inline]
    pub(crate) fn outputs(&self, mv: Move) -> [usize; 3] {
        let Features { routes, threats, viewpoint } = self.features;
        let mut effect = 0;
        if let Move::Wall(wall) = mv {
            let class = threats[1].forcing.iter().filter(|walls| walls.contains(wall)).count();
            effect = 2 * class + usize::from(self.preventing.contains(wall));
        }
        [viewpoint.place(mv, self.pawn), PLACES + routes.kind(mv).index(), NO_EFFECT + effect]
    }

    /// The priors of the legal walls, given the policy's outputs.
    #[inline]
    pub(crate) fn wall_priors(
        &self,
        legal: WallSet,
        outputs: &[i16; PADDED_POLICY],
    ) -> [i16; Wall::COUNT] {
        let Features { routes, viewpoint, .. } = self.features;
        // Most walls are across nobody's corridor and have no effect. They are done a rank at a time.
        let [loose, once, twice] = [0, 1, 2].map(|touches| {
            let kind = MoveKind::Wall { harm: 0, touches, hinders_mover: false };
            outputs[PLACES + kind.index()] + outputs[NO_EFFECT]
        });
        let [is_legal, touches_once, touches_twice] =
            [legal, routes.touching[0], routes.touching[1]].map(lane_masks);
        let mut priors = [0; Wall::COUNT];
        for (rank, priors) in priors.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            let places = viewpoint.rank_of_walls(outputs, rank);
            let masks = [is_legal(rank), touches_once(rank), touches_twice(rank)];
            for (file, prior) in priors.iter_mut().enumerate() {
                let kind =
                    loose + (masks[1][file] & (once - loose)) + (masks[2][file] & (twice - once));
                *prior = (places[file] + kind) & masks[0][file] | ILLEGAL & !masks[0][file];
            }
        }
        for wall in legal & (routes.mover.across | routes.opponent.across | self.preventing) {
            priors[wall.index()] = self.outputs(wall.into()).map(|it| outputs[it]).iter().sum();
        }
        priors
    }
}

/// A list of the inputs that are on.
pub(crate) struct Inputs {
    indices: [u16; Self::CAPACITY],
    len: usize,
}

impl Inputs {
    /// More than two corridors, all walls and all measures come to.
    const CAPACITY: usize = 512;

    #[inline]
    pub(crate) const fn new() -> Self {
        Self { indices: [0; Self::CAPACITY], len: 0 }
    }

    #[inline]
    pub(crate) fn as_slice(&self) -> &[u16] {
        &self.indices[..self.len]
    }

    #[inline]
    const fn add(&mut self, input: usize) {
        self.indices[self.len % Self::CAPACITY] = input as u16;
        self.len += 1;
    }

    #[inline]
    fn add_measures<const N: usize>(
        &mut self,
        next: &mut usize,
        values: [usize; N],
        sizes: [usize; N],
    ) {
        for (value, size) in values.into_iter().zip(sizes) {
            self.add(*next + value.min(size - 1));
            *next += size;
        }
    }
}

/// For each square, the walls on the four by four crossings around it.
static NEAR: [WallSet; Square::COUNT] = {
    let mut near = [WallSet::EMPTY; Square::COUNT];
    let mut i = 0;
    while i < Square::COUNT * NEARBY {
        let square = Square::new((i / NEARBY % 9) as u8, (i / NEARBY / 9) as u8).unwrap();
        let file = (square.file() + (i % 4) as u8).wrapping_sub(2);
        let rank = (square.rank() + (i / 4 % 4) as u8).wrapping_sub(2);
        if let Some(wall) = Wall::new(file, rank, Orientation::ALL[i / 16 % 2]) {
            near[square.index()].insert(wall);
        }
        i += 1;
    }
    near
};

#[cfg(test)]
mod tests {
    use quoridor_bot_api::Random;

    use super::*;

    fn inputs(position: &Position, features: &Features) -> Vec<u16> {
        let mut inputs = Inputs::new();
        features.list_inputs(position, &mut inputs);
        let mut list = inputs.as_slice().to_vec();
        list.sort_unstable();
        list
    }

    #[test]
    fn features_that_follow_a_move_equal_those_made_afresh() {
        let mut random = Random::new(1);
        for _ in 0..20 {
            let mut position = Position::default();
            let mut features = Features::new(&position);
            for _ in 0..80 {
                let step = random.pick(position.pawn_moves()).map(Move::Pawn);
                let any = random.pick(position.legal_moves());
                let mv = if random.one_in(3) { any } else { step }.unwrap();
                position.play_unchecked(mv);
                if position.winner().is_some() {
                    break;
                }
                features = features.after(mv, &position);
                assert_eq!(
                    inputs(&position, &features),
                    inputs(&position, &Features::new(&position))
                );
            }
        }
    }

    #[test]
    fn a_position_looks_the_same_however_it_is_turned_over() {
        let seen = [
            "b3 / c4 / c3 f7 / 8 10 / 1",
            "g3 / f4 / g3 d7 / 8 10 / 1",
            "b6 / c5 / f3 c7 / 10 8 / 2",
        ]
        .map(|text| text.parse().unwrap())
        .map(|position| inputs(&position, &Features::new(&position)));
        assert_eq!(seen[0], seen[1]);
        assert_eq!(seen[0], seen[2]);
    }
}
