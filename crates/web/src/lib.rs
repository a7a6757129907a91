//! The game as a WebAssembly module, for the page in this crate's `page` folder.
//!
//! The page holds an [`App`], hands it inputs and draws its frames. A worker holds the same module
//! and a [`Thinker`]. All that passes is JSON, in the form that [`quoridor_controls`] gives it.
//!
//! ```
//! use quoridor_controls::Controls;
//! use quoridor_session::Session;
//! use quoridor_web::App;
//!
//! let session = Session::in_memory(quoridor_bots::registry(), quoridor_bots::LEVELS);
//! let mut app = App::from(Controls::new(session, 7));
//! assert!(app.handle(r#"{"Key": "Enter"}"#)?);
//! assert!(app.frame()?.contains(r#""screen":{"Game""#));
//! # Ok::<(), String>(())
//! ```

mod app;
mod frame;
mod json;
mod storage;
mod thinker;

pub use app::App;
pub use frame::Frame;
pub use thinker::Thinker;
