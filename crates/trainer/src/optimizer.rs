//! Adam, with the steps of the large layers orthogonalised as in Muon.
//!
//! Many inputs are on together, so a few directions make up most of a layer's gradient. An
//! orthogonalised step moves as far in the others, and the network learns more from the same games.

use anyhow::{Context as _, Result};
use candle_core::backprop::GradStore;
use candle_core::{Tensor, Var};
use rayon::prelude::*;

/// How much of the running mean of the gradients, and of their squares, is kept at each step.
const MOMENTUM: f64 = 0.95;
const SQUARE_MOMENTUM: f64 = 0.99;

const WEIGHT_DECAY: f64 = 0.15;

/// The root mean square of an orthogonalised step at a rate of 1. It is about that of Adam's.
const STEP_SIZE: f64 = 0.2;

/// Keeps divisors above zero.
const EPSILON: f64 = 1e-8;

pub(crate) struct Optimizer {
    layers: Vec<Layer>,
    steps: i32,
}

/// Variables that are stepped as one matrix, with the rows of each below those of the last.
pub(crate) struct Layer {
    variables: Vec<Var>,
    is_orthogonalised: bool,
    mean: Tensor,
    mean_square: Tensor,
}

impl Optimizer {
    pub(crate) const fn new(layers: Vec<Layer>) -> Self {
        Self { layers, steps: 0 }
    }

    pub(crate) fn step(&mut self, gradients: &GradStore, rate: f64) -> Result<()> {
        self.steps += 1;
        self.layers.par_iter_mut().try_for_each(|layer| layer.step(gradients, rate, self.steps))
    }
}

impl Layer {
    pub(crate) fn plain(variable: &Var) -> Result<Self> {
        Self::new(vec![variable.clone()], false)
    }

    pub(crate) fn orthogonalised<'a>(variables: impl IntoIterator<Item = &'a Var>) -> Result<Self> {
        Self::new(variables.into_iter().cloned().collect(), true)
    }

    fn new(variables: Vec<Var>, is_orthogonalised: bool) -> Result<Self> {
        let rows: Vec<_> = variables.iter().map(Var::as_detached_tensor).collect();
        let zeros = Tensor::cat(&rows, 0)?.zeros_like()?;
        Ok(Self { variables, is_orthogonalised, mean: zeros.clone(), mean_square: zeros })
    }

    fn step(&mut self, gradients: &GradStore, rate: f64, steps: i32) -> Result<()> {
        let rows = self.variables.iter().map(|it| gradients.get(it).map(Tensor::detach));
        let rows: Vec<_> = rows.collect::<Option<_>>().context("each variable has a gradient")?;
        let gradient = Tensor::cat(&rows, 0)?;
        let mix = |old: &Tensor, new: &Tensor, kept: f64| (old * kept)? + (new * (1.0 - kept))?;
        self.mean = mix(&self.mean, &gradient, MOMENTUM)?;
        self.mean_square = mix(&self.mean_square, &gradient.sqr()?, SQUARE_MOMENTUM)?;

        // Nesterov's momentum counts the newest gradient once more.
        let spread = (&self.mean_square / (1.0 - SQUARE_MOMENTUM.powi(steps)))?.sqrt()?;
        let mut step = (mix(&self.mean, &gradient, MOMENTUM)? / (spread + EPSILON)?)?;
        if self.is_orthogonalised {
            step = orthogonalised(&step)?;
            step = (&step * (STEP_SIZE * (step.elem_count() as f64).sqrt() / norm(&step)?))?;
        }

        let mut first_row = 0;
        for variable in &self.variables {
            let rows = variable.dims()[0];
            let decayed = (variable.as_detached_tensor() * (1.0 - rate * WEIGHT_DECAY))?;
            variable.set(&(decayed - (step.narrow(0, first_row, rows)? * rate)?)?)?;
            first_row += rows;
        }
        Ok(())
    }
}

/// The matrix with its singular values brought near to each other, by Newton-Schulz iteration.
/// That works on the Gram matrix, which is far smaller than the first layer.
fn orthogonalised(matrix: &Tensor) -> Result<Tensor> {
    const ITERATIONS: usize = 4;
    const POLYNOMIAL: [f64; 3] = [3.4445, -4.775, 2.0315];
    let gram = matrix.t()?.matmul(matrix)?;
    let mut gram = (&gram / norm(&gram)?)?;
    let identity = Tensor::eye(gram.dims()[0], gram.dtype(), gram.device())?;
    let factor_of = |gram: &Tensor| {
        let [constant, linear, quadratic] = POLYNOMIAL;
        (&identity * constant)? + (gram * linear)? + (gram.matmul(gram)? * quadratic)?
    };
    let mut factor = factor_of(&gram)?;
    let mut product = factor.clone();
    for _ in 1..ITERATIONS {
        gram = factor.matmul(&gram)?.matmul(&factor)?;
        factor = factor_of(&gram)?;
        product = product.matmul(&factor)?;
    }
    Ok(matrix.matmul(&product)?)
}

/// The Frobenius norm, which is never quite zero.
fn norm(matrix: &Tensor) -> Result<f64> {
    Ok(f64::from(matrix.sqr()?.sum_all()?.to_scalar::<f32>()?).sqrt() + EPSILON)
}

#[cfg(test)]
mod tests {
    use candle_core::Device;

    use super::*;

    #[test]
    fn a_weak_direction_gets_a_step_like_a_strong_one() -> Result<()> {
        let matrix = Tensor::new(&[[50f32, 0.0], [0.0, -1.0], [0.0, 0.0]], &Device::Cpu)?;
        let rows = orthogonalised(&matrix)?.to_vec2::<f32>()?;
        assert!((0.5..2.0).contains(&(-rows[0][0] / rows[1][1])), "{rows:?}");
        assert!(rows[0][0] > 0.0 && rows[2] == [0.0; 2], "{rows:?}");
        Ok(())
    }
}
