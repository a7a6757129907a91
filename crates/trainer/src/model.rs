//! The engine's network in floating point.
//!
//! It has more parameters than the engine's, which are added up on export: neighbouring values of a
//! measure share theirs, and so do the value's heads, and walls at the same offset on the map. Rare
//! cases then learn from common ones at no cost in play.

use anyhow::{Context as _, Result, ensure};
use candle_core::{DType, Device, Tensor, Var};
use quoridor_bot_api::Random;
use quoridor_engine::training::{
    self, ACTIVATION_SCALE, FACTS, HEADS, HIDDEN, INPUTS, MAP, MAP_SCALE, NARROW, POLICY,
    SUM_SCALE, VALUE_WEIGHT_SCALE, WEIGHT_SCALE, WIDTH, measures,
};
use quoridor_rules::{Square, Wall};

use crate::batch::Batch;
use crate::ops::{MAX_ACTIVATION, PairProducts, SumRows};
use crate::optimizer::Layer;

/// The crossings around a square span this many files, and as many ranks.
const SPAN: usize = 16;

/// The map's groups: the walls of each orientation, then three groups of squares for each side.
const MAP_GROUPS: usize = 2 + (MAP - Wall::COUNT) / Square::COUNT;

/// One tensor of the weights file.
struct Part {
    shape: (usize, usize),
    /// The integer that stands for 1, and the bytes of such an integer.
    scale: i32,
    bytes: usize,
    /// A new network's values lie evenly within `spread` of `mean`.
    mean: f32,
    spread: f32,
    /// The weights are their parameters times this, and so learn that much faster.
    gain: f64,
}

impl Part {
    const fn new(shape: (usize, usize), scale: i32, bytes: usize) -> Self {
        Self { shape, scale, bytes, mean: 0.0, spread: 0.0, gain: 1.0 }
    }

    const fn starting(self, mean: f32, spread: f32) -> Self {
        Self { mean, spread, ..self }
    }

    const fn with_gain(self, gain: f64) -> Self {
        Self { gain, ..self }
    }

    /// The largest integer that the file can hold.
    const fn limit(&self) -> i32 {
        i32::MAX >> (32 - 8 * self.bytes)
    }
}

/// The tensors in the order of the file. The first layer has no bias: each measure always has one
/// input on, and their mean puts its sums in the range of activations.
const PARTS: [Part; 11] = [
    Part::new((FACTS, WIDTH), ACTIVATION_SCALE, 1).starting(0.0, 0.03),
    Part::new((INPUTS - FACTS, WIDTH), ACTIVATION_SCALE, 1).starting(0.015, 0.0).with_gain(0.5),
    Part::new((1, HEADS * NARROW), SUM_SCALE, 4).starting(0.2, 0.0),
    Part::new((HIDDEN, HEADS * NARROW), WEIGHT_SCALE, 1),
    Part::new((1, NARROW), SUM_SCALE, 4).starting(0.2, 0.1),
    Part::new((NARROW, NARROW), WEIGHT_SCALE, 1).starting(0.0, 0.3),
    Part::new((1, 1), ACTIVATION_SCALE * VALUE_WEIGHT_SCALE, 4),
    Part::new((2 * NARROW, 1), VALUE_WEIGHT_SCALE, 2).starting(0.0, 0.6).with_gain(2.0),
    Part::new((1, POLICY), SUM_SCALE, 4).with_gain(4.0),
    Part::new((HIDDEN, POLICY), WEIGHT_SCALE, 1).starting(0.0, 0.06).with_gain(2.0),
    Part::new((MAP, Wall::COUNT), MAP_SCALE, 1),
];

/// The indices of the parts that have shared parameters besides their own.
const MEASURES: usize = 1;
const SECOND: usize = 3;
const BY_MAP: usize = 10;

/// The indices of the dense layers' weights, but for the value's, which are one column.
const DENSE: [usize; 3] = [SECOND, 5, 9];

pub(crate) struct Model {
    /// The parameters of each part.
    own: Vec<Var>,
    /// For each measure its shared parameters, and the basis that turns them into its rows.
    by_nearby_values: Vec<(Var, Tensor)>,
    by_all_heads: Var,
    by_offset: Var,
    /// For each fact of the map and each wall, the parameter of their offset.
    offsets: Tensor,
}

/// The tensors of the weights file, made from a model's parameters.
pub(crate) struct Weights([Tensor; PARTS.len()]);

impl Model {
    /// A network that knows nothing.
    pub(crate) fn new(random: &mut Random) -> Result<Self> {
        let mut draw = |shape: (usize, usize), mean: f32, spread: f32| {
            let value = |_| mean + spread * (random.below(2001) as f32 / 1000.0 - 1.0);
            Tensor::from_vec((0..shape.0 * shape.1).map(value).collect(), shape, &Device::Cpu)
        };
        let tensors = PARTS.iter().map(|part| draw(part.shape, part.mean, part.spread));
        let model = Self::of(&tensors.collect::<Result<Vec<_>, _>>()?)?;
        let of_measures = model.by_nearby_values.iter().map(|(shared, _)| (shared, 0.03));
        for (shared, spread) in of_measures.chain([(&model.by_all_heads, 0.3)]) {
            shared.set(&draw(shared.dims2()?, 0.0, spread)?)?;
        }
        Ok(model)
    }

    /// The network of a weights file.
    pub(crate) fn import(bytes: &[u8]) -> Result<Self> {
        let mut rest = bytes.strip_prefix(&*training::header()).context("its shape is another")?;
        let mut tensors = Vec::new();
        for part in &PARTS {
            let len = part.shape.0 * part.shape.1 * part.bytes;
            let integers = rest.split_off(..len).context("it is too short")?.chunks(part.bytes);
            let value = |bytes: &[u8]| {
                let mut word = [0; 4];
                word[4 - part.bytes..].copy_from_slice(bytes);
                (i32::from_le_bytes(word) >> (32 - 8 * part.bytes)) as f32 / part.scale as f32
            };
            tensors.push(Tensor::from_vec(
                integers.map(value).collect(),
                part.shape,
                &Device::Cpu,
            )?);
        }
        ensure!(rest.is_empty(), "it is too long");
        Self::of(&tensors)
    }

    fn of(tensors: &[Tensor]) -> Result<Self> {
        let zeros = |shape: (usize, usize)| Var::zeros(shape, DType::F32, &Device::Cpu);
        let own = PARTS.iter().zip(tensors).map(|(part, it)| Var::from_tensor(&(it / part.gain)?));
        let of_measure = |size| Ok((zeros((size + 1, WIDTH))?, basis(size)?));
        Ok(Self {
            own: own.collect::<Result<_, _>>()?,
            by_nearby_values: measures().map(of_measure).collect::<Result<_>>()?,
            by_all_heads: zeros((HIDDEN, NARROW))?,
            by_offset: zeros((MAP_GROUPS * 2 * SPAN * SPAN, 1))?,
            offsets: offsets()?,
        })
    }

    pub(crate) fn variables(&self) -> Vec<Var> {
        let of_measures = self.by_nearby_values.iter().map(|(shared, _)| shared);
        let shared = of_measures.chain([&self.by_all_heads, &self.by_offset]);
        self.own.iter().chain(shared).cloned().collect()
    }

    /// All variables, grouped as the optimiser steps them.
    pub(crate) fn layers(&self) -> Result<Vec<Layer>> {
        let of_measures = self.by_nearby_values.iter().map(|(shared, _)| shared);
        let mut layers = vec![
            Layer::orthogonalised(self.own[..=MEASURES].iter().chain(of_measures))?,
            Layer::orthogonalised([&self.by_all_heads])?,
            Layer::plain(&self.by_offset)?,
        ];
        for (index, own) in self.own.iter().enumerate().skip(MEASURES + 1) {
            let is_dense = DENSE.contains(&index);
            layers.push(if is_dense { Layer::orthogonalised([own]) } else { Layer::plain(own) }?);
        }
        Ok(layers)
    }

    pub(crate) fn weights(&self) -> Result<Weights> {
        let mut tensors = vec![self.own[0].as_tensor().clone()];
        for (index, (part, own)) in PARTS.iter().zip(&self.own).enumerate().skip(1) {
            let mut tensor = (own.as_tensor() * part.gain)?;
            tensor = match index {
                MEASURES => {
                    let rows = self.by_nearby_values.iter().map(|(it, basis)| basis.matmul(it));
                    (tensor + Tensor::cat(&rows.collect::<Result<Vec<_>, _>>()?, 0)?)?
                }
                SECOND => (tensor + self.by_all_heads.repeat((1, HEADS))?)?,
                BY_MAP => {
                    let by_offset = self.by_offset.index_select(&self.offsets, 0)?;
                    (tensor + (by_offset.reshape(part.shape)? * 4.0)?)?
                }
                _ => tensor,
            };
            // The facts' weights, which are most, stay far within their limit by themselves.
            let limit = part.limit() as f32 / part.scale as f32;
            tensors.push(tensor.clamp(-limit, limit)?);
        }
        Ok(Weights(tensors.try_into().ok().context("each part has a tensor")?))
    }
}

impl Weights {
    /// The logit of each sample's chance of winning, and the policy's outputs for those that have one.
    pub(crate) fn forward(&self, batch: &Batch) -> Result<(Tensor, Tensor)> {
        let [facts, measures, dense @ .., by_map] = &self.0;
        // Each dense layer is its bias and its weights.
        let [second, third, value, policy] = [0, 2, 4, 6].map(|first| {
            move |inputs: &Tensor| inputs.matmul(&dense[first + 1])?.broadcast_add(&dense[first])
        });
        let activate = |sums: Tensor| sums.relu()? - (sums - f64::from(MAX_ACTIVATION))?.relu()?;

        let sums = Tensor::cat(&[facts, measures], 0)?.apply_op1(SumRows(batch.inputs.clone()))?;
        let hidden = sums.apply_op1(PairProducts)?;
        let second = activate(second(&hidden)?.gather(&batch.heads, 1)?)?;
        let third = activate(third(&second)?)?;
        let logits = value(&Tensor::cat(&[second, third], 1)?)?.squeeze(1)?;

        let by_map = by_map.pad_with_zeros(1, 0, POLICY - Wall::COUNT)?.contiguous()?;
        let outputs = policy(&hidden.narrow(0, 0, batch.maps.len())?)?;
        Ok((logits, (outputs + by_map.apply_op1(SumRows(batch.maps.clone()))?)?))
    }

    /// The weights as the file will hold them. Gradients pass as if they had not been rounded.
    pub(crate) fn rounded(mut self) -> Result<Self> {
        for (part, tensor) in PARTS.iter().zip(&mut self.0) {
            let (exact, scale) = (tensor.detach(), f64::from(part.scale));
            *tensor = (&*tensor + (((&exact * scale)?.round()? / scale)? - exact)?)?;
        }
        Ok(self)
    }

    /// The engine's weights file.
    pub(crate) fn export(&self) -> Result<Vec<u8>> {
        let mut bytes = training::header();
        for (part, tensor) in PARTS.iter().zip(&self.0) {
            for value in tensor.flatten_all()?.to_vec1::<f32>()? {
                let integer = (value * part.scale as f32).round() as i32;
                bytes.extend(
                    &integer.clamp(-part.limit(), part.limit()).to_le_bytes()[..part.bytes],
                );
            }
        }
        Ok(bytes)
    }
}

/// For a measure with that many values: each has a parameter that also reaches the values near it,
/// and the last parameter is a slope.
fn basis(size: usize) -> Result<Tensor> {
    let row = |value: usize| {
        let nearness = (0..size).map(move |other| 0.55_f32.powi(value.abs_diff(other) as i32));
        nearness.chain([6.0 * (value as f32 / size as f32 - 0.4)])
    };
    Ok(Tensor::from_vec((0..size).flat_map(row).collect(), (size, size + 1), &Device::Cpu)?)
}

fn offsets() -> Result<Tensor> {
    let pairs = (0..MAP).flat_map(|row| (0..Wall::COUNT).map(move |wall| (row, wall)));
    let offsets = pairs.map(|(row, wall)| {
        let (group, file, rank) = match row.checked_sub(Wall::COUNT) {
            None => (row / 64, row % 8, row / 8 % 8),
            Some(square) => (2 + square / Square::COUNT, square % 9, square / 9 % 9),
        };
        let (files, ranks) = (wall % 8 + 8 - file, wall / 8 % 8 + 8 - rank);
        (((group * 2 + wall / 64) * SPAN + ranks) * SPAN + files) as u32
    });
    Ok(Tensor::from_iter(offsets, &Device::Cpu)?)
}
