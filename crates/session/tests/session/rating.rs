//! The rating from rated games.

use quoridor_bot_api::Random;
use quoridor_persistence::MemoryStore;
use quoridor_rules::{Player, Size};
use quoridor_session::{NewGame, Session, SessionError};

use crate::open;

/// Plays one rated game for a person of that strength, and gives their chance in it.
fn play(session: &mut Session, strength: f64, random: &mut Random) -> f64 {
    session.start(&NewGame::rated(), 0).unwrap();
    let rival = f64::from(session.unfinished().unwrap().rival_elo().unwrap());
    let chance = 1.0 / (1.0 + 10_f64.powf((rival - strength) / 400.0));
    let has_won = (random.below(1000) as f64) < 1000.0 * chance;
    session.lose_on_time(if has_won { Player::Two } else { Player::One }).unwrap();
    chance
}

#[test]
fn people_of_any_strength_have_about_an_even_chance_in_their_eleventh_game() {
    const PEOPLE: u32 = 60;
    let mut random = Random::new(1);
    for strength in [500.0, 1200.0, 1900.0] {
        let mut chances = 0.0;
        for _ in 0..PEOPLE {
            let mut session = open(&MemoryStore::new());
            chances += (0..11).fold(0.0, |_, _| play(&mut session, strength, &mut random));
            assert!(!session.rating().is_provisional());
        }
        let mean = chances / f64::from(PEOPLE);
        assert!((0.4..0.62).contains(&mean), "{strength}: {mean}");
    }
}

#[test]
fn the_rating_is_kept_its_curve_is_bounded_and_the_rival_stays_in_range() {
    let (store, mut random) = (MemoryStore::new(), Random::new(1));
    let mut session = open(&store);
    for (strength, rival) in [(-9000.0, 400), (9000.0, 2400)] {
        for _ in 0..300 {
            play(&mut session, strength, &mut random);
        }
        assert_eq!(session.rival_elo(), Some(rival));
    }
    assert_eq!((open(&store).rating(), session.rating().curve().len()), (session.rating(), 101));
}

#[test]
fn only_the_standard_game_against_the_rival_is_rated() {
    let mut session = open(&MemoryStore::new());
    for new in [
        NewGame::rated().with_size(Size::new(7).unwrap()),
        NewGame::rated().with_first(Player::One),
    ] {
        assert_eq!(session.start(&new, 0), Err(SessionError::CannotBeRated));
    }
    session.start(&NewGame::against("rival:elo=700"), 0).unwrap();
    session.resign(Player::One).unwrap();
    assert_eq!(session.rating().games(), 0);
    let mut bare = Session::in_memory(quoridor_bots::registry(), &["easy"]);
    assert_eq!(bare.start(&NewGame::rated(), 0), Err(SessionError::NoRival));
}

#[test]
fn a_refused_start_does_not_drop_a_rated_game() {
    let mut session = open(&MemoryStore::new());
    session.start(&NewGame::rated(), 0).unwrap();
    assert_eq!(session.start(&NewGame::rated(), 0), Err(SessionError::Unfinished));
    assert!(session.replace(&NewGame::against("nobody"), 0).is_err());
    assert_eq!(session.rating().games(), 0);
    session.replace(&NewGame::rated(), 0).unwrap();
    assert!(session.rating().games() == 1 && session.unfinished().unwrap().rival_elo() < Some(700));
}
