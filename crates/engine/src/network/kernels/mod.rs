//! The network's inner loops, with the vector instructions that the processor has.
//!
//! Every version gives the same numbers: sums wrap, and inputs are too small for any instruction
//! to saturate.

#![allow(unsafe_code)]

#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
#[cfg(target_arch = "x86_64")]
mod x86;

use quoridor_rules::Wall;

use super::{HIDDEN, WIDTH};

/// The largest activation.
pub(crate) const MAX_ACTIVATION: u8 = 127;

/// One input's weights to `N` sums.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Row<const N: usize>(pub(crate) [i8; N]);

/// A row that has a weight for each wall.
type WallRow = Row<{ Wall::COUNT }>;

/// The weights from four inputs to 32 outputs: for each output, its four.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Tile(pub(crate) [[i8; 4]; Tile::OUTPUTS]);

impl Tile {
    pub(crate) const OUTPUTS: usize = 32;
}

/// One version of the loops, which this processor can run.
#[derive(Clone, Copy)]
pub(crate) struct Kernels {
    first_layer: unsafe fn(&[Row<WIDTH>], &[u16]) -> [u8; HIDDEN],
    sum_rows: unsafe fn(&[WallRow], &[u16]) -> [i16; Wall::COUNT],
    multiply: unsafe fn(&[[u8; 4]], &[Tile]) -> [i32; Tile::OUTPUTS],
}

impl Kernels {
    const PORTABLE: Self = Self {
        first_layer: portable::first_layer::<128>,
        sum_rows: portable::sum_rows::<_, 64>,
        multiply: portable::multiply,
    };

    /// Each version that this processor can run, with its name, from the slowest to the fastest.
    fn available() -> Vec<(&'static str, Self)> {
        #[allow(unused_mut, reason = "some processors have only the portable version")]
        let mut versions = vec![("portable", Self::PORTABLE)];
        #[cfg(target_arch = "x86_64")]
        versions.extend(x86::available());
        #[cfg(target_arch = "aarch64")]
        versions.push(("NEON", Self { multiply: neon::multiply, ..Self::PORTABLE }));
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        versions.push((
            "simd128",
            Self {
                first_layer: portable::first_layer::<64>,
                multiply: simd128::multiply,
                ..Self::PORTABLE
            },
        ));
        versions
    }

    pub(crate) fn fastest() -> Self {
        Self::available().last().map_or(Self::PORTABLE, |&(_, kernels)| kernels)
    }

    /// Adds up the chosen rows, clips the sums to activations, and multiplies each in the first
    /// half by its partner in the second.
    #[inline]
    pub(crate) fn first_layer(self, rows: &[Row<WIDTH>], chosen: &[u16]) -> [u8; HIDDEN] {
        // SAFETY: a version is only made if the processor has its instructions.
        unsafe { (self.first_layer)(rows, chosen) }
    }

    /// The sum of the chosen rows.
    #[inline]
    pub(crate) fn sum_rows(self, rows: &[WallRow], chosen: &[u16]) -> [i16; Wall::COUNT] {
        // SAFETY: a version is only made if the processor has its instructions.
        unsafe { (self.sum_rows)(rows, chosen) }
    }

    /// The weighted sums of some activations, which have a tile for every four.
    #[inline]
    pub(crate) fn multiply(self, inputs: &[u8], tiles: &[Tile]) -> [i32; Tile::OUTPUTS] {
        // SAFETY: a version is only made if the processor has its instructions.
        unsafe { (self.multiply)(inputs.as_chunks().0, tiles) }
    }
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use quoridor_bot_api::Random;

    use super::*;

    /// Random weights, with many at the ends of their range.
    fn weight(random: &mut Random) -> i8 {
        [i8::MIN, i8::MAX, random.next_u64() as i8, random.below(40) as i8][random.below(4)]
    }

    #[test]
    fn each_first_layer_follows_the_definition() {
        let mut random = Random::new(1);
        let rows: Vec<_> = (0..9).map(|_| Row(from_fn(|_| weight(&mut random)))).collect();
        for chosen in [&[][..], &[4], &[8, 0, 3, 3], &[1, 2, 5, 6, 7]] {
            let activation = |unit: usize| {
                let weights = chosen.iter().map(|&row| i32::from(rows[usize::from(row)].0[unit]));
                weights.sum::<i32>().clamp(0, 127)
            };
            let expected = from_fn(|i| ((activation(i) * activation(HIDDEN + i) + 64) / 128) as u8);
            for (name, kernels) in Kernels::available() {
                assert_eq!(kernels.first_layer(&rows, chosen), expected, "{name}");
            }
        }
    }

    #[test]
    fn each_sum_of_rows_follows_the_definition() {
        let mut random = Random::new(1);
        let rows: Vec<_> = (0..9).map(|_| Row(from_fn(|_| weight(&mut random)))).collect();
        for chosen in [&[][..], &[8, 0, 3, 3]] {
            let expected =
                from_fn(|i| chosen.iter().map(|&row| i16::from(rows[usize::from(row)].0[i])).sum());
            for (name, kernels) in Kernels::available() {
                assert_eq!(kernels.sum_rows(&rows, chosen), expected, "{name}");
            }
        }
    }

    #[test]
    fn each_product_follows_the_definition() {
        let mut random = Random::new(1);
        for len in [32, HIDDEN] {
            let tile = |_| Tile(from_fn(|_| from_fn(|_| weight(&mut random))));
            let tiles: Vec<_> = (0..len / 4).map(tile).collect();
            let inputs: Vec<_> = (0..len).map(|_| weight(&mut random) as u8 & 127).collect();
            let expected = from_fn(|output| {
                let weight = |input: usize| i32::from(tiles[input / 4].0[output][input % 4]);
                (0..len).map(|input| i32::from(inputs[input]) * weight(input)).sum::<i32>()
            });
            for (name, kernels) in Kernels::available() {
                assert_eq!(kernels.multiply(&inputs, &tiles), expected, "{name}");
            }
        }
    }
}
