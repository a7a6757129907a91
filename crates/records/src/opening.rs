//! The named openings.

use quoridor_rules::{Game, Move, Player, Setup, Square, Wall};

/// Names and moves for player 1 opening, the more exact first. `?` is any move, and `|` gives a choice.
const OPENINGS: [(&str, &str); 7] = [
    ("Reed, countered", "c6h a6h f6h h6h"),
    ("Reed", "c6h ? f6h"),
    ("Shiller", "e2 e8 e3 e7 e4 e6 c1v|d1v"),
    ("Standard", "e2 e8 e3 e7 e4 e6 d3h"),
    ("Stonewall", "e2 e8 e3 e7 d2h"),
    ("Sidewall", "e2 e8 d7v"),
    ("Shatranj", "d1v"),
];

/// The name of a standard game's opening, mirrored or not, and whichever pawn opens.
///
/// ```
/// # use quoridor_records::{from_link, opening_name};
/// assert_eq!(opening_name(&from_link("f6he8c6h")?), Some("Reed"));
/// assert_eq!(opening_name(&from_link("e2e8")?), None);
/// # Ok::<(), quoridor_records::LinkError>(())
/// ```
pub fn opening_name(game: &Game) -> Option<&'static str> {
    let setup = game.start().setup().filter(|&setup| Setup::is_standard(setup))?;
    let flip = setup.first() == Player::Two;
    let follows = |line: &str, mirror| {
        let mut moves = game.moves().iter().filter_map(|&mv| reflect(mv, mirror, flip));
        line.split(' ').all(|wanted| moves.next().is_some_and(|mv| is_one_of(mv, wanted)))
    };
    let found = OPENINGS.iter().find(|(_, line)| follows(line, false) || follows(line, true));
    found.map(|&(name, _)| name)
}

fn is_one_of(mv: Move, names: &str) -> bool {
    names == "?" || names.split('|').any(|name| name.parse() == Ok(mv))
}

/// The move on a 9×9 board that is mirrored left to right, flipped top to bottom, or both.
fn reflect(mv: Move, mirror: bool, flip: bool) -> Option<Move> {
    let turn = |on: bool, last: u8, value: u8| if on { last - value } else { value };
    match mv {
        Move::Pawn(to) => {
            Square::new(turn(mirror, 8, to.file()), turn(flip, 8, to.rank())).map(Move::Pawn)
        }
        Move::Wall(wall) => {
            let (file, rank) = (turn(mirror, 7, wall.file()), turn(flip, 7, wall.rank()));
            Wall::new(file, rank, wall.orientation()).map(Move::Wall)
        }
        Move::Pass => Some(mv),
    }
}
