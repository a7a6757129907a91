//! The product for browsers that have 128-bit vectors.

use std::arch::wasm32::{
    i16x8_extend_high_i8x16, i16x8_extend_low_i8x16, i32x4_add, i32x4_dot_i16x8, i32x4_splat, v128,
};
use std::array::from_fn;
use std::mem::transmute;

use super::Tile;

pub(super) fn multiply(inputs: &[[u8; 4]], tiles: &[Tile]) -> [i32; Tile::OUTPUTS] {
    // Each output has two sums, each over two of every four inputs.
    let mut sums = [[i32x4_splat(0); 2]; 8];
    for (&inputs, &tile) in inputs.iter().zip(tiles) {
        let inputs = i16x8_extend_low_i8x16(i32x4_splat(i32::from_le_bytes(inputs)));
        // SAFETY: both types are plain integers of the same total size.
        let weights = unsafe { transmute::<Tile, [v128; 8]>(tile) };
        for ([low, high], weights) in sums.iter_mut().zip(weights) {
            *low = i32x4_add(*low, i32x4_dot_i16x8(inputs, i16x8_extend_low_i8x16(weights)));
            *high = i32x4_add(*high, i32x4_dot_i16x8(inputs, i16x8_extend_high_i8x16(weights)));
        }
    }
    // SAFETY: as above.
    let halves = unsafe { transmute::<[[v128; 2]; 8], [[i32; 2]; Tile::OUTPUTS]>(sums) };
    from_fn(|output| halves[output][0].wrapping_add(halves[output][1]))
}
