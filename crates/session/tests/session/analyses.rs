//! Kept analyses.

use quoridor_persistence::MemoryStore;

use crate::{analyses, analysis, open_dated};

#[test]
fn each_change_replaces_the_version_before_it_and_the_list_keeps_its_order() {
    let store = MemoryStore::new();
    let mut session = open_dated(&store);
    let first = session.keep_analysis(&analysis("A", "e2"), None).unwrap();
    for number in 0..150 {
        session.keep_analysis(&analysis(&number.to_string(), "d1"), None).unwrap();
    }
    let size = store.contents()["analyses-2.bin"].len();
    let changed = session.keep_analysis(&analysis("B", "e2 e8"), Some(&first)).unwrap();
    let list = analyses(&mut open_dated(&store));
    assert_eq!((list.len(), list[0].as_str()), (151, "B: 1. e2 e8 *"));
    assert_eq!(store.contents()["analyses-2.bin"].len(), size);

    session.delete_analysis(&changed).unwrap();
    assert_eq!(analyses(&mut open_dated(&store)), list[1..]);
}

#[test]
fn an_analysis_that_two_windows_change_is_kept_twice() {
    let store = MemoryStore::new();
    let first = open_dated(&store).keep_analysis(&analysis("A", "e2"), None).unwrap();
    for moves in ["e2 e8", "e2 d9"] {
        open_dated(&store).keep_analysis(&analysis("A", moves), Some(&first)).unwrap();
    }
    assert_eq!(analyses(&mut open_dated(&store)), ["A: 1. e2 e8 *", "A: 1. e2 d9 *"]);
}
