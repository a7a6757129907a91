//! Rated games, past games, the analysis board and puzzles, as commands and in plain mode.

use serde_json::{Value, json};

use crate::Home;

fn history(home: &Home) -> Vec<Value> {
    let out = home.ok("history --json", "");
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_rated_game_that_is_resigned_or_dropped_is_a_loss() {
    let home = Home::new();
    assert_eq!(home.json("rating --json")["rating"], 700);
    let out = home.ok("play --rated", "resign\n");
    assert!(out.contains("(rival:elo=700)") && out.contains("rating goes from 700 to"), "{out}");

    home.ok("play --rated", "e2\n");
    assert!(home.ok("", "easy\nno\n").contains("loss"));
    assert_eq!(home.json("rating --json")["games"], 1);
    assert!(home.ok("play --new --level easy", "").contains("Your rating goes from 482 to"));
    let rating = home.json("rating --json");
    let curve: Vec<u32> = serde_json::from_value(rating["curve"].clone()).unwrap();
    assert!(curve.len() == 3 && curve.is_sorted_by(|a, b| a > b), "{rating}");
    assert_eq!(home.json("stats --json")["easy"], json!({"wins": 0, "losses": 0}));
    home.refuses("play --rated --size 7", 2, "--rated");
}

#[test]
fn games_and_the_rating_move_to_another_device_once() {
    let (old, new) = (Home::new(), Home::new());
    old.ok("play --rated", "resign\n");
    old.ok("play --humans 2 --size 3 --first 1", "b2\nb1\n");
    let file = old.ok("export --all", "");
    assert!(new.ok("import -", &file).starts_with("2 games added.\nYour rating stays"));
    assert_eq!(new.json("rating --json")["games"], 0);
    assert!(new.ok("import --mine -", &file).ends_with("your rating is 482.\n"));
    assert_eq!(new.ok("import --mine -", &file), "0 games added, 2 here already.\n");
    assert_eq!(history(&new), history(&old));
    assert_eq!(new.json("rating --json"), old.json("rating --json"));

    let run = new.run("import -", "1. e2 e8 *\n\n1. d1 0-1\n");
    assert_eq!((run.code, run.out.as_str()), (Some(1), "1 game added, 1 left out.\n"));
    assert!(run.err.contains("no result"), "{run:?}");
}

#[test]
fn a_past_game_is_exported_and_deleted_by_its_number() {
    let home = Home::new();
    home.ok("import -", "1. e2 1-0\n\n1. d1 0-1\n\n1. f1 0-1\n");
    assert!(home.ok("export 2", "").contains("1. d1 0-1"));
    home.refuses("export 4", 1, "there is no game 4; you have 3 finished games");
    home.refuses("history --delete 0", 1, "there is no game 0");
    home.ok("history --delete 2", "");
    home.ok("", "history\ndelete 1\nno\ndelete 2\nyes\n");
    assert_eq!(history(&home).iter().map(|game| &game["moves"][0]).collect::<Vec<_>>(), ["e2"]);
    home.ok("history --delete-all", "");
    assert_eq!(home.ok("history", ""), "No game has been finished yet.\n");
}

#[test]
fn the_analysis_board_gives_the_best_moves_and_keeps_side_lines() {
    let out = Home::new().ok("explore //_a7_i3_/_0_0_/_1", "b7\nundo\na8\nrecord\n");
    let best = out.lines().skip_while(|line| *line != "Expert, proved, Blue 100%:").nth(1).unwrap();
    assert!(best.split_whitespace().take(2).eq(["a8", "wins"]), "{out}");
    assert!(out.contains("1. b7 (1. a8)"), "{out}");
}

#[test]
fn a_puzzle_refutes_a_wrong_move_and_counts_only_the_first_try() {
    let puzzle = quoridor_puzzles::all().iter().find(|it| it.is_proved()).unwrap();
    let (id, solution) = (puzzle.id(), puzzle.solution());
    let wrong = puzzle.position().shortest_steps().iter().next().unwrap();
    let right: Vec<_> = solution.iter().step_by(2).map(|mv| format!("{mv}\n")).collect();

    let home = Home::new();
    let out = home.ok(&format!("puzzle {id}"), format!("{wrong}\n{}", right.concat()));
    assert!(out.contains(&format!("{wrong} does not win. Orange answers")), "{out}");
    assert!(out.contains("Solved.") && out.contains("rating goes from 700"), "{out}");
    let again = home.ok(&format!("puzzle {id}"), right.concat());
    assert!(again.contains("Solved.") && !again.contains("rating goes"), "{again}");
    home.refuses("puzzle 000000", 1, "there is no puzzle 000000");
}

#[test]
fn import_takes_the_flags_for_reading_and_says_what_it_guessed() {
    let run = Home::new().run("import -", "1. e2 a9h 1-0");
    assert!(run.code == Some(0) && run.err.contains("one row lower"), "{run:?}");
    let home = Home::new();
    home.ok("import --notation northwest --size 5 -", "1. c2 a5h 1-0");
    assert_eq!(history(&home)[0]["moves"], json!(["c2", "a4h"]));
}

#[test]
fn a_past_game_is_reviewed_and_linked_by_its_number() {
    let home = Home::new();
    home.ok("import -", "[Position \"/ / a8 i2 / 0 0 / 1\"] 1. b8 {why?} i1");
    assert!(home.json("review --json 1")["review"].is_object());
    let run = home.run("export --link 1", "");
    assert!(
        run.out == "..a8-i2.0-0.1_b8i1\n" && run.err.contains("leaves out the comments"),
        "{run:?}"
    );
    home.refuses("review 2", 1, "there is no game 2");
}

#[test]
fn between_two_people_either_may_resign() {
    let out = Home::new().ok("play --humans 2 --first 1", "resign purple\nresign Orange\n");
    assert!(out.ends_with("Orange resigned.\nBlue wins\n"), "{out}");
}

#[cfg(unix)]
#[test]
fn the_ratings_dates_are_in_the_local_time_zone() {
    let home = Home::new();
    home.ok("play --rated", "resign\n");
    let page = |zone| crate::Run::of(home.command("rating").env("TZ", zone), b"").out;
    // These zones are more than a day apart.
    assert_ne!(page("WEST+12"), page("EAST-14"));
}
