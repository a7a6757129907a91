//! The named openings.

use quoridor_rules::{Game, Move, Player, Setup};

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
    let follows = |line: &str, is_mirrored| {
        let mut moves = game.moves().iter().map(|&mv| {
            let mv = if setup.first() == Player::Two { mv.flipped(setup.size()) } else { mv };
            if is_mirrored { mv.mirrored(setup.size()) } else { mv }
        });
        line.split(' ').all(|wanted| moves.next().is_some_and(|mv| is_one_of(mv, wanted)))
    };
    let found = OPENINGS.iter().find(|(_, line)| follows(line, false) || follows(line, true));
    found.map(|&(name, _)| name)
}

fn is_one_of(mv: Move, names: &str) -> bool {
    names == "?" || names.split('|').any(|name| name.parse() == Ok(mv))
}
