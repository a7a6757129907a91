//! The named openings.

use std::sync::LazyLock;

use quoridor_rules::{Game, Move, Position, ZobristKey};

/// Each name, with moves that lead to its positions. `|` gives a choice, and `?` is any move.
const OPENINGS: [(&str, &str); 7] = [
    ("Reed", "c6h e8|? f6h"),
    ("Reed, countered", "c6h a6h f6h h6h"),
    ("Shiller", "e2 e8 e3 e7 e4 e6 c1v|d1v"),
    ("Standard", "e2 e8 e3 e7 e4 e6 d3h"),
    ("Stonewall", "e2 e8 e3 e7 d2h"),
    ("Sidewall", "e2 e8 d7v"),
    ("Shatranj", "d1v"),
];

/// No named position has more walls on the board.
const MAX_WALLS: usize = 4;

/// The key of each named position, also mirrored and with the other opener, in the order of keys.
static NAMES: LazyLock<Vec<(u64, &str)>> = LazyLock::new(|| {
    let mut names = Vec::new();
    for (name, moves) in OPENINGS {
        let positions = games(moves, true).into_iter().map(|game| *game.position());
        let positions = positions.flat_map(|it| [Some(it), it.mirrored()]).flatten();
        let positions = positions.flat_map(|it| [Some(it), it.flipped()]).flatten();
        names.extend(positions.map(|it| (ZobristKey::of(&it).get(), name)));
    }
    names.sort_unstable_by_key(|&(key, _)| key);
    names
});

/// The name of the last named position that a game has had. The order of the moves makes no
/// difference, nor does a mirror image, nor which pawn opens.
///
/// ```
/// # use quoridor_records::{from_link, opening_name};
/// assert_eq!(opening_name(&from_link("f6he8c6h")?), Some("Reed"));
/// assert_eq!(opening_name(&from_link("e2e8")?), None);
/// # Ok::<(), quoridor_records::LinkError>(())
/// ```
pub fn opening_name(game: &Game) -> Option<&'static str> {
    let name = |position: Position| {
        let found = NAMES.binary_search_by_key(&ZobristKey::of(&position).get(), |&(key, _)| key);
        found.ok().map(|index| NAMES[index].1)
    };
    let early = game.positions().take_while(|position| position.walls().len() <= MAX_WALLS);
    early.filter(|position| !position.walls().is_empty()).filter_map(name).last()
}

/// The usual ways to each named opening.
#[doc(hidden)]
pub fn named_openings() -> impl Iterator<Item = Game> {
    OPENINGS.into_iter().flat_map(|(_, moves)| games(moves, false))
}

/// The games that fit those moves. Without `takes_any`, none fits a `?`.
fn games(moves: &str, takes_any: bool) -> Vec<Game> {
    let mut games = vec![Game::default()];
    for choices in moves.split(' ') {
        let named: Vec<Move> = choices.split('|').filter_map(|name| name.parse().ok()).collect();
        let fits = |mv: &Move| named.contains(mv) || takes_any && choices.ends_with('?');
        for game in std::mem::take(&mut games) {
            for mv in game.position().legal_moves().iter().filter(fits) {
                let mut next = game.clone();
                games.extend(next.play(mv).is_ok().then_some(next));
            }
        }
    }
    games
}
