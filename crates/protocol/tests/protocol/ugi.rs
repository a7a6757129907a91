//! The UGI engine, as runners talk to it.

use std::io::{BufRead, BufReader, Write};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use proptest::prelude::*;
use quoridor_bot_api::{Bot, BotError, Clock, Context, Limits, Report};
use quoridor_protocol::Server;

fn level(name: &str) -> Box<dyn Bot> {
    quoridor_bots::registry().create(name).unwrap()
}

/// The replies to a script whose lines end in `;`, without search reports and reasons.
fn talk(bot: Box<dyn Bot>, script: impl AsRef<[u8]>) -> String {
    let input: Vec<_> =
        script.as_ref().iter().map(|&b| if b == b';' { b'\n' } else { b }).collect();
    let mut output = Vec::new();
    Server::new("Test", bot).serve_ugi(&input[..], &mut output).unwrap();
    let output = String::from_utf8(output).unwrap();
    assert!(!output.contains(|c: char| c.is_control() && c != '\n'));
    let lines = output.lines().filter(|line| !line.starts_with("info depth"));
    let short = |line| if str::starts_with(line, "info string ") { "!" } else { line };
    lines.map(short).collect::<Vec<_>>().join(";").replace("response ", "")
}

/// Tells its limits, reports a move, and thinks until it is stopped.
struct Ponderer(Sender<Limits>);

impl Bot for Ponderer {
    fn choose(&mut self, context: &mut Context<'_>) -> Result<Report, BotError> {
        self.0.send(context.limits()).unwrap();
        let report = Report::new("a1h".parse().unwrap()).with_depth(3).with_score(-50);
        context.report_progress(&report);
        while !context.should_stop() {
            thread::sleep(Duration::from_millis(1));
        }
        Ok(report)
    }

    fn is_repeatable(&self) -> bool {
        false
    }
}

#[test]
fn it_introduces_itself() {
    let replies = talk(level("easy"), "ugi;isready;quit;isready");
    assert!(replies.starts_with("id name Test;") && replies.ends_with(";ugiok;readyok"));
    for name in ["Seed", "Size", "Players", "Walls", "MaxPlies"] {
        assert!(replies.contains(&format!(";option name {name} type ")));
    }
    assert!(!replies.contains("id repeatable false"));
    assert!(talk(Box::new(Ponderer(mpsc::channel().0)), "ugi").contains(";id repeatable false;"));
}

#[test]
fn it_follows_the_game() {
    let cases = [
        ("stop;query p1turn;query gameover;query result", "true;false;none"),
        ("position startpos moves e2;query p1turn;moves E8;query p1turn", "false;true"),
        ("position fen  /  / e8 e5 / 0 0 / 1;go depth 1", "bestmove e9"),
        (
            "position fen //e8 e2/0 0/2 moves e1;query gameover;query result;go",
            "true;p2win;!;bestmove none",
        ),
        ("setoption name SIZE value 3;position startpos moves a1h c3 c1 c2;query p1turn", "true"),
        ("setoption name walls value 0;setoption name Size value 5;uginewgame;go", "bestmove c2"),
        ("setoption name Players value 4;moves e2 b5;query p1turn", "false"),
        (
            "setoption name MaxPlies value 2;moves e2;query result;moves e8;query result",
            "none;draw",
        ),
        ("setoption name MaxPlies value 0;moves e2;query gameover", "false"),
    ];
    for (script, want) in cases {
        assert_eq!(talk(level("medium"), script), want, "{script}");
    }
    let endless = format!("moves {};query result", "e2 e8 e1 e9 ".repeat(100));
    assert_eq!(talk(level("medium"), endless), "draw");
}

#[test]
fn a_bad_line_changes_nothing() {
    let long = "x".repeat(3 << 20);
    let lines = [
        "position startpos moves e2 e8 e5",
        "position fen e1",
        "position",
        "moves e8 e8",
        "setoption name Hash value 128",
        "setoption name Size value 4",
        "setoption name Walls value 21",
        "setoption name MaxPlies value 100001",
        "setoption name Seed",
        "go movetime soon",
        "go movetime nan",
        "go fast 1",
        "query",
        "\u{1b}[2J",
        &long,
    ];
    for line in lines {
        assert_eq!(talk(level("easy"), format!("moves e2;{line};query p1turn")), "!;false");
    }
}

#[test]
fn a_refused_position_still_counts_towards_max_plies() {
    let script = "setoption name MaxPlies value 4;position startpos moves e2;\
                  position startpos moves e2 a1 e8;query gameover;\
                  position startpos moves e2 a1 e8 e8;query gameover;query result;query p1turn;\
                  uginewgame;query gameover";
    assert_eq!(talk(level("easy"), script), "!;false;!;true;draw;false;false");
}

#[test]
fn it_declares_and_takes_the_bot_s_options() {
    let greeting = talk(level("expert:hash=2,depth=7"), "ugi");
    assert!(greeting.contains(";option name Hash type spin default 2 min 1 max 1024;"));
    assert!(greeting.contains(";option name Depth type spin default 7 min 0 max 4294967295;"));
    assert!(greeting.contains(";option name Nodes type spin default 0 min 0 max "));
    for (script, want) in [
        ("setoption name HASH value 1;setoption name nodes value 0", ""),
        ("setoption name Hash value 0;setoption name Hash value", "!;!"),
        ("setoption name ms value 5;isready", "id repeatable false;readyok"),
    ] {
        assert_eq!(talk(level("expert"), script), want, "{script}");
    }
}

#[test]
fn a_game_has_at_most_100_000_plies() {
    let script =
        format!("moves{};query p1turn;moves e2;query p1turn", " d1 d9 e1 e9".repeat(25_000));
    assert_eq!(talk(level("easy"), script), "true;!;true");
}

#[test]
fn go_sets_the_movers_limits() {
    let (ms, none) = (Duration::from_millis, Limits::new());
    let cases = [
        ("go", none),
        ("go infinite", Limits::infinite()),
        ("go movetime 30 depth 4 nodes 9", none.with_move_time(ms(30)).with_depth(4).with_nodes(9)),
        ("go p1time 1 p2time 2 p1inc 3 p2inc 4", none.with_clock(Clock::new(ms(1), ms(3)))),
        ("moves e2;go wtime 1 btime 2 winc 3 binc 4", none.with_clock(Clock::new(ms(2), ms(4)))),
        ("go movetime 100.5", none.with_move_time(Duration::from_micros(100_500))),
        ("go nodes 1e3 depth 2.0", none.with_nodes(1000).with_depth(2)),
        ("go ponder;ponderhit", none),
        ("go ponder movetime 30", none.with_move_time(ms(30))),
        ("go p1time -7 movestogo 3", none.with_clock(Clock::new(ms(0), ms(0)))),
    ];
    for (script, want) in cases {
        let (sender, limits) = mpsc::channel();
        assert_eq!(talk(Box::new(Ponderer(sender)), script), "bestmove a1h");
        assert_eq!(limits.recv(), Ok(want), "{script}");
    }
}

#[test]
fn it_listens_while_it_thinks() {
    let ((input, mut commands), (replies, output)) =
        (std::io::pipe().unwrap(), std::io::pipe().unwrap());
    let (sender, _limits) = mpsc::channel();
    let server = Server::new("Test", Box::new(Ponderer(sender)));
    let engine = thread::spawn(|| server.serve_ugi(BufReader::new(input), output));
    let mut replies = BufReader::new(replies).lines().map(Result::unwrap);
    let mut ask = |command| {
        writeln!(commands, "{command}").unwrap();
        replies.next().unwrap()
    };
    let report = ask("go movetime 1000000");
    assert!(report.starts_with("info depth 3 score cp -50 ") && report.ends_with(" pv a1h"));
    assert_eq!(ask("isready"), "readyok");
    assert_eq!(ask("query p1turn"), "response true");
    assert!(ask("stop").starts_with("info depth"));
    assert_eq!(ask("quit"), "bestmove a1h");
    engine.join().unwrap().unwrap();
}

#[test]
fn an_infinite_search_keeps_its_move_until_stop() {
    let script = format!("position fen //e8 e5/0 0/1;go infinite;{}stop", "isready;".repeat(2000));
    assert!(talk(level("easy"), script).ends_with("readyok;bestmove e9"));
}

#[test]
fn a_seed_repeats_a_match_whose_games_differ() {
    let game = "uginewgame;go;moves e2;go;moves e8;go;stop;";
    let play = |script: String| talk(level("random"), script);
    let seeded = |seed| play(format!("setoption name Seed value {seed};{game}"));
    assert_ne!(seeded(1), seeded(2));
    assert!(play(format!("{game}setoption name Seed value 1;{game}")).ends_with(&seeded(1)));
    assert!(!play(format!("setoption name Seed value 1;{game}{game}")).ends_with(&seeded(1)));
}

#[test]
fn a_broken_bot_still_gives_an_answer() {
    struct Broken;
    impl Bot for Broken {
        fn choose(&mut self, context: &mut Context<'_>) -> Result<Report, BotError> {
            assert_eq!(context.game().moves(), []);
            Ok(Report::new("e5".parse().unwrap()))
        }
    }
    let replies = talk(Box::new(Broken), "go;moves e2;go;stop;isready");
    assert_eq!(replies, "!;bestmove none;!;bestmove none;readyok");
}

proptest! {
    #[test]
    fn garbage_never_ends_it(
        bytes in prop::collection::vec(any::<u8>(), 0..60),
        words in "((go|position|fen|startpos|moves|stop|setoption name|value|Size|infinite|depth|e2|/|3|-1|;) ){0,30}",
    ) {
        let script = [&bytes, words.as_bytes(), b";stop;isready"].concat();
        prop_assert!(talk(level("easy"), script).ends_with("readyok"));
    }
}
