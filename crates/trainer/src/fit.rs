//! Gradient descent on samples of a corpus.

use std::fmt;

use anyhow::{Context as _, Result};
use candle_core::Tensor;
use candle_core::backprop::GradStore;
use quoridor_bot_api::Random;
use rayon::prelude::*;

use crate::batch::Batch;
use crate::model::{Model, Weights};
use crate::optimizer::Optimizer;
use crate::samples::Corpus;

/// A step takes the gradients of this many batches, which threads work out side by side.
const BATCHES_PER_STEP: usize = 2;

/// A batch has this many searched positions, and this many of their siblings.
const SEARCHED: usize = 768;
const SIBLINGS: usize = 256;

const WARM_UP_STEPS: f64 = 100.0;

/// This share of the steps, at the end, sees the weights rounded as the engine will have them.
const ROUNDED_SHARE: f64 = 0.25;

/// How much the value counts against the policy in the layer that they share.
const VALUE_WEIGHT: f64 = 20.0;

/// Mean Kullback-Leibler divergences from the targets, in nats. A perfect network has 0.
#[derive(Clone, Copy, Default)]
pub(crate) struct Losses {
    pub(crate) value: f32,
    pub(crate) policy: f32,
}

impl fmt::Display for Losses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "value {:.4}, policy {:.3}", self.value, self.policy)
    }
}

/// Trains on that many samples, at a rate that falls from `rate` to nothing.
pub(crate) fn fit(
    model: &Model,
    corpus: &Corpus,
    samples: usize,
    rate: f64,
    seed: u64,
) -> Result<()> {
    let mut optimizer = Optimizer::new(model.layers()?);
    let steps = samples.div_ceil(BATCHES_PER_STEP * (SEARCHED + SIBLINGS));
    for step in 0..steps {
        let warmth = ((step + 1) as f64 / WARM_UP_STEPS).min(1.0);
        let rate = rate * warmth * (1.0 - step as f64 / steps as f64);
        let first = step * BATCHES_PER_STEP;
        let mut weights = model.weights()?;
        if (step as f64) >= (1.0 - ROUNDED_SHARE) * steps as f64 {
            weights = weights.rounded()?;
        }
        let batches = first..first + BATCHES_PER_STEP;
        optimizer.step(&gradients(model, &weights, corpus, seed, batches)?, rate)?;
    }
    Ok(())
}

/// The sum of the gradients of the batches with those numbers.
fn gradients(
    model: &Model,
    weights: &Weights,
    corpus: &Corpus,
    seed: u64,
    batches: std::ops::Range<usize>,
) -> Result<GradStore> {
    let of_batch = |number| {
        let (value, policy) = losses(weights, corpus, seed, number)?;
        Ok((value * VALUE_WEIGHT + policy)?.backward()?)
    };
    let mut parts: Vec<_> = batches.into_par_iter().map(of_batch).collect::<Result<_>>()?;
    let mut total = parts.pop().context("a step has a batch")?;
    for part in parts {
        for variable in model.variables() {
            if let (Some(sum), Some(more)) = (total.get(&variable), part.get(&variable)) {
                total.insert(&variable, (sum + more)?);
            }
        }
    }
    Ok(total)
}

/// The losses on the same samples of a corpus each time.
pub(crate) fn measure(model: &Model, corpus: &Corpus) -> Result<Losses> {
    const BATCHES: usize = 100;
    let (weights, mut mean) = (model.weights()?, Losses::default());
    for number in 0..BATCHES {
        let (value, policy) = losses(&weights, corpus, 0, number)?;
        mean.value += value.to_scalar::<f32>()? / BATCHES as f32;
        mean.policy += policy.to_scalar::<f32>()? / BATCHES as f32;
    }
    Ok(mean)
}

/// The losses of the value and of the policy on the batch with that number.
fn losses(
    weights: &Weights,
    corpus: &Corpus,
    seed: u64,
    number: usize,
) -> Result<(Tensor, Tensor)> {
    let random = &mut Random::stream(seed, number as u64);
    let numbers = |count: usize| number * count..(number + 1) * count;
    let mut samples: Vec<_> = numbers(SEARCHED).map(|it| corpus.searched(it, random)).collect();
    samples.extend(numbers(SIBLINGS).map(|it| corpus.sibling(it, random)));
    let batch = Batch::new(&samples, SEARCHED)?;
    let (logits, outputs) = weights.forward(&batch)?;
    // ln(1 + e^x), in a form that cannot overflow.
    let softplus = (logits.abs()?.neg()?.exp()? + 1.0)?.log()? + logits.relu()?;
    let value = (softplus? - logits * &batch.chances)?.mean_all()?;
    let policy = outputs.apply_op1(batch.choices)?;

    // Those are cross-entropies. Without the targets' own entropy they compare between corpora.
    let outcomes = samples.iter().flat_map(|sample| [sample.chance, 1.0 - sample.chance]);
    let shares = samples[..SEARCHED].iter().flat_map(|it| &it.policy).map(|&(_, share)| share);
    Ok((
        (value - entropy(outcomes) / samples.len() as f64)?,
        (policy - entropy(shares) / SEARCHED as f64)?,
    ))
}

fn entropy(chances: impl Iterator<Item = f32>) -> f64 {
    chances.filter(|&chance| chance > 0.0).map(|chance| f64::from(-chance * chance.ln())).sum()
}

#[cfg(test)]
mod tests {
    use quoridor_engine::training::{self, LOGIT, SCORE_PER_LOGIT};

    use super::*;
    use crate::{folder, selfplay};

    #[test]
    fn training_lowers_the_losses_and_the_engine_agrees_with_the_model() -> Result<()> {
        let mut random = Random::new(1);
        let corpus = Corpus::new(selfplay::play(None, 100, 1, 0..8)?, &mut random);
        let model = Model::new(&mut random)?;
        let before = measure(&model, &corpus)?;
        fit(&model, &corpus, 80_000, 0.01, 1)?;
        // The engine gets the weights rounded to integers, so those are what must have improved.
        let file = model.weights()?.export()?;
        let rounded = Model::import(&file)?;
        let after = measure(&rounded, &corpus)?;
        assert!(
            after.value < 0.9 * before.value && after.policy < 0.7 * before.policy,
            "{before} to {after}"
        );

        let weights = rounded.weights()?;
        assert!(weights.export()? == file);
        let network = folder::network(&file)?;
        for sample in (0..50).map(|number| corpus.searched(number, &mut random)) {
            let position = sample.position;
            let batch = Batch::new(&[sample], 1)?;
            let (value, outputs) = weights.forward(&batch)?;
            let score = training::score(Some(&network), &position) as f32 / SCORE_PER_LOGIT as f32;
            assert!((score - value.to_vec1::<f32>()?[0]).abs() < 0.05, "{position}");

            let outputs = outputs.squeeze(0)?.to_vec1::<f32>()?;
            let priors = training::priors(Some(&network), &position);
            assert_eq!(priors.len(), position.legal_moves().len());
            for (mv, choice) in position.legal_moves().iter().zip(&batch.choices.0[0]) {
                let (_, prior) = *priors.iter().find(|(same, _)| *same == mv).unwrap();
                let difference = prior as f32 / LOGIT as f32 - choice.logit(&outputs);
                assert!(difference.abs() < 0.15, "{position}: {mv}");
            }
        }
        Ok(())
    }
}
