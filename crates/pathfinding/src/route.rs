use crate::{Grid, Square, SquareSet, WallSet};

/// One shortest way from a square to a goal.
///
/// ```
/// # use quoridor_pathfinding::{Direction, Grid, Size};
/// let grid = Grid::new(Size::new(3)?);
/// let route = grid.route("b1".parse()?, grid.side(Direction::North)).unwrap();
/// assert_eq!(route.steps(), 2);
/// assert_eq!(format!("{:?}", route.path().collect::<Vec<_>>()), "[b1, b2, b3]");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Route {
    grid: Grid,
    squares: SquareSet,
    start: Square,
    steps: u8,
}

impl Route {
    /// The number of steps.
    #[inline]
    pub const fn steps(&self) -> u8 {
        self.steps
    }

    /// The squares on the route, both ends included.
    #[inline]
    pub const fn squares(&self) -> SquareSet {
        self.squares
    }

    /// The squares in the order in which they are walked, both ends included.
    pub fn path(&self) -> impl Iterator<Item = Square> + use<> {
        let (grid, mut left) = (self.grid, self.squares);
        std::iter::successors(Some(self.start), move |&square| {
            left.remove(square);
            (grid.neighbours(square.into()) & left).iter().next()
        })
    }

    /// The walls that fit on the grid and would lie across the route. No other wall can make the
    /// way longer.
    #[inline]
    pub fn cutting_walls(&self) -> WallSet {
        // A shortest route has no short cuts, so it takes every open step between its squares.
        self.grid.slots_across(self.squares)
    }
}

impl Grid {
    /// A shortest route from a square to the nearest of `to`, if there is any.
    #[inline]
    pub fn route(&self, from: Square, to: SquareSet) -> Option<Route> {
        // The distances of neighbours differ by one at most, so the distance modulo three tells
        // which of them is nearer. `phases[0]` is the class of the ring reached last.
        let (mut phases, mut steps) = ([SquareSet::EMPTY; 3], 0);
        for ring in self.rings(to) {
            phases = [phases[2] | ring, phases[0], phases[1]];
            if ring.contains(from) {
                return Some(self.descend(from, steps, phases));
            }
            steps += 1;
        }
        None
    }

    #[inline]
    fn descend(&self, start: Square, steps: u8, mut phases: [SquareSet; 3]) -> Route {
        let mut here = SquareSet::from(start).0;
        let mut squares = here;
        for _ in 0..steps {
            phases = [phases[1], phases[2], phases[0]];
            let nearer = (self.neighbours(SquareSet(here)) & phases[0]).0;
            here = nearer & nearer.wrapping_neg();
            squares |= here;
        }
        Route { grid: *self, squares: SquareSet(squares), start, steps }
    }
}
