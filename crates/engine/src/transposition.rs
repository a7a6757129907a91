//! The transposition table, which keeps what the search has found out about positions.
//!
//! Threads share it without locks. A slot is two words: an entry, and that entry XOR its key. If
//! two threads write a slot at once, its words match no key, and it counts as empty.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use quoridor_rules::Move;

use crate::{memory, score};

/// The words of a bucket, which fill one cache line.
const BUCKET_WORDS: usize = 8;

/// Generations are counted modulo this.
const GENERATIONS: u8 = 64;

/// When a bucket is full, each search since an entry was stored counts against it like this much
/// depth.
const AGE_COST: i32 = 512;

/// A proof is worth this much depth, so that estimates give way first.
const PROOF_WORTH: i32 = 2048;

/// An entry is kept against a newer bound for its position if it is this much deeper.
const DEPTH_LEAD: i32 = 768;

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
    pub(crate) bound: Bound,
    pub(crate) depth: i32,
    /// The position's score without a search.
    pub(crate) evaluation: i32,
}

impl Entry {
    /// The entry of a position whose moves were not searched.
    #[inline]
    pub(crate) const fn leaf(score: i32) -> Self {
        Self { best: None, score, bound: Bound::Exact, depth: 0, evaluation: score }
    }

    /// The evaluation, as far as the search has corrected it. It is no win or loss.
    #[inline]
    pub(crate) fn estimate(&self) -> i32 {
        match self.bound {
            _ if score::is_decisive(self.score) => self.evaluation,
            Bound::Exact => self.score,
            Bound::Lower => self.score.max(self.evaluation),
            Bound::Upper => self.score.min(self.evaluation),
        }
    }

    /// The score, if it is a win or a loss that is certain to come at least that soon.
    #[inline]
    pub(crate) fn proof(&self) -> Option<i32> {
        let is_proof = score::is_win(self.score) && self.bound != Bound::Upper
            || score::is_loss(self.score) && self.bound != Bound::Lower;
        is_proof.then_some(self.score)
    }

    /// Whether it says more about its position than a newer entry does.
    #[inline]
    fn outranks(&self, newer: &Self) -> bool {
        match (self.proof(), newer.proof()) {
            (None, None) => newer.bound != Bound::Exact && self.depth > newer.depth + DEPTH_LEAD,
            (own, other) => own.map(i32::abs) > other.map(i32::abs),
        }
    }

    #[inline]
    fn pack(&self, generation: u8) -> u64 {
        let [score, depth, evaluation] =
            [self.score, self.depth, self.evaluation].map(|value| u64::from(value as u16));
        let flags = u64::from(generation << 2 | self.bound as u8);
        let best = self.best.map_or(Move::COUNT, Move::index) as u64;
        score | depth << 16 | evaluation << 32 | best << 48 | flags << 56
    }

    #[inline]
    fn unpack(word: u64) -> Self {
        Self {
            score: (word as i16).into(),
            depth: ((word >> 16) as i16).into(),
            evaluation: ((word >> 32) as i16).into(),
            best: Move::from_index(usize::from((word >> 48) as u8)),
            bound: match word >> 56 & 3 {
                0 => Bound::Exact,
                1 => Bound::Lower,
                _ => Bound::Upper,
            },
        }
    }
}

/// The size of a table, in buckets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct TableSize(u64);

impl TableSize {
    const BUCKET_BYTES: u64 = size_of::<[u64; BUCKET_WORDS]>() as u64;

    /// What that many nodes can fill, each with one entry, but no more than `megabytes`.
    pub(crate) fn new(megabytes: usize, nodes: u64) -> Self {
        let filled = nodes.div_ceil(BUCKET_WORDS as u64 / 2).max(1);
        Self(filled.min(((megabytes as u64) << 20) / Self::BUCKET_BYTES))
    }

    /// The size in megabytes, rounded up.
    pub(crate) const fn megabytes(self) -> usize {
        (self.0 * Self::BUCKET_BYTES).div_ceil(1 << 20) as usize
    }
}

pub(crate) struct TranspositionTable {
    words: Box<[AtomicU64]>,
    /// The first word that begins a cache line.
    start: usize,
    buckets: u64,
    /// Counts searches, so that old entries give way.
    generation: u8,
    /// Whether a search has begun since the table was made or cleared.
    is_used: bool,
}

impl TranspositionTable {
    /// `None` if the system has not that much memory to give.
    pub(crate) fn new(TableSize(buckets): TableSize) -> Option<Self> {
        // The system hands out zeroed pages as they are used, so a short search costs few of them.
        let words: Box<[AtomicU64]> =
            bytemuck::try_zeroed_slice_box((buckets as usize + 1) * BUCKET_WORDS).ok()?;
        memory::prefer_large_pages(&words);
        let start = words.as_ptr().addr().wrapping_neg() / size_of::<u64>() % BUCKET_WORDS;
        Some(Self { words, start, buckets, generation: 0, is_used: false })
    }

    /// Gives the table that size, or leaves it as it is and returns `None` if there is no memory.
    ///
    /// Within a game it only grows, and keeps its entries. So its size, which decides what it
    /// forgets, does not depend on earlier games.
    pub(crate) fn fit(&mut self, size: TableSize) -> Option<()> {
        let present = TableSize(self.buckets);
        if size == present || self.is_used && size < present {
            return Some(());
        }
        let old = std::mem::replace(self, Self::new(size)?);
        if old.is_used {
            self.take_entries(&old);
        }
        Some(())
    }

    /// Copies a smaller table's entries with their ages, each to a free slot of its bucket.
    fn take_entries(&mut self, old: &Self) {
        (self.generation, self.is_used) = (old.generation, true);
        for slot in old.words[old.start..].as_chunks::<2>().0 {
            let [word, check] = slot.each_ref().map(|word| word.load(Relaxed));
            let is_free = |slot: &&[AtomicU64; 2]| slot[0].load(Relaxed) == 0;
            if word != 0
                && let Some(free) = self.bucket(word ^ check).iter().find(is_free)
            {
                free[0].store(word, Relaxed);
                free[1].store(check, Relaxed);
            }
        }
    }

    pub(crate) fn clear(&mut self) {
        self.words.fill_with(AtomicU64::default);
        self.generation = 0;
        self.is_used = false;
    }

    pub(crate) const fn new_search(&mut self) {
        self.generation = (self.generation + 1) % GENERATIONS;
        self.is_used = true;
    }

    /// Asks the memory for the key's bucket, so that it is at hand a little later.
    #[inline]
    pub(crate) fn prefetch(&self, key: u64) {
        memory::prefetch(&self.bucket(key)[0]);
    }

    #[inline]
    pub(crate) fn get(&self, key: u64) -> Option<Entry> {
        self.bucket(key).iter().find_map(|[word, check]| {
            let word = word.load(Relaxed);
            (word ^ check.load(Relaxed) == key).then(|| Entry::unpack(word))
        })
    }

    /// Stores an entry in place of the key's last one, or else of the least useful in its bucket.
    /// A proof gives way only to one that is at least as quick.
    #[inline]
    pub(crate) fn insert(&self, key: u64, mut entry: Entry) {
        let bucket = self.bucket(key);
        let (mut victim, mut least_worth) = (&bucket[0], i32::MAX);
        for slot in bucket {
            let word = slot[0].load(Relaxed);
            let held = Entry::unpack(word);
            if word ^ slot[1].load(Relaxed) == key {
                if held.outranks(&entry) {
                    entry = held;
                }
                victim = slot;
                break;
            }
            let age = self.generation.wrapping_sub((word >> 58) as u8) % GENERATIONS;
            let mut worth = held.depth - AGE_COST * i32::from(age);
            if word == 0 {
                worth = i32::MIN;
            } else if held.best.is_some() && held.proof().is_some() {
                worth += PROOF_WORTH;
            }
            if worth < least_worth {
                victim = slot;
                least_worth = worth;
            }
        }
        let word = entry.pack(self.generation);
        victim[0].store(word, Relaxed);
        victim[1].store(word ^ key, Relaxed);
    }

    #[inline]
    fn bucket(&self, key: u64) -> &[[AtomicU64; 2]] {
        let index = (((key >> 32) * self.buckets) >> 32) as usize;
        self.words[self.start + index * BUCKET_WORDS..][..BUCKET_WORDS].as_chunks().0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(best: &str, score: i32, bound: Bound, depth: i32) -> Entry {
        Entry { best: best.parse().ok(), score, bound, depth, evaluation: -score / 10 }
    }

    #[test]
    fn entries_come_back_and_the_shallowest_gives_way() {
        let mut table = TranspositionTable::new(TableSize::new(1, u64::MAX)).unwrap();
        let entries = [
            entry("h8v", -29_990, Bound::Upper, 1),
            entry("i9", 12, Bound::Exact, 5),
            entry("a1h", -700, Bound::Lower, 900),
            entry("none", 0, Bound::Upper, 256),
            entry("a1", 1, Bound::Exact, 0),
        ];
        for (key, entry) in (1..).zip(entries) {
            table.insert(key, entry);
            assert_eq!(table.get(key), Some(entry));
        }
        let kept = [1, 2, 3, 4, 5].map(|key| table.get(key).is_some());
        assert_eq!(kept, [true, false, true, true, true]);
        table.clear();
        assert_eq!(table.get(1), None);
    }

    #[test]
    fn a_table_is_as_large_as_its_nodes_can_fill() {
        let bytes = |nodes| TableSize::new(16, nodes).0 * TableSize::BUCKET_BYTES;
        assert_eq!([0, 6400, 1 << 20, u64::MAX].map(bytes), [64, 100 << 10, 16 << 20, 16 << 20]);
    }

    #[test]
    fn a_table_grows_with_its_entries_and_shrinks_only_for_a_new_game() {
        let [small, large] = [640, 64_000].map(|nodes| TableSize::new(1, nodes));
        let mut table = TranspositionTable::new(small).unwrap();
        let keys = || (1..100).map(|number| number * (u64::MAX / 100));
        let held = entry("e2", 7, Bound::Exact, 256);
        table.new_search();
        keys().for_each(|key| table.insert(key, held));
        for size in [large, small] {
            table.fit(size).unwrap();
            assert_eq!(table.buckets, large.0);
            assert!(keys().all(|key| table.get(key) == Some(held)));
        }
        table.clear();
        table.fit(small).unwrap();
        assert_eq!(table.buckets, small.0);
    }

    #[test]
    fn a_proof_gives_way_only_to_a_quicker_one() {
        let table = TranspositionTable::new(TableSize::new(1, u64::MAX)).unwrap();
        let win = entry("e2", 29_991, Bound::Lower, 0);
        table.insert(1, win);
        table.insert(1, entry("d1", 400, Bound::Exact, 9000));
        table.insert(1, entry("d1", 29_995, Bound::Upper, 9000));
        table.insert(1, entry("d1", 29_989, Bound::Exact, 9000));
        assert_eq!(table.get(1), Some(win));
        let quicker = entry("f1", 29_993, Bound::Exact, 0);
        table.insert(1, quicker);
        assert_eq!(table.get(1), Some(quicker));
    }
}
