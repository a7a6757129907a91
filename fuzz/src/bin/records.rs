//! A file of game records, and the same text as a link and as moves on a command line. The first
//! byte is the options.

#![no_main]

use quoridor_fuzz::{assert_legal, assert_printable, most_lines, setup};
use quoridor_records::{
    Link, MAX_PLIES, Notation, ReadError, ReadOptions, Reader, Record, from_link, read_moves,
};
use quoridor_rules::Position;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [first, bytes @ ..] = bytes else { return };
    let options = ReadOptions::new().with_setup(setup(*first));
    let options = match first >> 6 {
        1 => options.with_notation(Notation::Modern),
        2 => options.with_notation(Notation::NorthWest),
        _ => options,
    };

    let (items, lines) = (read(bytes, options), 1..=most_lines(bytes));
    assert!(!items.is_empty(), "neither a game nor an error was read");
    for item in &items {
        match item {
            Ok(record) => {
                assert!(record.line().is_some_and(|line| lines.contains(&line)));
                check(record);
            }
            Err(error) => {
                assert!(lines.contains(&error.line()), "{error}");
                assert!(error.ply().is_none_or(|ply| (1..=MAX_PLIES + 1).contains(&ply)));
                assert_printable(error);
            }
        }
    }

    if let Ok(text) = str::from_utf8(bytes) {
        assert_eq!(read(&as_windows_saves(text), options), items);
        match text.parse::<Link>() {
            Ok(link) => {
                assert_eq!(link.to_string().parse().as_ref(), Ok(&link));
                check(&Record::new(link.game().clone()).with_winner(link.winner()));
            }
            Err(why) => assert_printable(&why),
        }
        let start = Position::start(setup(*first));
        match read_moves(text, &start) {
            Ok(game) => {
                assert_eq!(game.start(), &start);
                assert_legal(&game);
            }
            Err(why) => assert_printable(&why),
        }
    }
});

fn read(bytes: &[u8], options: ReadOptions) -> Vec<Result<Record, ReadError>> {
    Reader::new(bytes, options).collect()
}

/// In UTF-16, with a byte-order mark and two characters to end a line.
fn as_windows_saves(text: &str) -> Vec<u8> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\n', "\r\n");
    let text = text.strip_prefix('\u{feff}').unwrap_or(&text);
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn check(record: &Record) {
    assert_legal(record.game());
    let link = Link::new(record.game().clone()).to_string();
    assert_eq!(from_link(&link).as_ref(), Ok(record.game()));
    assert_eq!(&record.to_tree().main_line(), record.game());
    record.movetext().lines().for_each(|line| assert_printable(&line));
    record.tags().for_each(|(name, value)| assert_printable(&format!("{name}{value}")));

    let written = record.to_string();
    let [Ok(again)] = &read(written.as_bytes(), ReadOptions::new())[..] else {
        panic!("not one game:\n{written}");
    };
    assert_eq!((again.game(), again.winner()), (record.game(), record.winner()), "{written}");
    assert_eq!(again.to_tree(), record.to_tree(), "{written}");
    assert!(again.tags().eq(record.tags()) && again.notes().is_empty(), "{written}");
}
