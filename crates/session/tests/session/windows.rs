//! Two sessions on one store, of which one has changes that are not saved.

use quoridor_persistence::MemoryStore;
use quoridor_rules::Player;
use quoridor_session::{NewGame, Session};

use crate::{decide, open_dated as open, tally};

/// A store with one loss to Easy and a game begun, and a session that has lost that game unsaved.
fn with_unsaved_loss() -> (MemoryStore, Session) {
    let store = MemoryStore::new();
    let mut session = open(&store);
    session.start(&NewGame::against("easy"), 1).unwrap();
    session.resign(Player::One).unwrap();
    session.start(&NewGame::against("easy"), 2).unwrap();
    session.set_autosave(false);
    assert!(!session.has_unsaved_moves());
    session.resign(Player::One).unwrap();
    assert!(session.has_unsaved_moves());
    (store, session)
}

fn refreshed(mut session: Session, store: &MemoryStore) -> Session {
    session.refresh().unwrap();
    session.set_autosave(true);
    assert!(!session.has_unsaved_moves());
    open(store)
}

#[test]
fn a_result_and_the_other_windows_hints_are_both_kept() {
    let (store, ours) = with_unsaved_loss();
    open(&store).set_hints(true);
    let saved = refreshed(ours, &store);
    assert_eq!((tally(&saved, "easy"), saved.hints(), saved.unfinished()), ((0, 2), true, None));
}

#[test]
fn a_reset_takes_only_the_results_that_its_window_knows() {
    let (store, mut ours) = with_unsaved_loss();
    open(&store).reset_statistics();
    decide(&mut ours, &NewGame::against("easy"), true);
    assert_eq!(tally(&refreshed(ours, &store), "easy"), (1, 1));
}

#[test]
fn games_that_only_this_window_has_finished_outlast_the_other_windows_game() {
    let (store, mut ours) = with_unsaved_loss();
    decide(&mut ours, &NewGame::against("hard"), true);
    open(&store).replace(&NewGame::against("medium"), 3).unwrap();
    let mut saved = refreshed(ours, &store);
    assert_eq!((tally(&saved, "easy"), tally(&saved, "hard")), ((0, 2), (1, 0)));
    assert_eq!(saved.past_games().items.len(), 3);
    assert_eq!(saved.unfinished().unwrap().counts_for(), Some("medium"));
}

#[test]
fn a_window_that_does_not_play_is_in_nobodys_way() {
    let store = MemoryStore::new();
    let (mut playing, mut looking) = (open(&store), open(&store));
    playing.start(&NewGame::against("easy"), 1).unwrap();
    looking.set_hints(true);
    looking.add_puzzle_result(1, 900, true);
    looking.keep_analysis(&crate::analysis("Mine", "e2"), None).unwrap();
    playing.resign(Player::One).unwrap();
    assert!(playing.save_error().is_none() && looking.save_error().is_none());
    let mut saved = open(&store);
    assert!(saved.hints() && saved.has_tried_puzzle(1) && saved.analyses().items.len() == 1);
    assert_eq!(tally(&saved, "easy"), (0, 1));
}

#[test]
fn a_game_that_both_windows_have_ended_counts_once() {
    let (store, mut ours) = with_unsaved_loss();
    ours.set_hints(true);
    let mut theirs = open(&store);
    theirs.resign(Player::One).unwrap();
    theirs.start(&NewGame::against("hard"), 3).unwrap();
    let saved = refreshed(ours, &store);
    assert_eq!((tally(&saved, "easy"), saved.hints()), ((0, 2), true));
    assert_eq!(saved.unfinished(), theirs.unfinished());
}
