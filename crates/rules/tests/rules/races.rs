//! The race solver against the definition of a solved game, and the quick proof against the solver.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use quoridor_rules::{Move, Player, PlayerCount, Position, Race, RaceOutcome, Setup, Size, Square};

/// Every race on a layout of up to twenty random walls.
fn races(size: Size, walls: &[Index]) -> Vec<Position> {
    let mut layout = Position::start(Setup::new(size, PlayerCount::Two).with_walls(10).unwrap());
    for index in walls {
        let slots: Vec<_> = layout.legal_walls().iter().collect();
        if !slots.is_empty() {
            layout.play(Move::Wall(*index.get(&slots))).unwrap();
        }
    }
    let text = layout.to_string();
    let walls = text.split('/').take(2).collect::<Vec<_>>().join("/");
    let squares = layout.grid().squares();
    let pairs = squares.iter().flat_map(|a| squares.iter().map(move |b| (a, b)));
    let read = |(a, b): (Square, Square)| format!("{walls}/{a} {b}/0 0/1/{size}").parse().ok();
    let positions = pairs.filter_map(read).filter(|p: &Position| p.winner().is_none());
    positions.flat_map(|p| [p, p.with_turn(Player::Two)]).collect()
}

/// The outcome that follows from those one move later.
fn backed_up(race: &Race, position: &Position) -> RaceOutcome {
    let worth = |mv| match race.outcome(&position.after(mv)).unwrap() {
        RaceOutcome::Loss { plies } => 1000 - i32::from(plies + 1),
        RaceOutcome::Win { plies } => i32::from(plies + 1) - 1000,
        _ => 0,
    };
    match position.legal_moves().iter().map(worth).max().unwrap() {
        0 => RaceOutcome::Draw,
        worth @ 1.. => RaceOutcome::Win { plies: (1000 - worth) as u16 },
        worth => RaceOutcome::Loss { plies: (1000 + worth) as u16 },
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn races_are_solved_and_quick_proofs_hold(
        size in select(Size::ALL),
        walls in prop::collection::vec(any::<Index>(), 0..=20),
    ) {
        let positions = races(size, &walls);
        let race = Race::solve(positions[0].grid());
        let mut proved = 0;
        for position in &positions {
            let outcome = race.outcome(position).unwrap();
            prop_assert_eq!(outcome, backed_up(&race, position), "{}", position);
            prop_assert!(!race.best_moves(position).is_empty());
            for player in position.players() {
                let Some(within) = position.sure_win(player) else { continue };
                proved += 1;
                let holds = match outcome {
                    RaceOutcome::Win { plies } => player == position.turn() && plies <= within,
                    RaceOutcome::Loss { plies } => player != position.turn() && plies <= within,
                    _ => false,
                };
                prop_assert!(holds, "{}: {} within {}, but {:?}", position, player, within, outcome);
            }
        }
        prop_assert!(proved * 2 > positions.len());
    }
}

#[test]
fn a_game_is_decided_only_against_a_player_without_walls() {
    for (text, winner) in [
        ("// a7 i5 / 0 0 / 1", Some(Player::One)),
        ("// a7 i5 / 0 1 / 1", None),
        ("// a2 i5 / 0 9 / 1", Some(Player::Two)),
        ("// e4 e6 / 0 0 / 1", Some(Player::Two)),
        ("// a9 i5 / 0 0 / 2", None),
        ("// a8 a5 e9 i5 / 0 0 0 0 / 1", None),
    ] {
        assert_eq!(text.parse::<Position>().unwrap().decided(), winner, "{text}");
    }
}

#[test]
fn a_solution_answers_only_for_its_layout() {
    let race = Race::solve(Position::default().grid());
    assert_eq!(race.outcome(&"a1 // e1 e9 / 0 0 / 1".parse().unwrap()), None);
}

#[test]
fn a_race_has_two_players_without_walls() {
    for (text, is_race) in [
        ("d4 // e1 e9 / 0 0 / 1", true),
        ("// e1 e9 / 1 0 / 1", false),
        ("// e1 e9 / 0 1 / 1", false),
        ("// e1 a5 e9 i5 / 0 0 0 0 / 1", false),
    ] {
        assert_eq!(text.parse::<Position>().unwrap().is_race(), is_race, "{text}");
    }
}

#[test]
fn a_quick_proof_gets_past_a_pawn_in_the_way() {
    for (text, plies) in [("// e7 e8 / 0 0 / 1", 1), ("// e7 e9 / 0 0 / 2", 4)] {
        let position: Position = text.parse().unwrap();
        assert_eq!(position.sure_win(Player::One), Some(plies), "{text}");
    }
}
