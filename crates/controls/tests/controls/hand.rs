//! Dragging, cues for sounds, and what a game says to the one person in it.

use quoridor_controls::{Action, Cue, Input, Mode, Piece, Point, Screen, ShapeKind};
use quoridor_persistence::MemoryStore;

use crate::{START, Ui, seats, wait};

fn drag(ui: &mut Ui, piece: Piece, x: f32, y: f32) -> &mut Ui {
    ui.send(Input::Drag(piece, Point::new(4.0, 4.0)))
        .send(Input::Drop(piece, Some(Point::new(x, y))))
}

#[test]
fn the_pawn_is_dropped_on_a_dot_and_anywhere_else_is_no_error() {
    let mut ui = Ui::two(START);
    for (x, y) in [(4.5, 6.5), (4.5, 8.5), (-3.0, 7.5), (f32::NAN, 7.5)] {
        assert_eq!((drag(&mut ui, Piece::Pawn, x, y).moves(), ui.notes()), Default::default());
    }
    assert_eq!(ui.send(Input::Drag(Piece::Pawn, Point::new(4.5, 7.5))).tap(4.5, 8.5).notes(), "");
    assert_eq!(drag(&mut ui, Piece::Pawn, 4.05, 7.9).moves(), "e2");
}

#[test]
fn a_wall_is_dropped_as_a_preview_and_beside_the_board_is_put_back() {
    let mut ui = Ui::two(START);
    assert_eq!(drag(&mut ui, Piece::Wall, 4.0, 5.6).preview(), Some(("d3h", ShapeKind::Preview)));
    assert_eq!(drag(&mut ui, Piece::Wall, 4.0, -1.0).stage().mode, Some(Mode::Move));
    assert_eq!((ui.preview(), ui.moves().as_str()), (None, ""));
    assert_eq!(
        drag(&mut ui, Piece::Wall, 4.0, 6.0).tap(4.0, 6.0).act(Action::Confirm).moves(),
        "d3v"
    );
    let mut ui = Ui::two("/ / e1 e9 / 0 1 / 1");
    assert_eq!(drag(&mut ui, Piece::Wall, 4.0, 6.0).notes(), "Blue has no wall left.");
}

#[test]
fn each_event_has_its_cue_once() {
    let mut ui = Ui::two("/ / e7 a9 / 1 1 / 1");
    let cues = ["e8", "a1h", "a1", "a1", "hints", "e9", "view"].map(|it| ui.typed(it).0.take_cue());
    let (refusal, end) = (Some(Cue::Refusal), Some(Cue::End));
    assert_eq!(cues[..6], [Some(Cue::Step), Some(Cue::Wall), refusal, refusal, None, end]);
    assert_eq!(ui.keys("n").0.take_cue(), None);

    let timed = seats("human,human").with_time_control(Some("60+0".parse().unwrap()));
    let mut ui = Ui(Ui::full(&MemoryStore::new()).0.with_new_game(timed));
    ui.keys("\n\n");
    let cues = [45, 6, 1].map(|seconds| {
        wait(seconds);
        ui.send(Input::Tick).0.take_cue()
    });
    assert_eq!(cues, [None, Some(Cue::LowTime), None]);
}

#[test]
fn against_a_bot_the_game_speaks_to_the_person() {
    for (mv, status, cue) in [("a9", "You won", Cue::End), ("b8", "You lost", Cue::Loss)] {
        let mut ui = Ui::playing("human,easy", "/ / a8 i2 / 0 0 / 1");
        assert_eq!(ui.stage().status, "Your turn");
        assert_eq!(ui.typed(mv).run_bots().0.take_cue(), Some(cue));
        assert_eq!((ui.stage().status.as_str(), ui.stage().is_lost), (status, cue == Cue::Loss));
    }
}

#[test]
fn among_four_the_last_move_of_each_is_marked() {
    let mut ui = Ui::playing("human,human,human,human", "/ / e1 a5 e9 i5 / 5 5 5 5 / 1");
    ui.typed("a1h b5 c3h h5 e2");
    assert_eq!(ui.shapes(ShapeKind::Trail), ["a5", "i5", "e1"]);
    assert_eq!(ui.shapes(ShapeKind::MarkedWall), ["c3h"]);
}

#[test]
fn the_rules_say_how_this_screen_places_a_wall() {
    for (drags, how) in [(false, "press M"), (true, "drag it")] {
        let mut ui = if drags { Ui(Ui::new().0.with_dragging()) } else { Ui::new() };
        let Screen::Manual(page) = &ui.keys("g→→").0.view().screen else { panic!("no manual") };
        assert!(page.passages[1].text.contains(how));
    }
}
