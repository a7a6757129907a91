//! Outside engines that speak QTP, played by shell scripts.
#![cfg(unix)]

use std::fs;
use std::time::Duration;

use quoridor_bot_api::{Bot, Context, Limits, Random, Registry};
use quoridor_protocol::OutsideEngines;
use quoridor_rules::{Game, Player, PlayerCount, Setup, Size};
use tempfile::TempDir;

/// An engine that writes down what it hears, agrees to all, and runs `on_genmove`.
fn start(on_genmove: &str) -> (Box<dyn Bot>, TempDir) {
    let folder = TempDir::new().unwrap();
    let script = format!(
        r#"cd "$(dirname "$0")"; echo Welcome; while read -r line; do echo "$line" >> heard
        case "$line" in genmove*) {on_genmove}; echo;; *) printf '= \r\n\r\n';; esac; done"#
    );
    let path = folder.path().join("engine.sh");
    fs::write(&path, script).unwrap();
    let mut registry = Registry::new();
    OutsideEngines::new().register(&mut registry);
    (registry.create(&format!("qtp:sh '{}'", path.display())).unwrap(), folder)
}

fn heard(folder: &TempDir) -> String {
    fs::read_to_string(folder.path().join("heard")).unwrap().trim().replace('\n', ";")
}

fn game(setup: Setup, moves: &str) -> Game {
    let mut game = Game::from(setup);
    moves.split_whitespace().for_each(|mv| game.play(mv.parse().unwrap()).unwrap());
    game
}

/// The move, or the reason why there is none.
fn choose(bot: &mut dyn Bot, game: &Game, limits: Limits) -> String {
    let report = bot.choose(&mut Context::new(game, &mut Random::new(0)).with_limits(limits));
    report.map_or_else(|why| why.to_string(), |report| report.best_move().to_string())
}

#[test]
fn the_opener_is_black_and_only_new_moves_are_sent() {
    let (mut bot, folder) = start("[ -e once ] && echo '= A9 h' || echo '= e2'; touch once");
    assert!(!bot.is_repeatable());
    assert_eq!(choose(&mut *bot, &game(Setup::STANDARD, "e2"), Limits::new()), "e8");
    assert_eq!(choose(&mut *bot, &game(Setup::STANDARD, "e2 e8 c3v"), Limits::new()), "a1h");
    let want = "name;boardsize 9;clear_board;walls 10;playmove black E8;genmove white;\
                playwall black C7 vertical;genmove white";
    assert_eq!(heard(&folder), want);
}

#[test]
fn another_game_clears_the_board() {
    let (mut bot, folder) = start("echo '= A2 Vertical'");
    let small = Setup::new(Size::new(5).unwrap(), PlayerCount::Two).with_walls(1).unwrap();
    let top_opens = small.with_first(Player::Two).unwrap();
    assert_eq!(choose(&mut *bot, &game(top_opens, "c4"), Limits::new()), "a1v");
    assert_eq!(choose(&mut *bot, &game(top_opens, ""), Limits::new()), "a1v");
    let setup = "boardsize 5;clear_board;walls 1";
    let want = format!("name;{setup};playmove black C4;genmove white;{setup};genmove black");
    assert_eq!(heard(&folder), want);
}

#[test]
fn each_fault_has_its_reason() {
    for (on_genmove, want) in [
        ("echo '? no idea'", "the engine refused genmove black: no idea"),
        ("echo '= E5'", "E5, our e5, is illegal"),
        ("echo '= A1 horizontal'", "is not a move on this board"),
        ("echo '='", "is not a move on this board"),
        ("echo E8; exit", "the engine's line `E8` was not understood"),
        ("echo oh dear >&2; exit 3", "ended (exit status: 3) after writing: oh dear"),
    ] {
        let (mut bot, _folder) = start(on_genmove);
        let reason = choose(&mut *bot, &Game::default(), Limits::new());
        assert!(reason.contains(want), "{on_genmove}: {reason}");
    }
    let (mut bot, _folder) = start("sleep 60");
    let limits = Limits::new().with_move_time(Duration::from_millis(10));
    let reason = choose(&mut *bot, &Game::default(), limits);
    assert_eq!(reason, "the engine did not answer genmove black within 510 ms");
    let four = Game::from(Setup::new(Size::STANDARD, PlayerCount::Four));
    assert_eq!(choose(&mut *bot, &four, limits), "QTP is for two players");
    let given = Game::new("//e4 e6/1 1/1".parse().unwrap());
    assert_eq!(choose(&mut *bot, &given, limits), "QTP cannot start a game from a given position");
}
