//! The file of baselines, described in `docs/formats.md`.

use std::fs::{self, File};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::check::Check;
use super::conditions::StoredConditions;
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
    /// For the reader of a diff; only the counts are compared. It is worked out on writing.
    #[serde(skip_deserializing)]
    percent: f64,
    pentanomial: Pentanomial,
    #[serde(
        default = "StoredConditions::standard",
        skip_serializing_if = "StoredConditions::is_standard"
    )]
    conditions: StoredConditions,
}

impl Baseline {
    fn is_of(&self, check: &Check) -> bool {
        self.bot == check.settings.name(0) && self.opponent == check.settings.name(1)
    }
}

impl Baselines {
    pub(super) fn read(path: &Path) -> Result<Self, Error> {
        json_file::read(path, FORMAT)
    }

    /// Refuses the file of a newer version, and a place that cannot be written, so that no
    /// measurement is made in vain.
    pub(super) fn check_writable(path: &Path) -> Result<(), Error> {
        json_file::check_replaceable(path, FORMAT)?;
        let is_new = fs::symlink_metadata(path).is_err();
        let opened = File::options().create(true).append(true).open(path);
        drop(opened.map_err(Error::io("write", path))?);
        if is_new {
            fs::remove_file(path).map_err(Error::io("write", path))?;
        }
        Ok(())
    }

    /// Writes a line for each match.
    pub(super) fn write(mut self, path: &Path) -> Result<(), Error> {
        for baseline in &mut self.matches {
            baseline.percent = (1000.0 * baseline.pentanomial.score()).round() / 10.0;
        }
        let lines = self.matches.iter().map(serde_json::to_string).collect::<Result<Vec<_>, _>>();
        let lines = lines.map_err(|cause| Error::data(path, cause))?.join(",\n  ");
        let text = format!("{{\"format\":{FORMAT},\"matches\":[\n  {lines}\n]}}\n");
        json_file::write_whole(path, &text)
    }

    /// Adds a baseline, in place of any for the same bots and conditions.
    pub(super) fn set(&mut self, check: &Check, pairs: Pentanomial) {
        let conditions = StoredConditions::of(&check.settings);
        let old = self.matches.iter().position(|it| it.is_of(check) && it.conditions == conditions);
        let baseline = Baseline {
            bot: check.settings.name(0).into(),
            opponent: check.settings.name(1).into(),
            percent: 0.0,
            pentanomial: pairs,
            conditions,
        };
        match old {
            Some(index) => self.matches[index] = baseline,
            None => self.matches.push(baseline),
        }
    }

    /// The pairs of the check's baseline, or why there is none.
    pub(super) fn find(&self, check: &Check) -> Result<Pentanomial, String> {
        let conditions = &StoredConditions::of(&check.settings);
        // Without pairs the margin would be infinite, and the check could not fail.
        let is_usable = |it: &&Baseline| it.is_of(check) && it.pentanomial.pairs() > 0;
        let usable: Vec<_> = self.matches.iter().filter(is_usable).collect();
        if let Some(baseline) = usable.iter().find(|it| it.conditions == *conditions) {
            return Ok(baseline.pentanomial);
        }
        let bots = format!("{} against {}", check.settings.name(0), check.settings.name(1));
        match usable.last() {
            None => Err(format!("no baseline for {bots}; bless a new one")),
            Some(other) => Err(format!(
                "the baseline for {bots} was measured under other conditions ({}); \
                 play under those, or bless a new one",
                other.conditions.differences(conditions)
            )),
        }
    }
}
