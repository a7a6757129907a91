//! Links that carry a result and a place, and links as they arrive in a message.

use quoridor_records::{Link, LinkError, from_link};
use quoridor_rules::Player;

fn link(game: &str) -> Link {
    Link::new(from_link(game).unwrap())
}

/// People keep links, so these never change.
#[test]
fn fields_keep_their_form() {
    let resigned = link("e2e8").with_winner(Some(Player::Two)).with_resigned(Some(Player::One));
    for (text, link) in [
        ("e2e8", link("e2e8")),
        ("&ply=0", link("")),
        ("e2e8&ply=1", link("e2e8").with_ply(1)),
        ("e2e8&winner=2&resigned=1&blue=2&ply=0", resigned.with_turned(true).with_ply(0)),
        ("..e8-a5.0-0.1_e9", link("..e8-a5.0-0.1_e9").with_winner(Some(Player::Two))),
    ] {
        assert_eq!(link.to_string(), text);
        assert_eq!(from_link(text).as_ref(), Ok(link.game()));
        assert_eq!(text.parse(), Ok(link));
    }
}

#[test]
fn capitals_and_a_sentences_punctuation_do_no_harm() {
    for text in ["e2e8d3h", "b2..c1-c5.4-5.2.5", "..e1-e9.3-3.1_e2&winner=1&ply=0"] {
        for end in [".", ")", ").", "],", "!?", "…", "”", "%22", "%3E.", "%E2%80%9D", " \n"] {
            let arrived = text.to_uppercase() + end;
            assert_eq!(arrived.parse::<Link>().unwrap().to_string(), text, "{arrived}");
        }
    }
    for text in ["e2e8.e3", "e2e8 e3", "e2%65%38", "e2é", "...", "%"] {
        assert!(from_link(text).is_err(), "{text}");
    }
}

#[test]
fn a_field_that_does_not_fit_is_named() {
    for (game, field) in [
        ("e2", "ply=2"),
        ("e2", "ply=-1"),
        ("e2", "winner=0"),
        ("e2", "winner=3"),
        ("e2", "resigned=1"),
        ("e2&winner=1", "resigned=1"),
        ("..e8-a5.0-0.1_e9", "winner=2"),
        ("..e1-a5-e9-i5.5-5-5-5.1", "blue=2"),
        ("e2", "colour=1"),
    ] {
        assert_eq!(from_link(&format!("{game}&{field}")), Err(LinkError::Field(field.into())));
    }
}
