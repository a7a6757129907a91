use std::path::PathBuf;

use crate::{Context, OptionError, OptionSpec, Report};

/// Something that chooses moves.
///
/// A bot should depend on nothing but what its [`Context`] gives it and what it has been asked since
/// [`Bot::new_game`]. Then a seed repeats its games, and a saved game resumes as it would have gone.
pub trait Bot: Send {
    /// Chooses a legal move for the player whose turn it is, even in a lost position.
    ///
    /// # Errors
    /// If the game is over, or the bot has broken down.
    fn choose(&mut self, context: &mut Context<'_>) -> Result<Report, BotError>;

    /// Forgets earlier games. A fresh bot is ready without this call.
    ///
    /// The seed is for a bot that cannot use [`Context::random`], such as another program.
    ///
    /// # Errors
    /// If the bot has broken down.
    fn new_game(&mut self, seed: u64) -> Result<(), BotError> {
        let _ = seed;
        Ok(())
    }

    /// Whether the same games, seeds and limits always give the same moves, as long as the
    /// context sets no limit by time. A bot that was given one as an option says no.
    fn is_repeatable(&self) -> bool {
        true
    }

    /// Whether all that decides how the bot plays is compiled into this program. If so, the same
    /// program is the same bot, and a run by time can be resumed without comparing games.
    fn is_self_contained(&self) -> bool {
        false
    }

    /// The files outside this program that decide how the bot plays, such as a script or weights.
    /// A run keeps a digest of them, to notice a change when it is resumed or merged.
    fn files(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    /// The options that [`Bot::set_option`] takes, each with its present value as the default.
    /// [`OptionSpec`] has an example.
    fn options(&self) -> Vec<OptionSpec> {
        Vec::new()
    }

    /// Sets one of the bot's [options](Bot::options), for this game and all later ones. The name may
    /// be in any case.
    ///
    /// # Errors
    /// If there is no such option, or the bot cannot use the value. Nothing has changed then.
    fn set_option(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        let _ = value;
        Err(OptionSpec::find(&self.options(), name)?.invalid("the bot has no way to set it"))
    }
}

/// Why a bot gave no move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BotError {
    /// There is no move to choose.
    #[error("the game is over")]
    GameOver,
    /// The bot broke down for that reason.
    #[error("{0}")]
    Failed(String),
}
