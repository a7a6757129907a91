//! Gradient descent on the lessons of a corpus.

use std::fmt;

use anyhow::Result;
use candle_core::Tensor;
use candle_nn::loss::cross_entropy;
use candle_nn::{AdamW, Optimizer, ParamsAdamW};
use quoridor_bot_api::Random;

use crate::batch::Batch;
use crate::model::Model;
use crate::record::Corpus;

const BATCH: usize = 1024;
const WARM_UP_STEPS: f64 = 50.0;
const WEIGHT_DECAY: f64 = 0.03;

/// How much the value counts against the policy in the layer that they share.
const VALUE_WEIGHT: f64 = 6.0;

/// Mean cross-entropies, in nats.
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

/// Trains on that many lessons, at a rate that falls from `rate` to nothing.
pub(crate) fn fit(
    model: &Model,
    corpus: &Corpus,
    lessons: usize,
    rate: f64,
    random: &mut Random,
) -> Result<()> {
    let settings =
        ParamsAdamW { beta2: 0.99, weight_decay: WEIGHT_DECAY, ..ParamsAdamW::default() };
    let mut optimizer = AdamW::new(model.variables(), settings)?;
    let steps = lessons.div_ceil(BATCH);
    for step in 0..steps {
        let warmth = ((step + 1) as f64 / WARM_UP_STEPS).min(1.0);
        optimizer.set_learning_rate(rate * warmth * (1.0 - step as f64 / steps as f64));
        let (value, policy) = losses(model, corpus, random)?;
        optimizer.backward_step(&(value * VALUE_WEIGHT + policy)?)?;
    }
    Ok(())
}

/// The losses on the same sample of a corpus each time.
pub(crate) fn measure(model: &Model, corpus: &Corpus) -> Result<Losses> {
    const BATCHES: usize = 40;
    let (mut random, mut mean) = (Random::new(0), Losses::default());
    for _ in 0..BATCHES {
        let (value, policy) = losses(model, corpus, &mut random)?;
        mean.value += value.to_scalar::<f32>()? / BATCHES as f32;
        mean.policy += policy.to_scalar::<f32>()? / BATCHES as f32;
    }
    Ok(mean)
}

fn losses(model: &Model, corpus: &Corpus, random: &mut Random) -> Result<(Tensor, Tensor)> {
    let lessons: Vec<_> = (0..BATCH).map(|_| corpus.draw(random)).collect();
    let batch = Batch::new(&lessons)?;
    let (logits, policy) = model.forward(&batch)?;
    // ln(1 + e^x), in a form that cannot overflow.
    let softplus = (logits.abs()?.neg()?.exp()? + 1.0)?.log()? + logits.relu()?;
    let value = (softplus? - logits * &batch.chances)?.mean_all()?;
    Ok((value, cross_entropy(&policy, &batch.best)?))
}

#[cfg(test)]
mod tests {
    use quoridor_engine::training::{self, Example, SCORE_PER_LOGIT, VALUE_SCALE};

    use super::*;
    use crate::{folder, selfplay};

    #[test]
    fn training_lowers_the_losses_and_the_engine_agrees_with_the_model() -> Result<()> {
        let (corpus, mut random) =
            (Corpus::new(selfplay::play(None, 100, 1, 0..8)?), Random::new(1));
        let model = Model::new(&mut random)?;
        let before = measure(&model, &corpus)?;
        fit(&model, &corpus, 40 * BATCH, 0.01, &mut random)?;
        let after = measure(&model, &corpus)?;
        assert!(
            after.value < 0.9 * before.value && after.policy < 0.7 * before.policy,
            "{before} to {after}"
        );

        let network = folder::network(&model.export()?)?;
        for lesson in (0..50).map(|_| corpus.draw(&mut random)) {
            let position = lesson.position;
            let (value, policy) = model.forward(&Batch::new(&[lesson])?)?;
            let score = training::score(&network, &position) as f32 / SCORE_PER_LOGIT as f32;
            assert!((score - value.to_vec1::<f32>()?[0]).abs() < 0.15, "{position}");

            let policy = policy.squeeze(0)?.to_vec1::<f32>()?;
            let priors = training::priors(Some(&network), &position);
            for ((mv, prior), (same, place, _)) in
                priors.into_iter().zip(Example::new(&position).moves)
            {
                assert_eq!(mv, same);
                assert!(
                    (prior as f32 / VALUE_SCALE as f32 - policy[place]).abs() < 0.15,
                    "{position}: {mv}"
                );
            }
        }
        Ok(())
    }
}
