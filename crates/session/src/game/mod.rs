//! One game with its seats and clocks. Nothing here knows of a profile or a store.

mod clocks;
mod colour;
mod outcome;
mod record;
mod seat;
mod table;
mod viewpoint;

pub use colour::Colour;
pub use outcome::{Ending, Outcome};
pub(crate) use record::is_derived_tag;
pub use seat::Seat;
pub(crate) use seat::bot_against_person;
pub use table::{Played, Table};
pub use viewpoint::Viewpoint;
