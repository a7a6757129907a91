//! Going round a list of values.

/// A rival gets weaker or stronger by this much at a time.
pub(crate) const STRENGTH_STEP: u32 = 100;

/// The neighbour of `now` in a ring of values; the first value if `now` is not among them.
pub(crate) fn cycled<T: Clone + PartialEq>(all: &[T], now: &T, forward: bool) -> T {
    let step = if forward { 1 } else { all.len() - 1 };
    let index = all.iter().position(|value| value == now);
    all[index.map_or(0, |index| (index + step) % all.len())].clone()
}
