//! Tables. Each case is tried with every delimiter in place of its commas.

use quoridor_records::Note;

use crate::support::{self, first};

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    for delimiter in [",", ";", "\t"] {
        let texts: Vec<_> = cases.iter().map(|(text, _)| text.replace(',', delimiter)).collect();
        let cases: Vec<_> =
            texts.iter().zip(cases).map(|(text, case)| (text.as_str(), case.1)).collect();
        support::check(&cases);
    }
}

#[test]
fn a_row_may_be_a_game() {
    let texts = [
        "name,moves\nReed #2,e2 e8 e3\n#3,d1 d9",
        "moves,name\n\"e2,e8,e3\",\"Ann, e4\"\n\"d1,d9\",\"two\nlines\"",
        "Club night,,\n,,\nid,moves,remark\ng1,e2 e8 e3,e4 was better\n\ng2,d1 d9,",
        ",opening,moves\n0,e2 e8,\"['e2', 'e8', 'e3']\"\n1,d1,\"['d1', 'd9']\"",
        "blue,orange,moves\nAnn,Bob,e2 e8 e3\nRound,2\nBob,Ann,d1 d9",
        "Ann,Bob,e2 e8 e3\nBob,Ann,d1 d9",
        "Ann,e2,e8,e3\nBob,d1,d9",
        "m3,m2,m1,who\ne3,e8,e2,Ann\n,d9,d1,Bob",
        "name,moves\nAnn,e2,e8,e3\nBob,d1,d9",
        "name, moves\n\"Ann, A\", \"e2, e8, e3\"\nname, moves\nBob, d1 d9",
    ];
    check(&texts.map(|text| (text, "e2 e8 e3 | d1 d9")));
    check(&[
        ("id,moves\n1,e2 e8\n2,c3h c5h", "e2 e8 | c3h c5h"),
        ("name,p1,p2\nUsual,e2,e8\nOdd,c3h,c5h", "e2 e8 | c3h c5h"),
        ("blue,orange,line\na1,b2,e2 e8 e3", "e2 e8 e3"),
        ("size,moves\n5,c2 c4 c3\n7,d2", "c2 c4 c3 | d2"),
    ]);
}

#[test]
fn a_row_may_be_a_round_or_a_ply() {
    let texts = [
        "no,p1,p2,remark\n1,e2,e8,\n2,e3,e7,\"usual, so far\"\n3,d3h,,e4",
        "Final,,\n\nremark,p2,p1,no\n,e8,e2,1\nhm,e7,e3,2\n,,d3h,3",
        "no,p1,p2,\n1,e2,e8,\n2,e3,e7,\n3,d3h,,",
        "p1,p2\ne2,e8\n\ne3,e7\nd3h,",
        "#,Ann,time,Bob,time\n1,e2,3,e8,0.5\n2,e3,1,e7,2\n3,d3h,9,,\n4,,,,",
        "ply,player,move,best\n0,1,e2,e2\n1,2,e8,d9\n2,1,e3,e3\n3,2,e7,e7\n4,1,d3h,e4",
        "move,reply\ne2,e8\ne3,e7\nd3h,",
        "no,Ann,Bot 2\n1,e2,e8\n2,e3,e7\n3,d3h,",
        "no,Name 1,Name 2\n1,e2,e8\n2,e3,e7\n3,d3h,",
        "Name,Ann\n1. e2 e8\n2. e3 e7\n3. d3h",
        "Name,Ann,\nZug,Blau,Orange\n1,e2,e8\n2,e3,e7\n3,d3h,",
        "round,moves,remark\n1,e2 e8,fine\n2,e3 e7,\n3,d3h,",
        "1,e2,e8,\n2,e3,e7,usual\n3,d3h,,",
    ];
    check(&texts.map(|text| (text, "e2 e8 e3 e7 d3h")));
    check(&[
        ("Orange,Blue,Round\ne8,e2,1\ne7,e3,2", "e2 e8 e3 e7"),
        ("Round,Orange,Blue\n1,e8,e2\n2,e7,e3", "e8 e2 e7 e3"),
        ("p1,p2\ne2,e8\ne3,e7\nd1,d9", "e2 e8 e3 e7 | d1 d9 ?"),
        ("no,p1,p2\n1,e2,e8\n2,c3h,c5h\n1,d1,d9\n2,a1h,", "e2 e8 c3h c5h | d1 d9 a1h"),
        ("p1,p2\ne2,e8\ne3,*\nAnn,Bob\np1,p2\nd1,d9\n\nFinal\nf1,f9", "e2 e8 e3 | d1 d9 | f1 f9"),
        ("no,p1,p2\n1,,e8\n2,e2,e7", "e8 e2 e7"),
        ("no,p1,p2\n1,e2,e8\n2,e3,\n1,c3h,c5h", "e2 e8 e3 | c3h c5h"),
        ("game,no,p1,p2\ng1,1,e2,e8\ng1,2,e3,\ng2,3,c3h,c5h", "e2 e8 e3 | c3h c5h"),
        ("p1,p2\ne2,e8\ne3,e7\n\nd1,d9", "e2 e8 e3 e7 | d1 d9"),
    ]);
    support::check(&[(
        "| No | P1 | P2 | Note |\n|---|---|---|---|\n| 1 | e2 | e8 | fine |",
        "e2 e8",
    )]);
    assert_eq!(first("no,p2,p1\n1,e8,e2").unwrap().notes(), [Note::ColumnOrder]);
}

#[test]
fn a_key_and_its_value_are_neither_a_header_nor_a_game() {
    let texts = [
        "Round,5\nmoves,result\ne2 e8 e3,*\nRound,6\nd1 d9,*",
        "Name,Ann\nAnnie,e2,e8,e3\n\nName,Bob\nBobby,d1,d9",
        "Name,Ann\n1,e2\n2,e8\n3,e3\nName,Bob\n1,d1\n2,d9",
        "Name,Ann\ne2,e8\ne3,\n*\nName,Bob\nd1,d9",
        "Event,Club night\nwho,moves\nAnn,e2 e8 e3\nEvent,Final\nBob,d1 d9",
        "Title,Final\ne2,e8\ne3,\n*\nd1,d9",
        "no,p1,p2\n1,e2,e8\n2,e3,\nGame 2: 1,d1,d9",
        "First,move,reply\n,e2,e8\n,e3,\nSecond,move,reply\n,d1,d9",
        "moves,result\nGame 1: e2 e8 e3,*\nGame 2: d1 d9,*",
    ];
    check(&texts.map(|text| (text, "e2 e8 e3 | d1 d9")));
}

#[test]
fn short_games_in_rounds_are_not_taken_for_a_game_in_each_row() {
    check(&[("p1,p2\nd1,e8\nc5h,\n1-0\n\ne2,f9\ne1h,\n0-1", "d1 e8 c5h >1 | e2 f9 e1h >2")]);
}

#[test]
fn a_result_may_stand_in_any_column() {
    check(&[
        (
            "blue,result,moves\nAnn,1-0,e2 e8 e3\nBob,0–1,d1 d9\nX,,f1",
            "e2 e8 e3 >1 | d1 d9 >2 | f1",
        ),
        ("moves,score\ne2 e8 e3,1-0", "e2 e8 e3 >1"),
        ("0-1,e2 e8 e3\n*,d1 d9", "e2 e8 e3 >2 | d1 d9"),
        ("result,no,p1,p2\n0-1,1,e2,e8\n0-1,2,e3,", "e2 e8 e3 >2"),
        ("no,p1,p2\n1,e2,e8\n2,e3,X", "e2 e8 e3 >1"),
        ("no,p1,p2\n1,e2,e8\nResult,0-1,", "e2 e8 >2"),
        ("result,moves\n0-1,WON", "!2:0"),
    ]);
}

#[test]
fn other_cells_become_tags_and_comments() {
    let record = first("Cup\nname,moves,winner\nReed #2,c6h a6h,0").unwrap();
    let tags = [("Title", "Cup"), ("name", "Reed #2"), ("winner", "0")];
    assert_eq!(record.tags().collect::<Vec<_>>(), tags);

    let record = first("no,p1,p2,event,eval,remark\n1,e2,e8,Cup,3,so far\n2,e3,,Cup,4,").unwrap();
    assert_eq!(record.tags().collect::<Vec<_>>(), [("event", "Cup")]);
    assert_eq!(record.movetext(), "1. e2 e8 {so far} 2. e3 *");
}

#[test]
fn a_bad_row_costs_its_game_alone() {
    check(&[
        (
            "name,moves,no\nA,w2 e8\nB,d1 d9 c1\nC,,3\nD,N S\nE,f1 f9",
            "!2:1 | d1 d9 c1 | !4:0 | !5:0 | f1 f9",
        ),
        ("name,moves\nA,e2 e8 e3\n\"B,d1 d9\n\"C\",f1 f9", "e2 e8 e3 | !3:0 | f1 f9"),
        ("name,moves\nA,e2 {oh e8\nB,d1 d9 c1", "!2:2 | d1 d9 c1"),
        ("name,moves\nA,e2 e8 e3\nB,f1 f9\nd1 d9,C", "e2 e8 e3 | f1 f9 | !4:0"),
        ("no,p1,p2\n1,e2,e8\n2,e3,oops\n3,c3h,c5h\n1,d1,d9", "!3:4 | d1 d9"),
        ("no,p1,p2\n1,e2,e8\n3,c3h,c5h", "!3:3"),
        ("no,p1,p2\n1,e22,e88\n2,c3h,c5h\n3,a1h,a3h", "!2:1"),
        ("Ann,e2,e8,e3,oops\nBob,d1,d9,c1", "!1:4 | d1 d9 c1"),
        ("who,m1,m2,m3\nAnn,e2,e8,oops", "!2:3"),
        ("Name,Ann\nf1 is an odd start,e8\nc2h,a2v", "!2:1"),
        ("name,line\nA,w2 e8\nB,d1 d9 c1", "!2:1 | d1 d9 c1"),
        ("p1,p2\na3h an odd start,c3h as is this\ne2,e8\ne3,e7\ne4,e6", "!2:2"),
        ("id,moves,plies\ng1,e2 e8 e3,3\nTotal,,3", "e2 e8 e3 | !3:0"),
        ("Ann,e2,,c3h\nBob,d1,d9,c1", "!1:0 | d1 d9 c1"),
        ("e2,e8,oops,e3", "!1:3"),
    ]);
}
