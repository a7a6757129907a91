//! Games with friends who are elsewhere.

mod net;

use proptest::prelude::*;
use proptest::sample::select;
use quoridor_controls::{Action, Controls, Input, Network, Request};
use quoridor_online::Status;
use quoridor_persistence::MemoryStore;
use quoridor_rules::Player;

use self::net::{Device, Fate, Server};
use crate::{Ui, session, wait};

/// Invites, after pressing those settings.
fn invite(settings: &[&str], server: &mut Server) -> Device {
    let mut host = Device::new();
    host.ui.choose("Play a friend");
    settings.iter().fold(&mut host.ui, |ui, setting| ui.choose(setting)).choose("Invite");
    host.sync(server);
    host
}

/// A game of two in which each has made a step.
fn begun(settings: &[&str]) -> (Server, Device, Device) {
    let mut server = Server::default();
    let mut host = invite(settings, &mut server);
    let mut guest = Device::new().visit(0, &mut server);
    guest.say("accept", &mut server);
    host.say("e2", &mut server);
    guest.say("e8", &mut server);
    host.sync(&mut server);
    (server, host, guest)
}

fn past_games(device: &Device) -> Vec<String> {
    let games = session(&device.store).past_games().items;
    games.iter().map(|game| game.to_record().to_string()).collect()
}

#[test]
fn only_accept_takes_the_seat_and_later_visitors_watch() {
    let server = &mut Server::default();
    let mut host = invite(&["Clock"], server);
    let link = "http://server/#game=0".to_owned();
    assert_eq!(host.ui.act(Action::CopyLink).0.take_request(), Some(Request::Copy(link)));
    let [mut guest, mut late] = [(); 2].map(|()| Device::new().visit(0, server));
    assert_eq!(guest.ui.stage().status, "Host invites you");
    assert!(guest.ui.notes().contains("9×9, 10 walls each, clock 1:00+1"));
    assert_eq!(server.state(0).status, Status::Waiting);

    assert_eq!(guest.say("accept", server).stage().status, "Host's turn");
    assert!(late.ui.act(Action::Accept).0.online().unwrap().is_sending());
    assert!(late.sync(server).notes().contains("You are watching"));
    assert_eq!(late.say("e2", server).0.session().online_games().open().count(), 0);
    assert_eq!(
        (host.sync(server).stage().status.as_str(), server.state(0).moves.len()),
        ("Your turn", 0)
    );
}

#[test]
fn a_finished_game_is_kept_once_with_its_names_and_the_other_opens_the_rematch() {
    let (mut server, mut host, mut guest) = begun(&[]);
    let server = &mut server;
    for action in [Action::Hints, Action::Analyse, Action::Review] {
        assert!(host.ui.act(action).0.online().is_some() && host.ui.0.task().is_none());
    }
    assert!(host.ui.stage().sides.iter().all(|side| side.steps.is_none()));
    guest.sync(server).act(Action::Resign);
    guest.say("yes", server);
    assert_eq!(host.sync(server).stage().status, "You won");
    let mut host = Device::open(host.store).visit(0, server);
    for games in [past_games(&host), past_games(&guest)] {
        assert!(
            matches!(&games[..], [it] if it.contains("\"Host\"") && it.contains("\"Guest\"")),
            "{games:?}"
        );
    }

    host.say("rematch", server);
    assert!(guest.sync(server).notes().contains("Host asks for a rematch"));
    assert_eq!(guest.say("rematch", server).stage().status, "Your turn");
    guest.say("e8", server);
    assert_eq!(host.say("e2", server).stage().status, "Guest's turn");
    assert_eq!(server.state(1).moves.len(), 2);
}

#[test]
fn several_games_stay_open_beside_the_saved_one_and_move_with_a_backup() {
    let (mut server, mut host, _) = begun(&[]);
    host.ui.act(Action::Menu).choose("Two people").typed("a1h").act(Action::Menu);
    host.ui.choose("Play a friend").act(Action::Invite).choose("Invite");
    host.sync(&mut server);

    let store = MemoryStore::new();
    session(&store).restore(&session(&host.store).backup().bytes).unwrap();
    for store in [host.store, store] {
        let mut device = Device::open(store);
        assert_eq!(
            (device.ui.item("Play a friend").detail, device.ui.moves()),
            ("your turn in 1 game".into(), "a1h".into())
        );
        let details: Vec<_> =
            device.ui.choose("Play a friend").items().into_iter().map(|it| it.detail).collect();
        assert_eq!(details, ["your turn", "invitation"]);
        device.ui.send(Input::Typed("delete 2".into())).typed("yes");
        assert_eq!(device.ui.items().len(), 1);
        assert_eq!(device.say("1", &mut server).stage().status, "Your turn");
    }
}

#[test]
fn the_start_screen_learns_whose_turn_it_is_and_what_has_ended_without_being_present() {
    let server = &mut Server::default();
    let mut host = invite(&[], server);
    host.ui.act(Action::Menu);
    assert!(matches!(&host.ui.0.calls()[..], [call] if call.token.is_none()));
    assert_eq!(host.sync(server).item("Play a friend").detail, "1 game open");
    let mut guest = Device::new().visit(0, server);
    guest.say("accept", server);
    wait(host.ui.0.next_tick().unwrap().as_secs());
    assert_eq!(host.sync(server).item("Play a friend").detail, "your turn in 1 game");

    guest.say("resign", server);
    let mut host = Device::open(host.store);
    assert_eq!(host.sync(server).item("Play a friend").detail, "send a link");
    assert!(past_games(&host).len() == 1 && host.ui.0.next_tick().is_none());
}

#[test]
fn a_guest_finds_the_past_game_from_their_own_side() {
    let (mut server, mut host, mut guest) = begun(&[]);
    host.say("resign", &mut server);
    let ui = guest.sync(&mut server).act(Action::Menu).choose("Past games");
    assert_eq!(ui.item("Guest beat Host").colour, Some(quoridor_session::Colour::Blue));
    let stage = ui.choose("Guest beat Host").stage();
    assert_eq!((stage.title.as_str(), stage.status.as_str()), ("Against Host", "Blue wins"));
    assert!(ui.notes().contains("Orange resigned"), "{}", ui.notes());
}

#[test]
fn a_seat_whose_answer_is_lost_is_found_again_after_a_reload() {
    let server = &mut Server::default();
    invite(&[], server);
    let mut guest = Device::new().visit(0, server);
    guest.ui.act(Action::Accept);
    guest.exchange(server, Fate::AnswerLost);
    let guest = Device::open(guest.store).visit(0, server);
    assert_eq!(guest.ui.0.online().unwrap().player(), Some(Player::Two));
}

#[test]
fn a_move_is_not_shown_as_made_while_the_line_is_cut() {
    let (mut server, mut host, _) = begun(&[]);
    host.ui.typed("e3");
    for _ in 0..3 {
        host.exchange(&mut server, Fate::RequestLost);
        wait(5);
    }
    assert_eq!((host.plies(), host.ui.stage().status.as_str()), (2, "Sending e3"));
    assert!(host.ui.notes().contains("Not connected"));
    assert!(!host.sync(&mut server).notes().contains("Not connected") && host.plies() == 3);
    assert!(host.ui.0.view().announcement.contains("Connected again"));
}

#[test]
fn a_game_can_be_claimed_from_one_who_has_left_and_a_flag_falls() {
    let (mut server, mut host, _) = begun(&["Clock"; 3]);
    host.say("e3", &mut server);
    host.say("claim", &mut server);
    assert_eq!(server.state(0).status, Status::Playing);
    server.away.push(Player::Two);
    wait(61);
    host.sync(&mut server);
    assert!(!host.ui.notes().contains("Guest is away"), "it may be only a reload");
    wait(2);
    assert!(host.sync(&mut server).notes().contains("Guest is away. You can claim"));
    assert!(host.say("claim", &mut server).notes().contains("Guest left the game"));

    let (mut server, _, mut guest) = begun(&["Clock"]);
    wait(70);
    assert!(guest.sync(&mut server).notes().contains("Host ran out of time"));
}

#[test]
fn a_game_that_repeats_ends_by_agreement_and_is_not_kept() {
    let (mut server, mut host, mut guest) = begun(&[]);
    for (own, other) in [("e1", "e9"), ("e2", "e8")].repeat(2) {
        host.say(own, &mut server);
        guest.say(other, &mut server);
    }
    host.say("agree", &mut server);
    assert!(guest.sync(&mut server).notes().contains("Host offers to end"));
    assert_eq!(guest.say("agree", &mut server).stage().status, "No result");
    assert!(past_games(&guest).is_empty());
}

#[test]
fn without_a_server_nothing_is_offered_and_an_unknown_game_is_named() {
    let network = Network::only("http://files".parse().unwrap(), || 0);
    let ui = Ui(Controls::new(session(&MemoryStore::new()), 1).with_network(network));
    assert!(!ui.labels().contains(&"Play a friend".to_owned()));
    let device = Device::new().visit(7, &mut Server::default());
    assert!(device.ui.stage().status == "No game" && device.ui.0.calls().is_empty());
}

fn fate() -> impl Strategy<Value = Fate> {
    select(vec![Fate::Arrives, Fate::Arrives, Fate::RequestLost, Fate::AnswerLost])
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, failure_persistence: None, ..Default::default() })]

    #[test]
    fn whatever_is_lost_nobody_is_ahead_of_the_server_and_one_of_two_can_move(
        steps in proptest::collection::vec((0..2usize, 0..8u8, fate(), 0..30u64), 0..60),
    ) {
        let (mut server, host, guest) = begun(&[]);
        let mut devices = [Box::new(host), Box::new(guest)];
        for (who, deed, fate, seconds) in steps {
            let device = &mut devices[who];
            if deed == 0 {
                **device = Device::open(device.store.clone());
                device.ui.send(Input::Link("game=0".into()));
            } else if let Some(table) = device.ui.0.online().unwrap().table() {
                let is_quiet = |mv: &_| table.position().after(*mv).winner().is_none();
                let mv = table.position().legal_moves().iter().filter(is_quiet).nth(deed.into());
                device.ui.typed(&mv.map(|it| it.to_string()).unwrap_or_default());
            }
            device.exchange(&mut server, fate);
            prop_assert!(device.plies() <= server.state(0).moves.len());
            wait(seconds);
        }
        for who in [0, 1, 0, 1, 0, 1] {
            wait(5);
            devices[who].sync(&mut server);
        }
        let state = server.state(0);
        for (device, player) in devices.iter().zip(Player::ALL) {
            let may_move = device.ui.0.online().unwrap().may_move();
            prop_assert_eq!((device.plies(), may_move), (state.moves.len(), state.turn == Some(player)));
        }
    }

    #[test]
    fn no_input_moves_for_the_other_or_resigns_unasked(
        inputs in proptest::collection::vec((crate::anything::input(), fate()), 0..80),
    ) {
        let (mut server, mut host, _) = begun(&[]);
        let mut was_asked = false;
        for (input, fate) in inputs {
            was_asked |= host.ui.question().is_some();
            host.ui.send(input);
            host.exchange(&mut server, fate);
            let state = server.state(0);
            prop_assert!(state.moves.len() <= 3 && (was_asked || !state.is_over()));
        }
    }
}
