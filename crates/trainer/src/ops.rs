//! Three operations with their gradients, which the training library lacks or has only slowly.

use candle_core::{CpuStorage, CustomOp1, Layout, Result, Shape, Tensor, bail};
use quoridor_engine::training::ACTIVATION_SCALE;

/// The largest activation that the engine has.
pub(crate) const MAX_ACTIVATION: f32 = 1.0 - 1.0 / ACTIVATION_SCALE as f32;

/// A matrix's values, and the length of a row.
fn matrix<'a>(storage: &'a CpuStorage, layout: &Layout) -> Result<(&'a [f32], usize)> {
    let Some((start, end)) = layout.contiguous_offsets() else { bail!("it must be contiguous") };
    Ok((&storage.as_slice()?[start..end], layout.shape().dims2()?.1))
}

fn values(tensor: &Tensor) -> Result<Vec<f32>> {
    tensor.flatten_all()?.to_vec1()
}

fn shaped_like(tensor: &Tensor, values: Vec<f32>) -> Result<Option<Tensor>> {
    Tensor::from_vec(values, tensor.shape(), tensor.device()).map(Some)
}

fn add_to(sums: &mut [f32], values: &[f32]) {
    for (sum, value) in sums.iter_mut().zip(values) {
        *sum += value;
    }
}

/// For each sample, the sum of some rows of a table.
pub(crate) struct SumRows(pub(crate) Vec<Vec<u16>>);

impl CustomOp1 for SumRows {
    fn name(&self) -> &'static str {
        "sum-rows"
    }

    fn cpu_fwd(&self, table: &CpuStorage, layout: &Layout) -> Result<(CpuStorage, Shape)> {
        let (table, width) = matrix(table, layout)?;
        let mut sums = vec![0.0; self.0.len() * width];
        for (sums, rows) in sums.chunks_mut(width).zip(&self.0) {
            for &row in rows {
                add_to(sums, &table[usize::from(row) * width..][..width]);
            }
        }
        Ok((CpuStorage::F32(sums), (self.0.len(), width).into()))
    }

    fn bwd(&self, table: &Tensor, _: &Tensor, gradient: &Tensor) -> Result<Option<Tensor>> {
        let (mut sums, width) = (vec![0.0; table.elem_count()], table.dim(1)?);
        for (gradient, rows) in values(gradient)?.chunks(width).zip(&self.0) {
            for &row in rows {
                add_to(&mut sums[usize::from(row) * width..][..width], gradient);
            }
        }
        shaped_like(table, sums)
    }
}

/// Clips sums to activations, and multiplies each in a row's first half by its partner in the second.
pub(crate) struct PairProducts;

fn clip(sum: f32) -> f32 {
    sum.clamp(0.0, MAX_ACTIVATION)
}

impl CustomOp1 for PairProducts {
    fn name(&self) -> &'static str {
        "pair-products"
    }

    fn cpu_fwd(&self, sums: &CpuStorage, layout: &Layout) -> Result<(CpuStorage, Shape)> {
        let (sums, width) = matrix(sums, layout)?;
        let mut products = Vec::with_capacity(sums.len() / 2);
        for row in sums.chunks(width) {
            let (first, second) = row.split_at(width / 2);
            products.extend(first.iter().zip(second).map(|(&a, &b)| clip(a) * clip(b)));
        }
        Ok((CpuStorage::F32(products), (sums.len() / width, width / 2).into()))
    }

    fn bwd(&self, sums: &Tensor, _: &Tensor, gradient: &Tensor) -> Result<Option<Tensor>> {
        let (mut rows, half) = (values(sums)?, gradient.dim(1)?);
        let slope = |sum: f32| f32::from(0.0 < sum && sum < MAX_ACTIVATION);
        for (row, gradients) in rows.chunks_mut(2 * half).zip(values(gradient)?.chunks(half)) {
            let (first, second) = row.split_at_mut(half);
            for ((a, b), gradient) in first.iter_mut().zip(second).zip(gradients) {
                let of_first = gradient * slope(*a) * clip(*b);
                *b = gradient * slope(*b) * clip(*a);
                *a = of_first;
            }
        }
        shaped_like(sums, rows)
    }
}

/// A legal move: the outputs whose sum is its logit, and its share of the target.
#[derive(Clone, Copy)]
pub(crate) struct Choice {
    pub(crate) outputs: [u8; 3],
    pub(crate) share: f32,
}

impl Choice {
    pub(crate) fn logit(self, outputs: &[f32]) -> f32 {
        self.outputs.iter().map(|&output| outputs[usize::from(output)]).sum()
    }
}

/// For each sample its legal moves. As an operation on the policy's outputs it gives the mean
/// cross-entropy.
#[derive(Clone)]
pub(crate) struct Choices(pub(crate) Vec<Vec<Choice>>);

/// The chance of each choice under the policy.
fn softmax(choices: &[Choice], outputs: &[f32]) -> Vec<f32> {
    let mut chances: Vec<_> = choices.iter().map(|choice| choice.logit(outputs)).collect();
    let top = chances.iter().copied().fold(f32::MIN, f32::max);
    for chance in &mut chances {
        *chance = (*chance - top).exp();
    }
    let total: f32 = chances.iter().sum();
    for chance in &mut chances {
        *chance /= total;
    }
    chances
}

impl CustomOp1 for Choices {
    fn name(&self) -> &'static str {
        "policy-cross-entropy"
    }

    fn cpu_fwd(&self, outputs: &CpuStorage, layout: &Layout) -> Result<(CpuStorage, Shape)> {
        let (outputs, width) = matrix(outputs, layout)?;
        let mut loss = 0.0;
        for (choices, outputs) in self.0.iter().zip(outputs.chunks(width)) {
            for (choice, chance) in choices.iter().zip(softmax(choices, outputs)) {
                if choice.share > 0.0 {
                    loss -= choice.share * chance.max(f32::MIN_POSITIVE).ln();
                }
            }
        }
        Ok((CpuStorage::F32(vec![loss / self.0.len() as f32]), ().into()))
    }

    fn bwd(&self, outputs: &Tensor, _: &Tensor, gradient: &Tensor) -> Result<Option<Tensor>> {
        let (mut rows, width) = (values(outputs)?, outputs.dim(1)?);
        let scale = gradient.to_scalar::<f32>()? / self.0.len() as f32;
        for (choices, row) in self.0.iter().zip(rows.chunks_mut(width)) {
            let chances = softmax(choices, row);
            row.fill(0.0);
            for (choice, chance) in choices.iter().zip(chances) {
                for output in choice.outputs {
                    row[usize::from(output)] += scale * (chance - choice.share);
                }
            }
        }
        shaped_like(outputs, rows)
    }
}

#[cfg(test)]
mod tests {
    use candle_core::{Device, Var};

    use super::*;

    /// The result of an operation, after checking its gradient against small differences.
    fn checked(start: [[f32; 4]; 2], op: impl Fn(&Tensor) -> Result<Tensor>) -> Result<Vec<f32>> {
        let input = Var::new(&start, &Device::Cpu)?;
        let loss = |input: &Tensor| op(input)?.sqr()?.sum_all();
        let gradient = values(loss(&input)?.backward()?.get(&input).unwrap())?;
        for (index, slope) in gradient.into_iter().enumerate() {
            let [below, above] = [-0.01, 0.01].map(|step| {
                let mut moved = start;
                moved[index / 4][index % 4] += step;
                loss(&Tensor::new(&moved, &Device::Cpu)?)?.to_scalar::<f32>()
            });
            assert!(((above? - below?) / 0.02 - slope).abs() < 0.01, "at {index}");
        }
        values(&op(&input)?)
    }

    #[test]
    fn results_and_gradients() -> Result<()> {
        let start = [[0.5, -1.0, 0.25, 0.5], [2.0, 0.5, 0.5, 0.5]];
        let sums = checked(start, |it| it.apply_op1(SumRows(vec![vec![0, 1], vec![1]])))?;
        assert_eq!(sums, [2.5, -0.5, 0.75, 1.0, 2.0, 0.5, 0.5, 0.5]);
        let products = checked(start, |it| it.apply_op1(PairProducts))?;
        assert_eq!(products, [0.125, 0.0, MAX_ACTIVATION / 2.0, 0.25]);

        let choice = |place, share| Choice { outputs: [place, 2, 2], share };
        let choices = Choices(vec![vec![choice(0, 1.0), choice(3, 0.0)], vec![choice(0, 1.0)]]);
        let loss = checked(start, |it| it.apply_op1(choices.clone()))?;
        assert!((loss[0] - 2_f32.ln() / 2.0).abs() < 1e-6);
        Ok(())
    }
}
