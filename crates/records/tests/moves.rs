//! Typed moves, links and the names of openings.

use quoridor_records::{
    Link, LinkError, MoveError, ReadOptions, Reader, from_link, opening_name, read_move, read_moves,
};
use quoridor_rules::{IllegalMove, ParseError, Position};

#[test]
fn a_typed_move_is_forgiven_its_spelling_only() {
    let read = |text| read_move(text, &Position::default()).map(|mv| mv.to_string());
    for (text, want) in
        [("E2 ", "e2"), ("e1-d1", "d1"), ("e3 H", "e3h"), ("hh1", "h1h"), ("vH8", "h8v")]
    {
        assert_eq!(read(text).as_deref(), Ok(want));
    }
    assert_eq!(read("e2 e8"), Err(MoveError::Unreadable(ParseError::Shape)));
    assert_eq!(read("j2"), Err(MoveError::Unreadable(ParseError::NoSuchSquare)));
    assert_eq!(read("d9h"), Err(MoveError::Unreadable(ParseError::NoSuchWall)));
    assert_eq!(read("PASS"), Err(MoveError::Illegal(IllegalMove::MustMove)));
    assert_eq!(read("d-e2"), Err(MoveError::WrongOrigin("e1".parse().unwrap())));
}

#[test]
fn a_list_of_moves_is_spelled_as_in_a_record_but_nothing_is_guessed() {
    let read =
        |text| read_moves(text, &Position::default()).map(|game| Link::new(game).to_string());
    for text in ["e2 e8 d3h", "1. E2,e8 2. hd3 *", "['e1-e2', 'e8', 'h d3']", "e2 {good} e8 d3h!"] {
        assert_eq!(read(text).as_deref(), Ok("e2e8d3h"), "{text}");
    }
    for (text, ply) in
        [("e8", 1), ("e2 d9h", 2), ("my e2", 1), ("1. e2 2. e8 2. e3", 3), ("e2 * e8", 2)]
    {
        assert_eq!(read(text).unwrap_err().ply(), Some(ply), "{text}");
    }
}

/// People keep links, so these never change.
#[test]
fn links_keep_their_form() {
    for (link, start, moves) in [
        ("&ply=0", " /  / e1 e9 / 10 10 / 1", ""),
        ("e2e8h1hh3ve3", " /  / e1 e9 / 10 10 / 1", "e2 e8 h1h h3v e3"),
        ("..e1-e9.10-10.2_e8", " /  / e1 e9 / 10 10 / 2", "e8"),
        ("d4f4.a2.e4-e6.8-9.2", "d4f4 / a2 / e4 e6 / 8 9 / 2", ""),
        ("..c1-c5.5-5.1.5_c2", " /  / c1 c5 / 5 5 / 1 / 5", "c2"),
        (".a1.a1-a2-a3-i5.0-0-0-0.1_pa4", " / a1 / a1 a2 a3 i5 / 0 0 0 0 / 1", "pass a4"),
    ] {
        let game = from_link(link).unwrap();
        let played: Vec<_> = game.moves().iter().map(ToString::to_string).collect();
        assert_eq!([game.start().to_string(), played.join(" ")], [start, moves]);
        assert_eq!(Link::new(game).to_string(), link);
    }
}

#[test]
fn a_bad_link_says_what_is_wrong() {
    assert!(matches!(from_link("e2e8e5"), Err(LinkError::Move { ply: 3, .. })));
    assert!(matches!(from_link("e2e"), Err(LinkError::Move { ply: 2, .. })));
    assert!(matches!(from_link("..e1-e1.9-9.1"), Err(LinkError::Position(_))));
    assert_eq!(from_link(&"e2e8e1e9".repeat(25_001)), Err(LinkError::TooLong));
}

#[test]
fn openings_are_named_mirrored_and_from_either_side() {
    let cases = [
        ("c6h e8 f6h", Some("Reed")),
        ("f3h e2 c3h e3", Some("Reed")),
        ("c6h a6h f6h h6h e2", Some("Reed, countered")),
        ("f6h h6h c6h a6h", Some("Reed, countered")),
        ("e2 e8 e3 e7 e4 e6 c1v", Some("Shiller")),
        ("e2 e8 e3 e7 e4 e6 e1v", Some("Shiller")),
        ("e8 e2 e7 e3 e6 e4 f8v", Some("Shiller")),
        ("e2 e8 e3 e7 e4 e6 e3h", Some("Standard")),
        ("e8 e2 e7 e3 e6 e4 d6h", Some("Standard")),
        ("e2 e8 e3 e7 e2h", Some("Stonewall")),
        ("e2 e8 e7v", Some("Sidewall")),
        ("d1v", Some("Shatranj")),
        ("e8v e2", Some("Shatranj")),
        ("d1v e8 e2 e7 e3 e6 e4", Some("Shiller")),
        ("c6h a1v f6h", Some("Reed")),
        ("c6h e8", None),
        ("c3h e8 f3h", None),
        ("e2 e8 e3 e7 e4 e6 b1v", None),
        ("[Size \"7\"] d1v", None),
    ];
    for (text, name) in cases {
        let record = Reader::new(text.as_bytes(), ReadOptions::new()).next().unwrap().unwrap();
        assert_eq!(opening_name(record.game()), name, "{text}");
    }
}

#[test]
fn a_jump_may_name_the_square_that_it_leaves_or_jumps() {
    let position = " / / b5 c5 / 1 1 / 1".parse().unwrap();
    let is_read = |text| read_move(text, &position).is_ok();
    assert_eq!(
        ["b-d5", "c-d5", "c5-d5", "a-d5", "c-b6"].map(is_read),
        [true, true, true, false, false]
    );
}
