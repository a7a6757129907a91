//! Which puzzle comes when, and what that does to the rating.

use quoridor_bot_api::Random;
use quoridor_controls::Input;
use quoridor_persistence::MemoryStore;
use quoridor_puzzles::{Puzzle, Theme};
use quoridor_session::Session;

use crate::{Ui, game, seats, session};

fn puzzle(ui: &Ui) -> &'static Puzzle {
    let link = ui.0.share_link().unwrap();
    quoridor_puzzles::find(link["puzzle=".len()..].parse().unwrap()).unwrap()
}

/// Solves the open puzzle, after a look at the solution if it is to count as failed.
fn finish(ui: &mut Ui, is_solved: bool) -> &'static Puzzle {
    let puzzle = puzzle(ui);
    ui.keys(if is_solved { "" } else { "l" });
    for mv in puzzle.solution().iter().step_by(2) {
        ui.typed(&mv.to_string()).run_bots();
    }
    assert_eq!(ui.stage().status, "Solved");
    ui.keys("n");
    puzzle
}

#[test]
fn an_unsolved_puzzle_waits_also_for_another_start_until_it_is_skipped_or_solved() {
    let store = MemoryStore::new();
    let open = || {
        let mut ui = Ui::full(&store);
        ui.choose("Puzzles");
        ui
    };
    let first = puzzle(open().keys("l"));
    assert_eq!(puzzle(&open()), first);
    let second = puzzle(open().keys("n"));
    assert!(second != first && finish(&mut open(), true) == second && puzzle(&open()) != second);
}

#[test]
fn themes_alternate_unless_one_is_chosen() {
    let mut ui = Ui::full(&MemoryStore::new());
    ui.choose("Puzzles");
    let themes: Vec<_> = (0..6).map(|round| finish(&mut ui, round % 2 == 0).theme()).collect();
    assert!(themes.windows(2).all(|pair| pair[0] != pair[1]), "{themes:?}");
    ui.typed("theme jump");
    assert!(ui.stage().title.starts_with("Jump "));
    assert!((0..3).all(|_| finish(&mut ui, true).theme() == Theme::Jump));
}

#[test]
fn the_chosen_theme_outlasts_the_menu_and_a_reload() {
    let store = MemoryStore::new();
    let mut ui = Ui::full(&store);
    ui.choose("Puzzles").typed("theme wait").keys("~");
    let mut reloaded = Ui::full(&store);
    reloaded.0.restore(ui.0.bookmark());
    for ui in [&mut ui, &mut reloaded] {
        assert!(ui.choose("Puzzles").keys("n").stage().title.starts_with("Wait "));
    }
}

#[test]
fn a_failure_shows_its_cost_at_once_and_the_puzzle_comes_back_unrated() {
    let mut ui = Ui::full(&MemoryStore::new());
    assert_eq!(ui.choose("Puzzles").stage().sides[0].name, "You 700");
    let failed = puzzle(&ui);
    let notes = ui.keys("\n").run_bots().notes();
    assert!(notes.ends_with("Your rating goes from 700 to 550."), "{notes}");
    assert_eq!(ui.stage().sides[0].name, "You 550 (-150)");
    ui.keys("\n");
    for mv in failed.solution().iter().step_by(2) {
        ui.typed(&mv.to_string()).run_bots();
    }
    assert!(!ui.notes().contains("rating"), "{}", ui.notes());

    ui.keys("n");
    let next: Vec<_> = (0..20).map(|_| finish(&mut ui, true)).collect();
    let returns: Vec<_> = (0..20).filter(|&index| next[index] == failed).collect();
    assert_eq!((returns, ui.0.session().puzzle_rating().games()), (vec![6], 20));
}

#[test]
fn a_failed_puzzle_comes_back_also_if_it_was_solved_after_a_new_start() {
    let store = MemoryStore::new();
    let failed = puzzle(Ui::full(&store).choose("Puzzles").keys("l"));
    let mut ui = Ui::full(&store);
    assert_eq!(finish(ui.choose("Puzzles"), true), failed);
    assert_eq!((0..9).position(|_| finish(&mut ui, true) == failed), Some(6));
}

#[test]
fn a_blunder_from_a_reviewed_game_comes_among_the_puzzles_until_it_is_found() {
    let store = MemoryStore::new();
    let mut played = session(&store);
    let new = seats("human,easy").with_game(game("/ / a8 i2 / 0 0 / 1", ""));
    played.start(&new, 1).unwrap();
    drop(played);
    let mut ui = Ui::full(&store);
    ui.choose("Go on").typed("b8").run_bots().keys("r").run_bots().keys("~").choose("Puzzles");
    for (puzzles_before, answer) in [(4, "a7"), (6, "a9")] {
        (0..puzzles_before).for_each(|_| _ = finish(&mut ui, true));
        assert_eq!(ui.stage().title, "Your game: Lost against Easy");
        ui.send(Input::Typed(answer.into())).run_bots().keys("n");
    }
    (0..15).for_each(|_| _ = finish(&mut ui, true));
}

/// Each solver solves a puzzle with the chance that Elo's formula gives.
#[test]
fn solvers_of_three_strengths_settle_within_twenty_puzzles() {
    for strength in [600, 1200, 1900] {
        let settled = |seed| {
            let mut session = Session::in_memory(quoridor_bots::registry(), &[]);
            let (mut random, mut training) =
                (Random::new(seed), quoridor_puzzles::Training::default());
            for _ in 0..20 {
                training.rating = session.puzzle_rating().value();
                let puzzle = training.next(random.next_u64());
                let odds = 10_f64.powf((f64::from(strength) - f64::from(puzzle.rating())) / 400.0);
                let is_solved = (random.below(1000) as f64) < 1000.0 * odds / (1.0 + odds);
                session.add_puzzle_result(puzzle.id().number(), puzzle.rating(), is_solved);
                training.seen.push(puzzle.id());
            }
            let rating = session.puzzle_rating();
            assert!(rating.curve().windows(2).all(|pair| pair[0].abs_diff(pair[1]) <= 150));
            rating.value().abs_diff(strength)
        };
        let mean_error = (0..10).map(settled).sum::<u32>() / 10;
        println!("{strength}: {mean_error}");
        assert!(mean_error < 120, "{strength}: {mean_error}");
    }
}
