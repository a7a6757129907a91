//! The rival errs as people do.

use std::collections::HashSet;

use quoridor_bot_api::{Context, Random};
use quoridor_rules::{Game, Move, Player, Position};

/// A game of the two bots, of at most 300 plies.
fn play(start: Position, bots: [&str; 2], seed: u64) -> Game {
    play_on(Game::new(start), bots, seed)
}

fn play_on(mut game: Game, bots: [&str; 2], seed: u64) -> Game {
    let mut bots = bots.map(|name| quoridor_bots::registry().create(name).unwrap());
    let mut random = Random::new(seed);
    while game.position().winner().is_none() && game.moves().len() < 300 {
        let bot = &mut bots[game.position().turn().index() % 2];
        game.play(bot.choose(&mut Context::new(&game, &mut random)).unwrap().best_move()).unwrap();
    }
    game
}

fn choice(elo: u32, game: &Game, seed: u64) -> Move {
    let mut rival = quoridor_bots::registry().create(&format!("rival:elo={elo}")).unwrap();
    rival.choose(&mut Context::new(game, &mut Random::new(seed))).unwrap().best_move()
}

#[test]
fn each_wall_of_a_beginner_gains_a_step_or_stops_a_win_and_it_loses_with_few_in_hand() {
    let (mut walls, mut kept) = (0, 0);
    for (elo, seed) in [400, 600].into_iter().flat_map(|elo| (0..20).map(move |seed| (elo, seed))) {
        let rival = format!("rival:elo={elo}");
        let game = play(Position::default(), [&rival, "medium"], seed);
        assert!(game.position().winner().is_some());
        kept += game.position().walls_left(Player::One);
        for (before, &mv) in game.positions().zip(game.moves()).step_by(2) {
            let (Move::Wall(_), after) = (mv, before.after(mv)) else { continue };
            let detour = |player| after.steps_to_go(player) - before.steps_to_go(player);
            let stops_a_win = before.steps_to_go(Player::Two) <= 2;
            let has_purpose = detour(Player::Two) > detour(Player::One) || stops_a_win;
            assert!(has_purpose || is_proved_win(&before), "{rival} plays {mv} in {before}");
            walls += 1;
        }
    }
    assert!(walls > 150 && kept < 4 * 40, "{walls} walls placed and {kept} kept");
}

#[test]
fn at_any_strength_it_nearly_always_stops_a_pawn_that_is_a_step_from_home() {
    let game = Game::new("/ / c4 g2 / 9 10 / 1".parse().unwrap());
    for elo in [400, 700, 1000] {
        let stops = |&seed: &u64| {
            game.position().after(choice(elo, &game, seed)).steps_to_go(Player::Two) > 1
        };
        let blocks = (0..60).filter(stops).count();
        assert!(blocks >= 54, "{blocks} at {elo}");
    }
}

#[test]
fn a_strong_rival_does_not_open_every_game_alike() {
    let opening = |seed: u64| {
        let mut game = Game::default();
        for ply in 0..10 {
            let step = game.position().shortest_steps().iter().next().unwrap().into();
            game.play(if ply % 2 == 0 { step } else { choice(1800, &game, 10 * seed + ply) })
                .unwrap();
        }
        *game.position()
    };
    let openings: HashSet<_> = (0..40).map(opening).collect();
    assert!(openings.len() >= 12, "{}", openings.len());
}

/// A fixed opening of three walls must not be worth much more than Medium's own play.
#[test]
fn it_answers_a_wall_that_is_built_by_rote() {
    let wins = |script: &str| {
        let wins = |&seed: &u64| {
            let mut game = Game::default();
            for mv in script.split_whitespace().map(|mv| mv.parse().unwrap()) {
                if game.play(mv).is_err() {
                    break;
                }
                game.play(choice(1250, &game, 100 * seed + game.moves().len() as u64)).unwrap();
            }
            play_on(game, ["medium", "rival:elo=1250"], seed).position().winner()
                == Some(Player::One)
        };
        (0..150).filter(wins).count()
    };
    let (by_rote, plainly) = (wins("e2 e3 e4 d3h f3h h3h"), wins(""));
    assert!(by_rote < plainly + 36, "{by_rote} against {plainly}");
}

fn is_proved_win(position: &Position) -> bool {
    let mut expert = quoridor_bots::registry().create("expert:nodes=50000,hash=1").unwrap();
    let report = expert.choose(&mut Context::new(&Game::new(*position), &mut Random::new(0)));
    report.unwrap().chance() == Some(1.0)
}

#[test]
fn even_the_weakest_finishes_a_decided_game() {
    for text in ["/ / e4 e6 / 3 0 / 2", "d4f4 / a2 / a7 i5 / 0 0 / 2"] {
        let start: Position = text.parse().unwrap();
        let winner = start.decided().unwrap();
        let mut bots = ["expert:nodes=2000,hash=1"; 2];
        bots[winner.index()] = "rival:elo=400";
        for seed in 0..10 {
            assert_eq!(play(start, bots, seed).position().winner(), Some(winner), "{start}");
        }
    }
}

#[test]
fn it_plays_every_board_and_refuses_a_strength_off_the_scale() {
    for start in
        ["/ / b1 b3 / 2 2 / 1 / 3", "/ / d1 d7 / 8 8 / 1 / 7", "/ / c1 a3 c5 e3 / 2 2 2 2 / 1 / 5"]
    {
        let game = play(start.parse().unwrap(), ["rival:elo=400", "rival:elo=1600"], 1);
        assert!(game.position().winner().is_some(), "{start}");
    }
    for name in ["rival:elo=399", "rival:elo=2401", "rival:elo=high"] {
        let error = quoridor_bots::registry().create(name).err().unwrap().to_string();
        assert!(error.contains("400") && error.contains("2400"), "{error}");
    }
}
