//! The committed puzzles, and attempts at them. `cargo xtask puzzles --check` proves every one.

use std::collections::HashSet;

use quoridor_bot_api::{Context, Proven, Random, Report};
use quoridor_puzzles::mining::Miner;
use quoridor_puzzles::{Attempt, Progress, Puzzle, Theme, Training, all};
use quoridor_rules::{Game, Position, Race, RaceOutcome};

fn ask(position: &Position) -> Report {
    let mut expert = quoridor_bots::registry().create("expert:nodes=300000,hash=1").unwrap();
    expert.choose(&mut Context::new(&Game::new(*position), &mut Random::new(0))).unwrap()
}

#[test]
fn there_are_two_thousand_of_several_themes_and_each_is_solved_by_its_solution() {
    let positions: HashSet<_> = all().iter().map(Puzzle::position).collect();
    assert!(positions.len() == all().len() && all().len() >= 2076);
    assert!(all().is_sorted_by(|a, b| a.id() < b.id()));
    for theme in [Theme::Block, Theme::Guard, Theme::Jump, Theme::Wait] {
        assert!(all().iter().filter(|puzzle| puzzle.theme() == theme).count() >= 25, "{theme}");
    }
    for puzzle in all() {
        let mut attempt = Attempt::new(puzzle);
        puzzle.solution().iter().step_by(2).for_each(|&mv| attempt.play(mv).unwrap());
        assert_eq!(
            (attempt.progress(), attempt.game().moves()),
            (&Progress::Solved, puzzle.solution())
        );
    }
}

/// Where the solver holds the last wall and plays it, the table of a race decides without any search.
#[test]
fn no_other_wall_wins_by_the_table_of_its_race() {
    let has_last_wall = |puzzle: &&Puzzle| puzzle.position().after(puzzle.solution()[0]).is_race();
    let mut checked = 0;
    for puzzle in all().iter().filter(|it| it.is_proved()).filter(has_last_wall).step_by(8) {
        for mv in puzzle.position().legal_moves() {
            let after = puzzle.position().after(mv);
            if after.is_race() {
                let wins = matches!(
                    Race::solve(after.grid()).outcome(&after),
                    Some(RaceOutcome::Loss { .. })
                );
                assert_eq!(wins, mv == puzzle.solution()[0], "{}: {mv}", puzzle.id());
                checked += 1;
            }
        }
    }
    assert!(checked > 500, "{checked}");
}

#[test]
fn after_the_first_move_any_winning_move_is_right_and_any_other_is_refuted() {
    let (mut accepted, mut refuted) = (0, 0);
    for puzzle in all().iter().filter(|it| it.is_proved() && it.solution().len() == 3).take(12) {
        let mut start = Attempt::new(puzzle);
        start.play(puzzle.solution()[0]).unwrap();
        for mv in start.game().position().legal_moves().iter().take(6) {
            let (mut attempt, after) = (start.clone(), start.game().position().after(mv));
            attempt.play(mv).unwrap();
            if let Some(&question) = attempt.question() {
                attempt.answer(&ask(&question));
            }
            let wins = after.winner().is_some() || ask(&after).proven() == Some(Proven::Loss);
            assert_eq!(*attempt.progress() == Progress::Solved, wins, "{}: {mv}", puzzle.id());
            accepted += u32::from(wins && mv != puzzle.solution()[2]);
            refuted += u32::from(matches!(attempt.progress(), Progress::Refuted(_)));
        }
    }
    assert!(accepted > 0 && refuted > 0, "{accepted} {refuted}");
}

#[test]
fn every_strength_has_a_hundred_and_a_thousand_are_middlegames() {
    for low in (500..2100).step_by(200) {
        let count =
            all().iter().filter(|puzzle| (low..low + 200).contains(&puzzle.rating())).count();
        assert!(count >= 100, "{low}: {count}");
    }
    let in_hand = |it: &Position| it.players().map(|player| it.walls_left(player)).sum::<u8>();
    assert!(all().iter().filter(|puzzle| in_hand(puzzle.position()) >= 6).count() >= 1000);
}

#[test]
fn puzzles_are_served_near_a_rating_and_unlike_the_last() {
    // Nearly all easy puzzles are blocks, so there the other themes soon run out.
    for (rating, alternating) in [(700, 10), (1200, 40), (1800, 40)] {
        let mut training = Training { rating, ..Training::default() };
        let mut last = training.next(0);
        for seed in 1..40 {
            training.seen.push(last.id());
            let next = training.next(seed);
            assert!(next.rating().abs_diff(rating) <= 200, "{rating}: {}", next.rating());
            assert!(!training.seen.contains(&next.id()));
            assert!(next.theme() != last.theme() || seed >= alternating, "{rating}: {seed}");
            last = next;
        }
    }
    // The same walls come in several races.
    let jumps = Training {
        rating: 700,
        theme: Some(Theme::Jump),
        seen: all().iter().map(Puzzle::id).collect(),
    };
    let mut training = jumps;
    for seed in 0..100 {
        let (last, next) = (training.seen[training.seen.len() - 1], training.next(seed));
        assert_ne!(
            quoridor_puzzles::find(last).unwrap().position().walls(),
            next.position().walls()
        );
        training.seen.push(next.id());
    }
}

#[test]
fn in_a_puzzle_that_is_not_proved_any_other_move_is_wrong() {
    let puzzle = all().iter().find(|it| !it.is_proved() && it.solution().len() == 3).unwrap();
    let mut attempt = Attempt::new(puzzle);
    attempt.play(puzzle.solution()[0]).unwrap();
    let step = attempt.game().position().shortest_steps().iter().next().unwrap();
    attempt.play(step.into()).unwrap();
    attempt.answer(&Report::new(attempt.question().unwrap().legal_moves().iter().next().unwrap()));
    assert!(matches!(attempt.progress(), Progress::Refuted(_)));
}

#[test]
fn mined_puzzles_pass_their_checks() {
    let registry = quoridor_bots::registry();
    let miner = Miner { registry: &registry, prover: "expert:hash=1", players: &["hard"] };
    let puzzles = miner.mine(99, 0..25, true, |_| true).unwrap();
    assert!(!puzzles.is_empty());
    for puzzle in &puzzles {
        miner.check(puzzle).unwrap();
    }
    let blind = Miner { prover: "expert:nodes=1", ..miner };
    assert!(blind.check(&puzzles[0]).is_err());

    let miner = Miner { players: &["rival:elo=1500"], ..miner };
    let first =
        (0..100).find_map(|game| miner.mine(1, game..game + 1, false, |_| true).unwrap().pop());
    let puzzle = first.unwrap();
    let best = ask(puzzle.position());
    assert!(
        !puzzle.is_proved()
            && best.best_move() == puzzle.solution()[0]
            && best.chance() > Some(0.5)
    );
}

#[test]
fn a_link_keeps_its_puzzle() {
    let puzzle = quoridor_puzzles::find("0150e1".parse().unwrap()).unwrap();
    let position = "b1d1f1a2d3d4b6e6a8c8 / a1c2f2a4f4d5a6f6c7 / d7 h3 / 1 0 / 1";
    assert_eq!(*puzzle.position(), position.parse().unwrap());
}
