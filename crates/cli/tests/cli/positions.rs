//! `show`, `moves`, `perft` and `analyze`, and what all commands have in common.

use serde_json::json;

use crate::{Home, Run};

#[test]
fn show_draws_the_board() {
    let expected = "\
> Blue: 4 walls, 3 steps to go        Orange: 4 walls, 3 steps to go
  5  :   :   :   :   :    Blue's goal

  4  .   .  (O)# .   .
               #
  3  .   .   * # .   .    last wall: c3v, by Orange
    -------
  2  .   *  (B)  *   .

  1  :   :   *   :   :    Orange's goal
     a   b   c   d   e
Position: a2 / c3 / c2 c4 / 4 4 / 1 / 5
Blue to move
";
    assert_eq!(Home::new().ok("show --size 5 c2 c4 a2h c3v", ""), expected);
}

#[test]
fn show_answers_in_json() {
    let home = Home::new();
    let running = json!({
        "position": "e2 /  / e2 e9 / 10 9 / 1",
        "turn": 1, "winner": null, "steps": [8, 9], "walls_left": [10, 9],
    });
    assert_eq!(home.json("show --json e2 e2h"), running);
    assert_eq!(home.json("show --json _E2__e2H_"), running);
    assert_eq!(home.json("show --json 1._e2,he2"), running);
    assert_eq!(home.json("show --json --position e2//e2_e9/10_9/1"), running);
    let over = home.json("show --json --size 3 --walls 1 --first 2 b2 b3");
    assert_eq!((&over["turn"], &over["winner"]), (&json!(null), &json!(1)));
    assert_eq!(over["walls_left"], json!([1, 1]));
    assert!(!home.path.exists());
}

#[test]
fn moves_and_perft_count() {
    let home = Home::new();
    assert_eq!(home.ok("moves --players 4", "").lines().count(), 131);
    assert_eq!(home.ok("moves --size 3 b2 b1", ""), "");
    assert_eq!(home.ok("perft 2", ""), "16677\n");
    assert_eq!(home.ok("perft 0 --divide", ""), "1\n");
    let divided = home.ok("perft 2 --divide --size 3 --walls 0", "");
    let mut lines: Vec<_> = divided.lines().collect();
    assert_eq!(lines.pop(), Some("9"));
    lines.sort_unstable();
    assert_eq!(lines, ["a1 3", "b2 3", "c1 3"]);
}

#[test]
fn analyze_gives_several_lines() {
    let home = Home::new();
    let race = "analyze --lines 2 --position //_a7_i5_/_0_0_/_1";
    let table = "move  score  chance  line\na8      win   100 %  a8 i4 a9\nb7      win   100 %  b7 i4 b8 i3 b9\n";
    assert_eq!(home.ok(race, ""), table);

    let answer = home.json("analyze --json --lines 3 --bot expert:nodes=3000 e2");
    let lines = answer["lines"].as_array().unwrap();
    assert_eq!(lines.len(), 3);
    assert!(
        ["move", "pv", "score", "chance", "proven"].iter().all(|&it| lines[0][it] == answer[it])
    );
    assert!(lines.is_sorted_by(|a, b| a["chance"].as_f64() >= b["chance"].as_f64()));

    assert!(home.json("analyze --json --players 4 --bot expert:nodes=500")["chance"].is_null());
    let single = home.run("analyze --lines 3 --bot easy", "");
    assert!(single.out.lines().count() == 2 && single.err.contains("only its best move"));
    home.refuses("analyze --lines 0", 2, "--lines");
}

#[test]
fn analyze_gives_the_bots_move() {
    let home = Home::new();
    assert_eq!(home.ok("analyze --bot easy --size 3 b2", ""), "b1\n");
    let answer = home.json("analyze --json --bot hard --size 3 b2");
    assert_eq!((&answer["move"], &answer["pv"]), (&json!("b1"), &json!(["b1"])));
    assert_eq!(answer["proven"], "win");
    assert!(answer["score"].is_i64() && answer["depth"].is_u64() && answer["nodes"].is_u64());
    let random = |seed| home.ok(&format!("analyze --bot random --seed {seed}"), "");
    assert_eq!(random(1), random(1));
    assert!((2..6).any(|seed| random(seed) != random(1)));
}

#[test]
fn bad_data_exits_1_and_a_wrong_call_2() {
    let home = Home::new();
    for (args, code, reason) in [
        ("show e2 e8 e4", 1, "move 3: e4 cannot be played: the pawn on e2"),
        ("show e8 e2", 1, "move 1: e8"),
        ("show d9h", 1, "move 1: d9h"),
        ("moves e1h e1v", 1, "crosses the wall e1h"),
        ("perft 1 e33", 1, "e33"),
        ("show --position //e1_e1/1_1/1", 1, "two pawns stand on e1"),
        ("analyze --size 3 b2 b1", 1, "the game is over"),
        ("play --size 3 b2 b1", 1, "already over"),
        ("play --resume", 1, "no unfinished game"),
        ("dance", 2, "dance"),
        ("show --size 4", 2, "3, 5, 7 or 9"),
        ("show --walls 99999999999999999999", 2, "0 to 20"),
        ("show --players 3", 2, "2 or 4"),
        ("show --first 0", 2, "from 1"),
        ("show --first 3", 2, "no player 3"),
        ("show --walls 3 --position //e1_e9/1_1/1", 2, "--walls"),
        ("show --players 4 --position //e1_e9/1_1/1", 2, "--players"),
        ("show --size 7 --position //c1_c5/1_1/1/5", 2, "--size"),
        ("perft 21", 2, "21"),
        ("analyze --bot wizard", 2, "easy, medium, hard"),
        ("analyze --bot easy:depth=3", 2, "no option"),
        ("play --seed 18446744073709551616", 2, "--seed"),
        ("play --level wizard", 2, "easy, medium, hard"),
        ("play --level easy --humans 2", 2, "--humans"),
        ("play --seats human", 2, "2 or 4"),
        ("play --humans 2 --players 4", 2, "2 seats do not fit 4 players"),
        ("play --resume --level easy", 2, "--resume"),
        ("play --resume --size 5", 2, "--resume"),
        ("play --resume e2", 2, "--resume"),
    ] {
        home.refuses(args, code, reason);
    }
    assert!(!home.file("save.bin").exists());
}

#[test]
fn echoed_arguments_cannot_steer_the_terminal() {
    let home = Home::new();
    for args in ["show X", "X", "show --size X", "show --X", "analyze --bot X", "play --level X"] {
        let mut command = home.command(&args.replace('X', "\u{1b}]0;title\u{7}\u{9b}"));
        let run = Run::of(command.env("CLICOLOR_FORCE", "1"), b"");
        // Among moves a bracket ends a word, so only the escape before it is quoted.
        let echo = if args == "show X" { r"`\u{1b}`" } else { "]0;title" };
        assert!(run.err.contains(echo), "{run:?}");
        assert!(!run.err.contains("\u{1b}]") && !run.err.contains(['\u{7}', '\u{9b}']), "{run:?}");
    }
}

#[test]
fn colour_obeys_the_environment() {
    let home = Home::new();
    let mut command = home.command("show");
    assert!(Run::of(command.env("CLICOLOR_FORCE", "1"), b"").out.contains('\u{1b}'));
    assert_eq!(Run::of(command.env("NO_COLOR", "1"), b"").out, home.ok("show", ""));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let home = Home::new();
    for args in ["", "--help", "play", "stats", "show --json", "moves", "perft 2 --divide"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = Run::of(home.command(args).stdout(writer), b"");
        assert_eq!((run.code, run.err.as_str()), (Some(0), ""), "{args}");
    }
}

#[test]
fn every_command_has_help_with_an_example() {
    for command in ["", "play", "stats", "show", "moves", "perft", "analyze"] {
        let help = Home::new().ok(&format!("{command} --help"), "");
        assert!(help.contains("Example") && help.contains(&format!("  quoridor {command}")));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_hash_table_that_does_not_fit_in_memory_is_an_error() {
    let script = r#"ulimit -v 200000; "$0" analyze --bot expert:depth=1,hash=$1"#;
    let analyze = |megabytes| {
        let program = env!("CARGO_BIN_EXE_quoridor");
        std::process::Command::new("sh").args(["-c", script, program, megabytes]).output().unwrap()
    };
    assert!(analyze("16").status.success());
    let refused = analyze("1024");
    assert_eq!(refused.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&refused.stderr).contains("no memory for a hash table"));
}

#[test]
fn a_link_is_printed_and_stands_for_its_moves() {
    let home = Home::new();
    assert_eq!(home.ok("show --link 1._e2_e8_2._he3", ""), "e2e8e3h\n");
    assert_eq!(home.ok("show --link --size 5 c2", ""), "..c1-c5.5-5.1.5_c2\n");
    for (link, moves) in [
        ("e2e8e3h", "e2 e8 e3h"),
        ("e2e8 e3h", "e2 e8 e3h"),
        ("--position e2e8 e3h", "e2 e8 e3h"),
        ("https://example.org/a/b/#e2e8e3h&winner=1&ply=2", "e2 e8"),
        ("..c1-c5.5-5.1.5 c2", "--size 5 c2"),
        ("&ply=0", ""),
    ] {
        let show = |args| home.json(&format!("show --json {args}"));
        assert_eq!(show(link), show(moves), "{link}");
    }
    assert_eq!(home.ok("moves e2e8", ""), home.ok("moves e2 e8", ""));
    home.refuses("show e2e8e5", 1, "bad link: ply 3");
    home.refuses("show e2e8 e5", 1, "move 3");
    home.refuses("show --size 5 e2e8", 2, "--size differs");
    home.refuses("show --first 2 e2e8", 2, "its own start");
}
