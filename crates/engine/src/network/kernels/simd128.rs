//! The product for browsers that have 128-bit vectors.

use std::arch::wasm32::{
    i16x8_extend_low_i8x16, i16x8_load_extend_i8x8, i32x4_add, i32x4_dot_i16x8, i32x4_shuffle,
    i32x4_splat, v128,
};
use std::mem::transmute;

use super::{HIDDEN, Tile};

/// Outputs are summed this many at a time, so that their sums stay in the processor's registers.
const SPAN: usize = 16;

pub(super) fn multiply(inputs: &[[u8; 4]], tiles: &[Tile]) -> [i32; Tile::OUTPUTS] {
    // Many inputs are zero. They are left out without a branch, which could not be predicted.
    let (mut used, mut count) = ([0; HIDDEN / 4], 0);
    for (index, &four) in inputs.iter().enumerate() {
        used[count] = index;
        count += usize::from(four != [0; 4]);
    }

    let mut outputs = [i32x4_splat(0); Tile::OUTPUTS / 4];
    for (span, outputs) in outputs.as_chunks_mut::<{ SPAN / 4 }>().0.iter_mut().enumerate() {
        // Each output has two sums, each over two of every four inputs.
        let mut sums = [i32x4_splat(0); SPAN / 2];
        for &index in &used[..count] {
            let four = i16x8_extend_low_i8x16(i32x4_splat(i32::from_le_bytes(inputs[index])));
            let weights = &tiles[index].0.as_chunks::<SPAN>().0[span];
            for (sum, pair) in sums.iter_mut().zip(weights.as_chunks::<2>().0) {
                *sum = i32x4_add(*sum, i32x4_dot_i16x8(four, widen(pair)));
            }
        }
        for (output, &[a, b]) in outputs.iter_mut().zip(sums.as_chunks::<2>().0) {
            let (even, odd) =
                (i32x4_shuffle::<0, 2, 4, 6>(a, b), i32x4_shuffle::<1, 3, 5, 7>(a, b));
            *output = i32x4_add(even, odd);
        }
    }
    // SAFETY: both types are plain integers of the same total size.
    unsafe { transmute::<[v128; Tile::OUTPUTS / 4], [i32; Tile::OUTPUTS]>(outputs) }
}

/// The weights of two outputs, in 16 bits each.
fn widen(weights: &[[i8; 4]; 2]) -> v128 {
    // SAFETY: it reads eight bytes, which is what `weights` has.
    unsafe { i16x8_load_extend_i8x8(weights.as_ptr().cast()) }
}
