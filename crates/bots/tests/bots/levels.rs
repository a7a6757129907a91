//! Each level does what its definition says.

use std::collections::BTreeSet;

use quoridor_bot_api::{BotError, Context, Limits, Random, Report};
use quoridor_bots::registry;
use quoridor_rules::{Game, Move, PlayerCount, Position, Setup, Size};

fn choose(bot: &str, game: &Game, seed: u64) -> Result<Report, BotError> {
    let (mut bot, limits) = (registry().create(bot).unwrap(), Limits::new().with_nodes(2000));
    bot.choose(&mut Context::new(game, &mut Random::new(seed)).with_limits(limits))
}

fn choices(bot: &str, position: Position, seeds: u64) -> BTreeSet<Move> {
    (0..seeds).map(|seed| choose(bot, &Game::new(position), seed).unwrap().best_move()).collect()
}

fn moves(text: &str) -> BTreeSet<Move> {
    text.split(' ').map(|mv| mv.parse().unwrap()).collect()
}

/// A game of at most 200 plies, with the bots seated in turn.
fn play(bots: [&str; 2], start: Position, seed: u64) -> Game {
    let mut game = Game::new(start);
    while game.position().winner().is_none() && game.moves().len() < 200 {
        let bot = bots[game.position().turn().index() % 2];
        let report = choose(bot, &game, seed * 1000 + game.moves().len() as u64).unwrap();
        game.play(report.best_move()).unwrap();
    }
    game
}

fn starts() -> impl Iterator<Item = Position> {
    let counts = [PlayerCount::Two, PlayerCount::Four];
    Size::ALL.iter().flat_map(move |&size| counts.map(|n| Position::start(Setup::new(size, n))))
}

#[test]
fn every_bot_plays_every_board_and_repeats_for_a_seed() {
    for bot in registry().names() {
        for start in starts() {
            let game = play([bot, "easy"], start, 1);
            assert!(game.position().winner().is_some(), "{bot} from {start}");
            assert_eq!(game, play([bot, "easy"], start, 1));
            assert_eq!(choose(bot, &game, 0), Err(BotError::GameOver));
        }
    }
}

#[test]
fn every_bot_takes_a_win_and_passes_when_it_must() {
    for bot in registry().names() {
        for (position, only) in [
            ("// b8 h2 / 5 5 / 1", "b9"),
            ("// b7 b8 / 5 5 / 1", "b9"),
            ("/ a1a3 / a1 a2 a3 c3 / 0 0 0 0 / 1 / 5", "pass"),
        ] {
            assert_eq!(choices(bot, position.parse().unwrap(), 30), moves(only), "{bot}");
        }
    }
}

#[test]
fn easy_runs_and_sometimes_walls() {
    let chosen = (0..700).map(|seed| choose("easy", &Game::default(), seed).unwrap().best_move());
    let (walls, steps): (Vec<_>, Vec<_>) = chosen.partition(|mv| matches!(mv, Move::Wall(_)));
    assert!((70..130).contains(&walls.len()), "{} walls", walls.len());
    assert_eq!(BTreeSet::from_iter(steps), moves("e2"));
}

#[test]
fn medium_draws_among_all_the_best_moves() {
    for start in starts() {
        let game = play(["easy", "medium"], start, 2);
        for position in game.positions().filter(|position| position.winner().is_none()) {
            let me = position.turn();
            let lead = |mv| {
                let next = position.after(mv);
                let theirs = next.players().filter(|&p| p != me).map(|p| next.steps_to_go(p)).min();
                (
                    next.winner().is_some(),
                    i32::from(theirs.unwrap()) - i32::from(next.steps_to_go(me)),
                )
            };
            let top = position.legal_moves().iter().map(lead).max().unwrap();
            let best: BTreeSet<_> =
                position.legal_moves().iter().filter(|&mv| lead(mv) == top).collect();
            let chosen = choices("medium", position, 20 * best.len() as u64);
            assert!(chosen == best || top.0 && chosen.is_subset(&best), "{position}");
        }
    }
}

#[test]
fn hard_stops_a_win() {
    for (position, right) in
        [("// a3 g2 / 3 3 / 1", "f1h g1h"), ("// a3 b5 g2 h5 / 3 3 3 3 / 1", "f1h g1h")]
    {
        assert!(choices("hard", position.parse().unwrap(), 20).is_subset(&moves(right)));
    }
}

/// The three-ply value without any pruning.
fn minimax(position: &Position, plies: u8, root: &Position) -> i32 {
    let (me, rival) = (root.turn(), root.turn().next(PlayerCount::Two));
    if let Some(winner) = position.winner() {
        return (30_000 - 3 + i32::from(plies)) * if winner == me { 1 } else { -1 };
    }
    if plies == 0 {
        let worth =
            |p| 125 * i32::from(position.walls_left(p)) - 100 * i32::from(position.steps_to_go(p));
        return worth(me) - worth(rival);
    }
    let cutting = position.route(position.turn().next(PlayerCount::Two)).cutting_walls();
    let moves = position.legal_moves().into_iter();
    let moves = moves.filter(|&mv| !matches!(mv, Move::Wall(wall) if !cutting.contains(wall)));
    let scores = moves.map(|mv| minimax(&position.after(mv), plies - 1, root));
    if position.turn() == me { scores.max() } else { scores.min() }.unwrap()
}

#[test]
fn hard_looks_exactly_three_plies_ahead() {
    for seed in 0..4 {
        let game = play(["medium", "hard"], Position::default(), seed);
        for position in game.positions().filter(|position| position.winner().is_none()) {
            let report = choose("hard", &Game::new(position), seed).unwrap();
            let value = minimax(&position, 3, &position);
            assert_eq!(report.score(), Some(value), "{position}");
            assert_eq!(minimax(&position.after(report.best_move()), 2, &position), value);
        }
    }
}

#[test]
fn a_won_game_is_run_home() {
    for bot in ["medium", "hard"] {
        for seed in 0..10 {
            let game = play([bot, bot], "c5e5 // d4 h9 / 0 0 / 1".parse().unwrap(), seed);
            assert_eq!(game.moves().len(), 2 * 7 - 1, "{bot}");
        }
    }
}
