//! The file of baselines.

use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Check;
use crate::folder::write_whole;
use crate::{Error, Pentanomial};

#[derive(Default, Deserialize)]
#[serde(transparent)]
pub(super) struct Baselines(Vec<Baseline>);

#[derive(Serialize, Deserialize)]
struct Baseline {
    bot: String,
    opponent: String,
    /// For the reader of a diff; only the counts are compared.
    #[serde(skip_deserializing)]
    percent: f64,
    pentanomial: Pentanomial,
}

impl Baselines {
    pub(super) fn read(path: &Path) -> Result<Self, Error> {
        let text = fs::read_to_string(path).map_err(Error::io("read", path))?;
        serde_json::from_str(&text).map_err(|cause| Error::data(path, cause))
    }

    /// Writes a JSON list with a line for each match.
    pub(super) fn write(&self, path: &Path) -> Result<(), Error> {
        let lines = self.0.iter().map(serde_json::to_string).collect::<Result<Vec<_>, _>>();
        let lines = lines.map_err(|cause| Error::data(path, cause))?;
        write_whole(path, &format!("[\n  {}\n]\n", lines.join(",\n  ")))
    }

    pub(super) fn add(&mut self, check: &Check, pentanomial: Pentanomial) {
        let (bot, opponent) = (check.bot.clone(), check.opponent.clone());
        let percent = (1000.0 * pentanomial.score()).round() / 10.0;
        self.0.push(Baseline { bot, opponent, percent, pentanomial });
    }

    pub(super) fn find(&self, check: &Check, path: &Path) -> Result<Pentanomial, Error> {
        let Check { bot, opponent, .. } = check;
        let found = self.0.iter().find(|it| (&it.bot, &it.opponent) == (bot, opponent));
        // Without pairs the margin would be infinite, and the check could not fail.
        found.map(|it| it.pentanomial).filter(|pairs| pairs.pairs() > 0).ok_or_else(|| {
            Error::data(path, format!("no baseline for {bot} against {opponent}; bless a new one"))
        })
    }
}
