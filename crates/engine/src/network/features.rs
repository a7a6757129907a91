//! What the network sees, and what its outputs stand for.

use quoridor_rules::{Move, Orientation, Player, PlayerCount, Position, Square, Wall, WallSet};

use super::threats::Threats;
use super::viewpoint::Viewpoint;
use crate::priors::{ILLEGAL, lane_masks};
use crate::routes::{MoveKind, RouteInfo, Routes, goal_of};

/// The measures of one side, as the number of values that each can take.
const SIDE_MEASURES: [usize; 16] = [32, 11, 16, 10, 21, 20, 16, 20, 4, 22, 22, 21, 24, 16, 20, 20];

/// The measures that compare the sides.
const JOINT_MEASURES: [usize; 4] = [33, 15, 33, 12];

/// Where each group of one side's squares begins.
const PAWN: usize = 0;
const CORRIDOR: usize = PAWN + Square::COUNT;
const BOTTLENECKS: usize = CORRIDOR + Square::COUNT;
const SIDE_SQUARES: usize = BOTTLENECKS + Square::COUNT;

/// The facts that draw a map of the board: its walls, then the groups of each side's squares.
pub const MAP: usize = Wall::COUNT + 2 * SIDE_SQUARES;

/// The walls on the four by four crossings around a pawn.
const NEARBY: usize = 2 * 4 * 4;

/// One side's other facts: the walls near its pawn, then the worst threat to it.
const SIDE_WALLS: usize = NEARBY + Wall::COUNT;

/// The other pawn lies from 4 files west to 8 east of the mover's, and within 8 ranks.
const OFFSET_FILES: usize = 13;
const OFFSETS: usize = OFFSET_FILES * 17;

/// The inputs that are either so or not.
pub const FACTS: usize = MAP + 2 * SIDE_WALLS + OFFSETS;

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
        let routes = RouteInfo::new(position);
        let threats = Threats::of_both(position, &routes, None);
        Self { routes, threats, viewpoint: Viewpoint::of(position) }
    }

    /// Makes them the features of the position, given those before the last move and that move.
    #[inline]
    pub(crate) fn renew(&mut self, position: &Position, origin: Option<(&Self, Move)>) {
        self.routes.renew(position, origin.map(|(before, mv)| (&before.routes, mv)));
        let same_walls = origin.filter(|(_, mv)| !matches!(mv, Move::Wall(_)));
        let known = same_walls.map(|(before, _)| &before.threats[1]);
        self.threats = Threats::of_both(position, &self.routes, known);
        self.viewpoint = Viewpoint::of(position);
    }

    /// Each player with its routes, the mover first.
    #[inline]
    fn sides(&self, position: &Position) -> [(Player, &Routes); 2] {
        let mover = position.turn();
        [(mover, &self.routes.mover), (mover.next(PlayerCount::Two), &self.routes.opponent)]
    }

    /// The inputs that are on.
    pub(crate) fn inputs(&self, position: &Position) -> Inputs {
        let mut inputs = Inputs { indices: [0; Inputs::CAPACITY], len: 0, map_len: 0 };
        self.list(position, &mut inputs);
        inputs
    }

    /// Puts the inputs that are on in the place of those in the list.
    #[inline]
    pub(crate) fn list(&self, position: &Position, inputs: &mut Inputs) {
        inputs.len = 0;
        self.list_map(position, inputs);
        inputs.map_len = inputs.len;
        self.list_other_facts(position, inputs);
        let mut next = FACTS;
        for side in 0..2 {
            inputs.add_measures(&mut next, self.side_measures(position, side), SIDE_MEASURES);
        }
        inputs.add_measures(&mut next, self.joint_measures(position), JOINT_MEASURES);
    }

    #[inline]
    fn list_map(&self, position: &Position, inputs: &mut Inputs) {
        inputs.extend(position.walls().iter().map(|wall| self.viewpoint.wall(wall)));
        let seen = self.viewpoint.squares();
        for (side, (player, routes)) in self.sides(position).into_iter().enumerate() {
            let (first, pawn) = (Wall::COUNT + side * SIDE_SQUARES, position.pawn(player));
            inputs.add(first + PAWN + seen(pawn));
            let corridor = routes.corridor - routes.bottlenecks;
            inputs.extend(corridor.iter().map(|square| first + CORRIDOR + seen(square)));
            let bottlenecks = routes.bottlenecks - pawn.into();
            inputs.extend(bottlenecks.iter().map(|square| first + BOTTLENECKS + seen(square)));
        }
    }

    #[inline]
    fn list_other_facts(&self, position: &Position, inputs: &mut Inputs) {
        let pawns = self.sides(position).map(|(player, _)| position.pawn(player));
        for (side, pawn) in pawns.into_iter().enumerate() {
            let first = MAP + side * SIDE_WALLS;
            let near = position.walls() & NEAR[pawn.index()];
            inputs.extend(near.iter().map(|wall| first + self.viewpoint.wall_near(pawn, wall)));
            if let Some(wall) = self.threats[side].worst {
                inputs.add(first + NEARBY + self.viewpoint.wall(wall));
            }
        }
        let (files, ranks) = self.viewpoint.offset(pawns[0], pawns[1]);
        inputs.add(FACTS - OFFSETS + (ranks + 8) as usize * OFFSET_FILES + (files + 4) as usize);
    }

    #[inline]
    fn side_measures(&self, position: &Position, side: usize) -> [usize; SIDE_MEASURES.len()] {
        let (sides, threats) = (self.sides(position), &self.threats[side]);
        let ((player, routes), (_, others)) = (sides[side], sides[1 - side]);
        let (goal, corridor) = (*goal_of(position, player), routes.checkered_corridor);
        let exits = self.routes.grid.neighbours(corridor) - corridor - goal;
        [
            usize::from(routes.steps),
            usize::from(position.walls_left(player)),
            usize::from(routes.furthest - routes.steps),
            (routes.region & goal).len(),
            routes.region.len() / 4,
            threats.across.len(),
            (threats.across & routes.lengthening).len(),
            usize::from(threats.detour),
            threats.closing.len(),
            threats.bypass.detour.map_or(0, |detour| 1 + usize::from(detour)),
            usize::from(threats.bypass.late_detour),
            usize::from(routes.nearer / 4),
            exits.len(),
            (routes.region - others.region).len() / 4,
            (threats.across & self.routes.touching[0]).len(),
            usize::from(routes.reach - routes.steps),
        ]
    }

    #[inline]
    fn joint_measures(&self, position: &Position) -> [usize; JOINT_MEASURES.len()] {
        let [(mover, own), (opponent, other)] = self.sides(position);
        let detours = self.threats.each_ref().map(|threats| threats.detour);
        // The difference of two numbers, as the value of a measure whose `middle` stands for 0.
        let lead =
            |more: u8, less: u8, middle: u8| usize::from((more + middle).saturating_sub(less));
        [
            lead(other.steps, own.steps, 16),
            lead(position.walls_left(mover), position.walls_left(opponent), 7),
            lead(other.steps + detours[1], own.steps + detours[0], 16),
            (own.corridor & other.corridor).len(),
        ]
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
        let Features { routes, threats, viewpoint } = self.features;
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
        let with_effect = legal & (threats[1].forcing[0] | self.preventing);
        for wall in (legal & (routes.mover.across | routes.opponent.across)) - with_effect {
            let kind = outputs[PLACES + routes.kind(wall.into()).index()];
            priors[wall.index()] = outputs[viewpoint.wall(wall)] + kind + outputs[NO_EFFECT];
        }
        for wall in with_effect {
            priors[wall.index()] = self.outputs(wall.into()).iter().map(|&it| outputs[it]).sum();
        }
        priors
    }
}

/// A list of the inputs that are on.
#[derive(Clone)]
pub(crate) struct Inputs {
    indices: [u16; Self::CAPACITY],
    len: usize,
    map_len: usize,
}

impl Inputs {
    /// A wall on each crossing, two corridors over the whole board with the walls near their pawns
    /// and their worst threats, the pawns' offset, and the measures.
    const CAPACITY: usize = Wall::COUNT / 2
        + 2 * (Square::COUNT + NEARBY / 2 + 1)
        + 1
        + 2 * SIDE_MEASURES.len()
        + JOINT_MEASURES.len();

    #[inline]
    pub(crate) fn all(&self) -> &[u16] {
        &self.indices[..self.len]
    }

    /// Those among the first [`MAP`].
    #[inline]
    pub(crate) fn of_map(&self) -> &[u16] {
        &self.indices[..self.map_len]
    }

    #[inline]
    const fn add(&mut self, input: usize) {
        self.indices[self.len] = input as u16;
        self.len += 1;
    }

    #[inline]
    fn extend(&mut self, inputs: impl Iterator<Item = usize>) {
        let mut len = self.len;
        for input in inputs {
            self.indices[len] = input as u16;
            len += 1;
        }
        self.len = len;
    }

    #[inline]
    fn add_measures<const N: usize>(
        &mut self,
        next: &mut usize,
        values: [usize; N],
        sizes: [usize; N],
    ) {
        let slots = &mut self.indices[self.len..][..N];
        for ((slot, value), size) in slots.iter_mut().zip(values).zip(sizes) {
            *slot = (*next + value.min(size - 1)) as u16;
            *next += size;
        }
        self.len += N;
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
        let mut list = features.inputs(position).all().to_vec();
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
                let before = features;
                features.renew(&position, Some((&before, mv)));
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
