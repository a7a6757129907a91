//! The shortcuts of this crate, checked against its own flood fill on random mazes.

use std::hash::{BuildHasher, RandomState};

use proptest::prelude::*;
use proptest::sample::{Index, select};
use quoridor_pathfinding::{Direction, Grid, Maze, Size, Square, SquareSet, WallSet};

fn runners(maze: &Maze) -> impl Iterator<Item = (Square, SquareSet)> {
    let goals = maze.goals().iter().map(|&goal| maze.grid().side(goal));
    maze.runners().iter().copied().zip(goals)
}

fn open_by_flood_fill(maze: &Maze) -> WallSet {
    let passable = |grid: Grid| runners(maze).all(|(from, to)| grid.distance(from, to).is_some());
    maze.grid().free_slots().iter().filter(|&wall| passable(maze.grid().with_wall(wall))).collect()
}

fn check_route(grid: &Grid, from: Square, to: SquareSet) {
    let route = grid.route(from, to).unwrap();
    let (steps, map) = (Some(route.steps()), grid.distances(to));
    assert_eq!((grid.distance(from, to), map.get(from)), (steps, steps));

    let around = grid.neighbours(from.into());
    let least = around.iter().filter_map(|square| map.get(square)).min();
    let nearest = around.iter().filter(|&square| map.get(square) == least).collect();
    assert_eq!(grid.nearest(around, to), least.map(|least| (nearest, least)));

    let path: Vec<_> = route.path().collect();
    assert_eq!((path[0], path.len()), (from, usize::from(route.steps()) + 1));
    assert_eq!(route.squares(), path.iter().copied().collect());
    assert!(to.contains(path[path.len() - 1]));

    let walkable =
        |grid: Grid| path.windows(2).all(|s| grid.neighbours(s[0].into()).contains(s[1]));
    assert!(walkable(*grid));
    let cutting = grid.free_slots().iter().filter(|&wall| !walkable(grid.with_wall(wall)));
    assert_eq!(route.cutting_walls(), cutting.collect());
}

fn check_steps(grid: &Grid, from: Square) {
    for direction in Direction::ALL {
        let next = from.step(direction).filter(|&next| grid.squares().contains(next));
        let open = next.filter(|_| grid.wall_beside(from, direction).is_none());
        assert_eq!(grid.step(from, direction), open);
    }
    let steps = Direction::ALL.into_iter().filter_map(|direction| grid.step(from, direction));
    assert_eq!(grid.neighbours(from.into()), steps.collect());
}

proptest! {
    #[test]
    fn masks_agree_with_flood_fills(
        size in select(Size::ALL),
        starts in prop::collection::vec((any::<Index>(), select(&Direction::ALL)), 1..=4),
        events in prop::collection::vec((any::<Index>(), prop::option::of(select(&Direction::ALL))), 120),
    ) {
        let squares: Vec<_> = Grid::new(size).squares().iter().collect();
        let starts: Vec<_> = starts.iter().map(|(at, goal)| (*at.get(&squares), *goal)).collect();
        let mut maze = Maze::new(size, &starts);
        for (index, step) in events {
            let open = maze.open_slots();
            prop_assert_eq!(open, open_by_flood_fill(&maze), "{:?}", maze);
            for (from, to) in runners(&maze) {
                check_route(maze.grid(), from, to);
                check_steps(maze.grid(), from);
            }
            if let Some(step) = step {
                let runner = index.index(starts.len());
                let from = maze.runners()[runner];
                let to = maze.grid().step(from, step);
                prop_assert_eq!(maze.step(runner, step), to.is_some());
                prop_assert_eq!(maze.runners()[runner], to.unwrap_or(from));
                prop_assert_eq!(maze.occupied(), maze.runners().iter().copied().collect());
            } else if !open.is_empty() {
                let wall = open.iter().nth(index.index(open.len())).unwrap();
                let expected = maze.grid().with_wall(wall);
                maze.add_wall(wall);
                prop_assert_eq!(*maze.grid(), expected);
            }
        }
    }
}

#[test]
fn a_closed_corner_has_no_distance() {
    let walls = ["a1h", "b1v"].map(|name| name.parse().unwrap());
    let grid = walls.into_iter().fold(Grid::new(Size::STANDARD), Grid::with_wall);
    let (corner, goal) = ("a1".parse().unwrap(), grid.side(Direction::North));
    assert_eq!(grid.distance(corner, goal), None);
    assert_eq!(grid.distances(goal).get(corner), None);
    assert_eq!(grid.route(corner, goal), None);
    assert_eq!(grid.nearest(corner.into(), goal), None);
    assert_eq!(grid.rings(corner.into()).count(), 2);
}

#[test]
fn mazes_are_equal_however_they_came_about() {
    use Direction::{East, North, South};
    let maze = |start: &str, goal, steps: &[Direction], walls: &[&str]| {
        let mut maze = Maze::new(Size::STANDARD, &[(start.parse().unwrap(), goal)]);
        for &step in steps {
            assert!(maze.step(0, step));
        }
        for wall in walls {
            maze.add_wall(wall.parse().unwrap());
        }
        maze
    };
    let one = maze("f2", North, &[], &["e4h", "a1v"]);
    let same = maze("e1", North, &[North, East], &["a1v", "e4h"]);
    let other_square = maze("e2", North, &[], &["e4h", "a1v"]);
    let other_walls = maze("f2", North, &[], &["e4h"]);
    let other_goal = maze("f2", South, &[], &["e4h", "a1v"]);

    let hasher = RandomState::new();
    assert_eq!((one, hasher.hash_one(one)), (same, hasher.hash_one(same)));
    assert_ne!(one, other_goal);
    for other in [other_square, other_walls] {
        assert_ne!(one, other);
        assert_ne!(hasher.hash_one(one), hasher.hash_one(other));
    }
}
