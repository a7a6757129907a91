//! Importing keeps what it is given, once.

use quoridor_session::{Import, NewGame, Owner, Rating};

use crate::{decide, exports, import, new_device, tally};

fn counts(import: &Import) -> [usize; 4] {
    [import.added, import.updated, import.known, import.left_out]
}

/// A rated game as the first release exported it.
fn rated(ended: &str, rival_elo: usize, is_won: bool) -> String {
    let (loser, result) = if is_won { (2, "1-0") } else { (1, "0-1") };
    format!(
        "[Player1 \"Blue (human)\"]\n[Player2 \"Orange (rival:elo={rival_elo})\"]\n\
         [Ended \"{ended}T12:00:00Z\"]\n[Termination \"player {loser} resigned\"]\n\
         [RivalElo \"{rival_elo}\"]\n[Result \"{result}\"]\n[Notation \"modern\"]\n\n1. e2 {result}\n\n"
    )
}

fn twenty_rated_games() -> Vec<String> {
    (1..=20).map(|day| rated(&format!("2029-01-{day:02}"), 800 + 20 * day, day % 3 > 0)).collect()
}

fn rating_after(files: &[String]) -> Rating {
    let mut session = new_device();
    for file in files {
        assert_eq!(import(&mut session, file, Owner::Me).problems, [""; 0]);
    }
    session.rating().clone()
}

#[test]
fn ones_own_games_give_one_rating_in_whatever_order_they_come() {
    let games = twenty_rated_games();
    let (whole, older, newer) = (games.concat(), games[..10].concat(), games[10..].concat());
    let rating = rating_after(std::slice::from_ref(&whole));
    assert_eq!(rating.games(), 20);
    assert_eq!(rating_after(&[newer, older]), rating);
    assert_eq!(rating_after(&[whole.repeat(2), whole]), rating);
}

#[test]
fn games_from_before_the_ones_played_here_count_in_their_place() {
    let file = twenty_rated_games().concat();
    let mut session = new_device();
    decide(&mut session, &NewGame::rated(), false);
    assert_eq!(import(&mut session, &file, Owner::Me).rated, 20);
    assert_eq!(session.rating().curve()[..21], *rating_after(&[file]).curve());
    assert_eq!(session.rating().games(), 21);
}

#[test]
fn a_date_in_the_future_stops_nothing_from_counting() {
    let mut session = new_device();
    import(&mut session, &rated("2090-01-01", 900, true), Owner::Me);
    import(&mut session, &twenty_rated_games().concat(), Owner::Me);
    let before = session.rating().value();
    decide(&mut session, &NewGame::rated(), false);
    let [.., last_but_one, last] = *session.rating().curve() else { panic!("no curve") };
    assert!(session.rating().games() == 22 && last_but_one == before && last < before);
}

#[test]
fn anybodys_games_change_no_rating_until_they_are_called_ones_own() {
    let (mut session, file) = (new_device(), twenty_rated_games().concat());
    assert_eq!(import(&mut session, &file, Owner::Anybody).rated, 20);
    assert_eq!(session.rating().games(), 0);
    assert_eq!(counts(&import(&mut session, &file, Owner::Me)), [0, 0, 20, 0]);
    assert_eq!((session.rating().games(), import(&mut session, &file, Owner::Me).rated), (20, 0));
}

#[test]
fn a_deleted_game_keeps_its_result_and_does_not_count_again() {
    let mut session = new_device();
    decide(&mut session, &NewGame::rated(), false);
    decide(&mut session, &NewGame::against("easy"), false);
    let (file, rating) = (exports(&mut session).join("\n"), session.rating().clone());
    session.delete_past_games().unwrap();
    assert_eq!(counts(&import(&mut session, &file, Owner::Me)), [2, 0, 0, 0]);
    assert_eq!((session.rating(), tally(&session, "easy")), (&rating, (0, 1)));
}

#[test]
fn games_that_end_in_one_second_stay_apart_and_in_order() {
    let (mut old, mut new) = (new_device(), new_device());
    for number in 0..30 {
        decide(&mut old, &NewGame::rated(), number % 7 == 6);
    }
    assert_eq!(import(&mut new, &exports(&mut old).join("\n"), Owner::Me).added, 30);
    assert_eq!(
        (exports(&mut new), new.rating().clone()),
        (exports(&mut old), old.rating().clone())
    );
}

#[test]
fn like_games_without_ids_count_apart_against_other_rivals() {
    let file = [700, 400].map(|elo| rated("2030-01-01", elo, false)).concat();
    assert_eq!(rating_after(&[file.clone(), file]).games(), 2);
}

#[test]
fn games_differ_if_a_tag_that_both_have_differs() {
    let mut session = new_device();
    for (tags, expected) in [
        ("[Player1 \"Ann\"]", [1, 0, 0, 0]),
        ("[Player1 \"Cat\"]", [1, 0, 0, 0]),
        ("[player1 \"Cat\"]", [0, 0, 1, 0]),
        ("", [0, 0, 1, 0]),
        ("[Player1 \"Cat\"] [Date \"2030.01.01\"]", [0, 1, 0, 0]),
        ("[Player1 \"Cat\"] [Date \"2030.01.02\"]", [1, 0, 0, 0]),
    ] {
        let file = format!("{tags}\n1. e2 e8 1-0");
        assert_eq!(counts(&import(&mut session, &file, Owner::Anybody)), expected, "{tags}");
    }
    assert_eq!(counts(&import(&mut session, "1. e2 e8 0-1", Owner::Anybody)), [1, 0, 0, 0]);
}

#[test]
fn a_game_that_is_here_gains_the_notes_of_the_file() {
    let mut session = new_device();
    let plain = rated("2029-01-01", 900, true);
    for (moves, expected) in [
        ("1. e2", [1, 0, 0, 0]),
        ("1. e2 {bold} (1. d1)", [0, 1, 0, 0]),
        ("1. e2 {safe} (1. f1)", [0, 1, 0, 0]),
        ("1. e2 {bold}", [0, 0, 1, 0]),
    ] {
        let file = plain.replace("1. e2", moves);
        assert_eq!(counts(&import(&mut session, &file, Owner::Me)), expected, "{moves}");
    }
    assert!(exports(&mut session)[0].contains("1. e2 {bold / safe} (1. d1) (1. f1) 1-0"));
    assert_eq!(session.rating().games(), 1);
}

#[test]
fn the_record_that_a_game_shares_is_that_game() {
    let mut session = new_device();
    decide(&mut session, &NewGame::rated(), true);
    let shared = session.last_finished().unwrap().to_record().to_string();
    let done = import(&mut session, &shared, Owner::Me);
    assert_eq!((counts(&done), done.rated, done.problems.len()), ([0, 0, 1, 0], 0, 0));
}

#[test]
fn a_rated_game_without_a_date_is_kept_and_said_not_to_count() {
    let mut session = new_device();
    let file = rated("2029-01-01", 900, true).replace("Ended", "Begun");
    let done = import(&mut session, &file, Owner::Me);
    assert!(done.added == 1 && done.problems[0].contains("cannot count"), "{done:?}");
}

#[test]
fn a_file_of_too_many_games_is_refused_whole() {
    let mut session = new_device();
    let game = crate::record("1. e2 1-0");
    let done = session.import(std::iter::repeat(Ok(game)), Owner::Anybody);
    assert!(done.added == 0 && done.problems[0].contains("at most 50000"), "{done:?}");
    assert_eq!(session.past_games().items, []);
}

#[test]
fn an_export_that_is_cut_short_anywhere_adds_no_game() {
    let mut old = new_device();
    import(&mut old, "1. e2 e8 2. e3 {wide} e7 3. e3h 0-1", Owner::Anybody);
    let export = exports(&mut old).remove(0);
    for end in 1..export.trim_end().len() {
        let cut = import(&mut new_device(), &export[..end], Owner::Anybody);
        assert_eq!(cut.added, 0, "{}", &export[..end]);
    }
}

#[test]
fn a_game_that_is_here_gains_the_signs_of_the_file() {
    let mut session = new_device();
    import(&mut session, "1. e2! e8 0-1\n\n1. e2! $14 e8? 0-1", Owner::Anybody);
    assert_eq!(session.past_games().items[0].to_record().movetext(), "1. e2! $14 e8? 0-1");
}
