use rand::seq::SliceRandom;
use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Random draws from a seed, the same on every platform. They may change between versions.
///
/// Seeding costs as much as some forty draws, so keep one for as long as you can.
///
/// ```
/// # use quoridor_bot_api::Random;
/// assert_eq!(Random::new(5).next_u64(), Random::new(5).next_u64());
/// assert_ne!(Random::stream(5, 1).next_u64(), Random::stream(5, 2).next_u64());
/// assert!(Random::new(5).below(6) < 6);
/// ```
#[derive(Clone, Debug)]
pub struct Random(ChaCha8Rng);

impl Random {
    /// The draws of a seed: its stream 0.
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    /// One of a seed's independent streams, such as that of one game or one ply.
    pub fn stream(seed: u64, stream: u64) -> Self {
        let mut random = Self::new(seed);
        random.0.set_stream(stream);
        random
    }

    /// Any number, such as a seed for something else.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 to `bound - 1`.
    ///
    /// # Panics
    /// If `bound` is 0.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        self.0.random_range(..bound)
    }

    /// True once in `times`, on average.
    ///
    /// # Panics
    /// If `times` is 0.
    #[inline]
    pub fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    /// One of the items, each as likely as the others, or `None` if there are none.
    #[inline]
    pub fn pick<I>(&mut self, items: I) -> Option<I::Item>
    where
        I: IntoIterator<IntoIter: ExactSizeIterator>,
    {
        let mut items = items.into_iter();
        match items.len() {
            0 | 1 => items.next(),
            len => items.nth(self.below(len)),
        }
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        items.shuffle(&mut self.0);
    }
}
