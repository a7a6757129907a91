//! The network's two inner loops, with vector instructions where the processor has them.
//!
//! All sums wrap, so every version gives the same answer for any input.

#![allow(unsafe_code)]

use super::HIDDEN;

/// The values of the first layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub(crate) struct Row(pub(crate) [i16; HIDDEN]);

/// The weights from the first layer to 32 outputs: for each pair of inputs, each output's pair.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Block(pub(crate) [[[i16; 2]; Block::OUTPUTS]; HIDDEN / 2]);

impl Block {
    pub(crate) const OUTPUTS: usize = 32;
}

/// Adds some rows to `start`, and raises negative sums to zero.
#[inline]
pub(crate) fn activate(start: &Row, rows: &[Row], chosen: &[u16]) -> Row {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has AVX2.
        return unsafe { avx2::activate(start, rows, chosen) };
    }
    portable::activate(start, rows, chosen)
}

/// The weighted sums of a row.
#[inline]
pub(crate) fn multiply(row: &Row, block: &Block) -> [i32; Block::OUTPUTS] {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has AVX2.
        return unsafe { avx2::multiply(row, block) };
    }
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    return simd128::multiply(row, block);
    #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
    portable::multiply(row, block)
}

mod portable {
    #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
    use super::Block;
    use super::Row;

    /// Compilers turn this into vector code for whichever instructions they may use.
    #[inline]
    pub(super) fn activate(start: &Row, rows: &[Row], chosen: &[u16]) -> Row {
        let mut sums = start.0;
        for &index in chosen {
            let row = &rows[usize::from(index)].0;
            sums = std::array::from_fn(|i| sums[i].wrapping_add(row[i]));
        }
        Row(sums.map(|sum| sum.max(0)))
    }

    #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
    pub(super) fn multiply(row: &Row, block: &Block) -> [i32; Block::OUTPUTS] {
        let mut sums = [0_i32; Block::OUTPUTS];
        for (inputs, weights) in row.0.as_chunks::<2>().0.iter().zip(&block.0) {
            for (sum, weights) in sums.iter_mut().zip(weights) {
                let product = |i: usize| i32::from(inputs[i]) * i32::from(weights[i]);
                *sum = sum.wrapping_add(product(0).wrapping_add(product(1)));
            }
        }
        sums
    }
}

/// Each pair of inputs in one word.
#[cfg(any(target_arch = "x86_64", all(target_arch = "wasm32", target_feature = "simd128")))]
#[inline]
fn pairs(row: &Row) -> &[i32; HIDDEN / 2] {
    // SAFETY: a row is as long as this array and more strictly aligned, and any bits are an `i32`.
    unsafe { &*std::ptr::from_ref(row).cast() }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::{
        __m256i, _mm256_add_epi16, _mm256_add_epi32, _mm256_madd_epi16, _mm256_max_epi16,
        _mm256_set1_epi32, _mm256_setzero_si256,
    };
    use std::mem::transmute;

    use super::{Block, HIDDEN, Row, pairs};

    #[target_feature(enable = "avx2")]
    pub(super) fn activate(start: &Row, rows: &[Row], chosen: &[u16]) -> Row {
        type Vectors = [__m256i; HIDDEN / 16];
        // SAFETY: both types are plain integers of the same total size.
        let vectors = |row: &Row| unsafe { transmute::<Row, Vectors>(*row) };
        let mut sums = vectors(start);
        for &index in chosen {
            for (sum, part) in sums.iter_mut().zip(vectors(&rows[usize::from(index)])) {
                *sum = _mm256_add_epi16(*sum, part);
            }
        }
        for sum in &mut sums {
            *sum = _mm256_max_epi16(*sum, _mm256_setzero_si256());
        }
        // SAFETY: as above.
        unsafe { transmute::<Vectors, Row>(sums) }
    }

    #[target_feature(enable = "avx2")]
    pub(super) fn multiply(row: &Row, block: &Block) -> [i32; Block::OUTPUTS] {
        let mut sums = [_mm256_setzero_si256(); 4];
        for (&inputs, &weights) in pairs(row).iter().zip(&block.0) {
            // SAFETY: both types are plain integers of the same total size.
            let weights = unsafe { transmute::<[[i16; 2]; 32], [__m256i; 4]>(weights) };
            for (sum, weights) in sums.iter_mut().zip(weights) {
                *sum =
                    _mm256_add_epi32(*sum, _mm256_madd_epi16(_mm256_set1_epi32(inputs), weights));
            }
        }
        // SAFETY: as above.
        unsafe { transmute::<[__m256i; 4], [i32; 32]>(sums) }
    }
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128 {
    use std::arch::wasm32::{i32x4_add, i32x4_dot_i16x8, i32x4_splat, v128};
    use std::mem::transmute;

    use super::{Block, Row, pairs};

    pub(super) fn multiply(row: &Row, block: &Block) -> [i32; Block::OUTPUTS] {
        let mut sums = [i32x4_splat(0); 8];
        for (&inputs, &weights) in pairs(row).iter().zip(&block.0) {
            // SAFETY: both types are plain integers of the same total size.
            let weights = unsafe { transmute::<[[i16; 2]; 32], [v128; 8]>(weights) };
            for (sum, weights) in sums.iter_mut().zip(weights) {
                *sum = i32x4_add(*sum, i32x4_dot_i16x8(i32x4_splat(inputs), weights));
            }
        }
        // SAFETY: as above.
        unsafe { transmute::<[v128; 8], [i32; 32]>(sums) }
    }
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use quoridor_bot_api::Random;

    use super::*;

    #[test]
    fn the_chosen_kernels_agree_with_the_portable_ones() {
        let mut random = Random::new(1);
        let mut any = || random.next_u64() as i16;
        let rows: [Row; 9] = from_fn(|_| Row(from_fn(|_| any())));
        let block = Block(from_fn(|_| from_fn(|_| [any(), any()])));
        for row in &rows {
            assert_eq!(
                activate(row, &rows, &[8, 0, 3, 3]),
                portable::activate(row, &rows, &[8, 0, 3, 3])
            );
            assert_eq!(multiply(row, &block), portable::multiply(row, &block));
        }
    }
}
