//! Opening books.

use quoridor_records::{Link, ReadError, ReadOptions, Record, read_openings};

fn read_book(source: impl std::io::Read) -> Result<Vec<Record>, ReadError> {
    read_openings(source, ReadOptions::new()).collect()
}

#[test]
fn a_book_has_an_opening_a_line() {
    let book = |text: &str| {
        let book = read_book(text.as_bytes()).map_err(|error| error.line())?;
        let links = book.into_iter().map(|opening| Link::new(opening.into_game()).to_string());
        Ok::<_, u64>(links.collect::<Vec<_>>().join(" "))
    };
    assert_eq!(
        book("Mine\ne2 e8\nc3h\n\nWalls\nHc5;Va1\nEnd: d1"),
        Ok("e2e8 c3h c5ha1v d1".into())
    );
    assert_eq!(book("e2e8e3\nc6ha6h\nd1d9"), Ok("e2e8e3 c6ha6h d1d9".into()));
    assert_eq!(book("1. e2 e8\n2. c3h c5h"), Ok("e2e8 c3hc5h".into()));
    assert_eq!(book("\"D4 / / E4 E6 / 9 10 / 2\",\ne2"), Ok("d4..e4-e6.9-10.2 e2".into()));
    assert_eq!(book("[Round \"1\"]\n1. e2 e8\n2. e3 *\nd1"), Ok("e2e8e3 d1".into()));
    for text in [
        "[\n [\n  \"e2\",\n  \"e8\"\n ],\n [\n  \"c3h\",\n  \"c5h\"\n ]\n]",
        "[\"e2\",\"e8\"]\n[\"c3h\",\"c5h\"]",
        "{\"moves\":[\"e2\",\"e8\"],\"count\":9}\n{\"opening\":\"c3h c5h\"}",
        "{\"openings\":[[\"e2\",\"e8\"],[\"c3h\",\"c5h\"]]}",
        "{\"Usual\":[\"e2\",\"e8\"],\"Odd\":\"c3h c5h\"}",
        "count,moves,name\n9,e2 e8,Usual #1\n2,c3h c5h,Odd",
        "no;p1;p2\n1;e2;e8\n2;c3h;c5h",
    ] {
        assert_eq!(book(text), Ok("e2e8 c3hc5h".into()), "{text}");
    }
    for text in ["name,position\nRace,//e4 e6/0 0/1", "[\"//e4 e6/0 0/1\"]"] {
        assert_eq!(book(text), Ok("..e4-e6.0-0.1".into()), "{text}");
    }
    assert_eq!(book("e2\nd4 / e4 e6 / 9 10 / 2"), Err(2));
    assert_eq!(book("e2\ne2 e2h e3"), Err(2));
    assert_eq!(book("e2\nReed: c6h and then any reply"), Err(2));
    assert_eq!(book("# nothing"), Err(1));
}

#[test]
fn a_book_without_end_is_refused() {
    let error = read_book(std::io::repeat(b'\n')).unwrap_err();
    assert_eq!(error.to_string(), "line 1: a book has at most 8 MiB");
}
