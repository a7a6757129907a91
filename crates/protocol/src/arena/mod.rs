//! The arena's protocol: each request brings a whole game as JSON, and gets one move.

#[cfg(feature = "http")]
mod connection;
#[cfg(feature = "http")]
mod http;
mod message;
mod server;

pub use server::ArenaServer;
