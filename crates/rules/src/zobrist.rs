//! Zobrist hashing: a position's key is the exclusive or of a number for each fact about it.

use crate::{Move, Player, Position, Square, Wall};

/// A position's hash, which is the same on every platform and in every version. Two positions
/// share one by chance only, about once in 2⁶⁴.
///
/// ```
/// # use quoridor_rules::{Position, ZobristKey};
/// let (start, mv) = (Position::default(), "e3h".parse()?);
/// let key = ZobristKey::of(&start).after(&start, mv);
/// assert_eq!(key, ZobristKey::of(&start.after(mv)));
/// # Ok::<(), quoridor_rules::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ZobristKey(u64);

impl ZobristKey {
    /// The key of a position.
    pub fn of(position: &Position) -> Self {
        let mut key = board(position) ^ turn(position.turn());
        for player in position.players() {
            key ^= pawn(player, position.pawn(player));
            key ^= in_hand(player, position.walls_left(player));
        }
        for wall in position.walls() {
            key ^= placed(wall);
        }
        Self(key)
    }

    /// The key after a legal move in `position`, whose key this is. That is far quicker than
    /// working it out afresh.
    #[inline]
    #[must_use]
    pub fn after(self, position: &Position, mv: Move) -> Self {
        let mover = position.turn();
        let change = match mv {
            Move::Pawn(to) => pawn(mover, position.pawn(mover)) ^ pawn(mover, to),
            Move::Wall(wall) => {
                let walls = position.walls_left(mover);
                placed(wall) ^ in_hand(mover, walls) ^ in_hand(mover, walls.wrapping_sub(1))
            }
            Move::Pass => 0,
        };
        Self(self.0 ^ change ^ turn(mover) ^ turn(mover.next(position.player_count())))
    }

    /// The key as a number.
    #[inline]
    pub const fn get(self) -> u64 {
        self.0
    }
}

/// The number for one value of one kind of fact, from the generator `SplitMix64`.
#[inline]
const fn fact(kind: usize, value: usize) -> u64 {
    let mut x = (((kind << 8 | value) + 1) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    x = (x ^ x >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    x = (x ^ x >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ x >> 31
}

#[inline]
const fn pawn(player: Player, square: Square) -> u64 {
    fact(player.index(), square.index())
}

#[inline]
const fn in_hand(player: Player, walls: u8) -> u64 {
    fact(4 + player.index(), walls as usize)
}

#[inline]
const fn placed(wall: Wall) -> u64 {
    fact(8, wall.index())
}

#[inline]
const fn turn(player: Player) -> u64 {
    fact(9, player.index())
}

const fn board(position: &Position) -> u64 {
    fact(10, position.size().get() as usize)
}
