//! Starting games, who opens, who may do what, and how games end.

use quoridor_persistence::MemoryStore;
use quoridor_rules::{IllegalMove, Player, SetupError, Size};
use quoridor_session::{Colour, Ending, NewGame, SessionError, Table, Viewpoint};

use crate::{START, game, mv, open, seats, started};

/// Starts a game in a session opened just for that, and says who opens.
fn opener(store: &MemoryStore, new: &NewGame, seed: u64) -> Player {
    let mut session = open(store);
    session.replace(new, seed).unwrap();
    session.unfinished().unwrap().turn().unwrap()
}

#[test]
fn against_a_bot_the_seed_alone_draws_the_opener() {
    let (store, new) = (MemoryStore::new(), NewGame::against("easy"));
    opener(&store, &seats("human,human"), 0);
    let drawn: Vec<_> = (0..200).map(|seed| opener(&store, &new, seed)).collect();
    let again: Vec<_> = (0..200).map(|seed| opener(&MemoryStore::new(), &new, seed)).collect();
    assert_eq!(drawn, again);
    assert!((70..130).contains(&drawn.iter().filter(|&&first| first == Player::One).count()));
}

#[test]
fn people_draw_once_and_then_take_turns_across_restarts() {
    for new in [seats("human,human"), seats("human,easy,human,hard")] {
        let count = new.setup().unwrap().player_count();
        let first: Vec<_> = (0..40).map(|seed| opener(&MemoryStore::new(), &new, seed)).collect();
        assert!(count.players().all(|player| first.contains(&player)));

        let store = MemoryStore::new();
        let mut last = opener(&store, &new.clone().with_first(Player::Two), 0);
        assert_eq!(last, Player::Two);
        for seed in 0..8 {
            // Other kinds of game in between do not disturb the order.
            opener(&store, &NewGame::against("easy"), seed);
            opener(&store, &seats("human,human").with_game(game(START, "")), seed);
            last = last.next(count);
            assert_eq!(opener(&store, &new, seed), last);
        }
    }
}

#[test]
fn an_unfinished_game_goes_only_on_request_and_only_for_a_real_game() {
    let mut session = started(&seats("human,human"));
    let before = session.unfinished().cloned();
    assert_eq!(session.start(&NewGame::against("easy"), 0), Err(SessionError::Unfinished));

    let easy = || NewGame::against("easy");
    let refused = [
        (NewGame::against("wizard"), "no bot \"wizard\""),
        (NewGame::against("easy:depth=1"), "no option"),
        (NewGame::against(&"x".repeat(200)), "no bot"),
        (NewGame::against(&"x".repeat(201)), "200 bytes"),
        (seats("human,human,human"), "2 or 4"),
        (easy().with_walls(21), "0 to 20"),
        (easy().with_first(Player::Three), "no player 3"),
        (easy().with_game(game("/ / e9 a9 / 0 0 / 2", "")), "already over"),
        (easy().with_game(game("/ / e1 a5 e9 i5 / 5 5 5 5 / 1", "")), "one seat for each"),
    ];
    for (new, reason) in refused {
        for error in [session.start(&new, 0), session.replace(&new, 0)].map(Result::unwrap_err) {
            assert!(error.to_string().contains(reason), "{error}");
        }
    }
    assert_eq!(session.unfinished().cloned(), before);
}

#[test]
fn a_person_moves_only_legally_and_only_in_turn() {
    assert_eq!(open(&MemoryStore::new()).play(mv("e2")), Err(SessionError::NoGame));
    let mut session = started(&NewGame::against("easy").with_first(Player::One));
    assert!(matches!(session.play(mv("e3")), Err(SessionError::Illegal(_))));
    let played = session.play(mv("e2")).unwrap();
    assert_eq!((played.player, played.mv), (Player::One, mv("e2")));
    assert_eq!(session.play(mv("e8")), Err(SessionError::BotSeat));
    assert_eq!(session.resign(Player::Two), Err(SessionError::BotSeat));
    assert_eq!(session.resign(Player::Four), Err(SetupError::NoSuchPlayer(Player::Four).into()));
    let table = session.unfinished().unwrap();
    assert_eq!(Viewpoint::local(table).players(table).collect::<Vec<_>>(), [Player::One]);
}

#[test]
fn the_person_against_a_bot_is_blue_at_the_bottom() {
    use Colour::{Blue, Green, Orange, Purple};
    let cases = [
        ("human,hard", &[Blue, Orange][..], false),
        ("hard,human", &[Orange, Blue], true),
        ("human,human", &[Blue, Orange], false),
        ("easy,hard", &[Blue, Orange], false),
        ("easy,human,easy,easy", &[Blue, Orange, Green, Purple], false),
    ];
    for (names, colours, is_turned) in cases {
        let session = started(&seats(names));
        let table = session.unfinished().unwrap();
        for viewpoint in [Viewpoint::local(table), Viewpoint::of_record(&table.to_record())] {
            let found: Vec<_> = table.position().players().map(|p| viewpoint.colour(p)).collect();
            assert_eq!((&found[..], viewpoint.is_turned()), (colours, is_turned));
            for why in [IllegalMove::ShutsIn(Player::Two), IllegalMove::Occupied(Player::Two)] {
                assert!(viewpoint.explain(why).contains(colours[1].name()), "{names}: {why}");
            }
        }
    }
}

#[test]
fn a_resignation_among_four_goes_to_the_leader_of_the_others() {
    let cases = [
        ("/ / e8 a5 e9 g5 / 5 5 5 5 / 1", Player::Four),
        ("/ / e1 a5 e9 i5 / 5 5 5 5 / 1", Player::Two),
        ("/ / e1 a5 e9 i5 / 5 5 5 5 / 3", Player::Three),
    ];
    for (position, winner) in cases {
        let mut session = started(&seats("human,human,easy,human").with_game(game(position, "")));
        let outcome = session.resign(Player::One).unwrap();
        assert_eq!((outcome.winner, outcome.ending), (winner, Ending::Resignation(Player::One)));
        assert_eq!(session.unfinished(), None);
        assert_eq!(session.latest().unwrap().outcome(), Some(outcome));
        assert_eq!(session.latest().unwrap().turn(), None);
    }
}

#[test]
fn choices_and_hints_are_remembered() {
    let store = MemoryStore::new();
    let mut session = open(&store);
    assert_eq!((session.last_choices(), session.hints()), (None, false));
    let chosen = NewGame::against("hard").with_size(Size::new(5).unwrap()).with_walls(3);
    session.start(&chosen.clone().with_first(Player::Two).without_statistics(), 0).unwrap();
    assert_eq!(session.last_choices(), Some(&chosen));
    session.replace(&seats("human,human").with_game(game(START, "e2")), 0).unwrap();
    session.set_hints(true);

    let session = open(&store);
    assert_eq!((session.last_choices(), session.hints()), (Some(&chosen), true));
}

#[test]
fn the_longest_game_is_saved_and_can_still_be_resigned() {
    let store = MemoryStore::new();
    let mut session = open(&store);
    let longest = game(START, &"e2 e8 e1 e9 ".repeat(Table::MAX_PLIES / 4));
    for _ in 0..2 {
        session.start(&seats("human,human").with_game(longest.clone()), 0).unwrap();
        assert_eq!(session.play(mv("e2")), Err(SessionError::TooLong));
        assert_eq!(open(&store).unfinished().unwrap().game(), &longest);
        session.resign(Player::One).unwrap();
    }
}
