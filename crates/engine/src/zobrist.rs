//! Zobrist keys: a position's key is the exclusive or of a number for each fact about it.

use quoridor_rules::{Move, Player, Position, Square, Wall};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Key(pub(crate) u64);

/// The finaliser of `SplitMix64`, which spreads every bit of its input over the result.
pub(crate) const fn scramble(mut x: u64) -> u64 {
    x = (x ^ x >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    x = (x ^ x >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ x >> 31
}

/// The number for one value of one kind of fact.
const fn fact(kind: usize, value: usize) -> u64 {
    scramble((((kind << 8 | value) + 1) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

const fn pawn(player: Player, square: Square) -> u64 {
    fact(player.index(), square.index())
}

const fn in_hand(player: Player, walls: u8) -> u64 {
    fact(4 + player.index(), walls as usize)
}

const fn placed(wall: Wall) -> u64 {
    fact(8, wall.index())
}

const fn turn(player: Player) -> u64 {
    fact(9, player.index())
}

impl Key {
    pub(crate) fn of(position: &Position) -> Self {
        let own = |p| pawn(p, position.pawn(p)) ^ in_hand(p, position.walls_left(p));
        let facts = position.players().map(own).chain(position.walls().iter().map(placed));
        let board = fact(10, position.size().get().into());
        Self(facts.fold(turn(position.turn()) ^ board, |a, b| a ^ b))
    }

    /// The key after a legal move in `position`, whose key this is.
    #[inline]
    pub(crate) fn after(self, position: &Position, mv: Move) -> Self {
        let (mover, walls) = (position.turn(), position.walls_left(position.turn()));
        let change = match mv {
            Move::Pawn(to) => pawn(mover, position.pawn(mover)) ^ pawn(mover, to),
            Move::Wall(wall) => placed(wall) ^ in_hand(mover, walls) ^ in_hand(mover, walls - 1),
            Move::Pass => 0,
        };
        Self(self.0 ^ change ^ turn(mover) ^ turn(mover.next(position.player_count())))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use quoridor_bot_api::Random;

    use super::*;

    #[test]
    fn keys_follow_moves_and_tell_positions_apart() {
        let (mut seen, mut random) = (HashMap::new(), Random::new(1));
        for _ in 0..50 {
            let mut position = Position::default();
            while let Some(mv) = random.pick(position.legal_moves()) {
                let next = position.after(mv);
                assert_eq!(Key::of(&position).after(&position, mv), Key::of(&next));
                assert_eq!(*seen.entry(Key::of(&next).0).or_insert(next), next);
                position = next;
            }
        }
    }
}
