//! The viewer, and what comes from outside.

use quoridor_controls::{Action, Colour, Input, Key};

use crate::{START, Ui};

fn current(ui: &Ui) -> Option<&str> {
    let mut entries = ui.stage().rounds.iter().flat_map(|round| &round.entries);
    entries.find(|entry| entry.current).map(|entry| entry.text.as_str())
}

fn paste(text: &str) -> Input {
    Input::Paste(text.to_owned())
}

#[test]
fn the_last_game_is_reached_from_its_end_and_from_the_start_screen() {
    let mut ui = Ui::two(START);
    ui.keys("\n\n\nxyv");
    assert_eq!((current(&ui), ui.stage().status.as_str()), (Some("e3"), "Blue wins"));
    assert_eq!(current(ui.keys("←")), Some("e8"));
    assert_eq!(ui.stage().status, "Blue to move");
    assert_eq!(current(ui.keys("↑↑")), None);
    assert_eq!(current(ui.keys("~").choose("Past games").keys("\n→")), Some("e3"));
    let first = ui.stage().rounds[0].entries[0].action.unwrap();
    assert_eq!(current(ui.act(first)), Some("e2"));
    assert_eq!(current(ui.send(Input::Key(Key::End))), Some("e3"));
}

#[test]
fn playing_on_takes_the_pawn_to_move_and_never_counts() {
    for (steps, moves) in [("", ""), ("→", "e2")] {
        let mut ui = Ui::new();
        ui.send(paste("1. e2 e8 2. e3")).keys(steps).keys("p3");
        let table = ui.0.session().unfinished().unwrap();
        assert_eq!((ui.moves().as_str(), table.counts_for()), (moves, None));
        assert_eq!((ui.stage().title.as_str(), ui.stage().colour), ("Against Hard", Colour::Blue));
        assert_eq!(ui.0.task(), None);
    }
    let mut ui = Ui::new();
    assert!(ui.send(paste("/ / e9 a5 / 1 1 / 2")).keys("p").notes().contains("step back"));
}

#[test]
fn nothing_from_outside_drops_the_saved_game_without_asking() {
    let link = Ui::two(START).keys("\n:a3h\n").shown();
    let inputs = [
        Input::Link(link.clone()),
        paste(&format!("https://example.org/a/b/c/#{link}")),
        paste("a3 / / e2 e9 / 10 9 / 1"),
        Input::File(b"\xff\xfee\x002\x00".to_vec()),
    ];
    for input in inputs {
        let mut ui = Ui::two(START);
        ui.keys("←\n").send(input).keys("→p\n");
        assert_eq!(ui.stage().board.pawns[0].spot.row, 7);
        assert_eq!(ui.question(), Some("Drop the saved game?"));
        assert_eq!(ui.keys("\n").moves(), "d1");
    }
}

#[test]
fn bad_text_gets_its_reason() {
    let cases = [
        (Input::Link("e2e2".into()), "Cannot open the link: ply 2"),
        (paste("1. e2 e33"), "line 1"),
        (paste("/ / e1 e1 / 1 1 / 1"), "Cannot open the position"),
        (paste(""), "no moves"),
    ];
    for (input, reason) in cases {
        let mut ui = Ui::new();
        assert!(ui.send(input).notes().contains(reason), "{}", ui.notes());
        assert_eq!(ui.focus(), "Against Easy");
    }
}

#[test]
fn a_file_shows_its_good_games_and_tells_of_the_bad() {
    let file = "[Player1 \"Ada\u{1b}\"]\n1. e2 1-0\n\n1. e2 e33\n\n[Event \"Final\"]\n1. d1 d9 *";
    let mut ui = Ui::new();
    assert_eq!(ui.send(paste(file)).notes(), "1 game left out.");
    assert_eq!(ui.stage().sides[0].name, "Ada");
    assert_eq!(ui.send(Input::Key(Key::PageDown)).stage().title, "2 of 2: Final");
    assert!(ui.act(Action::ShowGame(2)).0.record().unwrap().contains("1. d1 d9"));
    assert!(ui.send(paste(&"1. e2 *\n\n".repeat(1001))).notes().contains("first 1000 games"));
}

#[test]
fn moves_are_numbered_by_round_as_in_the_move_list() {
    let mut ui = Ui::new();
    assert_eq!(ui.send(Input::Paste("1. e8 e2 2. e7".into())).notes(), "The start.");
    assert_eq!(ui.keys("→→").notes(), "Round 1 of 2, Blue's e2.");
    assert_eq!(ui.keys("→").notes(), "Round 2 of 2, Orange's e7.");
    ui.send(Input::Paste("[Players \"4\"] e2 b5 e8 h5 e3".into()));
    assert!(ui.keys("↓").notes().starts_with("Round 1 of 2, "));
}

#[test]
fn each_game_that_is_left_out_is_named_behind_details() {
    let mut ui = Ui::new();
    ui.send(paste("1. e33 *\n\n1. e2 *\n\n1. e5 *\n\n1. d1 *\n\n1. e2 e2 *"));
    assert_eq!(ui.notes(), "3 games left out.");
    assert_eq!(ui.keys("→").notes(), "Round 1 of 1, Blue's e2.");
    assert_eq!(ui.send(Input::Key(Key::PageDown)).notes(), "The start.");
    let lines = &ui.keys("i").0.view().dialog.as_ref().unwrap().lines;
    let places: Vec<_> = lines.iter().map(|line| &line[..14]).collect();
    assert_eq!(places, ["Game 1, line 1", "Game 3, line 5", "Game 5, line 9"]);
    assert!(!ui.0.handle(Input::Key(Key::Down)), "scrolling is the frontend's");
    assert!(ui.keys("~").send(paste("1. e33 *\n\n1. e5 *")).notes().contains("any of 2 games"));
}

#[test]
fn only_a_guess_that_matters_is_told() {
    let mut ui = Ui::new();
    assert_eq!(ui.send(paste("1. e2 e8 2. d3h c6h")).notes(), "The start.");
    assert_eq!(ui.keys("i").question(), None);
    assert_eq!(ui.send(paste("1. e2 e8 2. d9h")).notes(), "Reading this game took a guess.");
    assert_eq!(ui.keys("i").question(), Some("How this game was read"));
}
