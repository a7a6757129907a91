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
    /// Blue's chance of winning in percent, for a bar. There is none among four players, nor before
    /// the first result.
    pub blue_chance: Option<u8>,
    /// Whether it lists the moves of the opening tree and of the person's own games.
    pub is_openings: bool,
    /// The best moves first. Keep room for three, since they come and go. Only openings are more.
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
    /// The moves that are expected after it. Each plays the line as far as itself.
    pub continuation: Vec<Button>,
    /// Among openings, its name and how the person's own games went. Either may be missing.
    pub remarks: Vec<String>,
}
