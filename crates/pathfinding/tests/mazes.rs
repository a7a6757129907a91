//! The shortcuts of this crate, checked against its own flood fill on random mazes.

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
    let steps = Some(route.steps());
    assert_eq!((grid.distance(from, to), grid.distances(to).get(from)), (steps, steps));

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
                maze.step(index.index(starts.len()), step);
            } else if !open.is_empty() {
                maze.add_wall(open.iter().nth(index.index(open.len())).unwrap());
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
    assert_eq!(grid.rings(corner.into()).count(), 2);
}

#[test]
fn touching_counts_walls_and_the_border() {
    let grid = Grid::new(Size::new(5).unwrap()).with_wall("c2v".parse().unwrap());
    let [once, twice] = grid.slots_touching();
    assert_eq!(format!("{twice:?}"), "{d1h, d2h, d3h, c4v}");
    assert_eq!(
        format!("{:?}", grid.free_slots() - once),
        "{b4h, c4h, a2v, b2v, d2v, a3v, b3v, d3v}"
    );
}
