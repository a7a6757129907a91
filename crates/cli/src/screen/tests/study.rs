//! The analysis board, puzzles and past games, by mouse and keys.

use crossterm::event::{Event, MouseEventKind};
use ratatui::layout::Position;

use super::{ASCII, MONO, SOLID, Ui};

#[test]
fn a_suggestion_and_a_side_line_take_clicks() {
    let mut ui = Ui::new("", MONO, (80, 24));
    ui.click("Analysis").keys(":e2\n←:a3h\n*");
    assert!(ui.text().contains("1.a3h"), "{}", ui.text());
    assert!(
        ui.click("%").keys("*").click("a3h").text().contains("Side line, round 1, Blue's a3h.")
    );
    let record = ui.app.controls.record().unwrap();
    let side_line = record.split_once("(1. a3h ").and_then(|(_, rest)| rest.split_once(')'));
    let answer = side_line.and_then(|(text, _)| text.parse::<quoridor_rules::Move>().ok());
    assert!(answer.is_some(), "{record}");
}

#[test]
fn a_puzzle_is_failed_and_then_solved() {
    for theme in [SOLID, ASCII] {
        let mut ui = Ui::new("", theme, (66, 23));
        assert!(ui.click("Puzzles").keys("\n*").text().contains("Not that one"), "{}", ui.text());
        let link = ui.app.controls.share_link().unwrap();
        let puzzle = quoridor_puzzles::find(link["puzzle=".len()..].parse().unwrap()).unwrap();
        ui.click("Try again");
        for mv in puzzle.solution().iter().step_by(2) {
            ui.keys(&format!(":{mv}\n*"));
        }
        assert!(ui.text().contains("Solved") && ui.text().contains("Next puzzle"), "{}", ui.text());
    }
}

#[test]
fn a_file_is_imported_by_its_name_and_a_long_list_scrolls() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my games.txt");
    let wins: Vec<_> = (0..39).map(|round| format!("[Round \"{round}\"] 1. e2 1-0")).collect();
    std::fs::write(&path, format!("1. e2 0-1\n\n{}", wins.join("\n\n"))).unwrap();
    let mut ui = Ui::new("", MONO, (80, 24));
    assert!(ui.click("Past games").keys("inowhere\n").text().contains("Cannot read nowhere"));
    ui.keys("i").send(Event::Paste(shlex::try_quote(path.to_str().unwrap()).unwrap().into_owned()));
    assert!(ui.keys("\n").text().contains("40 games added."), "{}", ui.text());
    assert!(
        !ui.text().contains("Orange won") && ui.keys(&"s".repeat(39)).text().contains("Orange won")
    );
}

#[test]
fn a_date_that_does_not_fit_loses_its_whole_year() {
    let mut ui = Ui::new("", MONO, (80, 24));
    let text = ui.click("Rated game").keys("xy~").click("Past games").text();
    assert!(text.contains("-218 Lost against Rival 700") && text.contains(" 17 Mar\n"), "{text}");
}

#[test]
fn a_mouse_on_its_way_to_delete_leaves_the_chosen_game() {
    let mut ui = Ui::new("", MONO, (80, 24));
    ui.click("Against Hard").keys("xy~").click("Against Easy").keys("xy~").click("Past games");
    for y in 0..23 {
        ui.mouse(MouseEventKind::Moved, Position::new(50, y));
    }
    assert!(ui.click("delete").text().contains("Lost against Easy, "), "{}", ui.text());
}
