//! Two sessions on one store, of which one has changes that are not saved.

use quoridor_persistence::MemoryStore;
use quoridor_rules::Player;
use quoridor_session::{NewGame, Session};

use crate::{open, tally};

/// A store with one loss to Easy and a game begun, and a session that has lost that game unsaved.
fn with_unsaved_loss() -> (MemoryStore, Session) {
    let store = MemoryStore::new();
    let mut session = open(&store);
    session.start(&NewGame::against("easy"), 1).unwrap();
    session.resign(Player::One).unwrap();
    session.start(&NewGame::against("easy"), 2).unwrap();
    session.set_autosave(false);
    assert!(!session.has_unsaved_games());
    session.resign(Player::One).unwrap();
    assert!(session.has_unsaved_games());
    (store, session)
}

fn merged(mut session: Session, store: &MemoryStore) -> Session {
    session.merge().unwrap();
    session.set_autosave(true);
    assert!(!session.has_unsaved_games());
    open(store)
}

#[test]
fn a_result_and_the_other_windows_hints_are_both_kept() {
    let (store, ours) = with_unsaved_loss();
    open(&store).set_hints(true);
    let saved = merged(ours, &store);
    assert_eq!((tally(&saved, "easy"), saved.hints(), saved.unfinished()), ((0, 2), true, None));
}

#[test]
fn the_other_windows_reset_takes_only_the_results_that_it_knew() {
    let (store, ours) = with_unsaved_loss();
    open(&store).reset_statistics();
    assert_eq!(tally(&merged(ours, &store), "easy"), (0, 1));
}

#[test]
fn a_game_that_both_windows_have_ended_counts_once() {
    let (store, mut ours) = with_unsaved_loss();
    ours.set_hints(true);
    let mut theirs = open(&store);
    theirs.resign(Player::One).unwrap();
    theirs.start(&NewGame::against("hard"), 3).unwrap();
    let saved = merged(ours, &store);
    assert_eq!((tally(&saved, "easy"), saved.hints()), ((0, 2), true));
    assert_eq!(saved.unfinished(), theirs.unfinished());
}
