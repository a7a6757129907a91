//! From words to a legal game, for every format.
//!
//! `tokens` splits a text into moves, numbers, results and other words, with the help of `brackets`.
//! A `draft` takes a `header` and tokens, checks their `numbering`, plays the moves in all of their
//! `readings`, and at the end adds the `annotations`. A `trial` plays moves without keeping them.

mod annotations;
mod brackets;
mod draft;
mod header;
mod numbering;
mod readings;
mod tokens;
mod trial;

pub(super) use brackets::is_tag_line;
pub(super) use draft::Draft;
pub(super) use header::{Header, Tag, as_position};
pub(super) use numbering::{Mark, Number};
pub(super) use tokens::{Annotation, MIN_WORD_CHARS, Token, TokenKind, Words};
pub(super) use trial::Trial;
