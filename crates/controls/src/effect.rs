use std::fmt::Display;

use quoridor_rules::Player;
use quoridor_session::NewGame;

use crate::manual::Manual;
use crate::question::Question;
use crate::viewer::Viewer;
use crate::{Action, words};

/// What a screen or a question asks for in answer to an input.
#[derive(Debug)]
pub(crate) enum Effect {
    /// The input means nothing here.
    Ignored,
    /// The input is dealt with.
    Nothing,
    /// Says why not.
    Refuse(String),
    Act(Action),
    Ask(Question),
    Read(Manual),
    View(Viewer),
    /// Views the last finished game.
    Replay,
    /// The same, with its review begun.
    Review,
    Resume,
    /// Starts a game, asking first if that drops another.
    Start(NewGame),
    Replace(NewGame),
    Resign(Player),
    Reset,
    /// Goes to the start screen.
    Leave,
    Quit,
}

impl Effect {
    pub(crate) fn refusal(reason: impl Display) -> Self {
        Self::Refuse(words::sentence(reason))
    }
}
