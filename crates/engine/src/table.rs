//! The hash table, which keeps what the search found out about positions.

use quoridor_rules::{Move, Orientation, Square, Wall};

use crate::key::Key;

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    Exact,
    Lower,
    Upper,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub(crate) best: Option<Move>,
    /// Wins count their plies from this position, not from the root.
    pub(crate) score: i32,
    pub(crate) depth: i32,
    pub(crate) bound: Bound,
}

/// A key and a packed [`Entry`]. Plain words let the system hand out zeroed pages as they are used.
type Slot = [u64; 2];

/// Slots come in pairs: one for the deepest entry of this search, one for the latest.
pub(crate) struct Table {
    pairs: Vec<[Slot; 2]>,
    /// Counts searches, so that old entries give way.
    age: u8,
}

/// A copy of the slots where a key would be.
pub(crate) struct Bucket([Slot; 2]);

impl Bucket {
    #[inline]
    pub(crate) fn get(&self, key: Key) -> Option<Entry> {
        self.0.iter().find(|slot| slot[0] == key.0).map(|slot| unpack(slot[1]))
    }
}

impl Table {
    /// `None` if the system has not that much memory to give.
    pub(crate) fn new(megabytes: usize) -> Option<Self> {
        // `vec!` aborts where this fails, but only it gets its zeroes without writing them.
        let mut trial = Vec::<u8>::new();
        trial.try_reserve_exact(megabytes << 20).ok()?;
        drop(std::hint::black_box(trial));
        let pairs = vec![[[0; 2]; 2]; (megabytes << 20) / size_of::<[Slot; 2]>()];
        Some(Self { pairs, age: 0 })
    }

    pub(crate) fn clear(&mut self) {
        self.pairs.fill([[0; 2]; 2]);
        self.age = 0;
    }

    pub(crate) const fn new_search(&mut self) {
        self.age = self.age.wrapping_add(1);
    }

    #[inline]
    pub(crate) fn bucket(&self, key: Key) -> Bucket {
        Bucket(self.pairs[self.index(key)])
    }

    #[inline]
    pub(crate) fn insert(&mut self, key: Key, entry: Entry) {
        let (index, age) = (self.index(key), self.age);
        let [deepest, latest] = &mut self.pairs[index];
        let slot = [key.0, pack(entry, age)];
        if deepest[0] == key.0 {
            *deepest = slot;
        } else if (deepest[1] >> 56) as u8 != age || entry.depth >= unpack(deepest[1]).depth {
            *latest = std::mem::replace(deepest, slot);
        } else {
            *latest = slot;
        }
    }

    #[inline]
    fn index(&self, key: Key) -> usize {
        (((key.0 >> 32) * self.pairs.len() as u64) >> 32) as usize
    }
}

#[inline]
fn pack(entry: Entry, age: u8) -> u64 {
    let [kind, place] = match entry.best {
        Some(Move::Pawn(to)) => [1, to.file() << 4 | to.rank()],
        Some(Move::Wall(wall)) => [2 + wall.orientation() as u8, wall.file() << 4 | wall.rank()],
        Some(Move::Pass) | None => [0, 0],
    };
    let [score, depth] = [entry.score, entry.depth].map(|value| (value as i16).to_le_bytes());
    u64::from_le_bytes([
        score[0],
        score[1],
        depth[0],
        depth[1],
        kind,
        place,
        entry.bound as u8,
        age,
    ])
}

#[inline]
fn unpack(word: u64) -> Entry {
    let [.., kind, place, bound, _] = word.to_le_bytes();
    let (file, rank) = (place >> 4, place & 15);
    Entry {
        best: match kind {
            1 => Square::new(file, rank).map(Move::Pawn),
            2 => Wall::new(file, rank, Orientation::Horizontal).map(Move::Wall),
            3 => Wall::new(file, rank, Orientation::Vertical).map(Move::Wall),
            _ => None,
        },
        score: (word as i16).into(),
        depth: ((word >> 16) as i16).into(),
        bound: match bound {
            0 => Bound::Exact,
            1 => Bound::Lower,
            _ => Bound::Upper,
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_come_back_and_the_deepest_stays() {
        let mut table = Table::new(1).unwrap();
        let entry = |best: &str, score, depth, bound| Entry {
            best: best.parse().ok(),
            score,
            depth,
            bound,
        };
        let entries = [
            entry("h8v", -29_990, 900, Bound::Upper),
            entry("i9", 12, 0, Bound::Exact),
            entry("a1h", 29_990, 5, Bound::Lower),
        ];
        for (key, entry) in (1..).zip(entries) {
            table.insert(Key(key), entry);
            assert_eq!(table.bucket(Key(key)).get(Key(key)), Some(entry));
        }
        assert_eq!(
            (table.bucket(Key(1)).get(Key(1)), table.bucket(Key(2)).get(Key(2))),
            (Some(entries[0]), None)
        );
        table.clear();
        assert_eq!(table.bucket(Key(1)).get(Key(1)), None);
    }
}
