use std::fmt;

use crate::Orientation::{Horizontal, Vertical};
use crate::square::STRIDE;
use crate::{Direction, Size, Square, SquareSet, Wall, WallSet, crossings};

/// A board and the walls on it.
///
/// ```
/// # use quoridor_pathfinding::{Direction, Grid, Size};
/// let wall = "e3h".parse()?;
/// let grid = Grid::new(Size::STANDARD).with_wall(wall);
/// assert_eq!(grid.wall_beside("f3".parse()?, Direction::North), Some(wall));
/// assert_eq!(grid.conflict("f3h".parse()?), Some(wall));
/// # Ok::<(), quoridor_pathfinding::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Grid {
    /// The squares from which one can step north.
    north: u128,
    /// The squares from which one can step east.
    east: u128,
    walls: WallSet,
    size: Size,
}

/// The first `files` squares of each of the first `ranks` ranks.
const fn block(files: u8, ranks: u8) -> u128 {
    if ranks == 0 { 0 } else { block(files, ranks - 1) << STRIDE | ((1 << files) - 1) }
}

/// The squares along each side, in the order of [`Direction::ALL`].
const fn sides(n: u8) -> [u128; 4] {
    let (rank, file) = (block(n, 1), block(1, n));
    [rank << (STRIDE * (n - 1)), file << (n - 1), rank, file]
}

/// What a step in each direction adds to a square's index, in the order of [`Direction::ALL`].
const OFFSETS: [i8; 4] = [STRIDE as i8, 1, -(STRIDE as i8), -1];

static SIDES: [[u128; 4]; 4] = [sides(3), sides(5), sides(7), sides(9)];

/// The steps north and east that each wall blocks.
static BLOCKED: [[u128; 2]; Wall::COUNT] = {
    let mut table = [[0; 2]; Wall::COUNT];
    let mut index = 0;
    while index < Wall::COUNT {
        let wall = Wall(index as u8);
        table[index] = match wall.orientation() {
            Horizontal => [block(2, 1) << wall.square().0, 0],
            Vertical => [0, block(1, 2) << wall.square().0],
        };
        index += 1;
    }
    table
};

impl Grid {
    /// A board without walls.
    pub const fn new(size: Size) -> Self {
        let n = size.get();
        Self { north: block(n, n - 1), east: block(n - 1, n), walls: WallSet::EMPTY, size }
    }

    /// The size of the board.
    #[inline]
    pub const fn size(&self) -> Size {
        self.size
    }

    /// Every square of the board.
    #[inline]
    pub const fn squares(&self) -> SquareSet {
        static ALL: [u128; 4] = [block(3, 3), block(5, 5), block(7, 7), block(9, 9)];
        SquareSet(ALL[self.size.index()])
    }

    /// The squares along one side of the board.
    #[inline]
    pub const fn side(&self, side: Direction) -> SquareSet {
        SquareSet(SIDES[self.size.index()][side as usize])
    }

    /// The walls on the board.
    #[inline]
    pub const fn walls(&self) -> WallSet {
        self.walls
    }

    /// Every wall that lies wholly on a board of this size.
    #[inline]
    pub const fn slots(&self) -> WallSet {
        WallSet::from_centres(crossings::all(self.size), crossings::all(self.size))
    }

    /// The walls that fit: on the board, and neither overlapping nor crossing another.
    #[inline]
    pub const fn free_slots(&self) -> WallSet {
        let (horizontal, vertical) = (self.walls.centres(Horizontal), self.walls.centres(Vertical));
        let all = crossings::all(self.size);
        WallSet::from_centres(
            all & !(crossings::widen(horizontal, Horizontal) | vertical),
            all & !(crossings::widen(vertical, Vertical) | horizontal),
        )
    }

    /// The walls that fit and would block a step from one of these squares to another.
    #[inline]
    pub fn slots_across(&self, squares: SquareSet) -> WallSet {
        let north = squares.0 & squares.0 >> STRIDE & self.north;
        let east = squares.0 & squares.0 >> 1 & self.east;
        let horizontal = crossings::north_east_of(north | north >> 1);
        let vertical = crossings::north_east_of(east | east >> STRIDE);
        WallSet::from_centres(horizontal, vertical) & self.free_slots()
    }

    /// The walls that fit and would touch other walls or the border: first those that do so with
    /// at least one of their three points (the middle and the ends), then with at least two.
    ///
    /// This is an input of the Expert's network, and not part of the interface.
    #[doc(hidden)]
    #[inline]
    pub fn slots_touching(&self) -> [WallSet; 2] {
        let all = crossings::all(self.size);
        let covered = crossings::widen(self.walls.centres(Horizontal), Horizontal)
            | crossings::widen(self.walls.centres(Vertical), Vertical);
        let clear = all & !covered;
        let [horizontal, vertical] = [Horizontal, Vertical].map(|along| {
            let ends = [!crossings::forward(clear, along), !crossings::back(clear, along)];
            [ends[0] | covered | ends[1], ends[0] & ends[1] | covered & (ends[0] | ends[1])]
        });
        [0, 1].map(|i| WallSet::from_centres(horizontal[i], vertical[i]) & self.free_slots())
    }

    /// A wall on the board that `wall` would overlap or cross.
    pub fn conflict(&self, wall: Wall) -> Option<Wall> {
        let alone = Self::new(Size::STANDARD).with_wall(wall);
        (self.walls - alone.free_slots()).iter().next()
    }

    /// The grid with one more wall, which should be one of [`Grid::free_slots`]. Any other blocks
    /// its steps all the same.
    #[inline]
    #[must_use]
    pub const fn with_wall(mut self, wall: Wall) -> Self {
        let [north, east] = BLOCKED[wall.index()];
        self.north &= !north;
        self.east &= !east;
        self.walls.insert(wall);
        self
    }

    /// The square one step away, unless a wall or the edge is in between.
    #[inline]
    pub const fn step(&self, from: Square, direction: Direction) -> Option<Square> {
        // Tables, since a branch on the direction would often be mispredicted.
        let open = [self.north, self.east, self.north << STRIDE, self.east << 1];
        let to = from.0.wrapping_add_signed(OFFSETS[direction as usize]);
        if SquareSet(open[direction as usize]).contains(from) { Some(Square(to)) } else { None }
    }

    /// The wall that runs along one side of a square.
    pub fn wall_beside(&self, square: Square, side: Direction) -> Option<Wall> {
        let walls = match crossings::blocking(square, side) {
            (Horizontal, [first, second]) => WallSet::from_centres(first | second, 0),
            (Vertical, [first, second]) => WallSet::from_centres(0, first | second),
        };
        (self.walls & walls).iter().next()
    }

    /// The squares that are one step from any of these.
    #[inline]
    pub const fn neighbours(&self, squares: SquareSet) -> SquareSet {
        let from = squares.0;
        let along = (from & self.north) << STRIDE | from >> STRIDE & self.north;
        let across = (from & self.east) << 1 | from >> 1 & self.east;
        SquareSet(along | across)
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { size, walls, .. } = self;
        f.debug_struct("Grid").field("size", size).field("walls", walls).finish()
    }
}
