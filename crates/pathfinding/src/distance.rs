//! Flood fills: each round of shifts reaches all squares that are one step further.

use crate::{Grid, Square, SquareSet};

/// How far each square is from the nearest of some squares.
///
/// ```
/// # use quoridor_pathfinding::{Direction, Grid, Size};
/// let grid = Grid::new(Size::STANDARD);
/// let map = grid.distances(grid.side(Direction::North));
/// assert_eq!(map.get("c7".parse()?), Some(2));
/// # Ok::<(), quoridor_pathfinding::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DistanceMap([u8; Square::COUNT]);

impl DistanceMap {
    const UNREACHABLE: u8 = u8::MAX;

    /// The number of steps from that square, or `None` where there is no route.
    #[inline]
    pub const fn get(&self, square: Square) -> Option<u8> {
        match self.0[square.index()] {
            Self::UNREACHABLE => None,
            steps => Some(steps),
        }
    }
}

impl Grid {
    /// The number of steps from a square to the nearest of `to`, or `None` without a route.
    #[inline]
    pub fn distance(&self, from: Square, to: SquareSet) -> Option<u8> {
        let (mut reached, mut steps) = (SquareSet::from(from), 0);
        while (reached & to).is_empty() {
            let wider = reached | self.neighbours(reached);
            if wider == reached {
                return None;
            }
            reached = wider;
            steps += 1;
        }
        Some(steps)
    }

    /// The squares by their distance from `origin`: itself, then those one step away, and so on
    /// while there are any.
    #[inline]
    pub fn rings(&self, origin: SquareSet) -> impl Iterator<Item = SquareSet> + use<> {
        let (grid, mut seen, mut next) = (*self, origin, origin);
        std::iter::from_fn(move || {
            let ring = next;
            next = grid.neighbours(ring) - seen;
            seen |= next;
            (!ring.is_empty()).then_some(ring)
        })
    }

    /// Those of `among` that are the fewest steps from `to`, and that number. It is `None` if none
    /// of them has a route.
    ///
    /// ```
    /// # use quoridor_pathfinding::{Direction, Grid, Size, Square};
    /// let grid = Grid::new(Size::STANDARD).with_wall("e2h".parse()?);
    /// let steps = grid.neighbours("e2".parse::<Square>()?.into());
    /// let (best, left) = grid.nearest(steps, grid.side(Direction::North)).unwrap();
    /// assert_eq!((format!("{best:?}"), left), ("{d2}".into(), 7));
    /// # Ok::<(), quoridor_pathfinding::ParseError>(())
    /// ```
    #[inline]
    pub fn nearest(&self, among: SquareSet, to: SquareSet) -> Option<(SquareSet, u8)> {
        self.rings(to).map(|ring| ring & among).zip(0..).find(|(best, _)| !best.is_empty())
    }

    /// The distance of every square from the nearest of `to`.
    pub fn distances(&self, to: SquareSet) -> DistanceMap {
        let mut map = [DistanceMap::UNREACHABLE; Square::COUNT];
        for (ring, steps) in self.rings(to).zip(0..) {
            for square in ring {
                map[square.index()] = steps;
            }
        }
        DistanceMap(map)
    }
}
