//! What is shared is the game that the sender sees.

use quoridor_controls::{Colour, Input, Key};

use crate::{START, Ui};

fn opened(input: Input) -> Ui {
    let mut ui = Ui::new();
    ui.send(input);
    ui
}

fn received(sender: &Ui) -> Ui {
    opened(Input::Link(sender.0.share_link().unwrap()))
}

#[test]
fn a_link_from_the_viewer_has_the_whole_game_and_opens_at_the_senders_ply() {
    let mut sender = opened(Input::Paste("1. e2 e8 2. e3 0-1".into()));
    for board_only in ["&ply=0", "e2", "e2e8", "e2e8e3"] {
        assert_eq!(sender.shown(), board_only);
        assert_eq!(received(&sender).stage(), sender.stage());
        sender.keys("→");
    }
    assert_eq!(received(&sender).stage().status, "Orange wins");
}

#[test]
fn a_better_line_is_no_part_of_the_link() {
    let mut sender = opened(Input::Link("..a3-e2.1-0.1.5_a4e1".into()));
    sender.keys("r").run_bots().keys("l→");
    assert_eq!(sender.0.share_link().unwrap(), "..a3-e2.1-0.1.5_a4e1&ply=1");
}

#[test]
fn a_resignation_and_the_colours_of_a_turned_board_arrive() {
    let mut sender = opened(Input::Link("e2".into()));
    sender.keys("p1xy");
    assert_eq!(sender.0.share_link().unwrap(), "e2&winner=1&resigned=2&blue=2");
    let by_link = received(&sender);
    assert!(by_link.notes().ends_with("Blue resigned."));
    assert_eq!(by_link.0.share_link(), sender.0.share_link());

    let record = |ui: &Ui| Input::Paste(ui.0.record().unwrap());
    let blue = opened(record(&sender)).stage().sides[0].clone();
    assert_eq!((blue.colour, blue.name.as_str()), (Colour::Blue, "Blue (human)"));
    let link = Input::Link(sender.0.share_link().unwrap());
    for input in [link, record(&sender), record(&by_link)] {
        let mut receiver = opened(input);
        let stage = receiver.send(Input::Key(Key::End)).stage();
        assert_eq!((stage.status.as_str(), &stage.board), ("Orange wins", &sender.stage().board));
    }
}

#[test]
fn a_game_without_moves_has_a_link_too() {
    assert_eq!(received(&Ui::two(START)).notes(), "The start.");
}

#[test]
fn a_link_is_pasted_as_it_comes() {
    for text in [
        "https://example.org/quoridor/#e2e8d3h.",
        "(https://example.org/a/b/c/#e2e8d3h)",
        "<HTTPS://EXAMPLE.ORG/#E2E8D3H>",
        "example.org/a/b/c/d/?seed=7#e2e8d3h",
        "example.org#e2e8d3h",
        "localhost:8000#e2e8d3h",
        "#e2e8d3h",
        "e2e8d3h",
        "Look at this: https://example.org/#e2e8d3h! Good, no?",
    ] {
        let ui = opened(Input::Paste(text.into()));
        assert_eq!(ui.0.share_link().as_deref(), Some("e2e8d3h"), "{text}: {}", ui.notes());
    }
    let record = "[Site \"https://example.org/#e2e8\"]\n1. d1";
    for text in [record, r#"{"site":"https://example.org/#e2e8","moves":["d1"]}"#] {
        assert_eq!(opened(Input::Paste(text.into())).0.share_link().unwrap(), "d1&ply=0");
    }
    assert!(opened(Input::Paste("example.org/#e2e2".into())).notes().contains("link: ply 2"));
}

#[test]
fn a_link_says_what_it_leaves_out() {
    for (record, omitted) in [
        ("1. e2 e8", None),
        ("[Player1 \"Blue (human)\"] 1. e2 e8", None),
        ("1. e2 (1. d1) e8", Some("the other lines")),
        (
            "[Player1 \"Ann\"] 1. e2 {calm} (1. d1)",
            Some("the other lines, the comments and the names"),
        ),
    ] {
        let expected =
            omitted.map(|it| format!("The link leaves out {it}. The record has everything."));
        assert_eq!(opened(Input::Paste(record.into())).0.link_omissions(), expected, "{record}");
    }
}

#[test]
fn a_record_that_quotes_a_game_on_a_server_opens_as_a_record() {
    for text in
        ["[Link \"http://localhost/#game=a\"]\n1. e2", "1. e2 {as in http://localhost/#game=a }"]
    {
        assert_eq!(opened(Input::Paste(text.into())).keys("→").shown(), "e2", "{text}");
    }
}
