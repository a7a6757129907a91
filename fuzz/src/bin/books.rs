//! A book of openings. The first byte is the setup of the run.

#![no_main]

use quoridor_fuzz::{assert_legal, assert_printable, most_lines, setup};
use quoridor_records::{ReadOptions, read_openings};
use quoridor_rules::Position;
use quoridor_sim::Book;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [first, bytes @ ..] = bytes else { return };
    let setup = setup(*first);
    let records: Result<Vec<_>, _> =
        read_openings(bytes, ReadOptions::new().with_setup(setup)).collect();
    match &records {
        Ok(records) => {
            assert!(!records.is_empty(), "a book without games was accepted");
            for record in records {
                assert_legal(record.game());
            }
        }
        Err(error) => assert!((1..=most_lines(bytes)).contains(&error.line()), "{error}"),
    }

    let Ok(text) = str::from_utf8(bytes) else { return };
    match Book::parse("book", text, setup) {
        Ok(book) => {
            assert_eq!(records.map(|records| records.len()), Ok(book.openings().len()));
            for position in positions(&book) {
                let found = (position.size(), position.player_count(), position.winner());
                assert_eq!(found, (setup.size(), setup.player_count(), None));
            }
            let again = Book::parse("again", &book.to_string(), setup).unwrap();
            assert_eq!(positions(&again), positions(&book), "{book}");
        }
        Err(why) => assert_printable(&why),
    }
});

fn positions(book: &Book) -> Vec<Position> {
    book.openings().iter().map(|opening| *opening.position()).collect()
}
