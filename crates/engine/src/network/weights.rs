//! The weights file.
//!
//! It begins with [`header`], which gives the network's shape. Then come the fields of [`Network`]
//! in their order, as little-endian integers of their types. A dense layer is its biases, and then
//! for each input its weight to each output.

use std::array::from_fn;
use std::sync::{Arc, LazyLock};

use quoridor_rules::Wall;

use super::features::{HEADS, INPUTS, MAP, POLICY};
use super::kernels::{Kernels, Row, Tile};
use super::{HIDDEN, NARROW, WIDTH};

/// The integer that stands for an activation of 1, and for a weight of 1 in the first layer.
pub const ACTIVATION_SCALE: i32 = 128;

/// The integer that stands for a weight of 1 in a dense layer.
pub const WEIGHT_SCALE: i32 = 64;

/// The integer that stands for a sum or a bias of 1 in a dense layer.
pub const SUM_SCALE: i32 = ACTIVATION_SCALE * WEIGHT_SCALE;

/// The integer that stands for a weight of 1 to the value.
pub const VALUE_WEIGHT_SCALE: i32 = 256;

/// The integer that stands for a logit in what the map adds to the walls' priors.
pub const MAP_SCALE: i32 = 32;

const MAGIC: &[u8; 4] = b"QNET";

/// The format's version, then the network's shape.
const SHAPE: [usize; 6] = [2, INPUTS, WIDTH, NARROW, HEADS, POLICY];

/// The bytes that begin a weights file.
#[cfg(any(test, feature = "unstable-training"))]
pub fn header() -> Vec<u8> {
    let shape = SHAPE.iter().flat_map(|&size| (size as u16).to_le_bytes());
    MAGIC.iter().copied().chain(shape).collect()
}

/// A network with its weights.
pub struct Network {
    pub(super) first: Vec<Row<WIDTH>>,
    /// The outputs of each head, one head after another.
    pub(super) second: Dense,
    pub(super) third: Dense,
    pub(super) value_bias: i32,
    /// From the second layer, and from the third.
    pub(super) value: [[i16; NARROW]; 2],
    pub(super) policy: Dense,
    /// What each fact of the map adds to each wall's prior.
    pub(super) by_map: Vec<Row<{ Wall::COUNT }>>,
    pub(super) kernels: Kernels,
}

/// A fully connected layer, whose outputs come in blocks of 32.
pub(super) struct Dense {
    blocks: Vec<([i32; Tile::OUTPUTS], Vec<Tile>)>,
}

impl Dense {
    fn read(reader: &mut Reader<'_>, inputs: usize, outputs: usize) -> Self {
        let biases: Vec<_> = (0..outputs).map(|_| i32::from_le_bytes(reader.next())).collect();
        let weights: Vec<_> = (0..inputs * outputs).map(|_| reader.next_i8()).collect();
        let weight = |input: usize, output: usize| {
            if output < outputs { weights[input * outputs + output] } else { 0 }
        };
        let block = |first: usize| {
            let tile = |tile| Tile(from_fn(|out| from_fn(|i| weight(4 * tile + i, first + out))));
            let biases = from_fn(|out| biases.get(first + out).copied().unwrap_or(0));
            (biases, (0..inputs / 4).map(tile).collect())
        };
        Self { blocks: (0..outputs).step_by(Tile::OUTPUTS).map(block).collect() }
    }

    /// The sums of one block of outputs.
    #[inline]
    pub(super) fn apply(
        &self,
        kernels: Kernels,
        block: usize,
        inputs: &[u8],
    ) -> [i32; Tile::OUTPUTS] {
        let (biases, tiles) = &self.blocks[block];
        let sums = kernels.multiply(inputs, tiles);
        from_fn(|i| biases[i].wrapping_add(sums[i]))
    }
}

/// Hands out a file's bytes, and zeros beyond its end.
struct Reader<'a> {
    bytes: &'a [u8],
    taken: usize,
}

impl Reader<'_> {
    fn next<const N: usize>(&mut self) -> [u8; N] {
        let chunk = self.bytes.get(self.taken..).and_then(<[u8]>::first_chunk);
        self.taken += N;
        chunk.copied().unwrap_or([0; N])
    }

    fn next_rows<const N: usize>(&mut self, count: usize) -> Vec<Row<N>> {
        (0..count).map(|_| Row(self.next().map(u8::cast_signed))).collect()
    }

    fn next_i8(&mut self) -> i8 {
        i8::from_le_bytes(self.next())
    }

    fn next_i16(&mut self) -> i16 {
        i16::from_le_bytes(self.next())
    }
}

impl Network {
    /// The network that comes with the engine.
    pub(crate) fn built_in() -> Arc<Self> {
        static BUILT_IN: LazyLock<Arc<Network>> = LazyLock::new(|| {
            let network = Network::from_bytes(include_bytes!("../../weights.bin"));
            Arc::new(network.expect("the committed weights have the network's shape"))
        });
        Arc::clone(&BUILT_IN)
    }

    /// Reads a weights file.
    ///
    /// # Errors
    /// If it is none, or is for a network of another shape, or has the wrong length.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        let reader = &mut Reader { bytes, taken: 0 };
        if reader.next() != *MAGIC {
            return Err("it is no file of weights".into());
        }
        let shape = SHAPE.map(|_| usize::from(u16::from_le_bytes(reader.next())));
        if shape != SHAPE {
            return Err(format!("its version and shape are {shape:?}, not {SHAPE:?}"));
        }
        let network = Self {
            first: reader.next_rows(INPUTS),
            second: Dense::read(reader, HIDDEN, HEADS * NARROW),
            third: Dense::read(reader, NARROW, NARROW),
            value_bias: i32::from_le_bytes(reader.next()),
            value: from_fn(|_| from_fn(|_| reader.next_i16())),
            policy: Dense::read(reader, HIDDEN, POLICY),
            by_map: reader.next_rows(MAP),
            kernels: Kernels::fastest(),
        };
        if reader.taken != bytes.len() {
            return Err(format!("it has {} bytes, not {}", bytes.len(), reader.taken));
        }
        Ok(network)
    }
}

impl std::fmt::Debug for Network {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Network").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_files_are_refused_with_the_cause() {
        let bytes = include_bytes!("../../weights.bin");
        assert!(bytes.starts_with(&header()) && bytes.len() < 2_000_000);
        let mut wider = bytes.to_vec();
        wider[9] += 1;
        for (bytes, cause) in
            [(&b"QN"[..], "no file of weights"), (&wider, "shape are"), (&bytes[..99], "99 bytes")]
        {
            assert!(Network::from_bytes(bytes).unwrap_err().contains(cause), "{cause}");
        }
    }
}
