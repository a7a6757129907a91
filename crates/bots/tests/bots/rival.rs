//! The rival errs as people do.

use quoridor_bot_api::{Context, Random};
use quoridor_rules::{Game, Move, Position};

/// A game of the two bots, of at most 300 plies.
fn play(start: Position, bots: [&str; 2], seed: u64) -> Game {
    let mut bots = bots.map(|name| quoridor_bots::registry().create(name).unwrap());
    let (mut game, mut random) = (Game::new(start), Random::new(seed));
    while game.position().winner().is_none() && game.moves().len() < 300 {
        let bot = &mut bots[game.position().turn().index() % 2];
        game.play(bot.choose(&mut Context::new(&game, &mut random)).unwrap().best_move()).unwrap();
    }
    game
}

#[test]
fn a_weak_rival_places_no_senseless_wall_and_never_steps_away_from_home() {
    let mut walls = 0;
    for (elo, seed) in
        [400, 600, 900, 1200].into_iter().flat_map(|elo| (0..15).map(move |seed| (elo, seed)))
    {
        let rival = format!("rival:elo={elo}");
        let game = play(Position::default(), [&rival, &rival], seed);
        assert!(game.position().winner().is_some());
        for (before, &mv) in game.positions().zip(game.moves()) {
            let (mover, after) = (before.turn(), before.after(mv));
            let change = |player| {
                i32::from(after.steps_to_go(player)) - i32::from(before.steps_to_go(player))
            };
            let is_plausible = match mv {
                Move::Pawn(to) => change(mover) < 0 || before.shortest_steps().contains(to),
                _ => change(after.turn()) >= change(mover).max(1),
            };
            walls += u32::from(matches!(mv, Move::Wall(_)));
            // In a race, and with a proved win, it does whatever is best.
            let is_forced = || before.is_race() || is_proved_win(&before);
            assert!(is_plausible || is_forced(), "{rival} plays {mv} in {before}");
        }
    }
    assert!(walls > 200, "{walls}");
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
