//! The protocols, through the public interface.

mod arena;
#[cfg(feature = "http")]
mod arena_http;
mod outside;
mod outside_qtp;
mod qtp;
mod ugi;
