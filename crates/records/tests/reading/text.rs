//! Free text, and what each must give.

use quoridor_records::{Notation, Note, ReadOptions, Reader};
use quoridor_rules::{Player, PlayerCount, Setup, Size};

use crate::support::{check, first, moves, read, summary};

#[test]
fn every_spelling_gives_the_same_game() {
    let texts = [
        "e2 e8 e3 h1h d4v",
        "1. e2 e8 2. e3 h1h 3. d4v",
        "1.e2 e8\n2.e3 h1h\n3.d4v\n",
        "1) E2 E8\r\n\r\n2) E3 HH1\r\n\r\n3) Vd4\r\n",
        "1. e2 {good} 1... e8 2. e3 {a long\n\ncomment, e4} 2...h1h 3. d4v *",
        "1. e2 2. e8 3. e3 4. h1h 5. d4v",
        "1. e2\n1. e8\n2. e3\n2. h1h\n3. d4v",
        "1\ne2\ne8\n2\ne3\nh1h\n3\nd4v",
        "1.\ne2\ne8\n2.\ne3\nh1h\n3.\nd4v",
        "Round,P1,P2\n1,e2,e8\n2,e3,h1h\n3,d4v,\n4,,\n5,,\n,,",
        "sep=;\n\"No\";\"Blue\";\"Orange\"\n\"1\";\"e2\";\"e8\"\n2;e3;h1h\n3;d4v;",
        "1.0,e2,e8\n2.00,e3,h1h\n3E+00,d4v",
        ",move\n0,e2\n1,e8\n2,e3\n3,h1h\n4,d4v",
        "| # | a | b |\n|---|---|---|\n| 1 | e2 | e8 |\n| 2 | e3 | h1h |\n| 3 | d4v | - |",
        "e2\te8\re3\th1h\rd4v",
        "e2\ne8\ne3\nh1h\nd4v",
        "e2 e8\n\ne3 h1h\n\nd4v",
        "e2 e8\ne3 h1h\n# now a wall\nd4v",
        "moves = ['e2', 'e8', 'e3', 'h1h', 'd4v']",
        "[\n  \"e2\",\n  \"e8\",\n  \"e3\",\n  \"h1h\",\n  \"d4v\"\n]",
        "[('e2', 'e8'), ('e3', 'h1h'), ('d4v',)]",
        "[[\"e2\",\"e8\"],[\"e3\",\"h1h\"],[\"d4v\"]]",
        "[e2 e8 e3 h1h d4v]",
        "\u{feff}e2\u{a0}e8\u{200b} ｅ３，h1h d4v\u{1a}",
        "e1-e2 e–e8 e3! h1h?! d4v.",
        "Friday's game, 1-0 after e3h went wrong\n12.03.2024\n=====\ne2 e8 e3 h1h d4v",
        "X against Y\n2024\ne2 e8 e3 h1h d4v",
        "Game 7: e2 e8 e3 h1h d4v",
        "Game #2: e2 e8 e3 h1h d4v #1 of the night",
        "#2: e2 e8 e3 h1h d4v",
        "The B1 league\ne2 e8 e3 h1h d4v\n\nAny ideas, anyone?\nThanks,\nBob",
        "Q1 final: e2 e8 e3 h1h d4v",
        "1. e2 e8\n2. e3 h h1\n3. V d4",
        "Q1 final\n\n1. e2 e8 2. e3 h1h 3. d4v\n\nWhat do you think?",
        "1. e2 e8\nNow it gets hard.\n2. e3 h1h 3. d4v\n2. e3 was the best I saw",
        "e2 e8 e3 h1h d4v\nWhy did you not play e7 e4?\nhttps://example.org/game",
        "Ann against Bob in the cup final e2 e8 e3 h1h d4v",
        "Blue v Orange 1. e2 e8 2. e3 h1h 3. d4v",
        "https://example.org/a/b/c1\ne2 e8 e3 h1h d4v // all",
        "[Event \"a ] {b\"] [Site here]\n[Result \"?\"]\ne2 e8 e3 [Clock \"1\"] h1h d4v\n[Date \"\"]",
    ];
    check(&texts.map(|text| (text, "e2 e8 e3 h1h d4v")));
}

#[test]
fn the_options_name_the_opener_where_the_moves_do_not() {
    let second = ReadOptions::new().with_setup(Setup::STANDARD.with_first(Player::Two).unwrap());
    for text in ["c3h a3h 1-0", "[Size \"7\"] c3h a3h 1-0", "1... c3h 2. a3h 1-0"] {
        assert_eq!(read(text.as_bytes(), second), "c3h a3h >2", "{text}");
    }
    assert_eq!(read(b"e2 1-0", second), "e2 >1");
}

#[test]
fn results_count_from_the_opener() {
    check(&[
        ("e2 e8 1-0", "e2 e8 >1"),
        ("e8 e2 1–0", "e8 e2 >2"),
        ("e8 e2\n\n0-1", "e8 e2 >1"),
        ("c3h e2 1-0", "c3h e2 >2"),
        ("1... c3h 2. a1h a3h 1-0", "c3h a1h a3h >2"),
        ("1. e2 e8 2. X", "e2 e8 >2"),
        ("e2 resigns 1-0", "e2 >1"),
        ("[Result \"0-1\"]\ne2", "e2 >2"),
        ("e2\n[Result \"0-1\"]", "e2 >2"),
        ("e2 1/2-1/2", "e2"),
        ("e2 e8\n\nResult: 0-1\n\nd1 d9\n\nResult: 1-0", "e2 e8 >2 | d1 d9 >1"),
        ("Result: 0-1\n1. e2 e8\nResult: 1-0\n1. d1 d9", "e2 e8 >2 | d1 d9 >1"),
        ("Ann Bob 0-1 e2 e8 e3", "e2 e8 e3 >2"),
        ("GAME WON\nRESULT A\nGAME WON\nRESULT A", "WON | WON"),
        ("WON *", "WON"),
        ("[FEN \"startpos\"] WON 1-0", "WON"),
        ("[FEN \"//e4 e2/0 0/2\"] e1 0-1", "e1 >2"),
        ("WON 0-1", "!1:15"),
        ("e2 X 0-1", "!1:1"),
        ("[Result \"0-1\"]\ne2 1-0", "!1:0"),
        ("[Result \"Blue\"]\ne2", "!1:0"),
        ("e2 1-0-0-0", "!1:1"),
    ]);
}

#[test]
fn no_word_is_skipped() {
    check(&[
        ("e2 e8\ne33 e7", "!2:3"),
        ("j2 e8", "!1:1"),
        ("e22\ne8", "!1:1"),
        ("ee2 e8", "!1:1"),
        ("ew e8 c3h c5h", "!1:1"),
        ("1. oops e8\n2. c3h c5h", "!1:1"),
        ("e2 e8 oops e3", "!1:3"),
        ("Game 1: e2 e8 (Bob gave up)\nGame 2: d1 d9", "!1:3 | d1 d9"),
        ("Ann v Bob 1. e2 e8 and so on\n1. d1 d9", "!1:3 | d1 d9"),
        ("e2 e8\noops\ne3 e7", "!2:3"),
        ("e2 e8\noops c3h c5h", "!2:3"),
        ("e2 e8\noops", "!2:3"),
        ("e2\ne8\n3", "!3:3"),
        ("e2 e8 3", "!1:3"),
        ("e2 e8 e3 h", "!1:4"),
        ("1. e2 e8\n2. oh dear\n\n1. d1", "!2:3 | d1"),
        ("e2 e8 e3\noops\n\nd1 d9", "!2:4 | d1 d9"),
        ("e2 e8\noops 1-0", "!2:3"),
        ("1. e2 e8\n2. e3 and Orange gave up", "!2:3"),
        ("see 1-e2 e8 c3h", "!1:1"),
        ("WON\new", "WON | !2:0"),
        ("n=12 line=e2 e8", "!1:1"),
        ("e2 1-0\n5", "e2 >1 | !2:0"),
        ("d1 d9\nc1 c9\ne2 e8", "!3:5"),
        ("Our cup\ne2 e8\nb4h3\n\nd1 d9", "!3:3 | d1 d9"),
        ("e2 h 2", "!1:2"),
        ("WON c3h", "!1:16"),
        ("d-e2", "!1:1"),
        ("1,e2,e8\n2,e3,#N/A", "!2:4"),
        ("e2 e8\nc3h e7\nc3h a1h", "!3:5"),
        ("e2 e8 c3h e7\nc3h a1h", "!2:5"),
        ("e2\ne8\ne2", "!3:3"),
        ("", "!1:0"),
        ("Only words", "!1:0"),
    ]);
}

#[test]
fn a_move_before_words_is_never_taken_for_a_title_or_a_remark() {
    check(&[
        ("1. a3h an odd way to start\n1... e8 2. e2", "!1:2"),
        ("1. a3hh an odd way to start\n1... e8 2. e2", "!1:1"),
        ("a3h an odd way to start\ne8 e2", "!1:1"),
        ("Ann: a3h is an odd start\n\ne8 e2", "!1:1"),
        ("a3h - an odd start\n1... e8 2. e2", "!1:1"),
        ("e2 e8\nc3h and now a wall\nc5h a1h", "!2:3"),
        ("e2 e8\n\ne3 was my last move", "!3:3"),
        ("1. e2\ne8 and there we stopped", "!2:2"),
        ("d1 *\ne2 is how I like to start e8 e3", "d1 | !2:2"),
        ("d1 d9\nc1 c9\n\nf1 starts another game\nc3h c8", "!4:5"),
        // The numbers, or the rules, show that these are no moves of the game.
        ("a3h is an odd start\n1. e2 e8", "e2 e8"),
        ("1. e2 e8\n\nd3h would be next", "e2 e8"),
        ("e2 e8 d3h\nd3h was too early", "e2 e8 d3h"),
        ("B1 league, first round\ne2 e8", "e2 e8"),
    ]);
}

#[test]
fn a_semicolon_starts_a_remark_only_before_words() {
    check(&[
        ("1. a3h ; an odd way to start\n1... e8 2. e2 1-0", "a3h e8 e2 >1"),
        ("1. e2 e8 ; both run\n2. e3 e7 ; now a wall\n3. e4", "e2 e8 e3 e7 e4"),
        ("; a note\nc3h c5h; odd, I know\na1h a3h ;so is this, too\ne2", "c3h c5h a1h a3h e2"),
        ("e2 ; e8\ne3; e7;\ne4; resigns", "e2 e8 e3 e7 e4 >1"),
        ("e2; e8; oops", "!1:3"),
        ("e2;oops", "!1:2"),
        ("e2 ; ew", "!1:2"),
        ("e2 ; oops e3", "!1:2"),
        ("e2 ; e8 is the usual reply", "!1:3"),
    ]);
}

#[test]
fn one_word_below_a_game_may_be_a_sign_off() {
    check(&[
        ("1. e2 e8\n\nThanks", "e2 e8"),
        ("e2 e8\nThanks!\n\nd1 d9", "e2 e8 | d1 d9"),
        ("e2 e8 1-0\nCheers", "e2 e8 >1"),
        ("e2 e8\n\new", "!3:3"),
        ("e2 e8\n\nThanks!\n\ne3 e7", "!3:3"),
    ]);
}

#[test]
fn tags_alone_are_a_game_unless_they_name_a_winner() {
    assert_eq!(first("[Player1 \"Ann\"]").unwrap().player(Player::One), Some("Ann"));
    check(&[("[Event \"x\"]\n[Result \"*\"]", ""), ("[Event \"x\"]\n[Result \"1-0\"]", "!1:0")]);
}

#[test]
fn numbers_show_what_is_missing() {
    check(&[
        ("1. e2 e8\n3. c3h c5h", "!2:3"),
        ("1. e2 e8 2. c3h 3. c5h", "!1:4"),
        ("1. c3h 2. c5h a1h", "!1:3"),
        ("1. e2 e8 c3h 2. c5h", "!1:4"),
        ("5. c3h c5h", "!1:1"),
        ("[FEN \"//e4 e6/9 9/2\"]\n12... e5 13. e6 e4", "e5 e6 e4"),
    ]);
}

#[test]
fn games_are_told_apart() {
    let two = "e2 e8 e3 e7 e4 e6 | e2 e8 d2";
    check(&[
        ("e2 e8 e3 e7 e4 e6\ne2 e8 d2", two),
        ("e2 e8 e3 e7 e4 e6 * e2 e8 d2", two),
        ("e2 e8\ne3 e7\ne4 e6\n\ne2 e8\nd2", two),
        ("e2 e8 e3\ne7 e4 e6\n---\ne2 e8 d2", two),
        ("1. e2 e8 2. e3 e7 3. e4 e6 1. e2 e8 2. d2", two),
        ("n,a,b\n1,e2,e8\n2,e3,e7\n3,e4,e6\nn,a,b\n1,e2,e8\n2,d2", two),
        ("1. e2 e8 e3 e7 e4 e6\n2. e2 e8 d2", two),
        ("* e2 e8 e3 e7 e4 e6\n* e2 e8 d2", two),
        ("Game 1\n\ne2 e8 e3 e7 e4 e6\nGame 2\n\ne2 e8 d2", two),
        ("Game 1: e2 e8 e3 e7 e4 e6\nGame 2: e2 e8 d2", two),
        ("[[\"e2\",\"e8\",\"e3\",\"e7\",\"e4\",\"e6\"],[\"e2\",\"e8\",\"d2\"]]", two),
        ("[Round \"1\"]\ne2 e8 e3 e7 e4 e6\n[Round \"2\"]\nc3h", "e2 e8 e3 e7 e4 e6 | c3h"),
        ("WON\nc3h c5h\nWON", "WON | c3h c5h | WON"),
        ("e2 e8 e3\ne7 a1h a3h\ne2\n\ne2 e8 e3\ne9", "e2 e8 e3 e7 a1h a3h e2 | e2 e8 e3 e9"),
        ("e2 e8 e3\ne7 a1h\n\ne2 e8 e3 e7\ne2", "e2 e8 e3 e7 a1h | e2 e8 e3 e7 e2"),
        ("1. e2 e8 2. e3 e7 3. a1h\ne8", "e2 e8 e3 e7 a1h e8"),
        ("e2 e8 e3\ne7 a1h a3h\nc3h c5h\nd1 d9 c1", "e2 e8 e3 e7 a1h a3h c3h c5h | d1 d9 c1"),
        ("e2 X\nc3h 0-1 c5h", "e2 >1 | c3h >2 | c5h"),
        ("e2 e8 e3 e7\n\ne2 e8 d2", "e2 e8 e3 e7 | e2 e8 d2"),
        ("[Round \"1\"]\n\n[Round \"2\"]\ne2", " | e2"),
        ("//e4 e6/9 9/2\ne5\n//e3 e6/9 9/1\n//e2 e6/9 9/1\ne3", "e5 |  | e3"),
    ]);
}

#[test]
fn a_guess_gets_a_note() {
    check(&[
        ("e2 e8 e3 e7\ne2 e8 d2", "e2 e8 e3 e7 | e2 e8 d2 ?"),
        ("e2 e8 e3 e7\nc3h c5h a1h", "e2 e8 e3 e7 c3h c5h a1h ?"),
        ("e2 e8 e3 e7\n\nc3h c5h a1h", "e2 e8 e3 e7 | c3h c5h a1h ?"),
        ("e2 e8 e3\ne7 a1h a3h\ne2 e8 d2 d8", "e2 e8 e3 e7 a1h a3h e2 e8 d2 d8 ?"),
        ("e2 e8 e3 e7\nc3h c5h a1h\ne6", "e2 e8 e3 e7 c3h c5h a1h e6 ?"),
        ("c3h c5h\nOne more game\na1h", "c3h c5h a1h ?"),
    ]);
}

#[test]
fn a_bad_game_hides_no_other() {
    check(&[
        ("WON\ne2 e8 e5 e7\nWON", "WON | !2:3 | WON"),
        ("d1 d9 c1\ne2 e8 e33\nj2 e8 e3\nd1 d9 c1", "d1 d9 c1 | !2:3 | !3:1 | d1 d9 c1"),
        ("1. e2 e8\n1. e2 e5\n2. c3h c5h\n3. e8 e2\n1. d1 d9", "e2 e8 | !2:2 | d1 d9"),
        ("e2 e8\ne3 e7\n\nj2 e8\nc3h c5h\n\nd1 d9", "e2 e8 e3 e7 | !4:1 | d1 d9"),
        ("e2 e5 e3\nc3h c5h a1h 1-0\nd1", "!1:2 | d1"),
        ("e2 *\n[Position \"x\"]\n1. e5 e6 *\nd1", "e2 | !2:0 | d1"),
        ("[Event \"x\n1. e2 *\n[Event \"y\"]\n1. d1", "!1:0 | d1"),
        ("[A \"1\"]\ne2 {oh\n\n[A \"2\"]\nd1 {ah}", "!2:2 | d1"),
        ("e2 {oh *\nd1 {ah} d9 *\nf1", "!1:2 | d1 d9 | f1"),
        ("e2 *\nd1 {oh", "e2 | !2:2"),
        ("d1 d9 c1\ne2 e8 {oh e3\ne2 e8 d2\nf1 f9 g1", "d1 d9 c1 | !2:3 | e2 e8 d2 | f1 f9 g1"),
        ("1. e2 (1. d1 e8\n1. f1 f9", "!1:2 | f1 f9"),
        ("d1 d9 c1\nw2 e8 e3\nf1 f9 g1", "d1 d9 c1 | !2:1 | f1 f9 g1"),
        ("d1 d9 c1\ne5 e8 e3\nf1 f9 g1", "d1 d9 c1 | !2:1 | f1 f9 g1"),
        ("w2 e8 e3\nj2 e8 e3\nee2 e8 e3", "!1:1 | !2:1 | !3:1"),
        ("e2 e8 e3 e7\nw4 e6 e5 e4", "!2:5"),
    ]);
}

#[test]
fn walls_are_modern_unless_only_north_west_is_legal() {
    let notes = |text| first(text).map(|record| (moves(record.game()), record.notes().to_vec()));
    assert_eq!(notes("e2 d9h"), Ok(("e2 d8h".into(), vec![Note::NorthWest])));
    assert_eq!(notes("e2 e2h e3"), Ok(("e2 e1h e3".into(), vec![Note::NorthWest])));
    assert_eq!(notes("e2 d5h"), Ok(("e2 d5h".into(), vec![Note::EitherNotation])));
    assert_eq!(notes("e2 a1h"), Ok(("e2 a1h".into(), vec![])));
    assert_eq!(notes("e2 e8"), Ok(("e2 e8".into(), vec![])));
    assert_eq!(notes("[Notation \"North-West\"] d5h"), Ok(("d4h".into(), vec![])));

    let only = |notation| ReadOptions::new().with_notation(notation);
    assert_eq!(read(b"e2 d5h", only(Notation::NorthWest)), "e2 d4h");
    assert_eq!(read(b"e2 d9h", only(Notation::Modern)), "!1:2");
    assert_eq!(read(b"[Notation \"modern\"] d5h", only(Notation::NorthWest)), "d5h");

    let error = first("e2 e2h e3 a1h").unwrap_err().to_string();
    assert!(error.starts_with("line 1, ply 4: a1h") && error.contains("ply 3: e3"), "{error}");
}

#[test]
fn options_and_tags_set_the_board() {
    let four = ReadOptions::new().with_setup(Setup::new(Size::new(5).unwrap(), PlayerCount::Four));
    assert_eq!(read(b"1. c4 d3 c2 b3 2. a1h 0-1-0-0", four), "c4 d3 c2 b3 a1h >4");
    check(&[
        ("[Size \"5\"] [Players \"4\"] c2 b3 X", "c2 b3"),
        ("[Walls \"0\"] [Players \"A and B\"] e2 c3h", "!1:2"),
        ("[Size \"4\"] e2", "!1:0"),
    ]);
}

#[test]
fn a_tag_must_agree_with_the_position() {
    let with = |tags| format!("[Position \"a1 / / c1 c5 / 3 2 / 1 / 5\"]\n{tags}\nc2");
    check(&[
        (&with("[Size \"5\"] [Players \"2\"] [Walls \"3\"]"), "c2"),
        (&with("[Players \"A and B\"]"), "c2"),
        (&with("[Size \"7\"]"), "!2:0"),
        (&with("[Players \"4\"]"), "!2:0"),
        (&with("[Walls \"2\"]"), "!2:0"),
        (&with("[Walls \"4\"]"), "!2:0"),
        ("[Position \"/ / e1 e9 / 4 2 / 1\"] [Walls \"3\"] e2", "!1:0"),
    ]);
}

#[test]
fn limits_end_endless_input() {
    let errors = |byte| Reader::new(std::io::repeat(byte), ReadOptions::new()).map(summary);
    assert_eq!(errors(b'e').collect::<Vec<_>>(), ["!1:0"]);
    assert_eq!(errors(0).collect::<Vec<_>>(), ["!1:0"]);

    let shuffle = format!("{}*\nd1", "e2 e8\ne1 e9\n".repeat(25_001));
    assert_eq!(read(shuffle.as_bytes(), ReadOptions::new()), "!50001:100001 | d1");
    let tags = (0..300).map(|n| format!("[Tag{n} \"\"]\n")).collect::<Vec<_>>().concat();
    check(&[(&format!("{tags}e2"), "!257:0")]);
}

#[test]
fn a_line_is_limited_by_its_characters_and_not_their_bytes() {
    let wide = |chars: usize| -> Vec<u8> {
        let line = format!("{}: e2", "壁".repeat(chars - ": e2".len()));
        format!("\u{feff}{line}").encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    assert_eq!(read(&wide(1 << 20), ReadOptions::new()), "e2");
    assert_eq!(read(&wide((1 << 20) + 1), ReadOptions::new()), "!1:0");
}

#[test]
fn control_characters_go_no_further() {
    let record = first("Hi\u{1b}c\u{202e}!\n[Event \"a\u{7}\u{9b}b\"]\ne2").unwrap();
    assert_eq!(record.tags().collect::<Vec<_>>(), [("Title", "Hic!"), ("Event", "ab")]);
    assert!(first("e2 \u{1b}c\u{7}").unwrap_err().to_string().contains(r"`\u{1b}c\u{7}`"));
}

#[test]
fn a_wrong_result_has_the_ply_of_the_last_move_or_none() {
    for (moves, ply) in [("", None), ("e2 e8", Some(2))] {
        for result in ["1-0 0-1", "1-0-0-0"] {
            let text = format!("[Round \"1\"]\n{moves} {result}");
            let error =
                Reader::new(text.as_bytes(), ReadOptions::new()).next().unwrap().unwrap_err();
            assert_eq!((error.line(), error.ply()), (2, ply), "{text}");
        }
    }
}
