//! Where walls fit and what they touch, checked against the points that they cover.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use quoridor_pathfinding::{Grid, Orientation, Size, Wall, WallSet};

/// A wall's ends, with its middle in between. The board's corner at `a1` is `(0, 0)`.
fn points(wall: Wall) -> [(u8, u8); 3] {
    let (x, y) = (wall.file() + 1, wall.rank() + 1);
    match wall.orientation() {
        Orientation::Horizontal => [(x - 1, y), (x, y), (x + 1, y)],
        Orientation::Vertical => [(x, y - 1), (x, y), (x, y + 1)],
    }
}

/// Whether the middle of each lies on the other.
fn clash(a: Wall, b: Wall) -> bool {
    points(a).contains(&points(b)[1]) && points(b).contains(&points(a)[1])
}

fn check_slots(grid: &Grid) {
    let (walls, last) = (grid.walls(), grid.size().get());
    let names = (0..last - 1).flat_map(|file| (0..last - 1).map(move |rank| (file, rank)));
    let slots =
        names.flat_map(|(file, rank)| Orientation::ALL.map(|way| Wall::new(file, rank, way)));
    assert_eq!(grid.slots(), slots.flatten().collect());

    for wall in grid.slots() {
        let clashing: WallSet = walls.iter().filter(|&other| clash(wall, other)).collect();
        assert_eq!(grid.free_slots().contains(wall), clashing.is_empty(), "{wall} on {grid:?}");
        match grid.conflict(wall) {
            Some(other) => assert!(clashing.contains(other), "{wall} on {grid:?}"),
            None => assert!(clashing.is_empty(), "{wall} on {grid:?}"),
        }
    }

    let covered: Vec<_> = walls.iter().flat_map(points).collect();
    let taken = |&(x, y): &(u8, u8)| x % last == 0 || y % last == 0 || covered.contains(&(x, y));
    let touches = |wall| points(wall).into_iter().filter(taken).count();
    let touching = [1, 2].map(|least| {
        grid.free_slots().iter().filter(|&wall| touches(wall) >= least).collect::<WallSet>()
    });
    assert_eq!(grid.slots_touching(), touching, "{grid:?}");
}

proptest! {
    #[test]
    fn slots_agree_with_geometry(
        size in select(Size::ALL),
        choices in prop::collection::vec(any::<Index>(), 0..=24),
    ) {
        let mut grid = Grid::new(size);
        for choice in choices {
            let free: Vec<_> = grid.free_slots().iter().collect();
            if !free.is_empty() {
                grid = grid.with_wall(*choice.get(&free));
            }
        }
        check_slots(&grid);
    }
}
