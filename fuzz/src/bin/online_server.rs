//! What a server is sent: an invitation, and then a line for each request, as `PLAYER SECONDS PATH BODY`.

#![no_main]

use std::time::Duration;

use quoridor_fuzz::assert_printable;
use quoridor_online::{Acceptance, Order, Presence, Refusal, Room, State, read_body};
use quoridor_rules::Player;

fn ask(room: &mut Room, line: &[u8], presence: &Presence, now: &mut Duration) -> Option<Refusal> {
    let mut fields = line.splitn(4, |&byte| byte == b' ');
    let mut word = || str::from_utf8(fields.next()?).ok();
    let (player, seconds, path) = (word()?.parse().ok()?, word()?.parse::<u32>().ok()?, word()?);
    let body = fields.next().unwrap_or_default();
    *now += Duration::from_secs(seconds.into());
    room.tick(*now);
    let before = room.clone();
    // Only a player with a seat has a token.
    let seated = room.state(presence, *now).names.len();
    let player = Player::from_number(player).filter(|player| player.index() < seated)?;
    let refusal = if path == "seats" {
        read_body(body).and_then(|it: Acceptance| room.seat(&it.name, *now)).err()
    } else {
        Order::read(path, body).and_then(|order| room.obey(player, &order, presence, *now)).err()
    };
    assert!(refusal.is_none() || *room == before);
    refusal
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (mut lines, mut now) = (bytes.split(|&byte| byte == b'\n'), Duration::ZERO);
    let presence = Presence::new(now);
    let invitation = read_body(lines.next().unwrap_or_default());
    let mut room = match invitation.and_then(|invitation| Room::open(&invitation, 0, now)) {
        Ok(room) => room,
        Err(refusal) => return assert_printable(&refusal),
    };
    for line in lines {
        ask(&mut room, line, &presence, &mut now).iter().for_each(assert_printable);
        let told = serde_json::to_vec(&room.state(&presence, now)).unwrap();
        read_body::<State>(&told).unwrap().table().unwrap();
        assert!(read_body::<Room>(&serde_json::to_vec(&room).unwrap()).unwrap() == room);
        if let Some((_, next)) = room.start_rematch(|| "next".parse().unwrap(), now) {
            room = next;
        }
    }
});
