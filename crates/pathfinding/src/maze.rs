use std::fmt;
use std::hash::{Hash, Hasher};

use crate::Orientation::{Horizontal, Vertical};
use crate::crossings::{self, Links};
use crate::parity::{Border, Loops, PathParity};
use crate::{Direction, Grid, Size, Square, SquareSet, Wall, WallSet};

/// A grid with up to four runners, each of which must keep a route to one side.
///
/// It keeps track of how the walls hang together, so [`Maze::open_slots`] takes no search however
/// crowded the board is. Runners are numbered from 0 in the order given, and never block each other.
///
/// ```
/// # use quoridor_pathfinding::{Direction, Maze, Size};
/// let mut maze = Maze::new(Size::STANDARD, &[("e1".parse()?, Direction::North)]);
/// maze.add_wall("d1v".parse()?);
/// maze.add_wall("f1v".parse()?);
/// let lid = "e2h".parse()?;
/// assert!(maze.grid().free_slots().contains(lid));
/// assert!(!maze.open_slots().contains(lid));
/// # Ok::<(), quoridor_pathfinding::ParseError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Maze {
    grid: Grid,
    loops: [Loops; 2],
    paths: [PathParity; 4],
    squares: [Square; 4],
    goals: [Direction; 4],
    runners: u8,
}

impl Maze {
    /// A maze without walls, given each runner's square and goal side.
    ///
    /// # Panics
    /// With more than four runners, or one off the board.
    pub fn new(size: Size, runners: &[(Square, Direction)]) -> Self {
        assert!(runners.len() <= 4, "a maze holds at most four runners");
        let mut maze = Self {
            grid: Grid::new(size),
            loops: Default::default(),
            paths: Default::default(),
            squares: [Square(0); 4],
            goals: [Direction::North; 4],
            runners: runners.len() as u8,
        };
        for (runner, &(start, goal)) in runners.iter().enumerate() {
            assert!(maze.grid.squares().contains(start), "{start} is off the board");
            maze.squares[runner] = start;
            maze.goals[runner] = goal;
            let mut square = start;
            while let Some(next) = maze.grid.step(square, goal) {
                maze.paths[runner].toggle(square, goal);
                square = next;
            }
        }
        maze
    }

    /// The board and its walls.
    #[inline]
    pub const fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Where each runner stands.
    #[inline]
    pub fn runners(&self) -> &[Square] {
        &self.squares[..self.count()]
    }

    /// The squares on which runners stand.
    #[inline]
    pub fn occupied(&self) -> SquareSet {
        match *self.runners() {
            [first, second] => SquareSet::from(first) | second.into(),
            ref runners => runners.iter().copied().collect(),
        }
    }

    /// The side that each runner must be able to reach.
    #[inline]
    pub fn goals(&self) -> &[Direction] {
        &self.goals[..self.count()]
    }

    /// The walls that fit and leave every runner a route.
    #[inline]
    pub fn open_slots(&self) -> WallSet {
        // An unused path crosses nothing, so runners can go in pairs without a loop.
        let mut closing = self.closing(0) | self.closing(1);
        if self.runners > 2 {
            closing |= self.closing(2) | self.closing(3);
        }
        self.grid.free_slots() - closing
    }

    /// Moves a runner one step, unless a wall or the edge is in the way, and tells whether it did.
    ///
    /// # Panics
    /// If there is no such runner.
    #[inline]
    pub fn step(&mut self, runner: usize, direction: Direction) -> bool {
        let from = self.runners()[runner];
        let Some(to) = self.grid.step(from, direction) else { return false };
        self.paths[runner].toggle(from, direction);
        self.squares[runner] = to;
        true
    }

    /// Adds a wall, which must be one of [`Maze::open_slots`]. After any other wall the maze's
    /// answers mean nothing, though it stays safe to use.
    #[inline]
    pub fn add_wall(&mut self, wall: Wall) {
        if self.runners > 2 { self.add_wall_for::<4>(wall) } else { self.add_wall_for::<2>(wall) }
    }

    #[inline]
    fn add_wall_for<const RUNNERS: usize>(&mut self, wall: Wall) {
        let (size, along, centre) = (self.grid.size(), wall.orientation(), wall.centre());
        let links = Links::new(self.grid.walls(), size);
        let first_end = crossings::back(centre, along);
        let second_end = crossings::forward(centre, along) & crossings::all(size);
        let paths = &mut self.paths[..RUNNERS];

        let group = if paths.iter().any(|path| path.is_cut_by(wall)) {
            let groups = [links.group(first_end), links.group(second_end)];
            for (path, &goal) in paths.iter_mut().zip(&self.goals) {
                path.avoid(wall, groups, Border::of(size, goal), size);
            }
            groups[0] | links.group(centre) | groups[1]
        } else {
            links.group(first_end | centre | second_end)
        };

        for (path, &goal) in paths.iter_mut().zip(&self.goals) {
            path.join(wall, group, Border::of(size, goal));
        }
        self.loops[0].join(group, Horizontal);
        self.loops[1].join(group, Vertical);
        self.grid = self.grid.with_wall(wall);
    }

    #[inline]
    fn count(&self) -> usize {
        usize::from(self.runners).min(4)
    }

    /// The walls that would shut the runner in, and some that do not fit anyway.
    #[inline]
    fn closing(&self, runner: usize) -> WallSet {
        let border = Border::of(self.grid.size(), self.goals[runner]);
        WallSet::from_centres(
            self.paths[runner].closing(self.loops[0], border, Horizontal),
            self.paths[runner].closing(self.loops[1], border, Vertical),
        )
    }
}

// The paths depend on the order of past moves, so they stay out of comparisons.
impl PartialEq for Maze {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.runners() == other.runners()
            && self.goals() == other.goals()
            && self.grid == other.grid
    }
}

impl Eq for Maze {}

impl Hash for Maze {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.grid.walls(), self.runners()).hash(state);
    }
}

impl fmt::Debug for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Maze")
            .field("grid", &self.grid)
            .field("runners", &self.runners())
            .field("goals", &self.goals())
            .finish_non_exhaustive()
    }
}
