//! Mirror images, move indices and Zobrist keys.

use std::collections::{BTreeSet, HashMap};

use proptest::prelude::*;
use proptest::sample::{Index, select};
use quoridor_rules::{Move, PlayerCount, Position, Setup, Size, ZobristKey};

proptest! {
    #[test]
    fn mirror_images_and_keys_follow_a_game(
        size in select(Size::ALL),
        choices in prop::collection::vec(any::<Index>(), 60),
    ) {
        let mut position = Position::start(Setup::new(size, PlayerCount::Two));
        let mut seen = HashMap::new();
        for choice in choices {
            let moves: Vec<_> = position.legal_moves().iter().collect();
            let image = position.mirrored().unwrap();
            let mirrored: BTreeSet<_> = moves.iter().map(|mv| mv.mirrored(size)).collect();
            prop_assert_eq!(mirrored, image.legal_moves().iter().collect());
            prop_assert_eq!(image.mirrored(), Some(position));

            let key = ZobristKey::of(&position);
            prop_assert_eq!(*seen.entry(key).or_insert(position), position);
            if moves.is_empty() {
                break;
            }
            let mv = *choice.get(&moves);
            prop_assert_eq!(key.after(&position, mv), ZobristKey::of(&position.after(mv)));
            position.play_unchecked(mv);
        }
    }
}

#[test]
fn four_players_have_no_mirror_image_and_a_move_off_the_board_stays() {
    assert_eq!(Position::start(Setup::new(Size::STANDARD, PlayerCount::Four)).mirrored(), None);
    let small = Size::new(5).unwrap();
    for (name, mirrored, flipped) in
        [("a2", "e2", "a4"), ("a2v", "d2v", "a3v"), ("e1h", "e1h", "e1h"), ("a6", "a6", "a6")]
    {
        let mv: Move = name.parse().unwrap();
        assert_eq!(mv.mirrored(small).to_string(), mirrored);
        assert_eq!(mv.flipped(small).to_string(), flipped);
    }
}

#[test]
fn each_index_has_its_own_move() {
    for index in 0..Move::COUNT {
        assert_eq!(Move::from_index(index).map(Move::index), Some(index));
    }
    assert_eq!(Move::from_index(Move::COUNT), None);
}

/// Users store keys, so these numbers never change.
#[test]
fn keys_are_stable() {
    let keys = ["d4f4e7 / a2a8 / e4 e6 / 7 8 / 2", "b2 /  / c1 a3 c5 e3 / 1 2 2 2 / 4 / 5"]
        .map(|text| ZobristKey::of(&text.parse().unwrap()).get());
    assert_eq!(keys, [0xbee9_5874_d1b6_fb3a, 0xb9af_bc87_0bdc_52c7]);
}
