use serde::Serialize;

use crate::{Board, Button};

/// A page of the rules or the guide. The frontend scrolls it:
/// [`Controls::handle`](crate::Controls::handle) gives `false` for the keys that would.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Page {
    /// The title of its [`Chapter`]: the rules or the guide.
    pub chapter: String,
    /// The heading.
    pub title: String,
    /// What stands under it, in order.
    pub passages: Vec<Passage>,
    /// The table of contents.
    pub contents: Vec<Chapter>,
}

/// A part of the table of contents of a [`Page`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Chapter {
    /// Its name.
    pub title: String,
    /// A button for each of its pages. That of the open page is selected.
    pub pages: Vec<Button>,
}

/// A paragraph of a [`Page`], or a figure with its caption.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Passage {
    /// The words, to be wrapped.
    pub text: String,
    /// The board that they are about.
    pub board: Option<Board>,
}
