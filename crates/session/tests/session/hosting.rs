//! What a host of two people who are far apart needs.

use quoridor_persistence::MemoryStore;
use quoridor_rules::Player;
use quoridor_session::{Ending, Outcome, SessionError};

use crate::{mv, open, seats, started};

#[test]
fn a_move_that_is_late_doubled_or_the_other_players_changes_nothing() {
    let mut session = started(&seats("human,human").with_first(Player::Two));
    assert_eq!(
        session.play_as(Player::One, 1, mv("e3h")),
        Err(SessionError::WrongPlayer(Player::Two))
    );
    session.play_as(Player::Two, 1, mv("e3h")).unwrap();
    for ply in [0, 1, 3] {
        assert_eq!(session.play_as(Player::One, ply, mv("a3h")), Err(SessionError::WrongPly(2)));
    }
    assert_eq!(session.unfinished().unwrap().game().moves(), [mv("e3h")]);
}

#[test]
fn a_loss_on_time_is_kept_and_an_abandoned_game_is_not() {
    let store = MemoryStore::new();
    let mut session = open(&store);
    session.start(&seats("human,easy"), 1).unwrap();
    assert!(session.lose_on_time(Player::Three).is_err());
    let outcome = Outcome::new(Player::One, Ending::Timeout(Player::Two));
    assert_eq!(session.lose_on_time(Player::Two), Ok(outcome));
    session.start(&seats("human,easy"), 2).unwrap();
    assert_eq!((session.abandon(), session.abandon()), (Ok(()), Err(SessionError::NoGame)));

    let games = open(&store).past_games().items;
    let outcomes: Vec<_> = games.iter().map(|game| game.table().outcome()).collect();
    assert_eq!(outcomes, [Some(outcome)]);
    assert_eq!((open(&store).unfinished(), crate::tally(&session, "easy")), (None, (1, 0)));
}

#[test]
fn outcomes_pass_through_json() {
    for (json, ending) in
        [(r#""goal""#, Ending::Goal), (r#"{"resignation":1}"#, Ending::Resignation(Player::One))]
    {
        let json = format!(r#"{{"winner":2,"ending":{json}}}"#);
        assert_eq!(serde_json::to_string(&Outcome::new(Player::Two, ending)).unwrap(), json);
        assert_eq!(serde_json::from_str::<Outcome>(&json).unwrap().ending, ending);
    }
    assert!(serde_json::from_str::<Player>("5").unwrap_err().to_string().contains("no player 5"));
}
