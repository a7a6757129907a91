//! From words to a legal game, for every format.
//!
//! `words` splits a text into `tokens`, with the help of `brackets`, `tag` and `link`. A `draft` takes a
//! `header` and tokens, checks their `numbering`, plays the moves in all of their `readings`, and at
//! the end adds the `annotations`.

mod annotations;
mod brackets;
mod draft;
mod header;
mod link;
mod numbering;
mod readings;
mod tag;
mod tokens;
mod words;

pub(super) use draft::Draft;
pub(super) use header::{Header, as_position};
pub(super) use numbering::{Mark, Number};
pub(super) use tag::{Tag, is_tag_line};
pub(super) use tokens::{Annotation, MIN_WORD_CHARS, Token, TokenKind};
pub(super) use words::Words;
