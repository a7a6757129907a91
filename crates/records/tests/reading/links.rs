//! Our own links, where a record may have moves.

use quoridor_records::ReadOptions;
use quoridor_rules::{PlayerCount, Setup, Size};

use crate::support::{check, first, read};

#[test]
fn a_link_is_a_game_in_every_format() {
    let texts = [
        "e2e8e3h&winner=2\nd1d9",
        "https://example.org/a/b/c/#e2e8e3h&winner=2&ply=1\n\nexample.org#d1d9",
        "Look: (https://example.org/#E2E8E3H&WINNER=2). Good, no?\nGame 2: d1d9",
        "e2e8e3h&winner=2\nd1 d9",
        "name,link\nAnn,e2e8e3h&winner=2\nBob,https://example.org/#d1d9",
        r#"["e2e8e3h&winner=2", "d1d9"]"#,
        "{\"link\": \"e2e8e3h&winner=2\"}\n{\"moves\": \"d1d9\"}",
    ];
    check(&texts.map(|text| (text, "e2 e8 e3h >2 | d1 d9")));
    check(&[("&ply=0", ""), ("..e1-e9.10-10.2_e8&winner=2", "e8 >2"), ("..c1-c5.5-5.1.5", "")]);
}

#[test]
fn a_link_says_all_about_its_game() {
    let record = first("e2e8e3h&winner=1&resigned=2").unwrap();
    assert_eq!(record.tags().collect::<Vec<_>>(), [("Termination", "player 2 resigned")]);
    assert_eq!(record.notes(), []);
    let small = ReadOptions::new().with_setup(Setup::new(Size::new(5).unwrap(), PlayerCount::Two));
    assert_eq!(read(b"e2e8", small), "e2 e8");
}

#[test]
fn a_bad_link_is_refused_and_other_words_are_no_links() {
    check(&[
        ("e2e8e5\nd1 d9", "!1:0 | d1 d9"),
        ("See https://example.org/#e2e2\nd1 d9", "!1:0 | d1 d9"),
        ("e2e8&winner=3", "!1:0"),
        ("e2e8e3 d1d9c1", "e2 e8 e3 | !1:0"),
        ("https://example.org/#post7\na1b2c3\nd1 d9", "d1 d9"),
        ("1. e2 e8\n2. c3hc5h", "e2 e8 c3h c5h"),
        ("e2 e8 c3hc5ha1h", "e2 e8 c3h c5h a1h"),
    ]);
}
