//! One past game from two copies of it, each of which may say what the other does not.

use quoridor_records::Record;

use super::PastGame;
use super::tags::Tags;
use crate::Viewpoint;

impl PastGame {
    /// This game with all that `other` adds to it, or `None` if their tags disagree, or together
    /// they pass a limit.
    pub(crate) fn merged(&self, other: &Self) -> Option<Self> {
        let review = self.review.clone().or_else(|| other.review.clone());
        if (&self.table, self.ended, &self.record) == (&other.table, other.ended, &other.record) {
            return Some(Self { review, ..self.clone() });
        }
        if !Tags::of(self).agree(&Tags::of(other)) {
            return None;
        }
        let (ours, theirs) = (self.to_record(), other.to_record());
        let mut both = union(&ours, &theirs)?;
        if both == ours {
            return Some(Self { review, ..self.clone() });
        }
        // So that two devices end with their side lines in one order.
        if ours.tag(Viewpoint::TAG) == theirs.tag(Viewpoint::TAG)
            && union(&theirs, &ours)? == theirs
        {
            both = theirs;
        }
        let mut merged = Self::from_record(&both).ok()?;
        merged.table.seed = self.table.seed;
        merged.table.counts = self.table.counts;
        Some(Self { key: self.key, review, ..merged })
    }
}

/// The first record, with the tags, side lines and comments that only the second has. It keeps its
/// viewpoint, since the second may be the opponent's copy.
fn union(first: &Record, second: &Record) -> Option<Record> {
    let mut tree = first.to_tree();
    tree.merge(&second.to_tree()).ok()?;
    let is_missing =
        |name: &str| first.tag(name).is_none() && !name.eq_ignore_ascii_case(Viewpoint::TAG);
    let missing = second.tags().filter(|(name, _)| is_missing(name));
    Some(missing.fold(first.clone().with_tree(tree), |it, (name, value)| it.with_tag(name, value)))
}
