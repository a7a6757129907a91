//! Everything that Quoridor's screens share, without a screen: inputs in, a view out.
//!
//! [`Controls`] owns a [`Session`](quoridor_session::Session) and adds the start screen, the cursor
//! and the wall preview, questions, the manual, past games, backups, puzzles, and the viewer with its
//! review and its analysis board. A frontend does three things:
//!
//! 1. It turns keys, taps and pasted text into [`Input`]s for [`Controls::handle`].
//! 2. It draws [`Controls::view`], which has every word to show and every [`Button`] to offer.
//! 3. It runs [`Controls::task`] wherever it likes, and hands back the result.
//!
//! ```
//! use quoridor_controls::{Controls, Input, Key, Screen};
//! use quoridor_session::Session;
//!
//! let session = Session::in_memory(quoridor_bots::registry(), &["easy"]);
//! let mut controls = Controls::new(session, 7);
//!
//! // Enter starts a game, and from then on steps ahead.
//! while controls.session().last_finished().is_none() {
//!     let input = match controls.task() {
//!         Some(task) => Input::Done(task.run(controls.session().registry())),
//!         None => Input::Key(Key::Enter),
//!     };
//!     controls.handle(input);
//! }
//! let Screen::Game(stage) = &controls.view().screen else { panic!("not the game") };
//! assert!(stage.is_over);
//! ```
//!
//! For clocks, it also sends a tick [when one is due](Controls::next_tick). For games on a server, it
//! makes the [calls](Controls::calls) and hands back what comes of them.
//!
//! A frontend for people also puts their taps through a [`PressFilter`], so that a double tap makes no
//! move by accident.
//!
//! Inputs, views and tasks serialise, so that they can pass between the parts of one program, such
//! as WebAssembly, its page and a worker. That form, like the wording and the order of menus and
//! buttons, may change between versions.
//!
//! Text in a view can come from a record or the keyboard. Show it as text, never as markup.

mod action;
mod controls;
mod cue;
mod cursor;
mod cycle;
mod dates;
mod effect;
mod entry;
mod exercise;
mod facing;
mod game;
mod input;
mod kept;
mod list;
mod lone_board;
mod manual;
mod online;
mod press;
mod puzzle_link;
mod question;
mod screen_state;
mod setup;
mod start;
mod state;
mod task;
mod typing;
mod view;
mod viewer;
mod vocabulary;
mod words;

pub use action::{Action, Mode};
pub use controls::Controls;
pub use cue::Cue;
pub use dates::TimeZone;
pub use effect::Request;
pub use input::{Input, Key, Piece, Point, Spot};
pub use lone_board::{LoneBoard, Taken};
pub use manual::{Block, Figure, Section, guide, rules};
pub use online::{Network, own_name};
pub use press::{Press, PressFilter};
pub use quoridor_online::{Answer, Call, Heard};
pub use quoridor_review::Verdict;
pub use quoridor_session::Colour;
pub use start::rating_curves;
pub use state::Bookmark;
pub use task::{Done, Task, TaskRunner};
pub use view::{
    Activity, AnalysisPanel, Board, Button, Chapter, ClockFace, Curve, Dialog, Entry, Field,
    GraphPoint, Item, ItemKind, KeyHelp, Mark, Menu, Note, Page, Passage, Pawn, PlacedWall,
    ReviewPanel, Round, Screen, Shape, ShapeKind, Side, SideLine, Stage, Suggestion, Thumbnail,
    Tile, Tone, View,
};
pub use viewer::{link_of_past_game, link_of_table};
pub use words::{game_result, rating_certainty, rating_change};
