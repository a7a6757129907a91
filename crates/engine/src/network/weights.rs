//! The weights file: little-endian `i16`s, in the order of the fields of [`Network`].
//!
//! A layer is its biases and then, for each input, its weight to each output. Weights that multiply
//! are scaled by [`WEIGHT_SCALE`]; whatever is only added, by [`VALUE_SCALE`].

use std::array::from_fn;
use std::sync::{Arc, LazyLock};

use quoridor_rules::{Square, Wall};

use super::features::{INPUTS, POLICY};
use super::kernels::{Block, Row, multiply};
use super::{HIDDEN, SECOND};

/// The integer that stands for an activation, bias or prior of 1.
pub const VALUE_SCALE: i32 = crate::evaluator::NAT;

/// The integer that stands for a weight of 1.
pub const WEIGHT_SCALE: i32 = 1024;
pub(super) const WEIGHT_BITS: u32 = WEIGHT_SCALE.ilog2();

/// A network with its weights.
pub struct Network {
    pub(super) bias: Row,
    pub(super) inputs: Vec<Row>,
    pub(super) second: Layer<SECOND>,
    pub(super) value_bias: i16,
    pub(super) value: [i16; SECOND],
    pub(super) policy: Layer<POLICY>,
    /// What the square of the mover's pawn, and then the other's, adds to each wall's prior.
    pub(super) by_pawn: Vec<[i16; Wall::COUNT]>,
}

/// A dense layer after the first.
pub(super) struct Layer<const N: usize> {
    bias: [i16; N],
    blocks: Vec<Block>,
}

impl<const N: usize> Layer<N> {
    fn read(next: &mut impl FnMut() -> i16) -> Self {
        let bias = from_fn(|_| next());
        let weights: Vec<[i16; N]> = (0..HIDDEN).map(|_| from_fn(|_| next())).collect();
        let block = |first: usize| {
            Block(from_fn(|pair| from_fn(|out| from_fn(|i| weights[2 * pair + i][first + out]))))
        };
        Self { bias, blocks: (0..N).step_by(Block::OUTPUTS).map(block).collect() }
    }

    #[inline]
    pub(super) fn apply(&self, row: &Row) -> [i32; N] {
        let mut outputs = self.bias.map(i32::from);
        for (outputs, block) in
            outputs.as_chunks_mut::<{ Block::OUTPUTS }>().0.iter_mut().zip(&self.blocks)
        {
            let sums = multiply(row, block);
            *outputs = from_fn(|i| outputs[i] + (sums[i] >> WEIGHT_BITS));
        }
        outputs
    }
}

impl Network {
    /// The network that comes with the engine.
    pub(crate) fn built_in() -> Arc<Self> {
        static BUILT_IN: LazyLock<Arc<Network>> =
            LazyLock::new(|| Arc::new(Network::from_bytes(include_bytes!("../../weights.bin"))));
        Arc::clone(&BUILT_IN)
    }

    /// The length of a weights file.
    pub const BYTES: usize = 2
        * ((1 + INPUTS) * HIDDEN
            + (1 + HIDDEN) * (SECOND + POLICY)
            + (1 + SECOND)
            + 2 * Square::COUNT * Wall::COUNT);

    /// Reads a weights file.
    pub fn from_bytes(bytes: &[u8; Self::BYTES]) -> Self {
        let mut numbers = bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair));
        let mut next = || numbers.next().unwrap_or(0);
        Self {
            bias: Row(from_fn(|_| next())),
            inputs: (0..INPUTS).map(|_| Row(from_fn(|_| next()))).collect(),
            second: Layer::read(&mut next),
            value_bias: next(),
            value: from_fn(|_| next()),
            policy: Layer::read(&mut next),
            by_pawn: (0..2 * Square::COUNT).map(|_| from_fn(|_| next())).collect(),
        }
    }
}

impl std::fmt::Debug for Network {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Network").finish_non_exhaustive()
    }
}
