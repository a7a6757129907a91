//! The clocks of the game in progress.

use quoridor_persistence::MemoryStore;
use quoridor_rules::Player;

use crate::{NOW, mv, open, open_dated, seats};

#[test]
fn killing_the_program_gives_back_only_a_moment() {
    let store = MemoryStore::new();
    let mut session = open_dated(&store);
    let new = seats("human,human").with_first(Player::One).with_time_control("60+2".parse().ok());
    session.start(&new, 1).unwrap();
    session.set_game_open(true);
    session.play(mv("e2")).unwrap();
    session.play(mv("e8")).unwrap();
    for _ in 0..20 {
        NOW.set(NOW.get() + 1000);
        assert_eq!(session.check_time(), None);
        let [shown, saved] = [&session, &open(&store)].map(|it| it.time_left(Player::One).unwrap());
        assert!(shown <= saved && saved.abs_diff(shown).as_secs() < 3, "{shown:?}, {saved:?}");
    }
    assert!(open(&store).time_left(Player::One).unwrap().as_secs() <= 42);
}
