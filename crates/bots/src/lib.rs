//! The bots that come with the game.
//!
//! | name | how it plays |
//! |---|---|
//! | `random` | Any legal move, except that it takes a win. |
//! | `easy` | Runs for home, and drops a random wall about one turn in seven. |
//! | `medium` | Takes the move that leaves it furthest ahead in steps to go. |
//! | `hard` | Looks three plies ahead, and counts the walls in hand. |
//! | `expert` | As well as it can; see [`Expert::from_options`] for its options. |
//! | `rival` | At the strength of its option `elo`; see [`Rival`]. |
//!
//! Each plays every board with two or four players. With four, a bot measures itself against
//! the opponent who is nearest to winning.
//!
//! ```
//! use quoridor_bot_api::{Context, Random};
//! use quoridor_rules::Game;
//!
//! let mut bot = quoridor_bots::registry().create("hard")?;
//! let (mut game, mut random) = (Game::default(), Random::new(1));
//! while game.position().winner().is_none() {
//!     let report = bot.choose(&mut Context::new(&game, &mut random))?;
//!     game.play(report.best_move())?;
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod easy;
mod hard;
mod measure;
mod medium;
mod random;

use quoridor_bot_api::{Level, Registry};
use quoridor_engine::{Expert, Rival};

/// The names of the levels that a person is offered, from the weakest.
pub const LEVELS: &[&str] = &["easy", "medium", "hard", "expert"];

/// The [`LEVELS`] and the rival, each with what it is for.
pub fn levels() -> Vec<Level> {
    vec![
        Level::new("easy").with_summary("runs for home"),
        Level::new("medium").with_summary("looks one move ahead"),
        Level::new("hard").with_summary("looks three moves ahead"),
        Level::new("expert").with_summary("plays as well as it can").with_analysis(),
        Level::new("rival").with_summary("plays at your own strength").with_elo_range(Rival::ELO),
    ]
}

/// A registry of `random` and the [`levels`], to which more bots can be added.
pub fn registry() -> Registry {
    let mut registry = Registry::new();
    registry
        .register("random", |_| Ok(Box::new(random::RandomMover)))
        .register("easy", |_| Ok(Box::new(easy::Easy)))
        .register("medium", |_| Ok(Box::new(medium::Medium)))
        .register("hard", |_| Ok(Box::new(hard::Hard)))
        .register("expert", |options| Ok(Box::new(Expert::from_options(options)?)))
        .register("rival", |_| Ok(Box::new(Rival::default())));
    registry
}
