use quoridor_online::{Answer, Call, Client, Heard, News, State};
use quoridor_rules::Player;
use serde_json::{Value, json};

use crate::{Game, at};

/// Player 1's client, which has heard that state.
fn client(state: &State) -> Client {
    let link = "http://server/#game=a1".parse().unwrap();
    let mut client = Client::visiting(link, Some((Player::One, "secret".into())), at(0.0));
    assert_eq!(tell(&mut client, false, event(state), 0.0), Some(News::Changed));
    client
}

fn event(state: &impl serde::Serialize) -> Heard {
    Heard::Piece(format!("data: {}\n\n", json!(state)))
}

fn call(client: &Client, is_post: bool) -> Option<Call> {
    client.calls().into_iter().find(|call| call.body.is_some() == is_post)
}

/// Answers the request that is under way, or else the stream.
fn tell(client: &mut Client, is_post: bool, heard: Heard, time: f64) -> Option<News> {
    client.hear(Answer { call: call(client, is_post).unwrap().id, heard }, at(time))
}

fn plies(client: &Client) -> usize {
    client.table().unwrap().game().moves().len()
}

#[test]
fn a_move_is_sent_until_it_is_answered_and_is_not_shown_before() {
    let mut game = Game::begun("null");
    let mut client = client(&game.state(0.0));
    client.play("e3".parse().unwrap(), at(1.5));
    let first = call(&client, true).unwrap();
    assert_eq!(first.body.as_deref(), Some(r#"{"move":"e3","ply":2,"spent_ms":1500}"#));

    tell(&mut client, true, Heard::Failure("cut".into()), 2.0);
    assert_eq!(client.trouble(at(2.0)), None);
    tell(&mut client, true, Heard::Response(502, "<html>".into()), 2.0);
    assert_eq!(client.trouble(at(2.0)), Some("the server answers with status 502"));
    client.tick(at(2.0) + client.next_tick(at(2.0)).unwrap());
    let third = call(&client, true).unwrap();
    assert!(third.id != first.id && third.body == first.body);
    assert!(plies(&client) == 2 && !client.may_move());

    game.play("e3", 3.0);
    tell(&mut client, true, Heard::Response(200, json!(game.state(3.0)).to_string()), 3.0);
    assert!(plies(&client) == 3 && !client.is_sending() && client.trouble(at(3.0)).is_none());
}

#[test]
fn a_silent_stream_is_opened_again() {
    let mut client = client(&Game::begun("null").state(0.0));
    let first = call(&client, false).unwrap().id;
    tell(&mut client, false, Heard::Piece(":\n\n".into()), 15.0);
    client.tick(at(30.0));
    assert_eq!(call(&client, false).unwrap().id, first);
    client.tick(at(35.0));
    assert_ne!(call(&client, false).unwrap().id, first);
    assert_eq!(client.trouble(at(38.0)), Some("the server does not answer"));
}

#[test]
fn a_late_state_is_ignored_unless_a_new_stream_begins_with_it() {
    let mut game = Game::begun("null");
    let early = game.state(0.0);
    game.play("e3 e7", 1.0);
    let mut client = client(&game.state(1.0));
    tell(&mut client, false, event(&early), 2.0);
    assert_eq!(plies(&client), 4);
    client.wake(at(3.0));
    let text = format!("id: 7\r\ndata: {}\r\n\r\n", json!(early));
    for piece in text.as_bytes().chunks(7) {
        tell(&mut client, false, Heard::Piece(String::from_utf8(piece.to_vec()).unwrap()), 3.0);
    }
    assert_eq!(plies(&client), 2);
}

#[test]
fn a_state_that_makes_no_sense_is_an_error_and_changes_nothing() {
    let good = Game::begun(r#""60""#).state(0.0);
    let cases: [(&str, Value, &str); 10] = [
        ("moves", json!(["e2", "e2"]), "e2 is illegal"),
        ("moves", json!(vec!["e2"; 1001]), "more than 1000"),
        ("start", json!("/ / e1 e1 / 1 1 / 1"), "makes no sense"),
        ("names", json!(["A\u{1b}[2J", "B"]), "control characters"),
        ("names", json!(["A", "B", "C", "D", "E"]), "no player 3"),
        ("present", json!([]), "do not fit"),
        ("turn", json!(2), "do not fit"),
        ("status", json!("finished"), "do not fit"),
        ("clocks_ms", json!([1]), "do not fit"),
        ("offers", json!([4]), "do not fit"),
    ];
    for (field, value, cause) in cases {
        let (mut client, mut bad) = (client(&good), json!(good));
        bad[field] = value;
        assert_eq!(tell(&mut client, false, event(&bad), 1.0), None);
        let trouble = client.trouble(at(5.0)).unwrap();
        assert!(trouble.contains(cause) && client.state() == Some(&good), "{field}: {trouble}");
    }
    let mut client = client(&good);
    tell(&mut client, false, Heard::Piece("x".repeat(Call::MAX_BYTES + 1)), 1.0);
    assert!(client.trouble(at(5.0)).unwrap().contains("more than 65536 bytes"));
}

#[test]
fn a_refusal_is_told_as_text_and_no_log_has_the_token() {
    let mut client = client(&Game::begun("null").state(0.0));
    client.play("e3".parse().unwrap(), at(0.0));
    assert!(!format!("{client:?} {:?}", client.calls()).contains("secret"));
    let refusal = Heard::Response(507, json!({"error": "full\u{1b}[2J"}).to_string());
    let Some(News::Refused(why)) = tell(&mut client, true, refusal, 1.0) else {
        panic!("not refused")
    };
    assert!(why.starts_with("full") && !why.contains('\u{1b}') && client.may_move());

    tell(&mut client, false, Heard::Response(404, "<html>".into()), 2.0);
    assert!(client.failure().unwrap().contains("no Quoridor server") && client.calls().is_empty());
}
