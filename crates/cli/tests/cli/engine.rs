//! `engine`.

use quoridor_bot_api::{Context, Random};
use quoridor_protocol::{OutsideEngines, UgiCommand};
use quoridor_rules::{Game, PlayerCount, Setup, Size};

use crate::Home;

#[test]
fn it_answers_while_its_input_is_open() {
    let home = Home::new();
    let mut engine = home.spawn("engine --bot easy");
    for (command, reply) in [("ugi", "ugiok"), ("go infinite\nisready", "readyok")] {
        engine.type_line(command);
        engine.wait_for(reply);
    }
    let out = home.ok("engine", b"\xff\x00\nposition fen //e8 e5/1 1/1\ngo infinite\n");
    assert!(out.starts_with("info string") && out.ends_with("bestmove e9\n"), "{out}");
    assert!(!home.path.exists());
}

#[test]
fn it_speaks_qtp_and_obeys_its_seed() {
    let home = Home::new();
    let game = "genmove black\ngenmove white\n".repeat(3);
    let play = |seed| home.ok(&format!("engine --protocol qtp --bot random --seed {seed}"), &game);
    assert_eq!(play(1).matches("= ").count(), 6);
    assert_eq!(play(1), play(1));
    assert_ne!(play(1), play(2));
    home.refuses("engine --bot best", 2, "there is no bot");
}

#[test]
fn it_plays_every_board_as_an_outside_bot() {
    let command = UgiCommand::new(env!("CARGO_BIN_EXE_quoridor"), ["engine", "--bot", "medium"]);
    let mut bot = OutsideEngines::new().start_ugi(command).unwrap();
    assert!(bot.is_repeatable());
    let mut play = |setup: Setup| {
        bot.new_game(9).unwrap();
        let (mut game, mut random) = (Game::from(setup), Random::new(0));
        while game.position().winner().is_none() {
            let report = bot.choose(&mut Context::new(&game, &mut random)).unwrap();
            game.play(report.best_move()).unwrap();
        }
        game
    };
    for setup in [Setup::STANDARD, Setup::new(Size::new(7).unwrap(), PlayerCount::Four)] {
        assert_eq!(play(setup), play(setup));
    }
}

#[test]
fn several_lines_pass_through_ugi() {
    let arguments = ["engine", "--bot", "expert:depth=4"];
    let command = UgiCommand::new(env!("CARGO_BIN_EXE_quoridor"), arguments);
    let mut bot = OutsideEngines::new().start_ugi(command).unwrap();
    bot.set_option("MultiPV", "3").unwrap();
    let report = bot.choose(&mut Context::new(&Game::default(), &mut Random::new(0))).unwrap();
    let [second, third] = report.alternatives() else { panic!("{report:?}") };
    assert!(report.score() >= second.score() && second.score() >= third.score());
    assert!(third.line().count() > 1 && third.depth() == 4);
}
