//! Squares, walls and sizes as text, and turning things round.

use quoridor_pathfinding::Orientation::{Horizontal, Vertical};
use quoridor_pathfinding::{Direction, Grid, ParseError, Size, Square, Wall};

#[test]
fn names_are_a_file_and_a_rank() {
    for (name, file, rank) in [("a1", 0, 0), ("c7", 2, 6), ("i9", 8, 8)] {
        let square = Square::new(file, rank).unwrap();
        assert_eq!(name.parse(), Ok(square));
        assert_eq!(format!("{square} {square:?}"), format!("{name} {name}"));
    }
    for (name, file, rank, way) in [("a1h", 0, 0, Horizontal), ("c7v", 2, 6, Vertical)] {
        let wall = Wall::new(file, rank, way).unwrap();
        assert_eq!(name.parse(), Ok(wall));
        assert_eq!(format!("{wall} {wall:?}"), format!("{name} {name}"));
    }
}

#[test]
fn names_are_read_strictly() {
    use ParseError::*;
    for (name, as_square, as_wall) in [
        ("", Err(Shape), Err(Shape)),
        ("E2", Err(Shape), Err(Shape)),
        ("ee", Err(Shape), Err(Shape)),
        ("22", Err(Shape), Err(Shape)),
        ("e0", Err(NoSuchSquare), Err(NoSuchWall)),
        ("j1", Err(NoSuchSquare), Err(NoSuchWall)),
        ("i1", Ok(()), Err(NoSuchWall)),
        ("a9", Ok(()), Err(NoSuchWall)),
        ("h8", Ok(()), Ok(())),
    ] {
        assert_eq!(name.parse::<Square>().map(drop), as_square, "{name}");
        assert_eq!(format!("{name}h").parse::<Wall>().map(drop), as_wall, "{name}h");
    }
}

#[test]
fn a_size_is_one_odd_digit() {
    for &size in Size::ALL {
        assert_eq!(size.to_string().parse(), Ok(size));
    }
    for text in ["", "1", "4", "11", "09", "+9", "9 "] {
        assert!(text.parse::<Size>().is_err(), "{text}");
    }
}

#[test]
fn a_rotated_wall_keeps_its_centre() {
    assert_eq!(Horizontal.rotated(), Vertical);
    for wall in Grid::new(Size::STANDARD).slots() {
        let rotated = Wall::new(wall.file(), wall.rank(), wall.orientation().rotated());
        assert_eq!(Some(wall.rotated()), rotated);
    }
}

#[test]
fn the_opposite_direction_leads_back() {
    let from: Square = "e5".parse().unwrap();
    for direction in Direction::ALL {
        assert_eq!(from.step(direction).unwrap().step(direction.opposite()), Some(from));
    }
}
