use quoridor_review::Verdict;
use quoridor_session::Colour;
use serde::Serialize;

use crate::Action;

/// The review of the game in the viewer. Its buttons are among the view's commands, and the better
/// move is among the board's shapes.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ReviewPanel {
    /// How much is done, from 0 to 99 percent, while the review is at work.
    pub progress: Option<u8>,
    /// What the review is doing, or where the game was lost.
    pub summary: String,
    /// The graph of winning chances: a point for the start, and one after each move.
    pub graph: Vec<GraphPoint>,
    /// Whose chances the graph shows, and then the other player, who has the rest.
    pub colours: [Colour; 2],
    /// Sentences about what is on the board: the verdict on the last move and what was better, or
    /// else the chances.
    pub comment: Vec<String>,
    /// The accuracy in percent of each of the `colours`, once it is known.
    pub accuracy: [Option<u8>; 2],
}

/// A position in the graph of a [`ReviewPanel`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct GraphPoint {
    /// The chance of winning in percent, once it is known. Only a certain result is 0 or 100.
    pub chance: Option<u8>,
    /// The mark of the move that led here.
    pub mark: Option<Mark>,
    /// Whether the viewer stands here.
    pub current: bool,
    /// What pressing it does.
    pub action: Action,
}

/// What a review says of a bad move, in short.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Mark {
    /// How bad the move is.
    pub verdict: Verdict,
    /// The sign to write after the move, such as `??`.
    pub symbol: String,
    /// Who made it.
    pub colour: Colour,
    /// Whether the game turned here.
    pub turning_point: bool,
}
