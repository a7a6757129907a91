//! JSON and JSON Lines. For short, the cases have `'` in place of `"`.

use std::io::Read;

use quoridor_records::{ReadOptions, Reader};
use quoridor_rules::Player;

use crate::support::{self, first, summary};

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    let texts: Vec<_> = cases.iter().map(|(text, _)| text.replace('\'', "\"")).collect();
    let cases: Vec<_> =
        texts.iter().zip(cases).map(|(text, case)| (text.as_str(), case.1)).collect();
    support::check(&cases);
}

fn error(text: &str) -> String {
    first(&text.replace('\'', "\"")).unwrap_err().to_string()
}

#[test]
fn every_shape_of_one_game_reads() {
    let texts = [
        "{'moves': ['e2', 'e8', 'he3']}",
        "{\n  'id': 'a1',\n  'historyCsv': 'e2,e8,he3',\n  'moveTimes': [\n    1,\n    2\n  ]\n}",
        "{'record': 'e2;e8;e3h', 'game': 'Quoridor'}",
        "{'pgn': '[Event \\'x\\']\\n\\n1. e2 e8 # usual\\n2. e3h *'}",
        "{'moves': [['e2', 'e8'], ['e3h', null]]}",
        "{'moves': ['1. e2 e8', '2. e3h']}",
        "{'log': [{'n': 0, 'move': 'e2'}, {'n': 1, 'move': 'e8'}, {'n': 2, 'move': 'e3h'}]}",
        "[{'move': 'e2'}, {'move': 'e8'}, {'move': 'e3h'}]",
        "{'data': {'game': {'moves': 'e2 e8 e3h'}}, 'ok': true}",
        "{'zuege': 'e2 e8 e3h', 'actions': [4, 76, 130], 'scores': [1.5, null]}",
    ];
    check(&texts.map(|text| (text, "e2 e8 e3h")));
}

#[test]
fn counts_may_have_a_decimal_point() {
    let json = r#"{"boardSize": 5.0, "players": 4.00, "walls": 3.0, "moves": "a1h"}"#;
    for text in [json, "boardSize,players,walls,moves\n5.0,4.00,3.0,a1h\n"] {
        let start = *first(text).unwrap().game().start();
        let walls = start.walls_left(Player::One);
        assert_eq!((start.size().get(), start.player_count().get(), walls), (5, 4, 3), "{text}");
    }
}

#[test]
fn every_shape_of_several_games_reads() {
    let texts = [
        "{'moves': 'e2 e8'}\n\n{'moves': ['d1', 'd9']}\n",
        "['e2', 'e8']\n['d1', 'd9']",
        "{'moves': 'e2 e8'}{'moves': 'd1 d9'}",
        "[{'moves': 'e2 e8'}, {'moves': 'd1 d9'}]",
        "{'last': ['e2'], 'games': [{'moves': 'e2 e8'}, {'moves': 'd1 d9'}]}",
        "{'games': [['e2', 'e8'], ['d1', 'd9']]}",
        "{'games': ['e2 e8', 'd1 d9']}",
        "{'x7': {'moves': 'e2 e8'}, 'a2': {'moves': 'd1 d9'}, 'meta': {'v': 1}}",
        "{'name': {'0': 'Ann', '1': 'Bob'}, 'moves': {'0': 'e2 e8', '1': 'd1 d9'}}",
        "[\n [\n  'e2',\n  'e8'\n ],\n [\n  'd1',\n  'd9'\n ]\n]",
    ];
    check(&texts.map(|text| (text, "e2 e8 | d1 d9")));
    check(&[
        ("[['e2', 'e8'], ['c3h', 'c5h']]", "e2 e8 c3h c5h"),
        ("[['e2', 'e8'], ['e33', 'e7'], ['c3h', 'c5h']]", "!1:3"),
        ("[['e2', 'e8'], ['d11', 'd9'], ['f1', 'f9']]", "!1:3"),
        ("[['e2', 'e8', 'e3'], ['c3h', 'c5h']]", "e2 e8 e3 | c3h c5h"),
    ]);
}

#[test]
fn the_field_with_the_whole_game_is_taken() {
    check(&[
        ("{'opening': 'e2 e8', 'moves': 'e2 e8 e3'}", "e2 e8 e3"),
        ("{'a': 'e2 e8', 'b': 'e2 e8 e3', 'c': ['e2', 'e8', 'e3']}", "e2 e8 e3"),
        ("{'legal_moves': ['d1', 'e2', 'f1'], 'moves': ['e2']}", "e2"),
        ("{'x': ['a1', 'b7', 'c3', 'i2'], 'y': 'e2 e8'}", "!1:0"),
        ("{'moves': 'e2 e8 e3', 'other': 'd1 d9 c1'}", "e2 e8 e3"),
        ("{'ends': ['d1', 'd9'], 'moves': 'e2 e8 e3 e7'}", "e2 e8 e3 e7"),
        ("{'openings': [['d1', 'd9']], 'games': [{'moves': 'e2 e8'}]}", "e2 e8"),
        ("{'opening': 'e2 e8', 'moves': 'e2 e8 e5'}", "!1:3"),
        ("{'a': 'e2 e8', 'b': 'e2 e8 e33 e7'}", "!1:3"),
        ("{'opening': 'e2 e8', 'moves': []}", "!1:0"),
        ("{'pawns': ['e2', 'e8'], 'walls': ['c3h']}", "!1:0"),
    ]);
    for text in ["{'moves': 'e2 e8', 'other': 'e2 e8 e3'}", "{'moves': 'e2 e8', 'moves': 'd1'}"] {
        assert!(error(text).contains("both `moves` and `"), "{}", error(text));
    }
}

#[test]
fn an_unknown_notation_is_named_as_the_cause() {
    for text in [
        "{'moves': [4, 76], 'opening': 'e2 e8'}",
        "{'moves': [[1, 4], [7, 4]]}",
        "{'moves': [{'row': 1, 'col': 4}], 'opening': ['e2']}",
        "{'games': [{'history': 'N S N'}]}",
        "[[4, 76], [13, 67]]",
        "{'book': 'e2 e8', 'line': [4, 76, 13]}",
        "{'steps': ['e1e2', 'e9e8']}",
    ] {
        assert!(error(text).contains("known notation"), "{}", error(text));
    }
    assert!(first("{'moves': ['e2']}").unwrap_err().to_string().contains("json.dumps"));
}

#[test]
fn first_and_winner_count_only_beside_our_own_start() {
    let own = |rest: &str| format!("{{'start': ' /  / e1 e9 / 10 10 / 2', {rest}}}");
    check(&[
        (
            &own("'moves': ['c3h'], 'first': 2, 'winner': 2, 'position': 'c3//e1 e9/10 9/1'"),
            "c3h >2",
        ),
        (&own("'moves': [], 'winner': null"), ""),
        (&own("'moves': 'c3h', 'first': 1"), "!1:0"),
        (&own("'moves': 'c3h', 'winner': 0"), "!1:0"),
        ("{'moves': 'c3h', 'first': 2, 'winner': 1}", "c3h"),
        ("{'moves': 'c3h', 'result': '0-1'}", "c3h >2"),
        ("{'position': '//e4 e6/9 9/2', 'moves': 'e5'}", "e5"),
        ("{'position': '//e2 e9/10 10/2', 'moves': 'e2'}", "e2"),
    ]);
    let text = r#"{"moves":"c3h","first":2,"rated":true,"result":"won","who":"Zo\u00eb","t":[1]}"#;
    let record = first(text).unwrap();
    assert_eq!(record.game().start().turn(), Player::One);
    let tags = [("first", "2"), ("rated", "true"), ("Outcome", "won"), ("who", "Zoë")];
    assert_eq!(record.tags().collect::<Vec<_>>(), tags);
}

#[test]
fn a_damaged_game_hides_no_other() {
    check(&[
        (
            "{'moves': 'e2'}\n{'moves': ['e2',\n{'moves': 'd1'}\n{'moves': 'f1'}",
            "e2 | !2:0 | d1 | f1",
        ),
        ("{'moves': 'e2'}\nves': 'e2'}\n{'moves': 'd1'}\n{'mov", "e2 | !2:0 | d1 | !4:0"),
        ("[\n {\n  'moves': e2\n },\n {\n  'moves': 'd1'\n }\n]", "!1:0"),
        ("[{'moves': 'e2'},\n{'id': 7},\n{'moves': [\n'd1',\n'd2']}]", "e2 | !2:0 | !5:2"),
        ("[{'moves': 'e2'}", "!1:0"),
        ("My games\n{'moves': 'e2'}\nd1 d9", "!1:0 | e2 | !3:0"),
        ("{'moves': ['e2', null, 'e8']}", "!1:2"),
        ("{'moves': ['e2', '#', 'e8']}", "!1:2"),
    ]);
}

#[test]
fn a_list_may_be_longer_than_a_line_but_a_document_has_limits() {
    let game = format!("{{\"moves\":\"e2\",\"pad\":\"{}\"}}", "é".repeat(50_000));
    let list = format!("[{}]", [game.as_str(); 40].join(","));
    let games: Vec<_> = Reader::new(list.as_bytes(), ReadOptions::new()).map(summary).collect();
    assert_eq!(games, ["e2"; 40]);

    let endless = b"{\"moves\":\"".chain(std::io::repeat(b'e'));
    let errors: Vec<_> = Reader::new(endless, ReadOptions::new()).map(Result::unwrap_err).collect();
    assert!(
        matches!(&errors[..], [only] if only.to_string().contains("at most 32 MiB")),
        "{errors:?}"
    );

    let deep = format!("{}'e2'{}", "[".repeat(50_000), "]".repeat(50_000));
    assert!(error(&deep).contains("levels deep"));
}

#[test]
fn a_field_around_the_games_is_refused_if_it_would_change_them() {
    check(&[("{'size': 9, 'notation': 'modern', 'games': ['e2 c3h', 'd1']}", "e2 c3h | d1")]);
    for field in ["'size': 7", "'notation': 'northwest'", "'result': '1-0'"] {
        let error = error(&format!("{{{field}, 'games': [{{'moves': 'c3h'}}]}}"));
        assert!(error.contains("stands outside the games"), "{error}");
    }
}

#[test]
fn a_runs_game_has_its_players_and_its_opening() {
    let line =
        r#"{"bots":["hard","ugi:./x e2"],"seats":[1,0],"opening_plies":2,"moves":"e2 e8 e3"}"#;
    let read = first(line).unwrap();
    for record in [first(&read.to_string()).unwrap(), read] {
        let names = [Player::One, Player::Two].map(|player| record.player(player));
        assert_eq!((names, record.opening_plies()), ([Some("hard"), Some("ugi:./x e2")], 2));
    }
    for (tag, plies) in [("9", 1), ("few", 0)] {
        assert_eq!(first(&format!("[OpeningPlies \"{tag}\"] e2")).unwrap().opening_plies(), plies);
    }
}
