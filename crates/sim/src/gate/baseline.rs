//! The file of baselines, described in `docs/formats.md`.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Check;
use crate::{Error, Pentanomial, json_file};

const FORMAT: u32 = 1;

#[derive(Default, Deserialize)]
pub(super) struct Baselines {
    matches: Vec<Baseline>,
}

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
        json_file::read(path, FORMAT)
    }

    /// Refuses the file of a newer version.
    pub(super) fn check_replaceable(path: &Path) -> Result<(), Error> {
        json_file::check_replaceable(path, FORMAT)
    }

    /// Writes a line for each match.
    pub(super) fn write(&self, path: &Path) -> Result<(), Error> {
        let lines = self.matches.iter().map(serde_json::to_string).collect::<Result<Vec<_>, _>>();
        let lines = lines.map_err(|cause| Error::data(path, cause))?.join(",\n  ");
        let text = format!("{{\"format\":{FORMAT},\"matches\":[\n  {lines}\n]}}\n");
        json_file::write_whole(path, &text)
    }

    pub(super) fn add(&mut self, check: &Check, pentanomial: Pentanomial) {
        let (bot, opponent) = (check.bot.clone(), check.opponent.clone());
        let percent = (1000.0 * pentanomial.score()).round() / 10.0;
        self.matches.push(Baseline { bot, opponent, percent, pentanomial });
    }

    pub(super) fn find(&self, check: &Check, path: &Path) -> Result<Pentanomial, Error> {
        let Check { bot, opponent, .. } = check;
        let found = self.matches.iter().find(|it| (&it.bot, &it.opponent) == (bot, opponent));
        // Without pairs the margin would be infinite, and the check could not fail.
        found.map(|it| it.pentanomial).filter(|pairs| pairs.pairs() > 0).ok_or_else(|| {
            Error::data(path, format!("no baseline for {bot} against {opponent}; bless a new one"))
        })
    }
}
