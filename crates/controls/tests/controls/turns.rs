//! A person's turn, by keys, fingers and mouse.

use quoridor_controls::ShapeKind::{IllegalPreview, MarkedWall, Preview, Route, Trail};
use quoridor_controls::{Action, Colour, Input, Mode, Spot};

use crate::{START, Ui};

#[test]
fn a_plain_step_is_one_key_and_any_other_two() {
    let mut ui = Ui::two(START);
    assert_eq!(ui.keys("\n ←\nD aw\n").moves(), "e2 e8 d2 f8 d3");
}

#[test]
fn the_cursor_starts_on_the_best_step_only_with_hints() {
    // Straight ahead is a dead end, and so is the left in the second position.
    for (position, plain, hinted) in
        [("d2 / c1e2 / e1 e9 / 9 8 / 2", "e2", "f1"), ("d1f1 / c1 / e1 e9 / 9 8 / 2", "d1", "f1")]
    {
        assert_eq!(Ui::two(position).typed("d9").cursor(), Some(plain));
        assert_eq!(Ui::two(position).keys("h").typed("d9").cursor(), Some(hinted));
    }
    assert_eq!(Ui::two("/ / e4 e5 / 9 9 / 1").cursor(), Some("e6"));
}

#[test]
fn until_a_key_is_used_the_cursor_is_hidden_and_confirm_moves_no_pawn() {
    let mut ui = Ui(Ui::two(START).0.with_hidden_cursor());
    assert!(ui.cursor().is_none() && !ui.stage().buttons[3].enabled);
    assert!(!ui.0.view().announcement.contains("Cursor"));
    assert_eq!(ui.act(Action::Confirm).keys("\n").moves(), "");
    assert_eq!(ui.cursor(), Some("e2"));
    assert_eq!(ui.keys("\n").moves(), "e2");
}

#[test]
fn a_second_press_of_confirm_after_a_wall_moves_no_pawn_however_late_it_comes() {
    let mut ui = Ui::two(START);
    assert_eq!(ui.keys("m").act(Action::Confirm).act(Action::Confirm).moves(), "d8h");
    assert_eq!(ui.cursor(), None);
}

#[test]
fn arrows_reach_every_jump_and_say_what_blocks() {
    let mut ui = Ui::two("e5 / / e4 e5 / 9 10 / 1");
    let visited: Vec<_> =
        "↑↑→→←↓".chars().map(|c| ui.keys(&c.to_string()).cursor().unwrap().to_owned()).collect();
    assert_eq!(visited, ["f5", "d5", "f5", "f4", "d4", "e3"]);

    let mut ui = Ui::two("/ e1 / e1 e9 / 9 10 / 1");
    assert_eq!(ui.keys("→").notes(), "Not f1: the wall e1v is in the way.");
    assert_eq!(ui.keys("←").notes(), "");
}

#[test]
fn a_wall_is_placed_by_keys_and_the_mode_is_move_again() {
    let mut ui = Ui::two(START);
    assert_eq!(ui.keys("m").preview(), Some(("d8h", Preview)));
    assert_eq!(ui.keys("↑↑→sR").preview(), Some(("e7v", Preview)));
    assert_eq!(ui.keys(" ").moves(), "e7v");
    assert_eq!((ui.stage().mode, ui.preview()), (Some(Mode::Move), None));
    let last = &ui.stage().board.shapes[0];
    assert_eq!((last.kind, last.colour), (MarkedWall, Some(Colour::Blue)));
    assert_eq!(last.spots, [Spot::new(5, 1), Spot::new(5, 3)]);
    assert_eq!(ui.keys("m~").stage().mode, Some(Mode::Move));
}

#[test]
fn an_illegal_preview_says_why_and_cannot_be_confirmed() {
    let mut ui = Ui::two("/ d8f8 / e1 e9 / 9 9 / 1");
    ui.act(Action::SetMode(Mode::Wall)).tap(5.0, 2.0);
    assert_eq!(ui.preview(), Some(("e7h", IllegalPreview)));
    assert!(!ui.stage().buttons.last().unwrap().enabled);
    assert_eq!(ui.keys("\n").act(Action::PlaceWall).moves(), "");
    assert_eq!(ui.notes(), "Not e7h: it would leave Orange without a route.");
}

#[test]
fn without_walls_there_is_no_wall_mode() {
    let mut ui = Ui::two("/ / e1 e9 / 0 5 / 1");
    assert!(ui.0.view().keys.iter().all(|help| help.keys != "M"));
    assert_eq!(ui.keys("m").notes(), "Blue has no wall left.");
    ui.hover(3.0, 3.0).keys("r").tap(3.0, 3.0).send(Input::TapCrossing(Spot::new(3, 3)));
    assert_eq!((ui.stage().mode, ui.preview()), (Some(Mode::Move), None));
}

#[test]
fn a_finger_moves_only_to_the_square_under_it_and_previews_on_the_nearest_crossing() {
    let mut ui = Ui::two(START);
    for (x, y) in [(4.5, 7.95), (4.5, 7.1), (4.05, 7.5), (3.9, 8.5), (3.5, 9.2)] {
        assert_eq!((ui.tap(x, y).moves(), ui.stage().mode), (String::new(), Some(Mode::Move)));
    }
    assert_eq!(ui.tap(4.2, 7.8).moves(), "e2");
    assert!(ui.tap(0.5, 4.5).notes().starts_with("Not a5: the pawn on e9 moves one square"));
    ui.act(Action::SetMode(Mode::Wall));
    assert_eq!(ui.tap(2.3, 2.7).preview(), Some(("b6h", Preview)));
    assert_eq!(ui.tap(1.8, 3.2).preview(), Some(("b6v", Preview)));
    assert_eq!(ui.tap(-0.1, 9.1).preview(), Some(("a1v", Preview)));
    assert_eq!(ui.tap(20.0, f32::NAN).act(Action::Confirm).moves(), "e2 a1v");
    assert_eq!(ui.send(Input::TapSquare(Spot::new(4, 6))).moves(), "e2 a1v e3");
}

#[test]
fn a_mouse_previews_along_a_groove_and_a_click_holds_the_preview() {
    let mut ui = Ui::two(START);
    assert_eq!(ui.hover(3.0, 4.3).preview(), Some(("c5v", Preview)));
    assert_eq!(ui.hover(3.5, 8.5).preview(), None);
    assert_eq!(ui.cursor(), Some("d1"));
    ui.hover(3.3, 4.0).tap(3.3, 4.0).hover(7.0, 7.0).send(Input::Hover(None));
    assert_eq!((ui.stage().mode, ui.preview()), (Some(Mode::Wall), Some(("c5h", Preview))));
    assert_eq!(ui.act(Action::Confirm).moves(), "c5h");
    assert_eq!(ui.hover(7.0, 7.3).keys("\n\n").moves(), "c5h e8");
}

#[test]
fn a_turned_board_turns_arrows_and_taps() {
    let mut ui = Ui::playing("easy,human", "/ / e1 e9 / 10 10 / 2");
    let board = &ui.stage().board;
    assert_eq!((board.columns[0], board.rows[0]), ('i', '1'));
    assert_eq!((board.pawns[1].colour, board.pawns[1].spot), (Colour::Blue, Spot::new(4, 8)));
    assert_eq!(board.tiles[0].goals, [Colour::Blue]);
    assert_eq!(ui.keys("←").cursor(), Some("f9"));
    assert_eq!(ui.keys("m").tap(1.0, 1.0).preview(), Some(("h1h", Preview)));
    assert_eq!(ui.keys("↓→").preview(), Some(("g2h", Preview)));
}

#[test]
fn moves_and_words_can_be_typed() {
    let mut ui = Ui::two(START);
    assert_eq!(ui.keys(":D3h\n:e8~:e7\n").moves(), "d3h");
    assert!(ui.notes().starts_with("Not e7:"));
    assert_eq!(ui.keys(":e3h\n").notes(), "Not e3h: it overlaps the wall d3h.");
    assert_eq!(ui.keys(":").send(Input::Paste("e8\u{1b}".into())).keys("\n").moves(), "d3h e8");
    assert_eq!(ui.keys(":undo\n").notes(), "There is no undo.");
    assert!(ui.send(Input::Typed(" Resign ".into())).notes().starts_with("Blue resigned."));
}

#[test]
fn hints_show_routes_and_what_a_wall_would_add() {
    let mut ui = Ui::two("/ / a1 e9 / 10 10 / 1");
    assert_eq!(ui.shapes(Route), [""; 0]);
    ui.keys("hm");
    let steps: Vec<_> = ui.stage().sides.iter().map(|side| (side.steps, side.detour)).collect();
    assert_eq!(steps, [(Some(8), Some(0)), (Some(8), Some(1))]);
    let route = ui.stage().board.shapes.iter().rfind(|shape| shape.kind == Route);
    assert_eq!(route.unwrap().spots.len(), 10);
}

#[test]
fn a_stuck_player_passes() {
    let mut ui = Ui::playing("human,human,human,human", "a1 / / a1 b1 c2 c1 / 0 0 0 0 / 1 / 5");
    assert!(ui.notes().contains("must pass"), "{}", ui.notes());
    assert_eq!(ui.keys("\n").moves(), "pass");
}

#[test]
fn resigning_asks_and_the_end_shows_the_tally_and_offers_another_game() {
    let mut ui = Ui::playing("human,easy", START);
    assert_eq!(ui.keys("x\n").0.session().last_finished(), None);
    assert_eq!(ui.keys("xY\n\n").stage().status, "You lost");
    assert_eq!(ui.notes(), "Blue resigned. Against Easy: 0 won, 1 lost.");
    assert_eq!(ui.keys("n").0.session().unfinished().unwrap().counts_for(), Some("easy"));
}

#[test]
fn between_two_people_either_may_resign() {
    for (keys, status) in [("xy", "Orange wins"), ("xo", "Blue wins"), ("x\n", "Blue to move")] {
        assert_eq!(Ui::two(START).keys(keys).stage().status, status);
    }
}

#[test]
fn a_decided_game_gets_a_notice_with_hints_on_and_can_be_finished() {
    let mut ui = Ui::two("/ / a6 i6 / 3 0 / 1");
    assert_eq!(ui.keys("f").notes(), "");
    assert!(ui.keys(":finish\n").notes().contains("hints on"));
    assert_eq!(ui.keys("h").notes(), "The game is decided: Blue cannot be stopped.");
    assert_eq!(ui.keys("\n").moves(), "a7");
    assert_eq!(ui.keys("f").stage().status, "Blue wins");
}

#[test]
fn changes_are_announced_and_the_opening_is_named() {
    let mut ui = Ui::two(START);
    assert_eq!(ui.keys("←").0.view().announcement, "Cursor on d1.");
    let said = "Blue moves to e2. Orange to move. Cursor on e8.";
    assert_eq!(ui.keys("↑\n").0.view().announcement, said);
    assert_eq!(ui.keys("\n:d7v\n").stage().opening.as_deref(), Some("Sidewall"));
    let trail = ui.stage().board.shapes.iter().find(|shape| shape.kind == Trail).unwrap();
    assert_eq!((trail.name.as_str(), trail.colour), ("e9", Some(Colour::Orange)));
}

#[test]
fn of_equal_opponents_the_preview_faces_the_one_who_moves_next() {
    let mut ui = Ui::playing("human,human,human,human", "/ / e1 a5 e9 i5 / 5 5 5 5 / 3");
    assert_eq!(ui.keys("m").preview(), Some(("h4v", Preview)));
}

#[test]
fn a_click_in_a_groove_never_moves_the_pawn() {
    let mut ui = Ui::two("c1a6 / / e1 e9 / 9 9 / 1");
    assert_eq!(
        ui.hover(4.3, 7.95).act(Action::PlaceWall).notes(),
        "Not d1h: it overlaps the wall c1h."
    );
    assert_eq!(ui.tap(4.3, 7.95).preview(), Some(("d1h", IllegalPreview)));
    assert_eq!(
        (ui.notes().as_str(), ui.moves().as_str()),
        ("Not d1h: it overlaps the wall c1h.", "")
    );

    let mut ui = Ui::two("/ / e1 e9 / 0 9 / 1");
    assert_eq!(ui.hover(4.3, 7.95).tap(4.3, 7.95).notes(), "Blue has no wall left.");
    assert_eq!(ui.send(Input::Hover(None)).tap(4.3, 7.95).moves(), "");
}

#[test]
fn a_move_typed_without_its_colon_plays_no_other() {
    for text in ["d1\n", "e3h\n", "1. e2 e8\n2. e3 e7\n"] {
        let mut ui = Ui::two(START);
        assert_eq!(ui.keys(text).notes(), "To type a move, press : first.");
        assert_eq!((ui.moves().as_str(), ui.0.session().hints()), ("", false));
        assert_eq!(ui.keys("↑\n").moves(), "e2");
    }
}

#[test]
fn the_end_is_told_by_the_numbers_of_the_move_list() {
    let mut ui = Ui::two("/ / a5 i3 / 1 1 / 1");
    assert_eq!(ui.keys("\n\n\n\n").notes(), "Orange is home in round 2.");
    assert_eq!(ui.stage().rounds.len(), 2);
}
