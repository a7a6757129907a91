//! The analysis board.

use quoridor_bot_api::Stop;
use quoridor_controls::{Action, AnalysisPanel, Input, ShapeKind, TaskRunner};
use quoridor_persistence::MemoryStore;

use crate::Ui;

fn panel(ui: &Ui) -> &AnalysisPanel {
    ui.stage().analysis().unwrap()
}

/// Does that many steps of the task.
fn think(ui: &mut Ui, runner: &mut TaskRunner, steps: usize) {
    runner.start(ui.0.task().unwrap());
    for _ in 0..steps {
        assert!(ui.0.handle(Input::Done(runner.step(&Stop::new()).unwrap())));
    }
}

#[test]
fn either_side_moves_by_keys_taps_and_typing_and_a_second_try_is_a_side_line() {
    let mut ui = Ui::new();
    ui.choose("Analysis").keys("\n").tap(4.5, 1.5).keys("d\n←m\n").typed("undo undo d9");
    assert_eq!(ui.movetext(), "1. e2 e8 (1... d9) 2. f2 (2. d7h) *");
    let side_lines: Vec<_> = ui.stage().rounds.iter().flat_map(|round| &round.side_lines).collect();
    let (first, second) = (side_lines[0].entries[0].clone(), side_lines[1].entries[0].clone());
    assert_eq!((first.number.as_deref(), first.current), (Some("1..."), true));
    assert_eq!(ui.act(second.action.unwrap()).shown(), "e2e8d7h");
    assert_eq!(ui.keys("↓").shown(), "e2e8f2");
    assert_eq!(ui.keys("↓u←↓x").movetext(), "1. e2 e8 2. d7h (2. f2) *");
}

#[test]
fn the_moves_of_a_played_game_stay_and_so_does_its_result() {
    let mut ui = Ui::new();
    ui.send(Input::Paste("1. e2 e8 0-1".into())).keys("e→→");
    assert_eq!(
        ui.keys("x").notes().split(". ").next(),
        Some("That move was played in the game, and stays")
    );
    ui.typed("e3 undo undo d9").keys("u");
    assert_eq!(ui.movetext(), "1. e2 e8 (1... e8 2. e3) (1... d9) 0-1");
    assert_eq!(ui.0.share_link().unwrap(), "e2d9");
    assert_eq!(ui.keys("e").0.share_link().unwrap(), "e2e8&winner=2");
}

#[test]
fn a_tap_in_the_viewer_makes_its_move() {
    let mut ui = Ui::new();
    assert!(ui.send(Input::Link("e2".into())).tap(0.5, 0.5).stage().analysis().is_none());
    assert_eq!(ui.tap(4.5, 1.5).movetext(), "1. e2 e8 *");
    assert!(ui.stage().analysis().is_some());
}

#[test]
fn three_best_moves_come_with_the_first_step_and_deepen() {
    let (mut ui, mut runner) =
        (Ui::full(&MemoryStore::new()), TaskRunner::new(quoridor_bots::registry()));
    ui.send(Input::Paste("d4f4e7 / a2a8 / e4 e6 / 7 8 / 2".into()));
    think(&mut ui, &mut runner, 1);
    let first = panel(&ui).clone();
    let chances: Vec<_> = first.suggestions.iter().map(|it| it.chance.unwrap()).collect();
    assert!(
        first.is_working && chances.len() == 3 && chances.is_sorted_by(|a, b| a >= b),
        "{first:?}"
    );
    assert_eq!(ui.stage().board.shapes.iter().filter(|shape| shape.rank.is_some()).count(), 3);

    think(&mut ui, &mut runner, 5);
    let depth =
        |panel: &AnalysisPanel| panel.summary.rsplit(' ').next().unwrap().parse::<u32>().unwrap();
    let deeper = panel(&ui).clone();
    assert!(depth(&deeper) > depth(&first), "{deeper:?}");
    assert!(ui.keys("2").shown().ends_with(&deeper.suggestions[1].button.label));
    assert_eq!(*panel(ui.keys("←")), deeper, "what was found is there at once");
}

#[test]
fn a_proof_ends_the_analysis_and_is_announced() {
    let mut ui = Ui::full(&MemoryStore::new());
    ui.send(Input::Paste("/ / a3 e2 / 1 0 / 1 / 5".into())).run_bots();
    assert_eq!((panel(&ui).summary.as_str(), panel(&ui).is_working), ("Expert, proved", false));
    assert!(
        ui.0.view().announcement.contains("Best for Blue: d1h wins, "),
        "{}",
        ui.0.view().announcement
    );
    assert_eq!(ui.shapes(ShapeKind::SuggestedWall).last(), Some(&"d1h"));
}

#[test]
fn the_game_in_progress_gets_no_advice() {
    let mut ui = Ui::full(&MemoryStore::new());
    ui.choose("Two people").keys("\n");
    assert!(!ui.0.handle(Input::Action(Action::Analyse)));
    ui.send(Input::Link(ui.0.share_link().unwrap())).keys("e");
    assert_eq!((ui.0.task(), panel(&ui).summary.as_str()), (None, "No advice during your game"));
    assert!(ui.keys("r").notes().starts_with("There is no review during your game."));
    assert_eq!((ui.0.task(), ui.stage().review()), (None, None));
}

#[test]
fn a_comment_is_written_marked_read_whole_kept_and_removed() {
    let store = MemoryStore::new();
    let mut ui = Ui::open(&store);
    let long = "A plan. ".repeat(100) + "quit";
    ui.choose("Analysis")
        .typed("e2 comment")
        .send(Input::Paste(long.replacen(' ', "\n", 1)))
        .keys("\n");
    assert!(ui.stage().rounds[0].entries[0].has_comment && ui.notes().len() < 100);

    let mut ui = Ui::open(&store);
    ui.choose("Analysis").keys("\ni");
    assert_eq!(ui.0.view().dialog.as_ref().unwrap().lines, [long.as_str()]);
    assert_eq!(ui.keys("~c").stage().typed, Some(long));
    assert_eq!(ui.send(Input::Typed(String::new())).movetext(), "1. e2 *");
    assert!(ui.keys("z").stage().rounds[0].entries[0].has_comment);
}

#[test]
fn the_bar_is_blues_and_flipping_changes_no_colour_and_no_link() {
    let mut ui = Ui::new();
    ui.send(Input::Paste("/ / e7 a9 / 0 0 / 1".into()));
    let chance = |ui: &mut Ui| ui.run_bots().stage().analysis().unwrap().blue_chance.unwrap();
    let (before, link) = (chance(&mut ui), ui.0.share_link());
    assert_eq!((ui.keys("f").stage().board.rows[0], ui.0.share_link()), ('1', link));
    assert!(before > 90 && chance(ui.tap(4.5, 7.5)) > 90);
    assert_eq!((ui.stage().status.as_str(), ui.movetext().as_str()), ("Orange to move", "1. e8 *"));
}

#[test]
fn any_move_of_a_line_goes_there_and_is_undone_at_once() {
    let mut ui = Ui::full(&MemoryStore::new());
    ui.send(Input::Paste("/ / e5 a9 / 0 0 / 1".into())).run_bots();
    let third = ui.stage().analysis().unwrap().suggestions[0].continuation[1].action;
    assert_eq!(ui.act(third).movetext(), "1. e6 a8 2. e7 *");
    assert_eq!(ui.keys("z").movetext(), "*");
}

#[test]
fn openings_have_their_names_their_chances_and_the_persons_results() {
    let store = MemoryStore::new();
    let mut session = crate::session(&store);
    // The second game is the first one's mirror image, and in the third the bot opens.
    for (names, moves) in
        [("human,easy", "e2 e8 a1h"), ("human,easy", "e2 e8 h1h"), ("easy,human", "e2 e8 a1h")]
    {
        session.start(&crate::seats(names).with_game(crate::game(crate::START, moves)), 1).unwrap();
        session.resign(session.unfinished().unwrap().person_against_bot().unwrap()).unwrap();
    }
    let mut ui = Ui::open(&store);
    let rows = |ui: &mut Ui| {
        let rows = ui.stage().analysis().unwrap().suggestions.iter();
        rows.map(|it| format!("{} {}", it.button.label, it.remarks.join("; "))).collect::<Vec<_>>()
    };
    let listed = rows(ui.choose("Analysis").keys("b").typed("e2 e8"));
    assert_eq!(listed[0], "e3 ");
    assert!(
        listed.contains(&"h1h played: 0 won, 2 lost; faced: 0 won, 1 lost".to_owned()),
        "{listed:?}"
    );
    let listed = rows(ui.typed("e3 e7 e4 e6"));
    for row in ["e3h Standard", "c1v Shiller"] {
        assert!(listed.contains(&row.to_owned()), "{listed:?}");
    }
    assert!(ui.stage().analysis().unwrap().suggestions[0].chance > Some(50), "{listed:?}");
}
