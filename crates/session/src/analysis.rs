//! An analysis that a profile keeps.

use std::collections::HashSet;
use std::time::SystemTime;

use quoridor_records::Record;
use serde::{Deserialize, Serialize};

use crate::SessionError;
use crate::date::system_time;
use crate::digest::digest;
use crate::limits::MAX_ANALYSIS_BYTES;
use crate::past_game::read_record;

/// An analysis remembers this many of its earlier versions. A copy that is older still is taken for
/// another analysis, and kept beside it.
const MAX_EARLIER_VERSIONS: usize = 500;

/// Moves that a person has tried out, with their side lines, under a name.
///
/// Each change makes a new version, which knows the versions before it. So when two copies meet, the
/// later one replaces the earlier, and if both have changed, both are kept.
// The order and the types of the fields are part of the stored format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Analysis {
    version: u64,
    earlier_versions: Vec<u64>,
    /// When its first version was made, in milliseconds since 1970.
    begun: Option<u64>,
    name: String,
    record: String,
}

impl Analysis {
    /// The tag that marks a record as an analysis, and holds its name.
    pub const TAG: &str = "Analysis";

    /// The version of `earlier` that holds that record, or else a first version.
    pub(crate) fn new(
        record: &Record,
        earlier: Option<&Self>,
        now: Option<u64>,
    ) -> Result<Self, SessionError> {
        let name = record.tag(Self::TAG).unwrap_or(Self::TAG).to_owned();
        let record = record.to_string();
        if record.len() > MAX_ANALYSIS_BYTES {
            return Err(SessionError::RecordTooLong(MAX_ANALYSIS_BYTES));
        }
        let mut earlier_versions: Vec<_> = earlier.into_iter().flat_map(Self::versions).collect();
        earlier_versions.drain(..earlier_versions.len().saturating_sub(MAX_EARLIER_VERSIONS));
        let origin = earlier.map(|earlier| earlier.version).or(now).unwrap_or(0);
        let version = digest(format_args!("{origin} {record}"));
        let begun = earlier.map_or(now, |earlier| earlier.begun);
        Ok(Self { version, earlier_versions, begun, name, record })
    }

    /// Its name. It may come from outside, so show it only as text.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text of its record.
    pub fn text(&self) -> &str {
        &self.record
    }

    /// Its record, unless the text is damaged.
    pub fn to_record(&self) -> Option<Record> {
        read_record(&self.record)
    }

    /// When it was begun, if the session had [a clock](crate::Session::with_clock).
    pub fn start_time(&self) -> Option<SystemTime> {
        system_time(self.begun? / 1000)
    }

    /// Whether `other` is this version or an earlier one.
    pub(crate) fn includes(&self, other: &Self) -> bool {
        self.versions().any(|version| version == other.version)
    }

    pub(crate) fn version(&self) -> u64 {
        self.version
    }

    /// The analyses of which there is no later version, each once, and the first begun first.
    pub(crate) fn latest(mut all: Vec<Self>) -> Vec<Self> {
        let mut seen: HashSet<_> =
            all.iter().flat_map(|it| &it.earlier_versions).copied().collect();
        all.retain(|analysis| seen.insert(analysis.version));
        all.sort_by_key(|analysis| analysis.begun);
        all
    }

    fn versions(&self) -> impl Iterator<Item = u64> {
        self.earlier_versions.iter().copied().chain([self.version])
    }
}
