//! A node's row of numbers, one for each action. It holds logits until the node is first searched, and
//! then priors. Most leaves never are.

/// Stands in a row for an action that is illegal, or already has a node.
pub(super) const CLOSED: f32 = f32::NEG_INFINITY;

/// The loops here keep this many sums or maxima, so that they work on that many numbers at once.
const LANES: usize = 8;

/// Adds a row of logits. A legal action keeps one that is finite.
#[inline]
pub(super) fn push(rows: &mut Vec<f32>, logits: &[f32], mask: &[bool]) {
    // A sum in place of a branch, so that it works on many numbers at once.
    let penalty = |is_legal: bool| f32::from_bits(u32::from(!is_legal) * CLOSED.to_bits());
    let masked = |(&logit, &is_legal): (&f32, &bool)| larger(logit, -1e30) + penalty(is_legal);
    rows.extend(logits.iter().zip(mask).map(masked));
}

/// Turns logits into priors.
#[inline]
pub(super) fn softmax(row: &mut [f32]) {
    let top = reduce(row, CLOSED, larger);
    for it in &mut *row {
        *it = if *it == CLOSED { CLOSED } else { exp(*it - top) };
    }
    let scale = 1.0 / open_total(row);
    for it in &mut *row {
        *it *= scale;
    }
}

/// The sum of the priors that are not closed.
#[inline]
pub(super) fn open_total(row: &[f32]) -> f32 {
    reduce(row, 0.0, |sum, prior| sum + larger(prior, 0.0))
}

/// The first of the likeliest actions that are not closed.
#[expect(clippy::needless_bitwise_bool, reason = "an early exit would take one number at a time")]
#[expect(clippy::float_cmp, reason = "the maximum is one of the numbers")]
#[inline]
pub(super) fn likeliest(row: &[f32]) -> Option<usize> {
    let top = reduce(row, CLOSED, larger);
    let has_top =
        |chunk: &[f32; LANES]| chunk.iter().fold(false, |has, &prior| has | (prior == top));
    let skipped = LANES * row.as_chunks().0.iter().take_while(|chunk| !has_top(chunk)).count();
    (skipped..row.len()).find(|&action| row[action] == top).filter(|_| top != CLOSED)
}

#[inline]
fn reduce(row: &[f32], start: f32, combine: impl Fn(f32, f32) -> f32) -> f32 {
    let (chunks, rest) = row.as_chunks::<LANES>();
    let lanes = chunks.iter().fold([start; LANES], |lanes, chunk| {
        std::array::from_fn(|lane| combine(lanes[lane], chunk[lane]))
    });
    lanes.iter().chain(rest).fold(start, |so_far, &it| combine(so_far, it))
}

/// `f32::max` is slower, since it allows for NaN.
#[inline]
pub(super) fn larger(one: f32, other: f32) -> f32 {
    if one > other { one } else { other }
}

/// eˣ for x up to 0, to six digits and never below e⁻⁶⁰. Unlike the library's, it runs on many numbers at once.
#[inline]
pub(super) fn exp(x: f32) -> f32 {
    /// Adding this leaves the nearest whole number in the lowest bits.
    const ROUNDER: f32 = 12_582_912.0;
    let x = larger(x, -60.0);
    let rounded = x * std::f32::consts::LOG2_E + ROUNDER;
    let rest = x - (rounded - ROUNDER) * std::f32::consts::LN_2;
    let taylor = [1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0];
    let power_of_two = f32::from_bits(rounded.to_bits().wrapping_add(127) << 23);
    power_of_two * taylor.iter().fold(1.0 / 720.0, |sum, term| sum * rest + term)
}

#[test]
fn the_quick_exponential_is_exact_enough() {
    for x in (0..=6000).map(|step| step as f32 / -100.0) {
        assert!((exp(x) / x.exp() - 1.0).abs() < 5e-6, "{x}");
    }
}
