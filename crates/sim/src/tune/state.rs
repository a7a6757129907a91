//! `tune.json`: which tuning a folder holds, and how far it has come.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::parameter::Parameter;
use crate::code::Code;
use crate::{Error, Settings, json_file};

const STATE: &str = "tune.json";
pub(super) const PAGE: &str = "tune.html";

const FORMAT: u32 = 1;

/// All that is needed to go on with a tuning.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct State {
    format: u32,
    pub(super) settings: Settings,
    pub(super) parameters: Vec<Parameter>,
    rate: f64,
    /// The digests of the first games at the starting values, which show if the bot has changed.
    pub(super) sample: Vec<String>,
    #[serde(flatten)]
    pub(super) code: Code,
    pub(super) forfeits: u64,
    pub(super) first_forfeit: Option<String>,
    /// The values at the start, and after each batch.
    pub(super) history: Vec<Checkpoint>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Checkpoint {
    pub(super) games: u64,
    pub(super) values: Vec<f64>,
}

impl State {
    pub(super) fn new(settings: Settings, parameters: Vec<Parameter>, rate: f64) -> Self {
        let values = parameters.iter().map(Parameter::start).collect();
        Self {
            format: FORMAT,
            settings,
            parameters,
            rate,
            sample: Vec::new(),
            code: Code::default(),
            forfeits: 0,
            first_forfeit: None,
            history: vec![Checkpoint { games: 0, values }],
        }
    }

    pub(super) fn latest(&self) -> &Checkpoint {
        self.history.last().expect("a history begins with the starting values")
    }

    /// What the folder holds of this tuning, if anything. Another tuning there is an error.
    pub(super) fn find_in(&self, folder: &Path) -> Result<Option<Self>, Error> {
        let path = folder.join(STATE);
        if !path.exists() {
            if folder.join(PAGE).exists() {
                return Err(Error::taken(folder, format!("it has a {PAGE} but no {STATE}")));
            }
            return Ok(None);
        }
        let stored: Self = json_file::read(&path, FORMAT)?;
        if let Some(differences) = stored.differences(self) {
            return Err(Error::taken(folder, format!("it holds another tuning ({differences})")));
        }
        if !stored.is_consistent() {
            return Err(Error::data(&path, "its history is damaged"));
        }
        Ok(Some(stored))
    }

    pub(super) fn write(&self, folder: &Path) -> Result<(), Error> {
        json_file::write(&folder.join(STATE), self)
    }

    fn differences(&self, wanted: &Self) -> Option<String> {
        if self.parameters != wanted.parameters {
            return Some("other parameters".into());
        }
        if self.rate.total_cmp(&wanted.rate).is_ne() {
            return Some(format!("rate {}, not {}", self.rate, wanted.rate));
        }
        self.settings.differences(&wanted.settings)
    }

    fn is_consistent(&self) -> bool {
        let is_consistent = |Checkpoint { games, values }: &Checkpoint| {
            let mut pairs = self.parameters.iter().zip(values);
            games.is_multiple_of(2)
                && *games <= self.settings.games
                && values.len() == self.parameters.len()
                && pairs.all(|(parameter, value)| (parameter.min..=parameter.max).contains(value))
        };
        !self.history.is_empty() && self.history.iter().all(is_consistent)
    }
}
