//! Sets of squares and of walls, one bit a member.

use std::fmt;
use std::iter::FusedIterator;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use crate::{Orientation, Square, Wall};

macro_rules! operator {
    ($set:ident, $op:ident $name:ident, $assign:ident $assign_name:ident, $bits:expr) => {
        impl $op for $set {
            type Output = Self;

            #[inline]
            fn $name(self, other: Self) -> Self {
                Self($bits(self.0, other.0))
            }
        }

        impl $assign for $set {
            #[inline]
            fn $assign_name(&mut self, other: Self) {
                *self = self.$name(other);
            }
        }
    };
}

macro_rules! set {
    ($(#[$doc:meta])* $set:ident of $member:ident, $iter:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        pub struct $set(pub(crate) u128);

        impl $set {
            /// The set without members.
            pub const EMPTY: Self = Self(0);

            /// The number of members.
            #[inline]
            pub const fn len(self) -> usize {
                self.0.count_ones() as usize
            }

            /// Whether there is no member.
            #[inline]
            pub const fn is_empty(self) -> bool {
                self.0 == 0
            }

            /// Whether that is a member.
            #[inline]
            pub const fn contains(self, member: $member) -> bool {
                self.0 & bit(member.0) != 0
            }

            /// Adds a member.
            #[inline]
            pub const fn insert(&mut self, member: $member) {
                self.0 |= bit(member.0);
            }

            /// Takes a member out.
            #[inline]
            pub const fn remove(&mut self, member: $member) {
                self.0 &= !bit(member.0);
            }

            /// The members.
            #[inline]
            pub const fn iter(self) -> $iter {
                $iter(self.0)
            }
        }

        operator!($set, BitAnd bitand, BitAndAssign bitand_assign, u128::bitand);
        operator!($set, BitOr bitor, BitOrAssign bitor_assign, u128::bitor);
        operator!($set, Sub sub, SubAssign sub_assign, without);

        impl From<$member> for $set {
            #[inline]
            fn from(member: $member) -> Self {
                Self(bit(member.0))
            }
        }

        impl FromIterator<$member> for $set {
            #[inline]
            fn from_iter<I: IntoIterator<Item = $member>>(members: I) -> Self {
                members.into_iter().fold(Self::EMPTY, |set, member| set | member.into())
            }
        }

        impl IntoIterator for $set {
            type Item = $member;
            type IntoIter = $iter;

            #[inline]
            fn into_iter(self) -> $iter {
                self.iter()
            }
        }

        impl fmt::Debug for $set {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_set().entries(*self).finish()
            }
        }

        #[doc = concat!("The members of a [`", stringify!($set), "`].")]
        #[derive(Clone, Debug)]
        pub struct $iter(u128);

        impl Iterator for $iter {
            type Item = $member;

            #[inline]
            fn next(&mut self) -> Option<$member> {
                (self.0 != 0).then(|| {
                    let member = $member(self.0.trailing_zeros() as u8);
                    self.0 &= self.0 - 1;
                    member
                })
            }

            #[inline]
            fn nth(&mut self, n: usize) -> Option<$member> {
                self.0 = skip(self.0, n);
                self.next()
            }

            #[inline]
            fn size_hint(&self) -> (usize, Option<usize>) {
                let len = self.0.count_ones() as usize;
                (len, Some(len))
            }
        }

        impl ExactSizeIterator for $iter {}
        impl FusedIterator for $iter {}
    };
}

set! {
    /// A set of squares, with `|`, `&` and `-`.
    ///
    /// ```
    /// # use quoridor_pathfinding::{Direction, Grid, Size};
    /// let grid = Grid::new(Size::STANDARD);
    /// let corner = grid.side(Direction::North) & grid.side(Direction::West);
    /// assert_eq!(format!("{corner:?}"), "{a9}");
    /// ```
    SquareSet of Square, SquareIter
}

set! {
    /// A set of walls, with `|`, `&` and `-`.
    ///
    /// ```
    /// # use quoridor_pathfinding::{Grid, Size};
    /// let empty = Grid::new(Size::STANDARD);
    /// let lost = empty.free_slots() - empty.with_wall("a1h".parse()?).free_slots();
    /// assert_eq!(lost.len(), 3); // a1h, b1h and a1v
    /// # Ok::<(), quoridor_pathfinding::ParseError>(())
    /// ```
    WallSet of Wall, WallIter
}

impl SquareSet {
    /// A bit for each square, at its index.
    ///
    /// This is for the Expert's flood fills, and not part of the interface.
    #[doc(hidden)]
    #[inline]
    pub const fn bits(self) -> u128 {
        self.0
    }

    /// The reverse of `bits`, and no part of the interface either. Higher bits are left out.
    #[doc(hidden)]
    #[inline]
    pub const fn from_bits(bits: u128) -> Self {
        Self(bits & ((1 << Square::COUNT) - 1))
    }
}

impl WallSet {
    /// A bit for each wall, at its index.
    ///
    /// This is for the Expert's vector code, and not part of the interface.
    #[doc(hidden)]
    #[inline]
    pub const fn bits(self) -> u128 {
        self.0
    }

    /// The walls with these centres.
    #[inline]
    pub(crate) const fn from_centres(horizontal: u64, vertical: u64) -> Self {
        Self(horizontal as u128 | (vertical as u128) << 64)
    }

    /// The centres of the walls that lie that way.
    #[inline]
    pub(crate) const fn centres(self, orientation: Orientation) -> u64 {
        (self.0 >> (64 * orientation as u32)) as u64
    }
}

/// `1 << index`, which a table gives faster than a shift across two words.
#[inline]
const fn bit(index: u8) -> u128 {
    static BITS: [u128; 128] = {
        let (mut bits, mut index) = ([0; 128], 0);
        while index < 128 {
            bits[index] = 1 << index;
            index += 1;
        }
        bits
    };
    BITS[index as usize % 128]
}

#[inline]
const fn without(bits: u128, others: u128) -> u128 {
    bits & !others
}

/// Clears the lowest `n` set bits, sixteen places at a time while it can.
#[inline]
fn skip(mut bits: u128, mut n: usize) -> u128 {
    // A pawn has a few moves. Skipping some at random is fastest without a branch to mispredict.
    if n <= 4 {
        return (0..4).fold(bits, |bits, skipped| bits & bits.wrapping_sub((skipped < n).into()));
    }
    for shift in (0..128).step_by(16) {
        let members = ((bits >> shift) as u16).count_ones() as usize;
        if members > n {
            return (0..n).fold(bits, |bits, _| bits & (bits - 1));
        }
        n -= members;
        bits &= !(0xffff << shift);
    }
    0
}
