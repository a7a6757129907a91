//! The loops for x86-64: with AVX2, and with AVX-512 and its VNNI dot products.

use std::arch::x86_64::{
    __m256i, __m512i, _mm256_add_epi32, _mm256_madd_epi16, _mm256_maddubs_epi16, _mm256_set1_epi16,
    _mm256_set1_epi32, _mm256_setzero_si256, _mm512_add_epi32, _mm512_dpbusd_epi32,
    _mm512_set1_epi32, _mm512_setzero_si512,
};
use std::mem::transmute;

use quoridor_rules::Wall;

use super::{HIDDEN, Kernels, Row, Tile, WIDTH, WallRow, portable};

pub(super) fn available() -> Vec<(&'static str, Kernels)> {
    let mut versions = Vec::new();
    if is_x86_feature_detected!("avx2") {
        versions.push((
            "AVX2",
            Kernels {
                first_layer: first_layer_256,
                sum_rows: sum_rows_256,
                multiply: multiply_256,
            },
        ));
    }
    if is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vnni") {
        versions.push((
            "AVX-512",
            Kernels {
                first_layer: first_layer_512,
                sum_rows: sum_rows_256,
                multiply: multiply_512,
            },
        ));
    }
    versions
}

#[target_feature(enable = "avx2")]
fn first_layer_256(rows: &[Row<WIDTH>], chosen: &[u16]) -> [u8; HIDDEN] {
    portable::first_layer::<128>(rows, chosen)
}

#[target_feature(enable = "avx512bw")]
fn first_layer_512(rows: &[Row<WIDTH>], chosen: &[u16]) -> [u8; HIDDEN] {
    portable::first_layer::<WIDTH>(rows, chosen)
}

#[target_feature(enable = "avx2")]
fn sum_rows_256(rows: &[WallRow], chosen: &[u16]) -> [i16; Wall::COUNT] {
    portable::sum_rows::<_, 128>(rows, chosen)
}

#[target_feature(enable = "avx2")]
fn multiply_256(inputs: &[[u8; 4]], tiles: &[Tile]) -> [i32; Tile::OUTPUTS] {
    let mut sums = [_mm256_setzero_si256(); 4];
    for (&inputs, &tile) in inputs.iter().zip(tiles) {
        let inputs = _mm256_set1_epi32(i32::from_le_bytes(inputs));
        // SAFETY: both types are plain integers of the same total size.
        let weights = unsafe { transmute::<Tile, [__m256i; 4]>(tile) };
        for (sum, weights) in sums.iter_mut().zip(weights) {
            let pairs = _mm256_maddubs_epi16(inputs, weights);
            *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
        }
    }
    // SAFETY: as above.
    unsafe { transmute::<[__m256i; 4], [i32; Tile::OUTPUTS]>(sums) }
}

#[target_feature(enable = "avx512bw,avx512vnni")]
fn multiply_512(inputs: &[[u8; 4]], tiles: &[Tile]) -> [i32; Tile::OUTPUTS] {
    // Four tiles at a time have sums of their own, so that no product waits for the one before.
    let mut sums = [[_mm512_setzero_si512(); 2]; 4];
    for (inputs, tiles) in inputs.as_chunks::<4>().0.iter().zip(tiles.as_chunks::<4>().0) {
        for i in 0..4 {
            let inputs = _mm512_set1_epi32(i32::from_le_bytes(inputs[i]));
            // SAFETY: both types are plain integers of the same total size.
            let weights = unsafe { transmute::<Tile, [__m512i; 2]>(tiles[i]) };
            for (sum, weights) in sums[i].iter_mut().zip(weights) {
                *sum = _mm512_dpbusd_epi32(*sum, inputs, weights);
            }
        }
    }
    let mut totals = [_mm512_setzero_si512(); 2];
    for part in sums {
        for (total, sum) in totals.iter_mut().zip(part) {
            *total = _mm512_add_epi32(*total, sum);
        }
    }
    // SAFETY: as above.
    unsafe { transmute::<[__m512i; 2], [i32; Tile::OUTPUTS]>(totals) }
}
