//! Games between people who are far apart, without any I/O.
//!
//! A server keeps a [`Room`] for each game, which is its referee. A player's device keeps a
//! [`Client`], which says which HTTP calls to make, and is told what came of them. Both are given the
//! time, counted from 1970. They speak in [`Order`]s and [`State`]s, as `docs/online.md` describes.
//!
//! ```
//! use std::time::Duration;
//! use quoridor_online::{Invitation, Order, Presence, Room, Status};
//!
//! let now = Duration::ZERO;
//! let invitation = Invitation { first: Some(quoridor_rules::Player::One), ..Invitation::by("Ann".parse()?) };
//! let (mut room, everyone) = (Room::open(&invitation, 0, now)?, Presence::new(now));
//! let ben = room.seat(&"Ben".parse()?, now)?;
//!
//! let refusal = room.obey(ben, &Order::Move { ply: 0, mv: "e8".parse()?, spent_ms: None }, &everyone, now);
//! assert_eq!(refusal.unwrap_err().status, 409);
//! assert_eq!(room.state(&everyone, now).status, Status::Playing);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod call;
mod client;
mod events;
mod link;
mod messages;
mod presence;
mod room;
mod state;

pub use call::{Answer, Call, Heard};
pub use client::{Client, News};
pub use events::KEEP_ALIVE;
pub use link::{GameId, GameLink, LinkError, Server};
pub use messages::{Acceptance, Invitation, Name, Order, Refusal, Seated, read_body};
pub use presence::Presence;
pub use room::Room;
pub use state::{State, Status, Stop};
