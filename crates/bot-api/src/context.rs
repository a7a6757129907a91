use std::fmt;

use quoridor_rules::{Game, Player, Position};

use crate::{Clock, Limits, Random, Report, Stop};

/// All that a bot may use to choose one move.
///
/// ```
/// # use quoridor_bot_api::{Context, Limits, Random, Stop};
/// # use quoridor_rules::Game;
/// let (game, mut random, stop) = (Game::default(), Random::new(1), Stop::new());
/// let context =
///     Context::new(&game, &mut random).with_limits(Limits::new().with_depth(4)).with_stop(&stop);
/// stop.raise();
/// assert!(context.should_stop());
/// ```
pub struct Context<'a> {
    game: &'a Game,
    random: &'a mut Random,
    limits: Limits,
    clocks: &'a [Option<Clock>],
    stop: Option<&'a Stop>,
    progress: Option<&'a mut dyn FnMut(&Report)>,
}

impl<'a> Context<'a> {
    /// A context that leaves the limits to the bot, and that nobody stops or listens to.
    #[inline]
    pub fn new(game: &'a Game, random: &'a mut Random) -> Self {
        Self { game, random, limits: Limits::new(), clocks: &[], stop: None, progress: None }
    }

    /// Sets the limits on this move.
    #[inline]
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Shows the bot every player's clock, in the order of the players. The clock that it has to
    /// keep to is still the one in its limits.
    #[inline]
    #[must_use]
    pub fn with_clocks(mut self, clocks: &'a [Option<Clock>]) -> Self {
        self.clocks = clocks;
        self
    }

    /// Adds a signal that asks the bot to answer at once.
    #[inline]
    #[must_use]
    pub fn with_stop(mut self, stop: &'a Stop) -> Self {
        self.stop = Some(stop);
        self
    }

    /// Adds a listener for what the bot finds while it thinks.
    #[must_use]
    pub fn with_progress(mut self, listener: &'a mut dyn FnMut(&Report)) -> Self {
        self.progress = Some(listener);
        self
    }

    /// The game so far.
    #[inline]
    pub fn game(&self) -> &'a Game {
        self.game
    }

    /// The position to move in.
    #[inline]
    pub fn position(&self) -> &'a Position {
        self.game.position()
    }

    /// The only source of chance that a bot may use.
    #[inline]
    pub fn random(&mut self) -> &mut Random {
        self.random
    }

    /// The limits on this move. A bot that always answers in an instant may ignore them.
    #[inline]
    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// A player's clock, if there is one and the bot has been shown it.
    pub fn clock_of(&self, player: Player) -> Option<Clock> {
        if player == self.position().turn() {
            return self.limits.clock();
        }
        self.clocks.get(player.index()).copied().flatten()
    }

    /// Whether the bot should answer now with the best that it has.
    #[inline]
    pub fn should_stop(&self) -> bool {
        self.stop.is_some_and(Stop::is_raised)
    }

    /// Tells the listener, if there is one, the best move so far.
    pub fn report_progress(&mut self, report: &Report) {
        if let Some(listener) = &mut self.progress {
            listener(report);
        }
    }
}

impl fmt::Debug for Context<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context")
            .field("game", self.game)
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}
