//! The start screen, the manual and quitting.

use quoridor_controls::{Controls, Input, Key, Screen};
use quoridor_persistence::MemoryStore;
use quoridor_session::Session;

use crate::{Ui, session};

#[test]
fn levels_come_from_the_session() {
    let session = Session::open(MemoryStore::new(), quoridor_bots::registry(), &["random"]);
    let ui = Ui(Controls::new(session.unwrap(), 1));
    assert_eq!(ui.focus(), "Against Random");
    assert_eq!(ui.items()[1].label, "Two people");
}

#[test]
fn left_and_right_stay_within_a_group() {
    assert_eq!(Ui::new().keys("→").focus(), "Against Medium");
    assert_eq!(Ui::new().keys("←").focus(), "Against Hard");
}

#[test]
fn one_key_resumes_or_repeats_the_last_choices() {
    let store = MemoryStore::new();
    Ui::open(&store)
        .choose("Custom game")
        .choose("Board")
        .keys("→↓←↑↑↑←")
        .choose("Start")
        .keys("\n");

    let mut ui = Ui::open(&store);
    assert_eq!(ui.item("Go on").detail, "Two people, 1 move");
    assert_eq!(ui.keys("\n").stage().rounds.len(), 1);
    ui.keys("xy");

    let mut ui = Ui::open(&store);
    assert_eq!(
        (ui.focus(), ui.item("Again").detail),
        ("Again".into(), "Two people, 5×5, 4 walls".into())
    );
    let stage = ui.keys("\n").stage();
    assert_eq!((stage.board.size, stage.sides[0].walls_left), (5, 4));
}

#[test]
fn any_mix_can_be_seated_and_is_offered_again() {
    let store = MemoryStore::new();
    let mut ui = Ui::open(&store);
    ui.choose("Custom game").choose("Players").choose("Player 2").keys("↓←").choose("Start");
    assert_eq!(ui.stage().title, "Person, Medium, Person, Easy");
    assert_eq!(ui.stage().sides[3].walls_left, 5);
    ui.keys("xy");
    assert_eq!(Ui::open(&store).focus(), "Again");
}

#[test]
fn the_saved_game_is_dropped_only_on_a_clear_yes() {
    let mut ui = Ui::new();
    ui.choose("Two people").keys("\n~").choose("Against Hard");
    assert_eq!(ui.question(), Some("Drop the saved game?"));
    for no in ["\n", "~", "N"] {
        assert_eq!(ui.keys(no).moves().len(), 2);
        ui.choose("Against Hard");
    }
    assert_eq!(ui.keys("←\n").stage().title, "Against Hard");
}

#[test]
fn statistics_are_shown_and_reset_after_asking() {
    let mut ui = Ui::new();
    ui.keys("\nxy~").choose("Rating").choose("Reset statistics").keys("\n~");
    assert_eq!(ui.item("Against Easy").detail, "0 won, 1 lost");
    assert_eq!(ui.keys("\n\ny~").item("Against Easy").detail, "0 won, 0 lost");
}

#[test]
fn the_manual_turns_pages_and_returns_to_where_it_was_opened() {
    let heading = |ui: &Ui| match &ui.0.view().screen {
        Screen::Manual(page) => format!("{}: {}", page.chapter, page.title),
        other => panic!("no manual: {other:?}"),
    };
    let mut ui = Ui::new();
    assert_eq!(heading(ui.choose("Guide")), "Guide: Count the steps");
    assert!(heading(ui.keys("←")).starts_with("Rules: "));
    assert!(!ui.0.handle(Input::Key(Key::Down)));
    assert_eq!(ui.keys("~").focus(), "Guide");
    assert_eq!(heading(ui.choose("Two people").keys("mg←")), "Rules: The aim");
    assert!(ui.keys("~").preview().is_some());
}

#[test]
fn quitting_asks_only_when_a_game_would_be_lost() {
    assert!(Ui::new().keys("\n?q").0.has_quit());

    let controls = || Controls::new(session(&MemoryStore::new()), 1);
    assert!(!Ui(controls()).keys("q").0.has_quit());

    let mut ui = Ui(controls().with_quit().without_saving("storage is blocked"));
    assert_eq!(ui.notes(), "Nothing is saved: storage is blocked.");
    assert!(!ui.keys("\nq\n").0.has_quit());
    assert!(ui.keys("qy").0.has_quit());
}

#[test]
fn a_game_gets_the_walls_that_its_page_shows_and_the_first_page_stays_standard() {
    let mut ui = Ui::new();
    for (setting, walls) in [("Players", 5), ("Players", 10), ("Walls each", 11), ("Players", 11)] {
        assert_eq!(
            ui.choose("Custom game").choose(setting).item("Walls each").detail,
            walls.to_string()
        );
        assert_eq!(ui.choose("Start").stage().sides[0].walls_at_start, walls);
        ui.keys("xy~");
    }
    assert_eq!(ui.choose("Against Easy").stage().sides[0].walls_at_start, 10);
}

#[test]
fn a_game_that_does_not_count_says_so_before_and_after() {
    let notice = "Only games on 9×9 with 10 walls count.";
    for setting in ["Board", "Walls each"] {
        let mut ui = Ui::new();
        assert_eq!(ui.notes(), "");
        assert_eq!(ui.choose("Custom game").choose(setting).notes(), notice);
        assert!(ui.choose("Start").keys("xy").notes().ends_with(notice));
        assert!(!ui.keys("~").choose("Two people").keys("xy").notes().contains("count"));
    }
    let mut ui = Ui::new();
    assert!(ui.send(Input::Link("e2".into())).keys("p1xy").notes().ends_with("does not count."));
}
