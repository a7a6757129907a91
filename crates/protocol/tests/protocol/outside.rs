//! Outside engines, played by shell scripts.
#![cfg(unix)]

use std::fs;
use std::process::Command;
use std::time::Duration;

use quoridor_bot_api::{
    Bot, BotError, Clock, Context, Limits, OptionSpec, Proven, Random, Registry, Report, Stop,
};
use quoridor_protocol::{OutsideEngines, UgiCommand};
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
        Self { folder, command }
    }

    fn start(&self) -> Box<dyn Bot> {
        self.start_with_grace(Duration::from_secs(60))
    }

    fn start_with_grace(&self, grace: Duration) -> Box<dyn Bot> {
        OutsideEngines::new().with_grace(grace).start_ugi(self.command.clone()).unwrap()
    }

    fn file(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap().trim().replace('\n', ";")
    }
}

fn choose(bot: &mut dyn Bot, game: &Game, limits: Limits) -> Result<Report, BotError> {
    bot.choose(&mut Context::new(game, &mut Random::new(0)).with_limits(limits))
}

fn failure(mut bot: Box<dyn Bot>, limits: Limits) -> String {
    choose(&mut *bot, &Game::default(), limits).unwrap_err().to_string()
}

#[test]
fn a_minimal_engine_hears_only_what_it_knows() {
    let script = Script::new("id name Tiny", "echo bestmove a1h");
    let (mut bot, mut game) = (script.start(), Game::default());
    assert!(!bot.is_repeatable());
    bot.new_game(5).unwrap();
    choose(&mut *bot, &game, Limits::new()).unwrap();
    game.play("e2".parse().unwrap()).unwrap();
    choose(&mut *bot, &game, Limits::new().with_move_time(SHORT)).unwrap();
    let want = "ugi;isready;uginewgame;isready;position startpos;isready;go movetime 100;\
                position startpos moves e2;isready;go movetime 50";
    assert_eq!(script.file("heard"), want);
}

#[test]
fn a_full_engine_gets_seeds_and_limits_and_is_heard() {
    let answer = "echo info depth 2 score cp -30 nodes 7 pv c2 c4 z9; echo bestmove C2 ponder c4";
    let script = Script::new("option name seed type spin default 1 min 1 max 100", answer);
    let (mut bot, game) = (script.start(), Game::new("//c1 c5/1 1/1/5".parse().unwrap()));
    assert!(bot.is_repeatable());
    bot.new_game(1234).unwrap();
    let report = choose(&mut *bot, &game, Limits::new()).unwrap();
    assert_eq!((report.depth(), report.score(), report.nodes()), (2, Some(-30), 7));
    assert_eq!(report.line().map(|mv| mv.to_string()).collect::<Vec<_>>(), ["c2", "c4"]);
    choose(&mut *bot, &game, Limits::new().with_nodes(9).with_clock(Clock::new(SHORT * 2, SHORT)))
        .unwrap();
    let position = "position fen /  / c1 c5 / 1 1 / 1 / 5";
    let want = format!(
        "ugi;isready;setoption name seed value 35;uginewgame;isready;{position};isready;go;\
         {position};isready;go p1time 100 p2time 100 p1inc 50 p2inc 50 nodes 9"
    );
    assert_eq!(script.file("heard"), want);
}

#[test]
fn each_fault_has_its_reason() {
    let cases = [
        ("echo oh dear >&2; exit 3", "ended (exit status: 3) after writing: oh dear"),
        ("sleep 60 & exit 4", "ended (exit status: 4)"),
        ("echo bestmove e5", "e5 is illegal"),
        (r"printf 'bestmove \033c\n'", r"\u{1b}c is not a move"),
        ("echo bestmove", "nothing is not a move"),
        ("yes info string hello", "flooded"),
        ("yes | tr -d '\n'", "flooded"),
    ];
    for (on_go, want) in cases {
        let reason = failure(Script::new("", on_go).start(), Limits::new());
        assert!(reason.contains(want), "{on_go}: {reason}");
    }
}

#[test]
fn time_is_up_after_the_grace() {
    let limits = Limits::new().with_move_time(SHORT);
    let late = Script::new("", "sleep 0.2; echo bestmove e2");
    assert!(choose(&mut *late.start(), &Game::default(), limits).is_ok());
    let hung = Script::new("", "sleep 60");
    let reason = failure(hung.start_with_grace(SHORT), limits);
    assert_eq!(reason, "the engine gave no move within 100 ms");
}

#[test]
fn a_line_that_was_not_understood_is_quoted_if_no_move_follows() {
    let script = Script::new("", "echo thinking; echo bestmove: e2; echo; echo info nodes 1; exit");
    let reason = failure(script.start(), Limits::new());
    assert!(reason.starts_with("the engine's line `bestmove: e2` was not understood, and "));

    let script = Script::new("", "echo bestmove: e2; echo bestmove e2");
    assert!(choose(&mut *script.start(), &Game::default(), Limits::new()).is_ok());
}

#[test]
fn stop_is_passed_on() {
    let (script, stop) = (Script::new("", "echo info depth 1 pv f1"), Stop::new());
    let (game, mut random, mut on_report) =
        (Game::default(), Random::new(0), |_: &Report| stop.raise());
    let context = Context::new(&game, &mut random).with_limits(Limits::infinite()).with_stop(&stop);
    let report = script.start().choose(&mut context.with_progress(&mut on_report));
    assert_eq!(report.unwrap().best_move().to_string(), "d1");
    assert!(script.file("heard").contains("go infinite;stop"));
}

#[test]
fn a_failed_engine_is_started_again_with_its_seed() {
    let on_go = "[ -e once ] || { touch once; exit; }; echo bestmove e2";
    let script = Script::new("option name Seed type string", on_go);
    let mut bot = script.start();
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
        _ = choose(&mut *script.start(), &Game::default(), Limits::new());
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
        ("./none -x", "cannot start the engine ugi:./none -x: cannot run ./none: "),
        ("sh -c 'exit 3'", "cannot start the engine ugi:sh -c 'exit 3': the engine ended"),
        ("sh -c 'echo no weights >&2'", "after writing: no weights"),
        ("sh -c 'echo uciok; echo id name x'", "line `uciok` was not understood"),
        ("sh -c 'echo ugiok; echo ready'", "line `ready` was not understood"),
    ];
    for (line, want) in cases {
        let started = UgiCommand::parse(line).and_then(|it| OutsideEngines::new().start_ugi(it));
        let reason = started.err().unwrap();
        assert!(reason.to_string().contains(want), "{line}: {reason}");
    }
    let mute = UgiCommand::new("sleep", ["60"]).with_patience(SHORT);
    let reason = OutsideEngines::new().with_grace(SHORT).start_ugi(mute).err().unwrap();
    assert!(
        reason.to_string().ends_with("did not answer ugi within 100 ms (it must flush each line)")
    );
}

#[test]
fn each_info_line_changes_only_what_it_names() {
    let read = |lines: &str| {
        let script = Script::new("", &format!("printf 'info {lines}\\nbestmove e2\\n'"));
        let report = choose(&mut *script.start(), &Game::default(), Limits::new());
        let report = report.unwrap();
        (report.score(), report.proven(), report.line().count(), report.nodes())
    };
    let first = r"depth 3 score cp 40 nodes 5 pv e2 e8\ninfo";
    assert_eq!(read(&format!("{first} nodes 9 time 1")), (Some(40), None, 2, 9));
    assert_eq!(read(&format!("{first} multipv 2 score cp 1 pv d1")), (Some(40), None, 2, 5));
    assert_eq!(read(&format!("{first} time 1 string cp 7")), (Some(40), None, 2, 5));
    assert_eq!(read(&format!("{first} score mate 2")), (Some(29_997), Some(Proven::Win), 2, 5));
    assert_eq!(read("score mate -3 pv e2"), (Some(-29_994), Some(Proven::Loss), 1, 0));
    assert_eq!(read(r"score mate 1\ninfo score cp 5"), (Some(5), None, 1, 0));
    for bound in
        ["cp -800 upperbound", "cp 800 lowerbound", "mate 2 upperbound", "lowerbound mate -2"]
    {
        assert_eq!(read(&format!("{first} score {bound} nodes 9 pv e2")), (Some(40), None, 2, 9));
        assert_eq!(read(&format!("score {bound} pv e2")), (None, None, 1, 0));
    }
    assert_eq!(read("score cp 7 string no upperbound"), (Some(7), None, 1, 0));
}

#[test]
fn an_engine_is_told_each_clock_and_is_given_up_on_after_its_own() {
    let script = Script::new("", "sleep 60");
    let own = Clock::new(Duration::from_secs(1), SHORT);
    let clocks = [Some(own), Some(Clock::new(Duration::from_secs(9), Duration::ZERO))];
    let (game, mut random) = (Game::default(), Random::new(0));
    let limits = Limits::new().with_clock(own);
    let mut context = Context::new(&game, &mut random).with_limits(limits).with_clocks(&clocks);
    let mut bot = script.start_with_grace(SHORT);
    let error = bot.choose(&mut context).unwrap_err();
    assert_eq!(error.to_string(), "the engine gave no move within 1050 ms");
    assert!(script.file("heard").ends_with("go p1time 1000 p2time 9000 p1inc 50 p2inc 0"));
}

#[test]
fn a_game_that_the_second_player_opens_is_flipped_to_startpos() {
    let script = Script::new("", "echo info score cp 5 pv a1h e8; echo bestmove a1h");
    let mut game = Game::new("//e1 e9/10 10/2".parse().unwrap());
    game.play("e8".parse().unwrap()).unwrap();
    game.play("c3v".parse().unwrap()).unwrap();
    let [other, own] = [100, 900].map(|seconds| Clock::new(Duration::from_secs(seconds), SHORT));
    let (clocks, mut random) = ([Some(other), Some(own)], Random::new(0));
    let limits = Limits::new().with_clock(own);
    let mut context = Context::new(&game, &mut random).with_limits(limits).with_clocks(&clocks);
    let report = script.start().choose(&mut context).unwrap();
    assert_eq!(report.line().map(|mv| mv.to_string()).collect::<Vec<_>>(), ["a8h", "e2"]);
    assert_eq!(report.score(), Some(5));
    let want = "position startpos moves e2 c6v;isready;go p1time 900000 p2time 100000 ";
    assert!(script.file("heard").contains(want));
}

#[test]
fn an_engine_s_options_are_checked_and_last_through_a_restart() {
    let declared = "option name Wall Cost type spin default 3 min -5 max 99999999999999999999\n\
                    option name Ponder type check default false\n\
                    option name Style type combo default Calm var Calm var Very Wild\n\
                    option name Book type string default <empty>\n\
                    option name Clear Hash type button";
    let script = Script::new(declared, "[ -e once ] || { touch once; exit; }; echo bestmove e2");
    let mut registry = Registry::new();
    let command = script.command.clone();
    registry.register("it", move |_| OutsideEngines::new().start_ugi(command.clone()));
    let create =
        |name: &str, value: &str| registry.create_with("it", &[(name.into(), value.into())]);
    assert!(create("Wall Cost", "-6").is_err());
    assert!(create("Clear Hash", "1").is_err());

    let mut bot = create("style", "very wild").unwrap();
    bot.set_option("WALL COST", "7").unwrap();
    let options = [
        OptionSpec::integer("Wall Cost", 7, -5..=i64::MAX),
        OptionSpec::switch("Ponder", false),
        OptionSpec::choice("Style", "Very Wild", ["Calm", "Very Wild"]),
        OptionSpec::text("Book", ""),
    ];
    assert_eq!(bot.options(), options);
    assert!(choose(&mut *bot, &Game::default(), Limits::new()).is_err());
    assert!(choose(&mut *bot, &Game::default(), Limits::new()).is_ok());
    let settings = "setoption name Style value Very Wild;isready;\
                    setoption name Wall Cost value 7;isready;uginewgame";
    assert_eq!(script.file("heard").matches(settings).count(), 2);
}

#[test]
fn an_engine_s_files_are_those_that_its_command_and_options_name() {
    let folder = TempDir::new().unwrap();
    let [script, weights, book] = ["script", "weights", "book"].map(|it| folder.path().join(it));
    let text =
        "echo option name Book type string; echo ugiok; while read -r l; do echo readyok; done";
    for path in [&script, &weights, &book] {
        fs::write(path, text).unwrap();
    }
    let [script_word, weights_word, book_word, folder_word] =
        [&*script, &weights, &book, folder.path()].map(|path| path.to_str().unwrap());
    let arguments = [script_word, "--fast", folder_word, &format!("--net={weights_word}")];
    let mut bot = OutsideEngines::new().start_ugi(UgiCommand::new("/bin/sh", arguments)).unwrap();
    bot.set_option("Book", book_word).unwrap();
    assert_eq!(bot.files(), ["/bin/sh".into(), script, weights, book]);
}

#[test]
fn each_process_has_a_log_of_its_own() {
    let script = Script::new("", r"printf 'Traceback\n  line 1\n\033[2JError\n' >&2; exit 1");
    let folder = script.folder.path().join("logs/new");
    for _ in 0..2 {
        let engines = OutsideEngines::new().with_log_folder(folder.clone());
        let mut bot = engines.start_ugi(script.command.clone()).unwrap();
        assert!(choose(&mut *bot, &Game::default(), Limits::new()).is_err());
    }
    for name in ["0001-sh.log", "0002-sh.log"] {
        let log = fs::read_to_string(folder.join(name)).unwrap();
        let lines: Vec<_> = log.lines().map(|line| line.trim().split_once(' ').unwrap()).collect();
        assert!(lines.iter().map(|(time, _)| time.parse::<f64>().unwrap()).is_sorted(), "{log}");
        let lines: Vec<_> = lines.iter().map(|(_, text)| *text).collect();
        let ending =
            ["< readyok", "> go movetime 100", "! Traceback", "!   line 1", r"! \u{1b}[2JError"];
        assert!(lines[..lines.len() - 1].ends_with(&ending), "{log}");
        assert!(lines[lines.len() - 1].starts_with("# the engine ended"), "{log}");
    }

    let engines = OutsideEngines::new().with_log_folder(folder.join("0001-sh.log"));
    let error = engines.start_ugi(script.command.clone()).err().unwrap();
    assert!(error.to_string().contains("cannot keep a log in"), "{error}");
}
