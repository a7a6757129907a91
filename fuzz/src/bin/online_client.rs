//! What a client hears: a line for each answer, whose first character says of which kind it is.

#![no_main]

use std::time::Duration;

use quoridor_fuzz::{assert_legal, assert_printable};
use quoridor_online::{Answer, Client, GameLink, Heard, Invitation, News};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(Ok(link)) = GameLink::find(text, None) {
        assert_eq!(link.to_string().parse(), Ok(link));
    }
    let (mut now, invitation) = (Duration::ZERO, Invitation::by("Ann".parse().unwrap()));
    let mut client = Client::inviting("http://server".parse().unwrap(), &invitation, now);
    for (kind, rest) in text.lines().filter_map(|line| line.split_at_checked(1)) {
        let (is_stream, heard) = match kind {
            "e" => (true, Heard::Piece(format!("data: {rest}\n\n"))),
            "p" => (true, Heard::Piece(rest.replace('|', "\n"))),
            "n" => (true, Heard::Response(404, rest.into())),
            "r" => (false, Heard::Response(409, rest.into())),
            _ => (false, Heard::Response(200, rest.into())),
        };
        now += Duration::from_secs(3);
        client.tick(now);
        let call = client.calls().into_iter().find(|call| call.body.is_none() == is_stream);
        let news = call.and_then(|call| client.hear(Answer { call: call.id, heard }, now));
        if let Some(News::Refused(why)) = news {
            assert_printable(&why);
        }
        client.trouble(now).iter().chain(&client.failure()).for_each(assert_printable);
        let Some(table) = client.table() else { continue };
        assert_legal(table.game());
        let position = *table.position();
        position.players().for_each(|player| _ = client.time_left(player, now));
        _ = (client.claim_in(now), client.next_tick(now), client.viewpoint());
        client
            .record()
            .unwrap()
            .to_string()
            .lines()
            .filter(|it| !it.is_empty())
            .for_each(|it| assert_printable(&it));
        if client.may_move() {
            client.play(position.legal_moves().iter().next().unwrap(), now);
        }
    }
});
