//! Makes `cargo test` run the examples of the embedding guide.

#[cfg(doctest)]
#[doc = include_str!("../docs/embedding.md")]
struct Guide;
