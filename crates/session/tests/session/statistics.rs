//! Which games count, and how.

use quoridor_persistence::MemoryStore;
use quoridor_rules::{Move, Player, Size};
use quoridor_session::{Ending, NewGame, SessionError};

use crate::{START, finish, game, open, seats, started, tally};

#[test]
fn wins_and_losses_are_kept_for_each_level() {
    let store = MemoryStore::new();
    let mut won = 0;
    for seed in 0..20 {
        let (names, person) = [("human,easy", Player::One), ("easy,human", Player::Two)][seed % 2];
        let mut session = open(&store);
        session.start(&seats(names), seed as u64).unwrap();
        won += u32::from(finish(&mut session) == person);
    }
    assert!((1..20).contains(&won), "both results should occur");
    let mut session = open(&store);
    assert_eq!((tally(&session, "easy"), tally(&session, "hard")), ((won, 20 - won), (0, 0)));
    assert_eq!(session.tally("easy").to_string(), format!("{won} won, {} lost", 20 - won));

    session.reset_statistics();
    assert_eq!(tally(&open(&store), "easy"), (0, 0));
}

#[test]
fn only_standard_games_against_a_level_count() {
    let hard = || NewGame::against("hard");
    let cases = [
        (hard(), true),
        (hard().with_first(Player::Two).with_walls(10), true),
        (hard().with_game(game(START, "")), true),
        (hard().with_game(game(START, "e2 e8")), false),
        (hard().with_game(game(START, "e2 e8 e1 e9")), false),
        (hard().with_game(game("/ / e8 e9 / 10 10 / 1", "")), false),
        (hard().with_game(game(START, "")).without_statistics(), false),
        (hard().with_walls(9), false),
        (hard().with_size(Size::new(7).unwrap()).with_walls(10), false),
        (NewGame::against("random"), false),
        (seats("human,human"), false),
        (seats("human,hard,hard,hard"), false),
    ];
    for (new, counts) in cases {
        let mut session = started(&new);
        assert_eq!(session.unfinished().unwrap().counts_for(), counts.then_some("hard"));
        session.resign(Player::One).unwrap();
        assert_eq!(session.resign(Player::One), Err(SessionError::NoGame));
        assert_eq!(tally(&session, "hard"), (0, counts.into()), "{new:?}");
        assert_eq!(tally(&session, "random"), (0, 0));
    }
}

#[test]
fn a_dropped_game_neither_counts_nor_displaces_the_last_finished_one() {
    let mut session = started(&NewGame::against("easy"));
    session.resign(Player::One).unwrap();
    let finished = session.last_finished().cloned();
    session.start(&NewGame::against("easy"), 2).unwrap();
    session.replace(&NewGame::against("easy"), 3).unwrap();
    assert_eq!(tally(&session, "easy"), (0, 1));
    assert_eq!(session.last_finished().cloned(), finished);
    assert_eq!(session.latest().unwrap().seed(), 3);
}

#[test]
fn a_decided_game_is_finished_with_its_result_and_counted_once() {
    let store = MemoryStore::new();
    let mut session = open(&store);
    session.start(&NewGame::against("easy"), 1).unwrap();
    session.set_hints(true);
    assert_eq!(session.finish(), Err(SessionError::NotDecided));

    // The person spends every wall and then dawdles, until the bot cannot be stopped.
    while session.decided().is_none() {
        if session.job().is_some() {
            crate::advance(&mut session);
            continue;
        }
        let position = *session.unfinished().unwrap().position();
        let harm = |&mv: &Move| position.after(mv).steps_to_go(Player::Two);
        let wall = position.legal_walls().iter().map(Move::Wall).max_by_key(harm);
        session.play(wall.or(position.legal_moves().iter().next()).unwrap()).unwrap();
    }
    assert_eq!(session.decided(), Some(Player::Two));

    session.set_hints(false);
    assert_eq!((session.decided(), session.finish()), (None, Err(SessionError::HintsOff)));
    session.set_hints(true);
    let outcome = session.finish().unwrap();
    assert_eq!((outcome.winner, outcome.ending), (Player::Two, Ending::Decided));
    assert_eq!(session.finish(), Err(SessionError::NoGame));

    let session = open(&store);
    assert_eq!(session.last_finished().unwrap().outcome(), Some(outcome));
    assert_eq!((tally(&session, "easy"), session.decided()), ((0, 1), None));
}
