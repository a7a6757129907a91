//! Samples as the model takes them.

use candle_core::{Device, Result, Tensor};
use quoridor_engine::training::{Example, MAP, NARROW};

use crate::ops::{Choice, Choices};
use crate::samples::Sample;

pub(crate) struct Batch {
    /// For each sample, the inputs that are on.
    pub(crate) inputs: Vec<Vec<u16>>,
    /// For each sample, the second layer's outputs that belong to its head.
    pub(crate) heads: Tensor,
    pub(crate) chances: Tensor,
    /// For each sample that has a policy, those of its inputs that draw the map, and its legal moves.
    pub(crate) maps: Vec<Vec<u16>>,
    pub(crate) choices: Choices,
}

impl Batch {
    /// The first `searched` samples teach the policy too.
    pub(crate) fn new(samples: &[Sample], searched: usize) -> Result<Self> {
        let (mut inputs, mut heads) = (Vec::new(), Vec::new());
        let (mut maps, mut choices) = (Vec::new(), Vec::new());
        for (index, sample) in samples.iter().enumerate() {
            let example = Example::new(&sample.position);
            inputs.push(example.inputs());
            heads.extend((0..NARROW).map(|unit| (example.head() * NARROW + unit) as u32));
            if index < searched {
                let share = |mv| sample.policy.iter().find(|good| good.0 == mv).map(|good| good.1);
                let choice = |(mv, outputs): (_, [usize; 3])| Choice {
                    outputs: outputs.map(|output| output as u8),
                    share: share(mv).unwrap_or(0.0),
                };
                choices.push(example.moves().into_iter().map(choice).collect());
                maps.push(
                    inputs[index].iter().copied().filter(|&it| usize::from(it) < MAP).collect(),
                );
            }
        }
        Ok(Self {
            inputs,
            heads: Tensor::from_vec(heads, (samples.len(), NARROW), &Device::Cpu)?,
            chances: Tensor::from_iter(samples.iter().map(|sample| sample.chance), &Device::Cpu)?,
            maps,
            choices: Choices(choices),
        })
    }
}
