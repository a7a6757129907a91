//! The loops in plain Rust, which compilers turn into whichever vector instructions they may use.

use std::array::from_fn;

use super::{HIDDEN, MAX_ACTIVATION, Row, Tile, WIDTH};

/// `SPAN` sums are made at a time: as many as fit into the processor's registers.
#[expect(clippy::inline_always, reason = "it must be compiled with its caller's instructions")]
#[inline(always)]
pub(super) fn sum_rows<const N: usize, const SPAN: usize>(
    rows: &[Row<N>],
    chosen: &[u16],
) -> [i16; N] {
    const { assert!(N.is_multiple_of(SPAN)) };
    let mut totals = [0_i16; N];
    for (span, totals) in totals.as_chunks_mut::<SPAN>().0.iter_mut().enumerate() {
        let mut sums = [0_i16; SPAN];
        for &index in chosen {
            let weights = &rows[usize::from(index)].0.as_chunks::<SPAN>().0[span];
            for (sum, &weight) in sums.iter_mut().zip(weights) {
                *sum = sum.wrapping_add(weight.into());
            }
        }
        *totals = sums;
    }
    totals
}

#[expect(clippy::inline_always, reason = "it must be compiled with its caller's instructions")]
#[inline(always)]
pub(super) fn first_layer<const SPAN: usize>(rows: &[Row<WIDTH>], chosen: &[u16]) -> [u8; HIDDEN] {
    let sums = sum_rows::<WIDTH, SPAN>(rows, chosen);
    let activation = |unit: usize| sums[unit].clamp(0, MAX_ACTIVATION.into());
    let mut products = [0; HIDDEN];
    for (i, product) in products.iter_mut().enumerate() {
        let wide = activation(i).wrapping_mul(activation(HIDDEN + i));
        *product = (wide.wrapping_add(64) >> 7) as u8;
    }
    products
}

pub(super) fn multiply(inputs: &[[u8; 4]], tiles: &[Tile]) -> [i32; Tile::OUTPUTS] {
    let mut sums = [0_i32; Tile::OUTPUTS];
    for (inputs, tile) in inputs.iter().zip(tiles) {
        for (sum, weights) in sums.iter_mut().zip(&tile.0) {
            let products: [i32; 4] = from_fn(|i| i32::from(inputs[i]) * i32::from(weights[i]));
            *sum = products.into_iter().fold(*sum, i32::wrapping_add);
        }
    }
    sums
}
