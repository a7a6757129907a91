//! Plain mode's dialogue, and the start screen.

use serde_json::json;

use crate::{Home, Run, events};

const TWO: &str = "play --humans 2 --first 1";

#[test]
fn a_game_is_played_left_resumed_and_finished() {
    let home = Home::new();
    let first = home.ok(&format!("{TWO} --size 3"), "b2\nquit\nb1\n");
    assert_eq!(events(&first), ["Blue to move", "Blue plays b2", "Orange to move"]);
    let second = home.ok("play --resume --plain", "b1\n");
    assert_eq!(events(&second), ["Orange to move", "Orange plays b1", "Orange wins"]);
    home.refuses("play --resume", 1, "no unfinished game");

    for opener in ["Orange to move", "Blue to move"] {
        assert_eq!(events(&home.ok("play --humans 2 --new", "")), [opener]);
    }
}

#[test]
fn typing_is_forgiven() {
    let out = Home::new().ok(TWO, "\u{feff}E2\r\n  e8 \t\n\n\u{a0}E3H");
    let played: Vec<_> = events(&out).into_iter().filter(|e| e.contains("plays")).collect();
    assert_eq!(played, ["Blue plays e2", "Orange plays e8", "Blue plays e3h"]);
}

#[test]
fn a_bad_line_gets_its_reason_and_the_same_question() {
    let long = [b"e".repeat(100_000), b" d1".to_vec()].concat();
    let cases: [(&[u8], &str); 8] = [
        (b"Undo", "There is no undo"),
        (b"e3", "Not e3: the pawn on e1 moves one square"),
        (b"f1", "the wall e1v is in the way"),
        (b"d2h", "it would leave Blue without a route"),
        (b"j2", "squares run from a1 to i9"),
        (b"\xff\xfe", "a square is written like e2"),
        ("\x1b[2J\0\u{200f}".as_bytes(), "\\u{1b}[2J\\u{0}\\u{200f}"),
        (&long, "longer than 1000 bytes"),
    ];
    for (line, reason) in cases {
        let out = Home::new().ok(&format!("{TWO} e1v c1v"), [line, b"\ne2\n"].concat());
        assert!(out.contains(reason), "{out}");
        let expected = ["Blue to move", "Blue to move", "Blue plays e2", "Orange to move"];
        assert_eq!(events(&out), expected);
    }
}

#[cfg(unix)]
#[test]
fn a_line_without_end_ends_the_program_and_keeps_the_game() {
    let home = Home::new();
    let zeros = std::fs::File::open("/dev/zero").unwrap();
    let output = home.command(TWO).stdin(zeros).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("without end"));
    home.ok("play --resume", "");
}

#[test]
fn words_explain_and_never_look_like_events() {
    let out = Home::new().ok(TWO, "help\nrules\nguide\nmoves\nboard\n");
    for text in ["JUMPING", "resign", "Mirko Marchesi", "fences", "Shiller", "h8v"] {
        assert!(out.contains(text), "{text}");
    }
    assert_eq!(events(&out), ["Blue to move"; 6]);
    assert!(out.lines().all(|line| line.len() <= 80));
}

#[test]
fn hints_are_off_until_asked_for_and_then_remembered() {
    let home = Home::new();
    let shown = |args, input| home.ok(args, input).matches("Blue: 10 walls, 8 steps to go").count();
    assert_eq!(shown(TWO, "hints\n"), 1);
    assert_eq!(shown("play --resume", "hints\n"), 1);
    assert_eq!(shown("play --resume", ""), 0);
    assert_eq!(shown("play --resume --hints", ""), 1);
}

#[test]
fn a_person_in_the_second_seat_is_blue_on_a_turned_board() {
    let out = Home::new().ok("play --seats hard,human --size 3 --first 1 a1v", "");
    let board = "  1  :  (O)# :    Blue's goal
           #
  2  .   * # .    last wall: a1v, by Orange

  3  *  (B)  *    Orange's goal
     c   b   a
Blue to move
";
    assert!(out.contains(board), "{out}");
}

#[test]
fn a_stuck_person_is_told_to_pass() {
    let position = "/a1/a1_a2_a3_e5/0_0_0_0/1";
    let home = Home::new();
    let out = home.ok(&format!("play --humans 4 --position {position}"), "pass\n");
    assert!(out.contains("must pass") && out.contains("Blue plays pass\n"), "{out}");
}

#[test]
fn a_seed_repeats_a_game_of_bots() {
    let play =
        |seed| Home::new().ok(&format!("play --seats easy,medium,easy,hard --seed {seed}"), "");
    let game = play(1);
    assert!(game.ends_with(" wins\n"));
    assert_eq!(game, play(1));
    assert_ne!(game, play(2));
}

#[test]
fn results_against_a_level_count_once() {
    let home = Home::new();
    let out = home.ok("play --level Hard --seed 1", "resign\nresign\n");
    assert!(out.ends_with("Blue resigned.\nAgainst Hard: 0 won, 1 lost.\nOrange wins\n"), "{out}");
    for uncounted in ["--level hard --size 7", "--level hard e2 e8", "--level hard --no-save"] {
        home.ok(&format!("play {uncounted}"), "resign\n");
    }
    let stats = home.json("stats --json");
    assert_eq!(stats["hard"], json!({"wins": 0, "losses": 1}));
    assert_eq!(stats["easy"], json!({"wins": 0, "losses": 0}));
    assert!(home.ok("stats", "").contains("hard     0 won, 1 lost"));
}

#[test]
fn the_start_screen_starts_resumes_and_asks_before_dropping() {
    let home = Home::new();
    let out = home.ok("", "resume\nchess\nEASY\nresign\nfour\nquit\n");
    for text in ["no unfinished game", "no choice \"chess\"", "runs for home: 0 won, 1 lost"] {
        assert!(out.contains(text), "{text}: {out}");
    }
    let kept = home.ok("--plain", "hard\n\nresume\n");
    assert!(kept.contains("resume   Go on: Four people, 0 moves"), "{kept}");
    assert!(kept.contains("Purple (human) runs to column a."), "{kept}");
    assert!(home.ok("", "hard\nhelp\nyes\n").contains("Orange (hard)"));
}

#[test]
fn logging_covers_a_game_a_bots_turn_and_a_save() {
    let home = Home::new();
    let run = Run::of(home.command("play --first 2").env("RUST_LOG", "debug"), b"");
    for span in ["game{seed=", ":bot_turn{bot=\"medium\" ply=0}", "}:save:"] {
        assert!(run.err.contains(span), "{span}: {run:?}");
    }
}

#[test]
fn with_hints_a_decided_game_gets_a_notice_and_can_be_finished() {
    let race = "play --humans 2 --position //_a6_i6_/_3_0_/_1";
    let out = Home::new().ok(race, "finish\nhints\na7\nfinish\n");
    let (before, after) = out.split_once("steps to go").unwrap();
    assert!(
        before.contains("only with hints on") && !before.contains("cannot be stopped"),
        "{out}"
    );
    assert!(after.contains("The game is decided: Blue cannot be stopped."), "{out}");
    assert_eq!(events(after), ["Blue to move", "Blue plays a7", "Orange to move", "Blue wins"]);

    let out = Home::new().ok("play --humans 2 --hints", "finish\n");
    assert!(out.contains("The game is not decided yet."), "{out}");
}

#[test]
fn a_game_against_a_level_says_if_it_is_not_counted() {
    let home = Home::new();
    assert!(home.ok("play --level easy --size 7", "resign\n").contains("count"));
    assert!(!home.ok("play --level easy", "resign\n").contains("count"));
}

#[test]
fn a_game_from_the_second_seat_keeps_its_colours_when_replayed() {
    let home = Home::new();
    assert!(
        home.ok("play --seats easy,human --size 3 --first 2", "resign\n").contains("Orange wins")
    );
    let replayed = home.ok("replay --review -", home.ok("export", ""));
    for words in ["Blue opens", "Orange wins", "Orange's chances"] {
        assert!(replayed.contains(words), "{replayed}");
    }
}

#[test]
fn every_screen_opens_by_words_and_help_lists_them() {
    let home = Home::new();
    let custom = "custom\nsize\nplayer 2\nhelp\nstart\nresign\n";
    let past = "history\nhelp\n1\nhelp\nanalyse\nset up\nhelp\nmenu\nmenu\nmenu\n";
    let out = home.ok("", format!("{custom}{past}rating\nback\ndevice\nrestore\nnowhere\n"));
    let texts =
        ["(medium) runs to row", "delete 3", "analyse, play on", "done, turn", "YOUR RATING"];
    for text in texts.into_iter().chain(["Cannot read nowhere"]) {
        assert!(out.contains(text), "{text}: {out}");
    }
    assert!(!out.contains("There is no") && !out.contains("Not "), "{out}");
}
