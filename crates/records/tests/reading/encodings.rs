//! Bytes, as editors and spreadsheets save them.

use encoding_rs::{Encoding, SHIFT_JIS, UTF_8, WINDOWS_1251, WINDOWS_1252};
use quoridor_records::{ReadOptions, Reader};

use crate::support::{moves, read};

/// The event and the moves of the last game.
fn last(bytes: &[u8]) -> (String, String) {
    let record = Reader::new(bytes, ReadOptions::new()).last().unwrap().unwrap();
    (record.tag("Event").unwrap().to_owned(), moves(record.game()))
}

fn error(bytes: &[u8]) -> String {
    Reader::new(bytes, ReadOptions::new()).find_map(Result::err).unwrap().to_string()
}

fn utf_16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[track_caller]
fn check_events(encoding: &'static Encoding, events: &str) {
    let is_misread = |event: &&str| {
        let text = format!("[Event \"{event}\"]\r\n1. e2 e8\r\n");
        last(&encoding.encode(&text).0).0 != *event
    };
    assert_eq!(events.split('|').filter(is_misread).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_byte_order_mark_names_the_encoding() {
    let text = "\u{feff}[Event \"Café 壁\"]\r\ne2\u{a0}e8\r\n";
    for bytes in [text.into(), utf_16(text, u16::to_le_bytes), utf_16(text, u16::to_be_bytes)] {
        assert_eq!(last(&bytes), ("Café 壁".into(), "e2 e8".into()));
    }
}

#[test]
fn one_name_is_enough_to_show_utf_8_or_windows_1252() {
    let events = "Café|Zoë|Müller|Åsa|Søren|François|João|Niño|Þórður|Œuvre|Škola “open”|Ann’s|€5|é|\
                  ½–½|1–0|5×5|±|Straße|Jääskeläinen|À bientôt|Niccolò|© Club|Wait…|n° 1|ÉÈ|Maïté|Žiga";
    check_events(UTF_8, events);
    check_events(WINDOWS_1252, events);
    assert_eq!(read(b"1.\xa0e2\xa0e8 1\x960", ReadOptions::new()), "e2 e8 >1");
}

#[test]
fn other_code_pages_show_in_a_few_words() {
    check_events(WINDOWS_1251, "Чемпионат города по коридору");
    check_events(SHIFT_JIS, "コリドールの大会、決勝戦");
}

#[test]
fn the_first_letter_beyond_ascii_may_come_anywhere() {
    for lines in [0, 8183, 8184, 200_000] {
        let text = format!("{}[Event \"Zoë\"] e2", "\n".repeat(lines));
        for encoding in [UTF_8, WINDOWS_1252] {
            assert_eq!(last(&encoding.encode(&text).0).0, "Zoë");
        }
    }
}

#[test]
fn no_byte_is_replaced() {
    let late = ["é\ne2 *", &"\n".repeat(100_000)].concat();
    let late = [late.as_bytes(), b"Zo\xeb\nd1"].concat();
    assert_eq!(read(&late, ReadOptions::new()), "e2 | !100002:0");
    assert!(error(&late).contains("not UTF-8"));
    assert!(error(b"\xef\xbb\xbfe2 {Zo\xeb}").contains("not UTF-8"));
    assert!(error(b"\xff\xfee\x002\x00\x00\xd8 \x00").contains("not UTF-16LE"));
    assert!(error(&utf_16("e2 e8", u16::to_le_bytes)).contains("byte-order mark"));
}
