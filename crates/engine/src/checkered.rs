//! The board as a checkerboard, for flood fills in 64 bits.
//!
//! The squares at one distance from a pawn all have the same colour, and the 41 squares of a colour
//! fit into one word. So a step of a flood fill takes a third of the work that it does on a
//! [`SquareSet`]. The square with index `i` is bit `i / 2` of colour `i % 2`.

use std::ops::{BitAnd, BitOrAssign, Sub};

use quoridor_rules::{Direction, Grid, Orientation, Size, Square, SquareSet, Wall};

use crate::priors::WALLS;

/// Squares of one colour.
#[derive(Clone, Copy)]
pub(crate) struct Ring {
    bits: u64,
    colour: usize,
}

impl Ring {
    #[inline]
    pub(crate) const fn of(square: Square) -> Self {
        Self { bits: 1 << (square.index() / 2), colour: square.index() % 2 }
    }

    #[inline]
    pub(crate) const fn is_empty(self) -> bool {
        self.bits == 0
    }

    #[inline]
    pub(crate) const fn meets(self, set: &Checkered) -> bool {
        self.bits & set.0[self.colour] != 0
    }

    #[inline]
    pub(crate) const fn within(self, set: &Checkered) -> Self {
        Self { bits: self.bits & set.0[self.colour], ..self }
    }

    #[inline]
    pub(crate) const fn outside(self, set: &Checkered) -> Self {
        Self { bits: self.bits & !set.0[self.colour], ..self }
    }

    /// The ring if it is one square, and otherwise an empty one.
    #[inline]
    pub(crate) const fn if_single(self) -> Self {
        let is_single = self.bits & self.bits.wrapping_sub(1) == 0;
        Self { bits: if is_single { self.bits } else { 0 }, ..self }
    }
}

/// Squares of both colours.
#[derive(Clone, Copy)]
pub(crate) struct Checkered([u64; 2]);

impl Checkered {
    pub(crate) const EMPTY: Self = Self([0; 2]);

    /// The squares with a bit at their index. It is slow, and for tables.
    const fn of(squares: u128) -> Self {
        let (mut set, mut index) = (Self::EMPTY, 0);
        while squares >> index != 0 {
            set.0[index % 2] |= ((squares >> index & 1) as u64) << (index / 2);
            index += 1;
        }
        set
    }

    /// The squares along one side of a board.
    #[inline]
    pub(crate) fn side(size: Size, side: Direction) -> &'static Self {
        &Board::of(size).sides[side as usize]
    }

    #[inline]
    pub(crate) const fn len(self) -> usize {
        (self.0[0].count_ones() + self.0[1].count_ones()) as usize
    }

    #[inline]
    pub(crate) fn squares(self) -> SquareSet {
        let [even, odd] = self.0;
        let low = spread(even as u32) | spread(odd as u32) << 1;
        // Each colour has only nine bits more, so both are spread at once.
        let rest = spread((even >> 32 | odd >> 32 << 16) as u32);
        let high = rest as u32 | (rest >> 31) as u32;
        SquareSet::from_bits(u128::from(high) << 64 | u128::from(low))
    }
}

/// Moves bit `i` to bit `2 * i`.
#[inline]
const fn spread(bits: u32) -> u64 {
    let mut bits = bits as u64;
    bits = (bits | bits << 16) & 0x0000_ffff_0000_ffff;
    bits = (bits | bits << 8) & 0x00ff_00ff_00ff_00ff;
    bits = (bits | bits << 4) & 0x0f0f_0f0f_0f0f_0f0f;
    bits = (bits | bits << 2) & 0x3333_3333_3333_3333;
    (bits | bits << 1) & 0x5555_5555_5555_5555
}

impl BitAnd for Checkered {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self([self.0[0] & other.0[0], self.0[1] & other.0[1]])
    }
}

impl Sub for Checkered {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self([self.0[0] & !other.0[0], self.0[1] & !other.0[1]])
    }
}

impl BitOrAssign for Checkered {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 = [self.0[0] | other.0[0], self.0[1] | other.0[1]];
    }
}

impl BitOrAssign<Ring> for Checkered {
    #[inline]
    fn bitor_assign(&mut self, ring: Ring) {
        self.0[ring.colour] |= ring.bits;
    }
}

/// A board and its walls: for each of [`Direction::ALL`], the squares that such a step can end on.
#[derive(Clone, Copy)]
pub(crate) struct CheckeredGrid([Checkered; 4]);

/// A board without walls.
struct Board {
    grid: CheckeredGrid,
    sides: [Checkered; 4],
}

impl Board {
    const fn new(size: Size) -> Self {
        let grid = Grid::new(size);
        let (mut ends, mut sides, mut i) = ([Checkered::EMPTY; 4], [Checkered::EMPTY; 4], 0);
        while i < 4 {
            let behind = grid.side(Direction::ALL[i].opposite());
            ends[i] = Checkered::of(grid.squares().bits() & !behind.bits());
            sides[i] = Checkered::of(grid.side(Direction::ALL[i]).bits());
            i += 1;
        }
        Self { grid: CheckeredGrid(ends), sides }
    }

    #[inline]
    fn of(size: Size) -> &'static Self {
        &BOARDS[usize::from(size.get() / 2 - 1)]
    }
}

static BOARDS: [Board; 4] = [
    Board::new(Size::ALL[0]),
    Board::new(Size::ALL[1]),
    Board::new(Size::ALL[2]),
    Board::new(Size::ALL[3]),
];

/// For each wall and direction, the squares that it keeps such a step from ending on.
static BLOCKED: [[Checkered; 4]; Wall::COUNT] = {
    let (mut blocked, mut i) = ([[Checkered::EMPTY; 4]; Wall::COUNT], 0);
    while i < Wall::COUNT {
        let corner = 1 << WALLS[i].square().index();
        let (pair, step, forward, back) = match WALLS[i].orientation() {
            Orientation::Horizontal => {
                (corner | corner << 1, 9, Direction::North, Direction::South)
            }
            Orientation::Vertical => (corner | corner << 9, 1, Direction::East, Direction::West),
        };
        blocked[i][forward as usize] = Checkered::of(pair << step);
        blocked[i][back as usize] = Checkered::of(pair);
        i += 1;
    }
    blocked
};

impl CheckeredGrid {
    #[inline]
    pub(crate) fn new(grid: &Grid) -> Self {
        grid.walls().iter().fold(Board::of(grid.size()).grid, Self::with_wall)
    }

    #[inline]
    pub(crate) fn with_wall(mut self, wall: Wall) -> Self {
        for (ends, &blocked) in self.0.iter_mut().zip(&BLOCKED[wall.index()]) {
            *ends = *ends - blocked;
        }
        self
    }

    /// The squares that are one step from the ring.
    #[inline]
    pub(crate) fn next_ring(&self, ring: Ring) -> Ring {
        // From either colour, this is where a step to the east ends.
        let (moved, colour) = (ring.bits << ring.colour, ring.colour ^ 1);
        let [north, east, south, west] = &self.0;
        let along = moved << 4 & north.0[colour] | moved >> 5 & south.0[colour];
        let across = moved & east.0[colour] | moved >> 1 & west.0[colour];
        Ring { bits: along | across, colour }
    }

    /// The squares that are one step from any of these.
    #[inline]
    pub(crate) fn neighbours(&self, squares: Checkered) -> Checkered {
        let from = |colour: usize| self.next_ring(Ring { bits: squares.0[colour], colour }).bits;
        Checkered([from(1), from(0)])
    }

    /// The steps to the nearest of `to`: from a square that is one of `among`, or `None` without a
    /// route, and from the furthest of `among` that has a route.
    #[inline]
    pub(crate) fn distances(
        &self,
        from: Square,
        among: Checkered,
        to: &Checkered,
    ) -> (Option<u8>, u8) {
        // The flood starts on both colours. With the square's first, their order is not known when
        // compiling, which keeps the loop from becoming vector code that is slower.
        let from = Ring::of(from);
        let colours = [from.colour, from.colour ^ 1];
        let (mut rings, mut left) = (colours.map(|it| to.0[it]), colours.map(|it| among.0[it]));
        let (mut reached, mut distance, mut steps, mut furthest) = (rings, 0, 0, 0);
        loop {
            if (rings[0] & left[0]) | (rings[1] & left[1]) != 0 {
                furthest = distance;
            }
            left = [left[0] & !rings[0], left[1] & !rings[1]];
            steps += u8::from(left[0] & from.bits != 0);
            if left[0] | left[1] == 0 || rings[0] | rings[1] == 0 {
                return ((left[0] & from.bits == 0).then_some(steps), furthest);
            }
            let next = |i: usize| self.next_ring(Ring { bits: rings[i], colour: colours[i] }).bits;
            rings = [next(1) & !reached[0], next(0) & !reached[1]];
            reached = [reached[0] | rings[0], reached[1] | rings[1]];
            distance += 1;
        }
    }

    /// The steps from a square to the nearest of `to`, or `None` without a route.
    #[inline]
    pub(crate) fn distance(&self, from: Square, to: &Checkered) -> Option<u8> {
        let (mut ring, mut previous, mut steps) = (Ring::of(from), 0, 0);
        while !ring.meets(to) {
            let next = self.next_ring(ring);
            (ring, previous) = (Ring { bits: next.bits & !previous, ..next }, ring.bits);
            if ring.is_empty() {
                return None;
            }
            steps += 1;
        }
        Some(steps)
    }
}

#[cfg(test)]
mod tests {
    use quoridor_bot_api::Random;

    use super::*;

    #[test]
    fn steps_and_distances_are_those_of_the_grid() {
        let mut random = Random::new(1);
        for &size in Size::ALL.iter().cycle().take(20) {
            let mut grid = Grid::new(size);
            while let Some(wall) = random.pick(grid.free_slots()) {
                let checkered = CheckeredGrid::new(&grid).with_wall(wall);
                grid = grid.with_wall(wall);
                for (square, side) in grid.squares().iter().zip(Direction::ALL.into_iter().cycle())
                {
                    let mut set = *Checkered::side(size, side);
                    let steps = checkered.distance(square, &set);
                    assert_eq!(steps, grid.distance(square, grid.side(side)), "{grid:?}");
                    let (goal, far) = (set, grid.side(side.opposite()) | square.into());
                    let furthest = far.iter().filter_map(|it| grid.distance(it, grid.side(side)));
                    assert_eq!(
                        checkered.distances(square, Checkered::of(far.bits()), &goal),
                        (steps, furthest.max().unwrap_or(0))
                    );
                    set |= Ring::of(square);
                    let expected = grid.neighbours(grid.side(side) | square.into());
                    assert_eq!(checkered.neighbours(set).squares(), expected, "{grid:?}");
                }
            }
        }
    }
}
