//! Random games, in which the fast rules must agree with the plain ones at every ply.

use std::collections::BTreeSet;

use crate::plain::Plain;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use quoridor_rules::{Grid, Move, Player, PlayerCount, Position, Setup, Size};

fn setups() -> impl Strategy<Value = Setup> {
    let players = select(&[PlayerCount::Two, PlayerCount::Four]);
    let walls = prop_oneof![1 => 0..=20_u8, 2 => 10..=20_u8];
    (select(Size::ALL), players, walls, any::<Index>()).prop_map(|(size, players, walls, first)| {
        let setup = Setup::new(size, players).with_walls(walls).unwrap();
        setup.with_first(Player::ALL[first.index(players.get())]).unwrap()
    })
}

/// Mostly walls, to crowd the board, and steps towards the next pawn, to force jumps.
fn choose(position: &Position, kind: u8, index: Index) -> Option<Move> {
    let moves = position.legal_moves();
    let next = position.pawn(position.turn().next(position.player_count()));
    let closest = |square| position.grid().distance(square, next.into());
    let mut choices: Vec<Move> = match kind {
        0..5 => moves.walls().iter().map(Move::Wall).collect(),
        5..8 => moves
            .pawn_moves()
            .iter()
            .min_by_key(|&sq| closest(sq))
            .map(Move::Pawn)
            .into_iter()
            .collect(),
        _ => moves.pawn_moves().iter().map(Move::Pawn).collect(),
    };
    if choices.is_empty() {
        choices = moves.iter().collect();
    }
    (!choices.is_empty()).then(|| *index.get(&choices))
}

fn every_move() -> impl Iterator<Item = Move> {
    let grid = Grid::new(Size::STANDARD);
    let pawn_moves = grid.squares().iter().map(Move::Pawn);
    pawn_moves.chain(grid.slots().iter().map(Move::Wall)).chain([Move::Pass])
}

fn compare(position: &Position, plain: &Plain) {
    let moves = position.legal_moves();
    let names: BTreeSet<_> = moves.iter().map(|mv| mv.to_string()).collect();
    assert_eq!(names, plain.moves(), "{position}");
    assert_eq!((moves.len(), moves.iter().len()), (names.len(), names.len()));
    assert_eq!(moves.is_empty(), names.is_empty());
    assert!((0..=moves.len()).filter_map(|n| moves.iter().nth(n)).eq(moves));
    for mv in every_move() {
        assert_eq!(position.check(mv).is_ok(), names.contains(&mv.to_string()), "{position}: {mv}");
    }
    assert_eq!(position.turn().index(), plain.turn);
    assert_eq!(position.winner().map(Player::index), plain.winner());
    for player in position.players() {
        assert_eq!(Some(position.steps_to_go(player)), plain.steps_to_go(player.index()));
        assert_eq!(position.walls_left(player), plain.in_hand[player.index()]);
    }

    let reread: Position = position.to_string().parse().unwrap();
    assert_eq!((reread, reread.legal_moves()), (*position, moves));
}

proptest! {
    #[test]
    fn the_rules_agree(
        setup in setups(),
        turns in prop::collection::vec((0..10_u8, any::<Index>()), 20..90),
    ) {
        let mut position = Position::start(setup);
        let players = setup.player_count().get();
        let mut plain = Plain::new(setup.size().get(), players, setup.walls(), setup.first().index());
        prop_assert_eq!(position.setup(), Some(setup));
        for (kind, index) in turns {
            compare(&position, &plain);
            let Some(mv) = choose(&position, kind, index) else { break };
            position.play(mv).unwrap();
            plain.play(&mv.to_string());
        }
    }
}

#[test]
fn every_move_reads_back() {
    for mv in every_move() {
        assert_eq!(mv.to_string().parse(), Ok(mv));
    }
}
