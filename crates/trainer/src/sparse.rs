//! A product with a sparse matrix of ones, which the training library lacks.

use candle_core::{CpuStorage, CustomOp1, Layout, Result, Shape, Tensor};

/// For each example, the sum of some rows of a table.
pub(crate) struct SumRows(pub(crate) Vec<Vec<u16>>);

impl SumRows {
    /// Each example's number with each of its rows.
    fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        let examples = self.0.iter().enumerate();
        examples
            .flat_map(|(example, rows)| rows.iter().map(move |&row| (example, usize::from(row))))
    }
}

/// Adds row `from` of `source` to row `to` of a zeroed table, for each `(to, from)`.
fn scatter(
    source: &[f32],
    [rows, width]: [usize; 2],
    pairs: impl Iterator<Item = (usize, usize)>,
) -> Vec<f32> {
    let mut sums = vec![0.0; rows * width];
    for (to, from) in pairs {
        for (sum, value) in
            sums[to * width..][..width].iter_mut().zip(&source[from * width..][..width])
        {
            *sum += value;
        }
    }
    sums
}

impl CustomOp1 for SumRows {
    fn name(&self) -> &'static str {
        "sum-rows"
    }

    fn cpu_fwd(&self, table: &CpuStorage, layout: &Layout) -> Result<(CpuStorage, Shape)> {
        let Some((start, end)) = layout.contiguous_offsets() else {
            candle_core::bail!("the table must be contiguous")
        };
        let shape = [self.0.len(), layout.shape().dims2()?.1];
        let sums = scatter(&table.as_slice()?[start..end], shape, self.pairs());
        Ok((CpuStorage::F32(sums), Shape::from_dims(&shape)))
    }

    fn bwd(&self, table: &Tensor, _: &Tensor, gradient: &Tensor) -> Result<Option<Tensor>> {
        let (shape, gradient) = (table.dims2()?, gradient.flatten_all()?.to_vec1()?);
        let sums =
            scatter(&gradient, shape.into(), self.pairs().map(|(example, row)| (row, example)));
        Tensor::from_vec(sums, shape, table.device()).map(Some)
    }
}

#[cfg(test)]
mod tests {
    use candle_core::{Device, Var};

    use super::*;

    #[test]
    fn sums_and_gradients() -> Result<()> {
        let table = Var::new(&[[1_f32, 2.], [10., 20.], [100., 200.]], &Device::Cpu)?;
        let sums = table.apply_op1(SumRows(vec![vec![0, 2], vec![2]]))?;
        assert_eq!(sums.to_vec2::<f32>()?, [[101., 202.], [100., 200.]]);
        let gradients = sums.sum_all()?.backward()?;
        assert_eq!(
            gradients.get(&table).unwrap().to_vec2::<f32>()?,
            [[1., 1.], [0., 0.], [2., 2.]]
        );
        Ok(())
    }
}
