//! The product for 64-bit Arm, where every processor has NEON.

use std::arch::aarch64::{
    int8x16_t, int32x4_t, vdupq_n_s32, vget_low_s8, vmull_high_s8, vmull_s8, vpadalq_s16,
    vpaddq_s16, vreinterpretq_s8_s32,
};
use std::mem::transmute;

use super::Tile;

#[target_feature(enable = "neon")]
pub(super) fn multiply(inputs: &[[u8; 4]], tiles: &[Tile]) -> [i32; Tile::OUTPUTS] {
    let mut sums = [vdupq_n_s32(0); 8];
    for (&inputs, &tile) in inputs.iter().zip(tiles) {
        let inputs = vreinterpretq_s8_s32(vdupq_n_s32(i32::from_le_bytes(inputs)));
        // SAFETY: both types are plain integers of the same total size.
        let weights = unsafe { transmute::<Tile, [int8x16_t; 8]>(tile) };
        for (sum, weights) in sums.iter_mut().zip(weights) {
            let low = vmull_s8(vget_low_s8(inputs), vget_low_s8(weights));
            *sum = vpadalq_s16(*sum, vpaddq_s16(low, vmull_high_s8(inputs, weights)));
        }
    }
    // SAFETY: as above.
    unsafe { transmute::<[int32x4_t; 8], [i32; Tile::OUTPUTS]>(sums) }
}
