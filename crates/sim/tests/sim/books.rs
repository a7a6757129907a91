use std::collections::HashSet;

use quoridor_rules::{PlayerCount, Setup, Size};
use quoridor_sim::{Book, Settings, Simulation};

use crate::{assert_refused, registry, run_and_keep};

const CLEAN: &str = "e2 e8 e3h\nd1\nd4 / a2 / e4 e6 / 9 9 / 2\n";

fn parse(text: &str) -> Result<Book, quoridor_sim::Error> {
    Book::parse("lines.txt", text, Setup::STANDARD)
}

#[test]
fn a_book_reads_as_people_save_it() {
    let file = tempfile::tempdir().unwrap();
    let path = file.path().join("book.txt");
    let windows = format!("\u{feff}{}", CLEAN.replace('\n', "  # note\r\n\r\n").to_uppercase());
    for bytes in [
        CLEAN.replace("e2 e8 e3h", "1. e2\te8 2.e3h").into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
        windows.into(),
    ] {
        std::fs::write(&path, bytes).unwrap();
        assert_eq!(Book::read(&path, Setup::STANDARD).unwrap().to_string(), CLEAN);
    }
}

#[test]
fn a_book_may_be_json_or_a_table() {
    for text in [
        "[\n [\"e2\", \"e8\", \"e3h\"],\n [\"d1\"],\n \"d4 / a2 / e4 e6 / 9 9 / 2\"\n]",
        "name,moves,position\nA,e2 e8 e3h,\nB,d1,\nC,,d4 / a2 / e4 e6 / 9 9 / 2",
    ] {
        assert_eq!(parse(text).unwrap().to_string(), CLEAN);
    }
}

#[test]
fn a_bad_line_is_named() {
    for (line, words) in [
        ("e2 e33", "lines.txt: line 3, ply 2"),
        ("e2 e8 e4", "lines.txt: line 3, ply 3"),
        (" /  / e1 e1 / 10 10 / 1", "lines.txt: line 3"),
        (" /  / e9 e5 / 10 10 / 2", "lines.txt: line 3: the opening ends the game"),
        (" /  / c1 c5 / 5 5 / 1 / 5", "line 3: the opening has 2 players on 5×5"),
        (&"e2 e8 e1 e9 ".repeat(100), "line 3: the opening leaves none of a game's 400 plies"),
    ] {
        let text = format!("# title\r\n\r\n{line}\r\ne2");
        assert_refused(parse(&text), words);
    }
    assert_refused(parse("# nothing\n"), "lines.txt");
}

#[test]
fn every_line_is_played_before_any_again() {
    let (registry, book) = (registry(), parse(CLEAN).unwrap());
    let run = Simulation::new(&registry, ["sloppy", "runner"])
        .with_settings(|it| it.set_book(book.clone()))
        .with_games(12);
    for lap in run_and_keep(&run).1.chunks(6) {
        let played = lap.iter().map(|game| game.game().truncated(game.opening_plies()));
        assert_eq!(played.collect::<HashSet<_>>(), book.openings().iter().cloned().collect());
    }
    let small = Setup::new(Size::new(5).unwrap(), PlayerCount::Two);
    assert_refused(
        Simulation::of(&registry, Settings::new(["sloppy", "runner"], small))
            .with_settings(|it| it.set_book(book))
            .run(),
        "another board",
    );
}

#[test]
fn a_folder_knows_its_book_by_the_openings() {
    let (registry, folder) = (registry(), tempfile::tempdir().unwrap());
    let run =
        Simulation::new(&registry, ["sloppy", "runner"]).with_games(6).with_folder(folder.path());
    let with = |name, text| {
        run.clone()
            .with_settings(|it| it.set_book(Book::parse(name, text, Setup::STANDARD).unwrap()))
            .run()
    };
    assert_eq!(with("here", CLEAN).unwrap().digest, with("moved", CLEAN).unwrap().digest);
    assert_refused(with("here", "e2"), "another run (book");
}

#[test]
fn a_run_needs_the_book_itself_and_no_other_openings() {
    let registry = registry();
    let book = Book::parse("book", "e2 e8", Setup::STANDARD).unwrap();
    let run = Simulation::new(&registry, ["runner"; 2]).with_settings(|it| it.set_book(book));
    let stored = serde_json::from_value(serde_json::json!(run.settings().unwrap())).unwrap();
    assert_refused(Simulation::of(&registry, stored).run(), "only name their book");
    assert_refused(run.with_settings(|it| it.opening_plies = 2).run(), "not both");
}
