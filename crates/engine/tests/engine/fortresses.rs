//! A lead that cannot be turned into progress scores near level, and no other does.

use std::collections::HashSet;

use quoridor_bot_api::{Limits, Proven};
use quoridor_engine::Expert;
use quoridor_rules::{Game, Position};

use crate::limits::choose;
use crate::solver::Solver;

/// Endings of self-play in which one pawn can bar the other for ever.
const FORTRESSES: [&str; 5] = [
    "d2f2h2b3f3g4e6c7e7 / c2e2h3b4e4d5f5a7d7c8 / e4 f6 / 0 1 / 2",
    "d1a2c2c3e3c6e6f7a8d8 / b1e2b3a4h4f6e7b8f8 / b5 b7 / 0 1 / 2",
    "d1f1h1a3c3e3g3g6b7e7g7 / f3d4g4e5d6h6e8f8 / f7 f6 / 0 1 / 1",
    "f1h1a2c2e3g3c4g4b5e5g5a7c7e7 / d1b2f2h4 / d4 f4 / 2 0 / 1",
    "c2e2h2g3e4g6b7d7f7h7 / f1a2b3f3a4e5a6e8 / c5 g6 / 1 1 / 1",
];

fn chance(position: Position) -> (f64, Option<Proven>) {
    let report = choose(&mut Expert::new(), &Game::new(position), Limits::new().with_nodes(30_000));
    (report.chance().unwrap(), report.proven())
}

#[test]
fn the_chances_in_and_beside_a_fortress_are_those_of_an_exact_solver() {
    let mut decided = 0;
    for text in FORTRESSES {
        let (fortress, mut solver): (Position, _) = (text.parse().unwrap(), Solver::default());
        assert_eq!(solver.result(&fortress), Proven::Draw, "{fortress}");
        let beside = fortress.pawn_moves().iter().map(|to| fortress.after(to.into()));
        for position in beside.chain([fortress]) {
            let (exact, (chance, proven)) = (solver.result(&position), chance(position));
            let fits = match exact {
                Proven::Win => chance > 0.6,
                Proven::Loss => chance < 0.4,
                _ => (0.4..0.6).contains(&chance),
            };
            assert!(fits && proven.is_none_or(|it| it == exact), "{position}: {chance}, {exact:?}");
            decided += u32::from(exact != Proven::Draw);
        }
    }
    assert!(decided >= 3, "{decided}");
}

/// The solver needs a minute to show that this is a draw.
#[test]
fn a_fortress_holds_with_three_walls_in_hand() {
    let (chance, proven) =
        chance("a2a3c3b6e6g6c7a8d8h8 / c2g4b5c5d5d7h7 / d7 a7 / 0 3 / 1".parse().unwrap());
    assert!((0.45..0.6).contains(&chance) && proven.is_none(), "{chance}");
}

#[test]
fn a_line_that_shuffles_ends_at_its_first_repetition() {
    let mut repeating = 0;
    for text in FORTRESSES {
        let mut game = Game::new(text.parse().unwrap());
        let report = choose(&mut Expert::new(), &game, Limits::new().with_nodes(30_000));
        for mv in report.line() {
            game.play(mv).unwrap();
        }
        let positions: Vec<_> = game.positions().skip(1).collect();
        let repetitions = positions.len() - HashSet::<_>::from_iter(&positions).len();
        assert!(repetitions <= 1, "{text}: {report:?}");
        repeating += repetitions;
    }
    assert!(repeating > 0);
}
