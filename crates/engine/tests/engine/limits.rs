//! Limits, options, progress and the stop signal, with two players and with four.

use std::collections::HashSet;
use std::time::Duration;

use quoridor_bot_api::{Bot, Clock, Context, Limits, Random, Registry, Report, Stop};
use quoridor_engine::Expert;
use quoridor_rules::Game;

pub(crate) fn games() -> [Game; 3] {
    [
        "e3c6f6 / d3 / e4 e6 / 8 8 / 1",
        "c3 / d4 / d2 c6 / 7 7 / 2 / 7",
        "d4 / f6 / e3 c5 e7 g5 / 4 5 4 5 / 3",
    ]
    .map(|text| Game::new(text.parse().unwrap()))
}

pub(crate) fn choose(expert: &mut Expert, game: &Game, limits: Limits) -> Report {
    let report = expert.choose(&mut Context::new(game, &mut Random::new(1)).with_limits(limits));
    let report = report.unwrap();
    for line in std::iter::once(&report).chain(report.alternatives()) {
        let mut position = *game.position();
        line.line().for_each(|mv| position.play(mv).unwrap());
    }
    report
}

#[test]
fn the_first_limit_ends_the_search() {
    let nodes = |nodes| Limits::new().with_nodes(nodes);
    for game in &games() {
        for limit in [0, 1, 777] {
            assert_eq!(
                choose(&mut Expert::new().with_limits(nodes(900)), game, nodes(limit)).nodes(),
                limit
            );
            assert_eq!(
                choose(&mut Expert::new().with_limits(nodes(limit)), game, nodes(900)).nodes(),
                limit
            );
        }
        assert_eq!(choose(&mut Expert::new(), game, Limits::infinite().with_depth(3)).depth(), 3);
        let no_time = Limits::new().with_move_time(Duration::ZERO);
        let flag_down = Limits::new().with_clock(Clock::new(Duration::ZERO, Duration::MAX));
        for limits in [no_time, flag_down] {
            assert!(choose(&mut Expert::new(), game, limits).nodes() <= 256);
        }
    }
}

#[test]
fn a_listener_hears_each_depth_and_can_stop_the_search() {
    for game in &games() {
        let (stop, mut random, mut depths) = (Stop::new(), Random::new(1), Vec::new());
        let mut listener = |report: &Report| {
            depths.push(report.depth());
            if report.depth() == 3 {
                stop.raise();
            }
        };
        let context = Context::new(game, &mut random).with_limits(Limits::infinite());
        Expert::new().choose(&mut context.with_stop(&stop).with_progress(&mut listener)).unwrap();
        assert!(depths.starts_with(&[1, 2, 3]), "{depths:?}");
    }
}

#[test]
fn several_lines_have_their_own_moves() {
    let race = Game::new("// e4 e7 / 0 0 / 1".parse().unwrap());
    let one_step_from_home = Game::new("// e8 e3 / 1 1 / 1".parse().unwrap());
    for game in games().iter().chain([&race, &one_step_from_home]) {
        let report = choose(&mut Expert::new().with_lines(3), game, Limits::new().with_depth(5));
        let [second, third] = report.alternatives() else { panic!("{report:?}") };
        let moves = HashSet::from([&report, second, third].map(Report::best_move));
        assert_eq!(moves.len(), 3);
        if game.position().players().len() == 2 {
            assert!(report.score() >= second.score() && second.score() >= third.score());
        }
    }
    let all =
        choose(&mut Expert::new().with_lines(256), &Game::default(), Limits::new().with_depth(2));
    // Of the 131 moves, all but the step ahead have a twin.
    assert_eq!(1 + all.alternatives().len(), 66);
}

#[test]
fn threads_share_a_limit_on_nodes() {
    let report =
        choose(&mut Expert::new().with_threads(4), &games()[0], Limits::new().with_nodes(8000));
    assert!((2000..=8000).contains(&report.nodes()), "{report:?}");
}

#[test]
fn a_new_game_forgets_the_old_one() {
    let (mut expert, limits) = (Expert::new(), Limits::new().with_nodes(5000));
    for game in &games() {
        expert.new_game(0).unwrap();
        assert_eq!(choose(&mut expert, game, limits), choose(&mut Expert::new(), game, limits));
    }
}

#[test]
fn a_new_game_forgets_how_large_the_table_was() {
    // So many positions overfill the table of 300 nodes, which shows when they come again.
    let start = *Game::default().position();
    let games: Vec<_> = start.legal_moves().iter().map(|mv| Game::new(start.after(mv))).collect();
    let play = |expert: &mut Expert| {
        expert.new_game(0).unwrap();
        let twice = games.iter().chain(&games);
        twice.map(|game| choose(expert, game, Limits::new().with_nodes(300))).collect::<Vec<_>>()
    };
    let mut expert = Expert::new();
    choose(&mut expert, &games[0], Limits::new().with_depth(2));
    assert_eq!(play(&mut expert), play(&mut Expert::new()));
}

#[test]
fn options() {
    let mut registry = Registry::new();
    registry.register("expert", |options| Ok(Box::new(Expert::from_options(options)?)));
    assert!(registry.create("expert:nodes=5,depth=2,hash=1").unwrap().is_repeatable());
    assert!(!registry.create("expert:ms=5").unwrap().is_repeatable());
    for wrong in [
        "nodes=0",
        "depth=-1",
        "ms=1.5",
        "hash=0",
        "hash=1025",
        "threads=0",
        "multipv=257",
        "width=2",
    ] {
        let error = registry.create(&format!("expert:{wrong}")).err().unwrap().to_string();
        assert!(error.contains(wrong.split('=').next().unwrap()), "{error}");
    }
}
