//! `replay` and `export`.

use std::fs;

use serde_json::{Value, json};

use crate::Home;

fn field(out: &str, name: &str) -> Value {
    out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()[name].clone()).collect()
}

#[test]
fn a_file_is_shown_as_json_or_as_text() {
    let home = Home::new();
    fs::create_dir_all(&home.path).unwrap();
    fs::write(home.file("game.txt"), "Our \u{1b}game\r\n1. E8 E2\r\n2. Vd2 Ha1\r\n3. X").unwrap();
    let run = |args| crate::Run::of(home.command(args).current_dir(&home.path), b"").out;
    let want = json!({
        "moves": ["e8", "e2", "d2v", "a1h"],
        "first": 2,
        "winner": 1,
        "start": " /  / e1 e9 / 10 10 / 2",
        "position": "a1 / d2 / e2 e8 / 9 9 / 2",
        "opening": "Sidewall",
        "tags": { "Title": "Our game" },
    });
    assert_eq!(serde_json::from_str::<Value>(&run("replay --json game.txt")).unwrap(), want);

    let text = run("replay game.txt");
    let head =
        "Game 1\nTitle: Our game\nOpening: Sidewall\nOrange opens\n\n1. e8 e2 2. d2v a1h 0-1\n";
    assert!(text.starts_with(head) && text.ends_with("Blue wins\n"), "{text}");
    home.refuses("replay no-such-file", 1, "cannot read no-such-file");
    home.refuses("replay -", 1, "no moves");
}

#[test]
fn a_bad_game_is_named_and_the_others_are_shown() {
    let run = Home::new().run("replay --json -", "e2 *\ne2 e8 e4 *\nd1 *");
    assert_eq!((run.code, field(&run.out, "moves")), (Some(1), json!([["e2"], ["d1"]])));
    assert!(run.err.contains("game 2, line 2, ply 3: e4 cannot be played"), "{run:?}");
}

#[test]
fn flags_give_the_board_and_the_notation() {
    let home = Home::new();
    let out =
        home.ok("replay - --json --size 5 --players 4 --walls 3 --notation northwest", "c2 a2h");
    assert_eq!(field(&out, "position"), json!(["a1 /  / c2 a3 c5 e3 / 3 2 3 3 / 3 / 5"]));
    home.refuses("replay - --notation old", 2, "modern and northwest");

    let run = home.run("replay --json -", "c3h *\n".repeat(8) + "d9h");
    assert_eq!(
        (run.code, run.err.matches("--notation northwest").count()),
        (Some(0), 6),
        "{run:?}"
    );
    assert!(run.err.contains("line 9: each wall is shown one row lower"));
    assert!(run.err.contains("3 more warnings"));
}

#[test]
fn first_says_who_opened_where_the_moves_do_not() {
    let home = Home::new();
    assert_eq!(field(&home.ok("replay --json --first 2 -", "c1h *\ne2 *"), "first"), json!([2, 1]));
    home.refuses("replay --first 3 -", 2, "no player 3");
}

#[test]
fn our_own_json_reads_back() {
    let home = Home::new();
    let text = "[Player1 \"Zoë\"] [winner \"0\"] [Notation \"modern\"] 1. e8 e2 2. d2v X\n[Size \"5\"] [Players \"4\"] c2 0-0-1-0\n[FEN \"//e4 e6/9 9/2\"] *";
    let out = home.ok("replay --json -", text);
    assert_eq!(field(&out, "winner"), json!([2, 3, null]));
    assert_eq!(home.ok("replay --json -", out.clone()), out);
}

#[test]
fn side_lines_are_printed() {
    let game = "1. e2 e8 2. e3 (2. d2h {too early}) 2... e7 *";
    assert!(Home::new().ok("replay -", game).contains(game));
}

#[test]
fn an_export_replays_as_it_was_played() {
    let home = Home::new();
    home.refuses("export", 1, "no saved game");
    let out = home.ok("play --humans 2 --first 2", "c3h\nHa3\nf3h\nh3h\ne8\n");
    let openings: Vec<_> = out.lines().filter(|line| line.starts_with("Opening")).collect();
    assert_eq!(openings, ["Opening: Reed", "Opening: Reed, countered"]);

    let mut running = home.spawn("play --resume");
    running.wait_for("Opening: Reed, countered");
    let unfinished = home.ok("export", "");
    running.type_line("resign");
    running.wait_for("Orange wins");

    let out = home.ok("replay --json -", unfinished + &home.ok("export", ""));
    assert_eq!(field(&out, "moves")[1], json!(["c3h", "a3h", "f3h", "h3h", "e8"]));
    assert_eq!(json!([field(&out, "first"), field(&out, "winner")]), json!([[2, 2], [null, 2]]));
}

#[test]
fn a_link_may_stand_for_the_file() {
    let home = Home::new();
    let game = home.json("replay --json https://example.org/#e2e8e3h&winner=2&ply=1");
    assert_eq!((&game["moves"], &game["winner"]), (&json!(["e2", "e8", "e3h"]), &json!(2)));
    assert_eq!(home.json("replay --json e2")["moves"], json!(["e2"]));
    home.refuses("replay e2e8e5", 1, "bad link: ply 3");
    home.refuses("replay e2e8.txt", 1, "cannot read e2e8.txt");

    home.ok("import e2e8&winner=1&resigned=2", "");
    assert_eq!(home.json("history --json")["moves"], json!(["e2", "e8"]));
}
