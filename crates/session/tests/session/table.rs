//! A game by itself, with no session.

use std::time::Duration;

use quoridor_bot_api::Clock;
use quoridor_rules::{Game, Player};
use quoridor_session::{Ending, Outcome, Seat, SessionError, Table, Viewpoint};

use crate::{game, mv, record};

const fn at(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

/// Two people with a minute each and two seconds a move, whose game began at second 100.
fn timed() -> Table {
    let table = Table::new(Game::default(), [Seat::Human, Seat::Human]).unwrap();
    let mut table = table.with_clock(Clock::new(at(60), at(2)));
    table.start_clock(at(100));
    table
}

fn seconds_left(table: &Table, now: u64) -> [u64; 2] {
    [Player::One, Player::Two].map(|player| table.time_left(player, at(now)).unwrap().as_secs())
}

#[test]
fn only_the_movers_clock_runs_and_only_while_it_is_not_stopped() {
    let mut table = timed();
    assert!(table.play(mv("e3"), at(105)).is_err());
    table.play(mv("e2"), at(110)).unwrap();
    assert_eq!(seconds_left(&table, 115), [52, 55]);

    table.stop_clock(at(120));
    let mut table: Table = serde_json::from_str(&serde_json::to_string(&table).unwrap()).unwrap();
    assert_eq!((table.check_time(at(9000)), seconds_left(&table, 9000)), (None, [52, 50]));
    table.start_clock(at(9000));
    table.resign(Player::One, at(9001)).unwrap();
    table.start_clock(at(9002));
    assert_eq!(seconds_left(&table, 9999), [52, 49]);
}

#[test]
fn a_move_after_the_time_is_up_is_refused_and_the_game_is_lost() {
    let mut table = timed();
    assert_eq!(table.check_time(at(160)), None);
    assert_eq!(table.play(mv("e2"), at(161)), Err(SessionError::OutOfTime));
    let outcome = Outcome::new(Player::Two, Ending::Timeout(Player::One));
    assert_eq!((table.check_time(at(161)), table.check_time(at(162))), (Some(outcome), None));
    assert_eq!(table.resign(Player::Two, at(162)), Err(SessionError::AlreadyOver));
    assert_eq!((table.outcome(), seconds_left(&table, 200)), (Some(outcome), [0, 60]));
}

#[test]
fn a_time_that_goes_back_costs_nobody_anything() {
    let mut table = timed();
    table.play(mv("e2"), at(0)).unwrap();
    assert_eq!(seconds_left(&table, 100), [62, 60]);
}

#[test]
fn a_name_says_nothing_about_its_seat_or_its_side() {
    let mut table = Table::new(Game::default(), [Seat::Human, Seat::Human]).unwrap();
    table = table.with_name(Player::One, "Orange (hard)").unwrap();
    table = table.with_name(Player::Two, "Blue (easy)").unwrap();
    let written = record(&table.to_record().to_string());
    assert_eq!(Table::from_record(&written).unwrap(), table);
    assert!(!Viewpoint::of_record(&written).is_turned());
    assert!(table.with_name(Player::Three, "Cat").is_err());
}

#[test]
fn the_names_of_an_old_export_do() {
    let old = record("[Player1 \"Orange (hard)\"]\n[Player2 \"Blue (human)\"]\n1. e2 0-1");
    let table = Table::from_record(&old).unwrap();
    assert_eq!(table.seats(), [Seat::Bot("hard".into()), Seat::Human]);
    assert_eq!((table.name(Player::One), table.is_won_by_person()), (None, Some(true)));
    assert!(Viewpoint::of_record(&old).is_turned());
}

#[test]
fn a_record_names_the_opener_and_the_winner() {
    let start = game("/ / e1 e9 / 10 10 / 2", "e8");
    let mut table = Table::new(start, [Seat::Human, Seat::Bot("hard".into())]).unwrap();
    table.resign(Player::Two, at(0)).unwrap();
    let written = record(&table.to_record().to_string());
    assert!(written.movetext().ends_with("0-1"));
    assert_eq!(written.tag("Opener"), Some("Orange (hard)"));
    assert_eq!(written.tag("Winner"), Some("Blue (human)"));
    assert_eq!(Table::from_record(&written).unwrap(), table);
}
