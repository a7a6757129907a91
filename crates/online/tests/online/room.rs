use quoridor_online::{Invitation, Room, Status, Stop, read_body};
use quoridor_rules::Player;
use quoridor_session::Ending;

use crate::{Game, at};

const DAY: f64 = 86_400.0;

#[test]
fn a_wrong_invitation_is_refused_with_its_cause() {
    let long = format!(r#"{{"name": "{}"}}"#, "é".repeat(41));
    for (body, status, cause) in [
        ("name=Ann", 400, "not JSON"),
        ("{}", 422, "name"),
        (r#"{"name": " "}"#, 422, "1 to 40"),
        (&long, 422, "1 to 40"),
        (r#"{"name": "A\u001b[2J"}"#, 422, "control characters"),
        (r#"{"name": "A", "size": 4}"#, 422, "3, 5, 7 or 9"),
        (r#"{"name": "A", "players": 3}"#, 422, "2 or 4"),
        (r#"{"name": "A", "walls": 21}"#, 422, "0 to 20"),
        (r#"{"name": "A", "first": 3}"#, 422, "no player 3"),
        (r#"{"name": "A", "tc": "0+1"}"#, 422, "at least"),
    ] {
        let open = |invitation: Invitation| Room::open(&invitation, 0, at(0.0));
        let refusal = read_body(body.as_bytes()).and_then(open).unwrap_err();
        assert!(refusal.status == status && refusal.error.contains(cause), "{body}: {refusal:?}");
    }
}

#[test]
fn a_move_needs_its_turn_and_its_ply_and_may_be_sent_again() {
    let mut game = Game::new(r#"{"name": "Ann"}"#);
    for (player, ply, mv, status) in [
        (2, 0, "e8", 409),
        (1, 1, "e2", 409),
        (1, 0, "e3", 422),
        (1, 0, "z0", 422),
        (1, 0, "e2", 200),
        (1, 0, "e2", 200),
        (1, 0, "d1", 409),
        (2, 0, "e2", 409),
        (2, 1, "e8", 200),
        (1, 0, "e2", 200),
    ] {
        let obeyed =
            game.order(player, "moves", &format!(r#"{{"ply": {ply}, "move": "{mv}"}}"#), 0.0);
        assert_eq!(obeyed.map_or_else(|it| it.status, |()| 200), status, "{player} {ply} {mv}");
    }
    assert_eq!(game.state(0.0).moves.len(), 2);
}

#[test]
fn clocks_start_once_each_has_moved_and_until_then_either_may_abort() {
    let mut game = Game::new(r#"{"name": "Ann", "tc": "60+2"}"#);
    game.play("e2", 500.0);
    let mut aborted = Game { room: game.room.clone(), ..game };
    assert_eq!([1, 1, 2].map(|player| aborted.ask(player, "abort", 900.0)), [200, 200, 409]);
    assert_eq!(aborted.state(900.0).stop, Some(Stop::Abort(Player::One)));

    game.play("e8", 1000.0);
    assert_eq!(game.state(1010.0).clocks_ms, Some(vec![50_000, 60_000]));
    assert_eq!(game.ask(1, "abort", 1010.0), 409);
    game.play("e3", 1010.0);
    assert_eq!(game.state(1070.5).clocks_ms, Some(vec![52_000, 0]));
    assert_eq!(game.state(1072.0).ending, Some(Ending::Timeout(Player::Two)));
}

#[test]
fn lag_is_refunded_from_a_small_quota_and_not_charged_to_the_other() {
    let mut game = Game::begun(r#""10""#);
    let mut clocks_after = |player, ply, mv, spent_ms, time| {
        let body = format!(r#"{{"ply": {ply}, "move": "{mv}", "spent_ms": {spent_ms}}}"#);
        game.order(player, "moves", &body, time).unwrap();
        game.state(time).clocks_ms.unwrap()
    };
    assert_eq!(clocks_after(1, 2, "e3", 2000, 2.5), [8000, 10_000]);
    // Whoever says that they took no time gets no more than the quota, which then is 1.3 seconds.
    assert_eq!(clocks_after(2, 3, "e7", 0, 6.5), [8000, 7300]);
    assert_eq!(clocks_after(1, 4, "e4", 7750, 15.0), [250, 7300]);
}

#[test]
fn nobody_is_charged_for_the_time_that_the_server_was_down() {
    let mut game = Game::begun(r#""60""#);
    game.play("e3", 10.0);
    game.room = serde_json::from_str(&serde_json::to_string(&game.room).unwrap()).unwrap();
    game.room.resume(at(5000.0));
    assert_eq!(game.state(5001.0).clocks_ms, Some(vec![50_000, 59_000]));
}

#[test]
fn a_game_can_be_claimed_from_a_mover_who_has_been_away_for_long_enough() {
    for (tc, wait) in [(r#""600""#, 90.0), ("null", 3.0 * DAY)] {
        let mut game = Game::begun(tc);
        game.presence.arrive(Player::One);
        assert_eq!((game.state(30.0).claim_in_ms, game.ask(2, "claim", 30.0)), (None, 409));
        game.presence.leave(Player::One, at(30.0));
        assert_eq!(game.state(wait - 1.0).claim_in_ms, Some(1000));
        let asks = [(2, wait - 1.0), (1, wait), (2, wait), (2, wait)];
        assert_eq!(
            asks.map(|(player, time)| game.ask(player, "claim", time)),
            [409, 409, 200, 200]
        );
        assert_eq!(game.state(wait).winner, Some(Player::Two));
    }
}

#[test]
fn only_a_game_that_repeats_can_be_ended_by_agreement() {
    let mut game = Game::begun("null");
    game.play("d2 d8 e2 e8", 1.0);
    assert_eq!(game.ask(1, "agree", 1.0), 409);
    game.play("d2 d8 e2 e8", 1.0);
    assert_eq!([1, 1].map(|player| game.ask(player, "agree", 1.0)), [200, 200]);
    let mut goes_on = Game { room: game.room.clone(), ..game };
    goes_on.play("e3", 1.0);
    assert_eq!((goes_on.state(1.0).offers.len(), goes_on.ask(2, "agree", 1.0)), (0, 409));

    game.play("d2", 1.0);
    assert_eq!(game.ask(2, "agree", 1.0), 200);
    assert_eq!((game.state(1.0).stop, game.state(1.0).winner), (Some(Stop::Agreement), None));
}

#[test]
fn a_rematch_needs_all_and_the_next_player_opens_it() {
    let mut game =
        Game::new(r#"{"name": "Ann", "players": 4, "size": 5, "first": 4, "tc": "9+1"}"#);
    assert_eq!(
        [("rematch", 409), ("resign", 200)].map(|(path, status)| game.ask(2, path, 1.0) == status),
        [true; 2]
    );
    let id = || "next".parse().unwrap();
    for player in [1, 2, 3, 4] {
        assert_eq!(game.ask(player, "rematch", 2.0), 200);
    }
    game.room.withdraw_offer(Player::Three);
    assert_eq!(game.room.start_rematch(id, at(3.0)), None);
    game.ask(3, "rematch", 3.0);
    let (_, room) = game.room.start_rematch(id, at(3.0)).unwrap();
    assert_eq!((game.room.start_rematch(id, at(3.0)), game.state(3.0).rematch), (None, Some(id())));

    let (next, last) = (Game { room, ..game }.state(3.0), game.state(3.0));
    assert_eq!((next.turn, next.start.size()), (Some(Player::One), last.start.size()));
    assert_eq!((next.names, next.tc), (last.names, last.tc));
}

#[test]
fn no_game_stays_open_for_ever() {
    let invitation = Invitation::by("Ann".parse().unwrap());
    let mut unused =
        Game { room: Room::open(&invitation, 1, at(0.0)).unwrap(), ..Game::begun("null") };
    assert_eq!(
        (unused.state(2.9 * DAY).status, unused.state(0.0).start.turn()),
        (Status::Waiting, Player::Two)
    );
    assert_eq!(unused.state(3.1 * DAY).stop, Some(Stop::Expiry));
    assert_eq!(unused.room.seat(&invitation.name, at(3.2 * DAY)).unwrap_err().status, 409);
    assert_eq!(unused.room.kept_until(), Some(at(4.1 * DAY)));

    let mut idle = Game::begun("null");
    assert_eq!(
        (idle.state(29.0 * DAY).stop, idle.state(31.0 * DAY).stop),
        (None, Some(Stop::Expiry))
    );
    assert_eq!(idle.room.kept_until(), Some(at(61.0 * DAY)));

    let mut endless = Game::begun("null");
    for (ply, mv) in (2..1000).zip(["d2", "d8", "e2", "e8"].iter().cycle()) {
        endless
            .order(1 + ply as u8 % 2, "moves", &format!(r#"{{"ply": {ply}, "move": "{mv}"}}"#), 1.0)
            .unwrap();
    }
    assert_eq!(endless.state(1.0).stop, Some(Stop::Length));
}
