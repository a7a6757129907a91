//! Outside engines, played by shell scripts.
#![cfg(unix)]

use std::fs;
use std::process::Command;
use std::time::Duration;

use quoridor_bot_api::{Bot, BotError, Clock, Context, Limits, Random, Report, Stop};
use quoridor_protocol::UgiCommand;
use quoridor_rules::Game;
use tempfile::TempDir;

const SHORT: Duration = Duration::from_millis(50);

/// An engine that writes down what it hears, declares that option, and runs `on_go` in its folder.
struct Script {
    folder: TempDir,
    command: UgiCommand,
}

impl Script {
    fn new(option: &str, on_go: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let script = format!(
            r#"cd "$0"; while read -r line; do echo "$line" >> heard; case "$line" in
                ugi) echo '{option}'; echo ugiok;;
                isready) echo readyok;;
                stop) echo bestmove d1;;
                go*) {on_go};;
            esac; done"#
        );
        let command = UgiCommand::new("sh", ["-c", &script, folder.path().to_str().unwrap()]);
        Self { folder, command: command.with_grace(Duration::from_secs(60)) }
    }

    fn file(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap().trim().replace('\n', ";")
    }
}

fn choose(bot: &mut dyn Bot, game: &Game, limits: Limits) -> Result<Report, BotError> {
    bot.choose(&mut Context::new(game, &mut Random::new(0)).with_limits(limits))
}

fn failure(command: &UgiCommand, limits: Limits) -> String {
    choose(&mut *command.start().unwrap(), &Game::default(), limits).unwrap_err().to_string()
}

#[test]
fn a_minimal_engine_hears_only_what_it_knows() {
    let script = Script::new("id name Tiny", "echo bestmove a1h");
    let (mut bot, mut game) = (script.command.start().unwrap(), Game::default());
    assert!(!bot.is_repeatable());
    bot.new_game(5).unwrap();
    choose(&mut *bot, &game, Limits::new()).unwrap();
    game.play("e2".parse().unwrap()).unwrap();
    choose(&mut *bot, &game, Limits::new().with_move_time(SHORT)).unwrap();
    let want = "ugi;isready;uginewgame;isready;position startpos;go movetime 100;\
                position startpos moves e2;go movetime 50";
    assert_eq!(script.file("heard"), want);
}

#[test]
fn a_full_engine_gets_seeds_and_limits_and_is_heard() {
    let answer = "echo info depth 2 score cp -30 nodes 7 pv c2 c4 z9; echo bestmove C2 ponder c4";
    let script = Script::new("option name seed type spin default 1 min 1 max 100", answer);
    let (mut bot, game) =
        (script.command.start().unwrap(), Game::new("//c1 c5/1 1/1/5".parse().unwrap()));
    assert!(bot.is_repeatable());
    bot.new_game(1234).unwrap();
    let report = choose(&mut *bot, &game, Limits::new()).unwrap();
    assert_eq!((report.depth(), report.score(), report.nodes()), (2, Some(-30), 7));
    assert_eq!(report.line().map(|mv| mv.to_string()).collect::<Vec<_>>(), ["c2", "c4"]);
    choose(&mut *bot, &game, Limits::new().with_nodes(9).with_clock(Clock::new(SHORT * 2, SHORT)))
        .unwrap();
    let position = "position fen /  / c1 c5 / 1 1 / 1 / 5";
    let want = format!(
        "ugi;isready;setoption name seed value 35;uginewgame;isready;{position};go;\
         {position};go p1time 100 p2time 100 p1inc 50 p2inc 50 nodes 9"
    );
    assert_eq!(script.file("heard"), want);
}

#[test]
fn each_fault_has_its_reason() {
    let cases = [
        ("echo oh dear >&2; exit 3", "ended (exit status: 3) after writing: oh dear"),
        ("sleep 60 & exit 4", "ended (exit status: 4)"),
        ("echo bestmove e5", "e5 is illegal"),
        (r"printf 'bestmove \033c\n'", " c is not a move"),
        ("echo bestmove", "nothing is not a move"),
        ("yes info string hello", "flooded"),
        ("yes | tr -d '\n'", "flooded"),
    ];
    for (on_go, want) in cases {
        let reason = failure(&Script::new("", on_go).command, Limits::new());
        assert!(reason.contains(want), "{on_go}: {reason}");
    }
}

#[test]
fn time_is_up_after_the_grace() {
    let limits = Limits::new().with_move_time(SHORT);
    let late = Script::new("", "sleep 0.2; echo bestmove e2");
    assert!(choose(&mut *late.command.start().unwrap(), &Game::default(), limits).is_ok());
    let hung = Script::new("", "sleep 60");
    let reason = failure(&hung.command.with_grace(SHORT), limits);
    assert_eq!(reason, "the engine gave no move within 100 ms");
}

#[test]
fn stop_is_passed_on() {
    let (script, stop) = (Script::new("", "echo info depth 1 pv f1"), Stop::new());
    let (game, mut random, mut on_report) =
        (Game::default(), Random::new(0), |_: &Report| stop.raise());
    let context = Context::new(&game, &mut random).with_limits(Limits::infinite()).with_stop(&stop);
    let report = script.command.start().unwrap().choose(&mut context.with_progress(&mut on_report));
    assert_eq!(report.unwrap().best_move().to_string(), "d1");
    assert!(script.file("heard").contains("go infinite;stop"));
}

#[test]
fn a_failed_engine_is_started_again_with_its_seed() {
    let on_go = "[ -e once ] || { touch once; exit; }; echo bestmove e2";
    let script = Script::new("option name Seed type string", on_go);
    let mut bot = script.command.start().unwrap();
    bot.new_game(u64::MAX).unwrap();
    assert!(choose(&mut *bot, &Game::default(), Limits::new()).is_err());
    assert!(choose(&mut *bot, &Game::default(), Limits::new()).is_ok());
    assert_eq!(script.file("heard").matches(&u64::MAX.to_string()).count(), 2);
}

#[test]
fn what_an_engine_started_ends_with_it() {
    for answer in ["e2", "wrong"] {
        let on_go =
            format!("(trap '' TERM; exec sleep 600) & echo $! > id; echo bestmove {answer}");
        let script = Script::new("", &on_go);
        _ = choose(&mut *script.command.start().unwrap(), &Game::default(), Limits::new());
        let is_gone = |_| {
            std::thread::sleep(SHORT);
            let state = Command::new("ps").args(["-o", "stat=", "-p", &script.file("id")]).output();
            matches!(state.unwrap().stdout.trim_ascii(), [] | [b'Z', ..])
        };
        assert!((0..600).any(is_gone));
    }
}

#[test]
fn an_engine_that_cannot_start_says_why() {
    let cases = [
        ("", "is empty"),
        ("engine 'fast", "not closed"),
        ("./no-such-engine", "cannot start the engine ./no-such-engine: "),
        ("sh -c 'echo no weights >&2'", "no weights"),
    ];
    for (line, want) in cases {
        let reason = UgiCommand::parse(line).and_then(|command| command.start()).err().unwrap();
        assert!(reason.to_string().contains(want), "{line}: {reason}");
    }
    let mute = UgiCommand::new("sleep", ["60"]).with_patience(SHORT).with_grace(SHORT);
    assert!(mute.start().err().unwrap().to_string().ends_with("did not answer ugi within 100 ms"));
}
