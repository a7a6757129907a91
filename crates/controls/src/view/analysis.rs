use quoridor_session::Colour;
use serde::Serialize;

use crate::Button;

/// The analyst's best moves for the position on the analysis board. They are among the
/// board's shapes too.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct AnalysisPanel {
    /// Who analyses and how deep, or why nobody does.
    pub summary: String,
    /// Whether the analysis is still deepening.
    pub is_working: bool,
    /// Who is to move, and so whose chances these are.
    pub colour: Colour,
    /// Up to three moves, the best first. Keep room for three, since they come and go.
    pub suggestions: Vec<Suggestion>,
}

/// A move in an [`AnalysisPanel`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Suggestion {
    /// Plays the move, which is its label.
    pub button: Button,
    /// The mover's chance of winning after it, in percent. Only a certain result is 0 or 100.
    pub chance: Option<u8>,
    /// That chance in words: `62%`, `wins`, `loses` or `draw`. It may be empty.
    pub chance_text: String,
    /// The moves that are expected after it.
    pub continuation: String,
}
