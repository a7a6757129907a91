use serde::Serialize;

use crate::{Board, Button};

/// A page of the rules or the guide. Scrolling is the frontend's own: the controls leave the keys
/// for it untaken.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Page {
    /// `Rules` or `Guide`.
    pub part: String,
    /// The heading.
    pub title: String,
    /// What stands under it, in order.
    pub passages: Vec<Passage>,
    /// Each part with a button for each of its pages. This page's is selected.
    pub contents: Vec<(String, Vec<Button>)>,
}

/// A paragraph of a [`Page`], or a figure with its caption.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Passage {
    /// The words, to be wrapped.
    pub text: String,
    /// The board that they are about.
    pub board: Option<Board>,
}
