//! What the Expert claims to have proved is true.

use std::collections::HashMap;

use quoridor_bot_api::{Bot, Context, Limits, Proven, Random, Report};
use quoridor_engine::Expert;
use quoridor_rules::{Game, Player, PlayerCount, Position, Race, RaceOutcome, Setup, Size};

fn analyse(position: Position, nodes: u64) -> Report {
    let mut expert = Expert::new().with_limits(Limits::new().with_nodes(nodes)).with_hash(1);
    expert.choose(&mut Context::new(&Game::new(position), &mut Random::new(0))).unwrap()
}

fn start(size: u8, walls: u8) -> Position {
    Position::start(
        Setup::new(Size::new(size).unwrap(), PlayerCount::Two).with_walls(walls).unwrap(),
    )
}

/// Every position that can follow from `start`, with who can force a win there.
fn solve(start: Position) -> HashMap<Position, Option<Player>> {
    let (mut winners, mut all) = (HashMap::from([(start, None)]), vec![start]);
    let mut next = 0;
    while let Some(&position) = all.get(next) {
        let children = position.legal_moves().iter().map(|mv| position.after(mv));
        all.extend(children.filter(|&child| winners.insert(child, child.winner()).is_none()));
        next += 1;
    }
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for position in all.iter().rev() {
            if winners[position].is_some() {
                continue;
            }
            let (mover, other) = (position.turn(), position.turn().next(PlayerCount::Two));
            let results: Vec<_> =
                position.legal_moves().iter().map(|mv| winners[&position.after(mv)]).collect();
            let lost = results.iter().all(|&result| result == Some(other));
            let winner =
                if results.contains(&Some(mover)) { Some(mover) } else { lost.then_some(other) };
            changed |= winner.is_some();
            winners.insert(*position, winner);
        }
    }
    winners
}

#[test]
fn no_proof_is_false_however_short_the_search() {
    for (start, every) in [(start(3, 2), 3), (start(5, 1), 499)] {
        let winners = solve(start);
        let mut open: Vec<_> =
            winners.keys().filter(|position| position.winner().is_none()).collect();
        open.sort_by_cached_key(ToString::to_string);
        let mut proofs = 0;
        for (&position, nodes) in
            open.into_iter().step_by(every).zip([5, 40, 300, 3000].into_iter().cycle())
        {
            let (report, mover) = (analyse(position, nodes), position.turn());
            let truth = match winners[&position] {
                Some(winner) if winner == mover => Proven::Win,
                Some(_) => Proven::Loss,
                None => Proven::Draw,
            };
            let Some(proven) = report.proven() else { continue };
            assert_eq!(proven, truth, "{position} with {nodes} nodes");
            assert_eq!(
                winners[&position.after(report.best_move())],
                winners[&position],
                "{position}"
            );
            proofs += 1;
        }
        assert!(proofs > 100, "only {proofs} proofs");
    }
}

/// The results are from Grant Slatton's "Solving Quoridor".
#[test]
fn the_second_player_wins_the_small_boards() {
    for (size, walls) in [(3, 0), (3, 1), (3, 2), (3, 20), (5, 0), (5, 1), (5, 2)] {
        let proven = analyse(start(size, walls), 20_000_000).proven();
        assert_eq!(proven, Some(Proven::Loss), "{size}×{size} with {walls} walls");
    }
}

#[test]
fn a_race_is_played_perfectly_under_any_limit() {
    let mut position: Position = "c3e3g6 / d5 / e4 e7 / 0 0 / 1".parse().unwrap();
    let race = Race::solve(position.grid());
    let Some(RaceOutcome::Win { plies } | RaceOutcome::Loss { plies }) = race.outcome(&position)
    else {
        panic!("the race has a winner");
    };
    for left in (1..=plies).rev() {
        let report = analyse(position, 1);
        assert_eq!(report.line().count(), usize::from(left));
        assert_eq!(report.proven(), Some(if left % 2 == 1 { Proven::Win } else { Proven::Loss }));
        position.play(report.best_move()).unwrap();
    }
    assert!(position.winner().is_some());
}

#[test]
fn a_lost_pawn_still_runs() {
    let report = analyse("// a6 i8 / 0 0 / 2".parse().unwrap(), 1);
    assert_eq!(format!("{:?}", report.line().collect::<Vec<_>>()), "[i7, a7, i6, a8, i5, a9]");
}
