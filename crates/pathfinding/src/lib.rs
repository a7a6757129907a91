//! A square grid with walls: who can get where, how far it is, and which walls are in the way.
//!
//! A [`Grid`] answers the questions, in sets of squares and of walls. Grids, sets and routes are
//! `Copy`, and nothing allocates.
//!
//! ```
//! use quoridor_pathfinding::{Direction, Grid, Size};
//!
//! let grid = Grid::new(Size::STANDARD);
//! let (start, goal) = ("e1".parse()?, grid.side(Direction::North));
//! assert_eq!(grid.distance(start, goal), Some(8));
//!
//! let wall = "e4h".parse()?;
//! assert!(grid.route(start, goal).unwrap().cutting_walls().contains(wall));
//! assert_eq!(grid.with_wall(wall).distance(start, goal), Some(9));
//! # Ok::<(), quoridor_pathfinding::ParseError>(())
//! ```
//!
//! The order in which a set yields its members, and which of several shortest routes is chosen,
//! may change between versions.

mod crossings;
mod direction;
mod distance;
mod grid;
mod maze;
mod parity;
mod parse;
mod route;
mod set;
mod size;
mod square;
mod wall;

pub use direction::Direction;
pub use distance::DistanceMap;
pub use grid::Grid;
// For `quoridor-rules` alone, which requires this exact version: not part of the interface.
#[doc(hidden)]
pub use maze::Maze;
pub use parse::ParseError;
pub use route::Route;
pub use set::{SquareIter, SquareSet, WallIter, WallSet};
pub use size::{Size, SizeError};
pub use square::Square;
pub use wall::{Orientation, Wall};
