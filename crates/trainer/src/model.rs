//! The engine's network in floating point.
//!
//! It has more parameters than the engine's, which are added up on export: neighbouring values of a
//! measure share theirs, and so do walls at the same offset from a pawn. Rare cases then learn from
//! common ones at no cost in play.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context as _, Result};
use candle_core::{Device, Tensor, Var};
use quoridor_bot_api::Random;
use quoridor_engine::training::{
    FACTS, HIDDEN, INPUTS, PLACES, POLICY, SECOND, VALUE_SCALE, WEIGHT_SCALE, measures,
};
use quoridor_rules::{Square, Wall};

use crate::batch::Batch;
use crate::sparse::SumRows;

/// The crossings around a pawn span this many files, and as many ranks.
const SPAN: usize = 16;
const PAWN_ROWS: usize = 2 * Square::COUNT;

pub(crate) struct Model {
    parameters: HashMap<&'static str, Var>,
    /// Turns the measures' parameters into their rows.
    basis: Tensor,
    /// For each pawn row and wall, the parameter of their offset.
    offsets: Tensor,
}

impl Model {
    pub(crate) fn new(random: &mut Random) -> Result<Self> {
        let basis = basis()?;
        let mut parameters = HashMap::new();
        for (name, shape, spread) in [
            ("bias", (1, HIDDEN), 0.1),
            ("facts", (FACTS, HIDDEN), 0.03),
            ("measures", (basis.dim(1)?, HIDDEN), 0.05),
            ("second_bias", (1, SECOND), 0.1),
            ("second", (HIDDEN, SECOND), 0.15),
            ("value_bias", (1, 1), 0.0),
            ("value", (SECOND, 1), 0.3),
            ("policy_bias", (1, POLICY), 0.0),
            ("policy", (HIDDEN, POLICY), 0.03),
            ("by_pawn", (PAWN_ROWS, Wall::COUNT), 0.0),
            ("by_offset", (2 * 2 * SPAN * SPAN, 1), 0.0),
        ] {
            let draw = |_| spread * (random.below(2001) as f32 / 1000.0 - 1.0);
            let values = (0..shape.0 * shape.1).map(draw).collect();
            parameters.insert(name, Var::from_vec(values, shape, &Device::Cpu)?);
        }
        Ok(Self { parameters, basis, offsets: offsets()? })
    }

    pub(crate) fn variables(&self) -> Vec<Var> {
        self.parameters.values().cloned().collect()
    }

    pub(crate) fn save(&self, path: &Path) -> Result<()> {
        let tensors = self.parameters.iter().map(|(&name, var)| (name, var.as_tensor().clone()));
        Ok(candle_core::safetensors::save(&tensors.collect(), path)?)
    }

    pub(crate) fn load(&self, path: &Path) -> Result<()> {
        let tensors = candle_core::safetensors::load(path, &Device::Cpu)?;
        for (&name, var) in &self.parameters {
            var.set(tensors.get(name).with_context(|| format!("it has no {name}"))?)?;
        }
        Ok(())
    }

    /// The logits of the chance of winning, and those of the places.
    pub(crate) fn forward(&self, batch: &Batch) -> Result<(Tensor, Tensor)> {
        let sums = self.inputs()?.apply_op1(SumRows(batch.inputs.clone()))?;
        let hidden = sums.broadcast_add(self.get("bias"))?.relu()?;
        let dense =
            |x: &Tensor, weights, bias| x.matmul(self.get(weights))?.broadcast_add(self.get(bias));
        let value =
            dense(&dense(&hidden, "second", "second_bias")?.relu()?, "value", "value_bias")?;

        let outputs = dense(&hidden, "policy", "policy_bias")?;
        let by_pawn = self.by_pawn()?.pad_with_zeros(1, 0, PLACES - Wall::COUNT)?.contiguous()?;
        let places =
            outputs.narrow(1, 0, PLACES)? + by_pawn.apply_op1(SumRows(batch.pawns.clone()))?;
        let policy = (places + outputs.gather(&batch.kinds, 1)?)? + &batch.mask;
        Ok((value.squeeze(1)?, policy?))
    }

    /// The engine's weights file.
    pub(crate) fn export(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        for (tensor, scale) in [
            (self.get("bias"), VALUE_SCALE),
            (&self.inputs()?, VALUE_SCALE),
            (self.get("second_bias"), VALUE_SCALE),
            (self.get("second"), WEIGHT_SCALE),
            (self.get("value_bias"), VALUE_SCALE),
            (self.get("value"), WEIGHT_SCALE),
            (self.get("policy_bias"), VALUE_SCALE),
            (self.get("policy"), WEIGHT_SCALE),
            (&self.by_pawn()?, VALUE_SCALE),
        ] {
            let values = tensor.flatten_all()?.to_vec1::<f32>()?;
            bytes.extend(
                values
                    .iter()
                    .flat_map(|value| ((value * scale as f32).round() as i16).to_le_bytes()),
            );
        }
        Ok(bytes)
    }

    fn get(&self, name: &str) -> &Tensor {
        self.parameters[name].as_tensor()
    }

    fn inputs(&self) -> Result<Tensor> {
        Ok(Tensor::cat(&[self.get("facts"), &self.basis.matmul(self.get("measures"))?], 0)?)
    }

    fn by_pawn(&self) -> Result<Tensor> {
        let shared = self.get("by_offset").index_select(&self.offsets, 0)?;
        Ok((shared.reshape((PAWN_ROWS, Wall::COUNT))? * 4.0 + self.get("by_pawn"))?)
    }
}

/// Each value of a measure has a parameter that also reaches the values near it, and each measure
/// has a slope.
fn basis() -> Result<Tensor> {
    let rows = INPUTS - FACTS;
    let columns = rows + measures().count();
    let (mut basis, mut first) = (vec![0.0; rows * columns], 0);
    for (measure, size) in measures().enumerate() {
        for value in 0..size {
            let row = &mut basis[(first + value) * columns..][..columns];
            for other in 0..size {
                row[first + other] = 0.55_f32.powi(value.abs_diff(other) as i32);
            }
            row[rows + measure] = 6.0 * (value as f32 / size as f32 - 0.4);
        }
        first += size;
    }
    Ok(Tensor::from_vec(basis, (rows, columns), &Device::Cpu)?)
}

fn offsets() -> Result<Tensor> {
    let pairs = (0..PAWN_ROWS).flat_map(|row| (0..Wall::COUNT).map(move |wall| (row, wall)));
    let offsets = pairs.map(|(row, wall)| {
        let (pawn, square) = (row / Square::COUNT, row % Square::COUNT);
        let (files, ranks) = (wall % 8 + 8 - square % 9, wall / 8 % 8 + 8 - square / 9);
        (((pawn * 2 + wall / 64) * SPAN + ranks) * SPAN + files) as u32
    });
    Ok(Tensor::from_iter(offsets, &Device::Cpu)?)
}
