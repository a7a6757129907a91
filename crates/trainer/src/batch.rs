//! Lessons as tensors.

use candle_core::{Device, Result, Tensor};
use quoridor_engine::training::{Example, PLACES};

use crate::record::Lesson;

pub(crate) struct Batch {
    /// For each lesson, the inputs that are on.
    pub(crate) inputs: Vec<Vec<u16>>,
    /// For each lesson, its rows of the priors by pawn.
    pub(crate) pawns: Vec<Vec<u16>>,
    /// For each place, the output for the kind of its move.
    pub(crate) kinds: Tensor,
    /// For each place, 0 if it has a legal move and otherwise a logit that never counts.
    pub(crate) mask: Tensor,
    /// The place of the best move.
    pub(crate) best: Tensor,
    pub(crate) chances: Tensor,
}

impl Batch {
    pub(crate) fn new(lessons: &[Lesson]) -> Result<Self> {
        let shape = (lessons.len(), PLACES);
        let (mut inputs, mut pawns, mut best) = (Vec::new(), Vec::new(), vec![0; shape.0]);
        let (mut kinds, mut mask) = (vec![0; shape.0 * PLACES], vec![-40_f32; shape.0 * PLACES]);
        for (row, lesson) in lessons.iter().enumerate() {
            let example = Example::new(&lesson.position);
            for (mv, place, kind) in example.moves {
                (kinds[row * PLACES + place], mask[row * PLACES + place]) = (kind as u32, 0.0);
                if mv == lesson.best {
                    best[row] = place as u32;
                }
            }
            inputs.push(example.inputs);
            pawns.push(example.pawns.map(|row| row as u16).to_vec());
        }
        Ok(Self {
            inputs,
            pawns,
            kinds: Tensor::from_vec(kinds, shape, &Device::Cpu)?,
            mask: Tensor::from_vec(mask, shape, &Device::Cpu)?,
            best: Tensor::new(best, &Device::Cpu)?,
            chances: Tensor::from_iter(lessons.iter().map(|lesson| lesson.chance), &Device::Cpu)?,
        })
    }
}
